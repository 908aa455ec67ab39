"""The tables `let` and `state`, which give names to constants and to what a walk carries."""

import keyword
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, WithJsonSchema

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import is_pairs
from gridwalk.models.basics.limits import MAX_CONSTANTS, MAX_MEASURE, MAX_STATES, MAX_TEXT_LENGTH
from gridwalk.models.formulas.parsing import TAKEN
from gridwalk.puzzle.text.values import known_keys, written_as


class StateText(NamedTuple):
    first: str
    next: str


def _entries(table: Any, most: int, example: str) -> Iterator[tuple[str, object]]:
    """A formula pays no heed to letter case, so neither does a name."""
    is_read_already = isinstance(table, tuple) and is_pairs(table)
    if not (is_read_already or isinstance(table, Mapping)):
        raise PuzzleError(f"expected a table such as {example}, not {quoted(table)}")
    if len(table) > most:
        raise PuzzleError(f"they are past the limit of {most} names")
    seen = set[str]()
    for written, value in table if is_read_already else table.items():
        name = str(written).strip().lower()
        if not re.fullmatch(r"[a-z_][a-z0-9_]{0,39}", name):
            raise PuzzleError(f"{quoted(written)} is no name; use up to 40 letters, digits and _, with a letter first")
        if name in TAKEN or name in seen or keyword.iskeyword(name):
            raise PuzzleError(f"the name {quoted(name)} is already taken")
        seen.add(name)
        yield name, value


def _constants(table: object) -> tuple[tuple[str, object], ...]:
    constants = tuple(_entries(table, MAX_CONSTANTS, "{k = 3}"))
    for name, value in constants:
        if not isinstance(value, str) and type(value) is not int:
            raise PuzzleError(f"{name} should be an integer or text, not {quoted(value)}")
        if isinstance(value, str) and not (len(value) <= MAX_TEXT_LENGTH and value.isprintable()):
            raise PuzzleError(f"{name} should be one line, within the limit of {MAX_TEXT_LENGTH:,} characters")
        if isinstance(value, int) and abs(value) > MAX_MEASURE:
            raise PuzzleError(f"{name} is past what 64 bits can hold")
    return constants


def _states(table: object) -> tuple[tuple[str, StateText], ...]:
    return tuple((name, _state(name, it)) for name, it in _entries(table, MAX_STATES, '{fuel = "fuel - 1"}'))


def _state(name: str, written: object) -> StateText:
    if isinstance(written, StateText):
        written = written._asdict()
    parts = known_keys(written if isinstance(written, Mapping) else {"next": written}, StateText._fields)
    if "next" not in parts:
        raise PuzzleError(f"{name} needs next, its value after a step")
    texts = parts.get("first", 0), parts["next"]
    for text in texts:
        if not isinstance(text, str) and type(text) is not int:
            raise PuzzleError(f"{name}: expected a formula in quotes, not {quoted(text)}")
    return StateText(*(" ".join(str(text).split()) for text in texts))


_FORMULA = {"type": ["string", "integer"]}
_BOTH = {"properties": {"first": _FORMULA, "next": _FORMULA}, "required": ["next"], "additionalProperties": False}
_Written = Annotated[object, WithJsonSchema({"anyOf": [_FORMULA, {"type": "object", **_BOTH}]})]
LetKey = Annotated[
    tuple[tuple[str, int | str], ...],
    written_as(dict[str, int | str], _constants),
    PlainSerializer(lambda pairs: dict(pairs)),
]
StateKey = Annotated[
    tuple[tuple[str, StateText], ...],
    written_as(dict[str, _Written], _states),
    PlainSerializer(lambda pairs: {name: texts._asdict() for name, texts in pairs}),
]
