"""A grid by itself, as it was published. Each reader gives its rows, or None if the text is not in its format."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import PuzzleError, notes
from gridwalk.models.basics.grid import Grid
from gridwalk.puzzle.text.cells import as_grid
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.reading.files.text import Text
from gridwalk.reading.grids import arrays, lines, markdown
from gridwalk.reading.grids.headers import refuse_numbering, without_titles

READERS = (arrays.read, markdown.read, lines.read)


@dataclass(frozen=True)
class BareGrid:
    grid: Grid
    lines: list[int | None]
    """The line that each row is on, where that is known."""


def read_bare_grid(text: Text, layout: Layout, may_have_header: bool) -> BareGrid:
    """It has no header, or no more of one, if the user has said how many lines that is."""
    body = without_titles(text, layout) if may_have_header and not arrays.is_array(text) else text
    found: list[int | None] = []
    try:
        rows = next(rows for read in READERS if (rows := read(body, layout, may_have_header)) is not None)
        found = [line for line, _ in rows]
        grid = as_grid([fields for _, fields in rows])
    except PuzzleError as error:
        advice = "; --skip-lines passes over a header" if error.row == 2 and "row 1 has" in str(error) else ""
        raise text.error(found[error.row - 1] if error.row and found else None, f"{error}{advice}") from None
    if found[0]:
        refuse_numbering(body, grid, found[0], may_have_header)
    if body is not text:
        notes.warning("note: %s: what stands above line %d is taken for a title, and left out", text.name, found[0])
    return BareGrid(grid, found)
