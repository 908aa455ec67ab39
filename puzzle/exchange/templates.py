"""`Template`: text with fields in braces. It is only ever cut into pieces, and never given to `str.format`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.limits import MAX_TEMPLATE_LENGTH
from gridwalk.puzzle.exchange.fields import Field

BLOCKS = ("grid", "map")
"""Fields that fill whole lines."""
LISTS = ("cells", "values")

_PIECE = re.compile(r"(?:\{\{|\}\}|[^{}])+|\{([^{}]*)\}|[{}]")
LETTER = ("letter", "LETTER")

Line = tuple[str | Field, ...]


@dataclass(frozen=True)
class Template:
    lines: tuple[Line, ...]

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return tuple(dict.fromkeys(piece for line in self.lines for piece in line if isinstance(piece, Field)))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for field in self.fields for name in field.needs)

    def write(self, texts: Mapping[Field, str]) -> str:
        pieces = [piece for line in self.lines for piece in (*line, "\n")]
        return "".join([piece if isinstance(piece, str) else texts[piece] for piece in pieces])


def parse_template(text: str, letters: str = "UDLR") -> Template:
    """A final line break only ends the last line."""
    if len(text) > MAX_TEMPLATE_LENGTH:
        raise PuzzleError(f"it is past the limit of {MAX_TEMPLATE_LENGTH:,} characters")
    if not text.strip():
        raise PuzzleError("it is empty")
    if not text.replace("\n", "").replace("\t", "").isprintable():
        raise PuzzleError("it holds a character that cannot be printed")
    if "\\n" in text:
        raise PuzzleError('it holds a backslash and an n; in TOML, "\\n" is a line break only between double quotes')
    return Template(tuple(_line(line, letters) for line in text.removesuffix("\n").split("\n")))


def _line(text: str, letters: str) -> Line:
    line = tuple(_piece(found) for found in _PIECE.finditer(text))
    for piece, after in pairwise(line):
        if isinstance(piece, Field) and _could_continue(piece, after, letters):
            raise PuzzleError(f"in {quoted(text, 80)}, nothing shows where {piece} ends")
    names = [piece.name for piece in line if isinstance(piece, Field)]
    if sum(name in LISTS for name in names) > 1:
        raise PuzzleError(f"in {quoted(text, 80)}, nothing shows where one list ends and the next begins")
    if not (blocks := [name for name in names if name in BLOCKS]):
        return line
    if sum(bool(str(piece).strip()) for piece in line) > 1:
        raise PuzzleError(f"{{{blocks[0]}}} fills several lines, so it needs a line of its own")
    return (Field(blocks[0]),)


def _piece(found: re.Match[str]) -> str | Field:
    if found[0] in ("{", "}"):
        raise PuzzleError(f"a {found[0]} has no partner; write {found[0] * 2} for the brace itself")
    if found[1] is None:
        return found[0].replace("{{", "{").replace("}}", "}")
    return Field.of(found[1])


def _could_continue(field: Field, after: str | Field, letters: str) -> bool:
    if isinstance(after, Field):
        return (field.name in LETTER) == (after.name in LETTER)
    if field.name in LETTER:
        return after[0].isalpha()
    return after[0] in letters if field.name == "moves" else after[0].isdigit() and field.name != "json"
