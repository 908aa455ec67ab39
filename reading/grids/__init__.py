"""A grid by itself, as it was published. Each reader gives its rows, or None if the text is not in its format."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import PuzzleError, notes
from gridwalk.models.basics.grid import Grid
from gridwalk.puzzle.text.cells import as_grid
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.reading.files.text import Text
from gridwalk.reading.grids import arrays, lines, markdown, rasters
from gridwalk.reading.grids.headers import refuse_numbering, without_titles

READERS = (arrays.read, rasters.read, markdown.read, lines.read)


@dataclass(frozen=True)
class BareGrid:
    grid: Grid
    lines: list[int | None]
    """The line that each row is on, where that is known."""
    drawing: list[str]
    """The text without titles and a size line, which may show thin walls."""


def read_bare_grid(text: Text, layout: Layout, may_have_header: bool) -> BareGrid:
    """It has no header, or no more of one, if the user has said how many lines that is."""
    may_have_titles = may_have_header and not (arrays.is_array(text) or rasters.header_of(text))
    body = without_titles(text, layout) if may_have_titles else text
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
    if not found[0]:
        return BareGrid(grid, found, arrays.texts_in(text))
    top_rim = max(0, found[0] - 2)
    return BareGrid(grid, found, body.content.split("\n")[top_rim:])
