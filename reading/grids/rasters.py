"""A raster, as GIS programs save it in text. Its header gives its size, and the value of cells that have no data."""

import re
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.reading.files.text import Text
from gridwalk.reading.grids.arrays import NumberedRows

_NAMES = "n?cols|n?rows|[xy]ll(?:corner|center)|cellsize|d[xy]|north|south|east|west|nodata_value|null"
_HEADER_LINE = re.compile(rf"^[ \t]*({_NAMES}):?[ \t]+(\S+)[ \t]*$", re.IGNORECASE | re.MULTILINE)
_LONGEST_HEADER = 2000


def header_of(text: Text) -> dict[str, str]:
    """Empty unless it is a raster. The header counts even where the user has passed over it."""
    lines = _HEADER_LINE.findall(f"{text.left_out}\n{text.content[:_LONGEST_HEADER]}")
    header = {name.lower(): value for name, value in lines}
    return header if header.keys() & {"ncols", "cols", "nodata_value"} else {}


def read(text: Text, layout: Layout, may_have_header: bool) -> NumberedRows | None:
    header = header_of(text)
    if not header:
        return None
    no_data = _number(header.get("nodata_value") or header.get("null", ""))

    def cell(word: str) -> str:
        return BLOCKED if _number(word) == no_data and word not in layout.symbols else word

    lines = [(number, line) for number, line in text.lines() if line.strip() and not _HEADER_LINE.match(line)]
    cells = {word: cell(word) for _, line in lines for word in set(line.split())}
    rows = [(number, [cells[word] for word in line.split()]) for number, line in lines]
    return _in_the_stated_size(rows, header)


def _number(word: str) -> Decimal | str:
    """So that -9999.0 is -9999."""
    with suppress(InvalidOperation):
        if (number := Decimal(word)).is_finite():
            return number
    return word.lower()


def _in_the_stated_size(rows: NumberedRows, header: dict[str, str]) -> NumberedRows:
    """A raster may break its lines anywhere."""
    sides = [header.get(f"n{name}") or header.get(name, "") for name in ("rows", "cols")]
    if not all(re.fullmatch("[1-9][0-9]{0,8}", side) for side in sides):
        return rows
    height, width = map(int, sides)
    cells = [(line, cell) for line, row in rows for cell in row]
    if len(cells) != height * width:
        raise PuzzleError(f"the header says {height} rows of {width} cells, but {len(cells)} cells follow")
    firsts = range(0, len(cells), width)
    return [(cells[first][0], [cell for _, cell in cells[first : first + width]]) for first in firsts]
