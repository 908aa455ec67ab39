"""`Template`: text with fields in braces. It is only ever cut into pieces, and never given to `str.format`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridwalk.models.errors import PuzzleError, quoted, suggestion
from gridwalk.models.limits import MAX_DIGITS, MAX_TEMPLATE_LENGTH

BLOCKS = ("grid", "map")
"""Fields that fill whole lines."""
LISTS = ("cells", "values")

_PIECE = re.compile(r"(?:\{\{|\}\}|[^{}])+|\{([^{}]*)\}|[{}]")
_MODULO = re.compile(rf"count *% *([0-9]{{1,{MAX_DIGITS}}})")


@dataclass(frozen=True)
class Field:
    name: str
    modulus: int | None = None

    def __str__(self) -> str:
        return f"{{{self.name}}}" if self.modulus is None else f"{{{self.name} % {self.modulus}}}"


Line = tuple[str | Field, ...]


@dataclass(frozen=True)
class Template:
    lines: tuple[Line, ...]

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(dict.fromkeys(piece for line in self.lines for piece in line if isinstance(piece, Field)))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(field.name for field in self.fields)

    def write(self, texts: Mapping[Field, str]) -> str:
        return "".join(
            "".join([piece if isinstance(piece, str) else texts[piece] for piece in line]) + "\n" for line in self.lines
        )


def parse_template(text: str, known: Collection[str]) -> Template:
    """A final line break only ends the last line."""
    if len(text) > MAX_TEMPLATE_LENGTH:
        raise PuzzleError(f"it is past the limit of {MAX_TEMPLATE_LENGTH:,} characters")
    if not text.strip():
        raise PuzzleError("it is empty")
    if not text.replace("\n", "").replace("\t", "").isprintable():
        raise PuzzleError("it holds a character that cannot be printed")
    if "\\n" in text:
        raise PuzzleError('it holds a backslash and an n; in TOML, "\\n" is a line break only between double quotes')
    return Template(tuple(_line(line, known) for line in text.removesuffix("\n").split("\n")))


def _line(text: str, known: Collection[str]) -> Line:
    line = tuple(_piece(found, known) for found in _PIECE.finditer(text))
    for piece, after in pairwise(line):
        if isinstance(piece, Field) and (isinstance(after, Field) or _could_continue(piece, after[0])):
            raise PuzzleError(f"in {quoted(text, 80)}, nothing shows where {piece} ends")
    names = [piece.name for piece in line if isinstance(piece, Field)]
    if sum(name in LISTS for name in names) > 1:
        raise PuzzleError(f"in {quoted(text, 80)}, nothing shows where one list ends and the next begins")
    if not (blocks := [name for name in names if name in BLOCKS]):
        return line
    if len(names) > 1 or any(isinstance(piece, str) and piece.strip() for piece in line):
        raise PuzzleError(f"{{{blocks[0]}}} fills several lines, so it needs a line of its own")
    return (Field(blocks[0]),)


def _piece(found: re.Match[str], known: Collection[str]) -> str | Field:
    if found[0] in ("{", "}"):
        raise PuzzleError(f"a {found[0]} has no partner; write {found[0] * 2} for the brace itself")
    if found[1] is None:
        return found[0].replace("{{", "{").replace("}}", "}")
    name = found[1].strip().lower()
    if "count" in known and (modulo := _MODULO.fullmatch(name)) and int(modulo[1]) > 0:
        return Field("count", int(modulo[1]))
    if "count" in known and "%" in name:
        raise PuzzleError(f"{quoted(found[0])} is not known; a remainder is written in full, as {{count % 1000000007}}")
    if name not in known:
        raise PuzzleError(f"{quoted(found[0])} is not a field here; {suggestion(name, known)}")
    return Field(name)


def _could_continue(field: Field, character: str) -> bool:
    return character in "UDLR" if field.name == "moves" else character.isdigit() and field.name != "json"
