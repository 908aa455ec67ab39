"""A grid by itself, as it was published. Each reader gives its rows, or None if the text is not in its format."""

from dataclasses import dataclass

from gridwalk.formats.grids import arrays, lines, markdown
from gridwalk.formats.keys.cells import as_grid
from gridwalk.formats.keys.rows import Layout
from gridwalk.formats.text import Text
from gridwalk.models.errors import PuzzleError
from gridwalk.models.grid import Grid

READERS = (arrays.read, markdown.read, lines.read)


@dataclass(frozen=True)
class BareGrid:
    grid: Grid
    lines: list[int | None]
    """The line that each row is on, where that is known."""


def read_bare_grid(text: Text, layout: Layout, skipped: int | None) -> BareGrid:
    """`skipped` is how many lines the user has called a header, if they have said."""
    found: list[int | None] = []
    try:
        rows = next(rows for read in READERS if (rows := read(text, layout, skipped is None)) is not None)
        found = [line for line, _ in rows]
        grid = as_grid([fields for _, fields in rows])
    except PuzzleError as error:
        hint = "; --skip-lines passes over a header" * (error.row == 2 and "row 1 has" in str(error))
        raise text.error(found[error.row - 1] if error.row and found else None, f"{error}{hint}") from None
    _doubt_numbering(text, grid, layout, skipped)
    return BareGrid(grid, found)


def _doubt_numbering(text: Text, grid: Grid, layout: Layout, skipped: int | None) -> None:
    """pandas numbers the columns in a header, and the rows in a first column."""
    has_index = len(grid) > 1 and [row[0] for row in grid[skipped is None :]] == list(
        range(len(grid) - (skipped is None))
    )
    if skipped is None and has_index and grid[0][0] == "":
        raise text.error(1, "this has a header and row numbers; save it without them, or say --skip-lines 0")
    if skipped is None and min(len(grid), len(grid[0])) > 1 and grid[0] == tuple(range(len(grid[0]))):
        layout.doubts.append(
            "the first row, 0 1 ..., is read as cells; say --skip-lines 1 if it is a header, or 0 if not"
        )
    if skipped and has_index and len(grid[0]) > 1:
        layout.doubts.append("the first column, 0 1 ..., is read as cells; delete it if it only numbers the rows")
