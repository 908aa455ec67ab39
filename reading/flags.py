"""The values of puzzle keys as they are written on a command line."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.basics.limits import MAX_DIGITS
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.formulas import split_at_commas
from gridwalk.puzzle.text.values import known_keys
from gridwalk.puzzle.traits import traits_of
from gridwalk.reading.changes import Added
from gridwalk.reading.puzzle_file import parse_value

_NUMBER = rf"[+-]?[0-9]{{1,{MAX_DIGITS}}}"
_PAIR = re.compile(rf"({_NUMBER}) *, *({_NUMBER})")
_ITEM = re.compile(rf"{_PAIR.pattern}|[A-Za-z@][\w-]*")
_NAMES = re.compile(r"(?:[A-Za-z]++[_-][\w-]++(?:[,; ]++|\Z))*+")
_SPAN = re.compile(rf"({_NUMBER})?\.\.({_NUMBER})?")


def changes_from(
    flags: Mapping[str, str | None], sets: Sequence[str], unsets: Sequence[str], added: Mapping[str, Added]
) -> dict[str, object]:
    """The keys to override, with None for those to drop, and `Added` for those to add to."""
    written = [(key, value) for key, value in flags.items() if value is not None]
    for assignment in sets:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, not {quoted(assignment)}")
        written.append((_key(key), value))
    changes: dict[str, object] = dict.fromkeys(map(_key, unsets))
    for key, value in written:
        if key in changes:
            raise InputError(f"the flags give the key '{key}' twice")
        changes[key] = flag_value(key, value.strip())
    return changes | {key: more.to(changes[key]) if key in changes else more for key, more in added.items()}


def _key(written: str) -> str:
    (key,) = known_keys({written: None}, Puzzle.model_fields)
    return key


def flag_value(key: str, written: str) -> object:
    """A TOML value, or one of the shorter forms: a bare word, `r,c` cells, `a,b` names, a `low..high` range."""
    form = traits_of(Puzzle)[key].form
    if form in ("ends", "cells") and re.fullmatch(_NUMBER, written):
        raise InputError(f"{key}: a cell is row,column, such as 1,1, and the cells that show {written} are @{written}")
    if form == "text" and not written.startswith(('"', "'", "[")):
        return written
    with suppress(InputError):
        value = parse_value(written)
        is_a_formula = form == "formulas" and not isinstance(value, list)
        if isinstance(value, str) or not (key == "title" or is_a_formula):
            return value
    if form == "formulas" and not (key == "objective" and _NAMES.fullmatch(written)):
        return written
    if form == "range" and (span := _SPAN.fullmatch(written)):
        return {name: int(bound) for name, bound in zip(("min", "max"), span.groups(), strict=True) if bound}
    if form == "partners" and re.fullmatch(r"[^,\s]+(?:(?:, *| +)[^,\s]+)+", written) and written[0] != "[":
        return re.split(r"[, ]+", written)
    if form == "size":
        return read_size(written)
    if form in ("ends", "cells", "moves", "formulas") and not _ITEM.sub("", written).strip(",; "):
        items = [[int(item[1]), int(item[2])] if item[1] else item[0] for item in _ITEM.finditer(written)]
        return items[0] if len(items) == 1 and isinstance(items[0], str) else items
    if re.fullmatch(r"[+-]?[0-9]+", written):
        if not re.fullmatch(_NUMBER, written):
            raise InputError(f"{key}: the number is past the limit of {MAX_DIGITS} digits")
        return int(written)
    return written


def read_varied(flags: Sequence[str]) -> dict[str, Sequence[object]]:
    """`NAME=1..10` or `NAME=3,7,11`. Values that hold a comma, as cells do, are parted by semicolons."""
    varied: dict[str, Sequence[object]] = {}
    for written in flags:
        name, _, listed = (part.strip() for part in written.partition("="))
        name = name.lower().replace("-", "_")
        items = [item.strip() for item in (listed.split(";") if ";" in listed else split_at_commas(listed))]
        if not any(items):
            raise InputError(f"--vary takes NAME=VALUES, such as k=1..10 or divisible_by=3,7, not {quoted(written)}")
        if name in varied:
            raise InputError(f"--vary gives {quoted(name)} twice")
        span = _SPAN.fullmatch(listed)
        if span and span[1] and span[2]:
            varied[name] = range(int(span[1]), int(span[2]) + 1)
        elif name in Puzzle.model_fields:
            varied[name] = [flag_value(name, item) for item in items if item]
        else:
            varied[name] = [_constant(item) for item in items if item]
    return varied


def read_symbol_flags(flags: Sequence[str]) -> dict[str, str]:
    """`A=B`, where A may be `=` itself."""
    for written in flags:
        if "=" not in written:
            raise InputError(f"--symbol takes SYMBOL=MEANING, such as T=blocked, not {quoted(written)}")
    return dict(written.rsplit("=", 1) for written in flags)


def read_constants(flags: Sequence[str]) -> dict[str, int | str]:
    constants: dict[str, int | str] = {}
    for written in flags:
        name, equals, value = written.partition("=")
        if not equals:
            raise InputError(f"--let takes NAME=VALUE, such as k=3, not {quoted(written)}")
        constants[name.strip().lower()] = _constant(value.strip())
    return constants


def _constant(written: str) -> int | str:
    """An integer, or else text, with or without quotes."""
    return int(written) if re.fullmatch(_NUMBER, written) else re.sub(r"""^(['"])(.*)\1$""", r"\2", written)


def read_size(written: str) -> tuple[int, int]:
    """`5`, `4x6` or `4,6`."""
    if not (sides := re.fullmatch(r"([0-9]{1,20})(?: *[xX×,] *([0-9]{1,20}))?", written.strip())):
        raise InputError(f"a size is a side, or rows and columns such as 4x6, not {quoted(written)}")
    size = int(sides[1]), int(sides[2] or sides[1])
    if min(size) < 1:
        raise InputError("a size is at least 1 by 1")
    return size


def read_sizes(written: str) -> tuple[tuple[int, int], ...]:
    """One size, or the smallest and the largest of a range such as `2..8` or `2x3..9x9`."""
    sizes = tuple(map(read_size, written.split("..", 1)))
    if sizes[0][0] > sizes[-1][0] or sizes[0][1] > sizes[-1][1]:
        raise InputError(f"a range of sizes runs from the smallest to the largest, unlike {quoted(written)}")
    return sizes


def read_values(written: str) -> Sequence[int]:
    """A range such as `0..9` or `0-9`, or a list such as `0,3,7`."""
    number = r"[+-]?[0-9]{1,13}"
    if span := re.fullmatch(rf"({number})(?:\.\.|-|:)({number})", written.strip()):
        values: Sequence[int] = range(int(span[1]), int(span[2]) + 1)
    elif re.fullmatch(rf"{number}( *, *{number})*", written.strip()):
        values = sorted({int(value) for value in written.split(",")})
    else:
        values = ()
    if not values:
        raise InputError(f"--values takes a range such as 0..9, or a list such as 0,3,7, not {quoted(written)}")
    return values
