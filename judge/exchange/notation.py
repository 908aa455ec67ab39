"""`Notation`: how a contest writes cells and moves, and so the pattern that reads a line of a template back."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import Cell, Size, cell_name
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import ENDS
from gridwalk.puzzle.exchange.templates import Line, parse_template

_INTEGER = r"-?[0-9]++"
_PATTERNS = {
    "json": r'\[(?:\s*+\[(?:"(?:[^"\\]|\\.)*+"|[^\[\]"])*+\]\s*+,?)++\s*+\]',
    "values": rf"{_INTEGER}(?:\s++{_INTEGER})*",
    "letter": "[a-z]++",
    "LETTER": "[A-Z]++",
}


@dataclass(frozen=True)
class Notation:
    cell: str | None = None
    """Without one, an end is `row column`, and a path's cell is `row,column`."""
    letters: str = "UDLR"
    texts: frozenset[str] = frozenset()
    """The constants that are text."""
    value: str = _INTEGER
    """The pattern of `{value}`."""

    @property
    def has_a_cell_a_line(self) -> bool:
        return (self.cell or "").endswith("\n")

    def read(self, line: Line, text: str, any_case: bool = False) -> list[tuple[Field, str]] | None:
        """What each field holds, however the text is spaced."""
        found = _compiled(self, line, any_case).fullmatch(text.strip())
        return found and list(zip((it for it in line if isinstance(it, Field)), found.groups(), strict=True))

    def words_in(self, line: Line) -> int:
        samples = dict.fromkeys(ENDS, self.write_cell((1, 1), (1, 1)))
        pieces = [it if isinstance(it, str) else samples.get(it.name, "0") for it in line]
        return len("".join(pieces).split())

    def write_cell(self, cell: Cell, size: Size) -> str:
        if self.cell is None:
            return f"{cell[0]} {cell[1]}"
        known: dict[str, int | str] = {"row": cell[0], "column": cell[1], "rows": size[0], "columns": size[1]}
        known |= {"letter": _lettered(cell[1]), "LETTER": _lettered(cell[1]).upper()}
        return "".join(it if isinstance(it, str) else str(it.value(known)) for it in _cell_line(self.cell)).strip()

    def read_cell(self, text: str, size: Size) -> Cell:
        if self.cell is None:
            row, column = map(int, text.split())
            return row, column
        if (cell := cells_by_name(self, size).get(" ".join(text.split()))) is None:
            raise PuzzleError(f"no cell of a {size[0]} by {size[1]} grid is written {quoted(text)}")
        return cell

    def translated(self, form: str, usual: str, size: Size) -> str:
        """A field of an answer, from the way in which `--print` writes it."""
        if form == "cells" and self.cell:
            cells = (word.split(",") for word in usual.split())
            return " \n"[self.has_a_cell_a_line].join(self.write_cell((int(r), int(c)), size) for r, c in cells)
        return usual.translate(str.maketrans("UDLR", self.letters)) if form == "moves" else usual

    def as_usual(self, form: str, text: str, size: Size) -> str:
        if form == "cells" and self.cell:
            return " ".join(cell_name(self.read_cell(it, size)) for it in re.findall(_cell_pattern(self.cell), text))
        return text.translate(str.maketrans(self.letters, "UDLR")) if form == "moves" else text


@lru_cache(maxsize=256)
def cells_by_name(notation: Notation, size: Size) -> dict[str, Cell]:
    """Writing every cell is the one way to undo any formula."""
    named: dict[str, Cell] = {}
    for cell in ((r + 1, c + 1) for r in range(size[0]) for c in range(size[1])):
        name = " ".join(notation.write_cell(cell, size).split())
        if named.setdefault(name, cell) != cell:
            raise PuzzleError(f"the cells {cell_name(named[name])} and {cell_name(cell)} are both {quoted(name)}")
    return named


def _lettered(column: int) -> str:
    """After z comes aa, as in a spreadsheet."""
    more, last = divmod(column - 1, 26)
    return (_lettered(more) if more else "") + ascii_lowercase[last]


@cache
def _cell_line(cell: str) -> Line:
    return parse_template(cell.strip().replace("\n", " ")).lines[0]


def _cell_pattern(cell: str) -> str:
    pieces = _cell_line(cell)
    return "".join(_spaced_freely(it) if isinstance(it, str) else _PATTERNS.get(it.name, _INTEGER) for it in pieces)


@cache
def _compiled(notation: Notation, line: Line, any_case: bool) -> re.Pattern[str]:
    cell = _cell_pattern(notation.cell) if notation.cell else "[0-9]++,[0-9]++"
    patterns = {**dict.fromkeys(notation.texts, r"\S+"), **_PATTERNS, "cells": rf"{cell}(?:\s++{cell})*"}
    patterns |= dict.fromkeys(ENDS, cell if notation.cell else r"[0-9]++\s++[0-9]++")
    patterns["value"] = notation.value
    patterns["moves"] = f"[{re.escape(notation.letters)}]*+"
    pieces = (
        _spaced_freely(it) if isinstance(it, str) else f"((?-i:{patterns.get(it.name, _INTEGER)}))" for it in line
    )
    return re.compile("".join(pieces), re.IGNORECASE if any_case else 0)


def _spaced_freely(text: str) -> str:
    """A space stands for any run of them, which may be missing at either end of the line."""
    return r"(?:\s++|\A|\Z|(?<=\s))".join(map(re.escape, re.split(r"\s+", text)))


def line_text(line: Line) -> str:
    return "".join(map(str, line))
