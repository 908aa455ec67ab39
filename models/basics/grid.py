"""Grids, and what a cell of one may hold."""

from collections.abc import Sequence

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.limits import MAX_CELLS

Cell = tuple[int, int]
"""A row and a column, counted from 1 at the top left."""

Entry = int | str
"""An integer, `.`, `#`, or any other symbol."""
Meaning = int | str
"""What an entry stands for: an integer, or a word such as `open`."""
Grid = tuple[tuple[Entry, ...], ...]

OPEN = "."
BLOCKED = "#"


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def in_rows(entries: Sequence[Entry], columns: int) -> Grid:
    return tuple(tuple(entries[start : start + columns]) for start in range(0, len(entries), columns))


def require_size(rows: int, columns: int, most: int = MAX_CELLS) -> None:
    if rows * columns > most:
        raise PuzzleError(f"{quoted(rows)} by {quoted(columns)} is past the limit of {most:,} cells")
