"""The one way in which a line falls into fields, and what the user has said about a grid's text."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass

from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.basics.limits import MAX_CELLS

Rows = dict[int, list[str]]
"""The fields of each row, by its line's index."""


@dataclass(frozen=True)
class Layout:
    packed: bool | None = None
    symbols: frozenset[str] = frozenset()
    """Those that have been given a meaning. With "" among them, a sheet's empty edges are cells too."""
    walls: frozenset[str] = frozenset(BLOCKED)
    """The symbols that are blocked."""
    marks: frozenset[str] = frozenset()
    """The symbols by which keys name cells, as `start` may name S."""
    has_clues: bool = False
    """It is a named puzzle's. That has more than one column, and it has blanks."""
    is_bare: bool = False
    """The grid is a file by itself. Nobody publishes one column like that."""
    is_text_block: bool = False
    """The grid is one text in a puzzle file or a program, where it is often indented."""
    is_hex: bool = False
    floors: int = 1

    @property
    def known(self) -> frozenset[str]:
        """Every symbol that some key speaks of."""
        return self.symbols | self.walls | self.marks


def separator_in(lines: Sequence[str], candidates: str = ";,\t") -> str | None:
    """There is one kind, so `1,000 2,000` is refused later rather than read as four cells."""
    return next((mark for mark in candidates if any(mark in line for line in lines)), None)


def fields_of(line: str, separator: str | None) -> list[str]:
    """With no separator they are apart by white space. An empty field is kept."""
    if '"' in line and len(line) < csv.field_size_limit():
        spaced = line if separator else " ".join(line.split())
        fields = next(csv.reader([spaced], delimiter=separator or " ", skipinitialspace=True))
    else:
        fields = line.split(separator, MAX_CELLS)  # what is left of an endless line fails the limit on cells
    return list(map(str.strip, fields)) if separator else fields


def split_row(line: str) -> list[str]:
    """The fields of a line by itself, without a spreadsheet's padding."""
    return trimmed(fields_of(line, separator_in([line], ";,")))


def trimmed(fields: list[str]) -> list[str]:
    end = len(fields)
    while end and not fields[end - 1]:
        end -= 1
    return fields[:end]
