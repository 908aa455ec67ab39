"""Grids, and what a cell of one may hold."""

from collections.abc import Collection, Iterator, Sequence

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.limits import MAX_CELLS

Size = tuple[int, int]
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


def is_pairs(value: object) -> bool:
    """It is a list of pairs, such as cells, or the items of a table."""
    if not isinstance(value, list | tuple):
        return False
    return all(isinstance(item, list | tuple) and len(item) == 2 for item in value)


def cells_showing(grid: Grid, wanted: Collection[Entry]) -> Iterator[tuple[Cell, Entry]]:
    if not wanted:
        return
    for r, row in enumerate(grid, 1):
        yield from (((r, c), entry) for c, entry in enumerate(row, 1) if entry in wanted)
