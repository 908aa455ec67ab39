"""A row to a line, perhaps under a line that gives the size."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.limits import MAX_CELLS
from gridwalk.puzzle.text.rows import split_lines
from gridwalk.puzzle.text.sheets import Rows
from gridwalk.puzzle.text.splitting import Layout, fields_of, separator_in, split_row
from gridwalk.reading.files.text import Text
from gridwalk.reading.grids.arrays import NumberedRows
from gridwalk.reading.grids.headers import which_one

_SIZE = re.compile(r"([1-9][0-9]{0,5})(?:(?: ?[xX×] ?| )([1-9][0-9]{0,5}))?")


def read(text: Text, layout: Layout, may_have_header: bool) -> NumberedRows:
    rows = _under_a_size(text, layout) if may_have_header else None
    if rows is None:
        rows = split_lines(_lines_of(text), layout)
        _refuse_several_grids(text, rows, layout)
    return [(index + 1, fields) for index, fields in rows.items()]


def _lines_of(text: Text) -> list[str]:
    lines = text.content.split("\n", 4 * MAX_CELLS)
    if len(lines) > 4 * MAX_CELLS:
        raise PuzzleError(f"the grid is past the limit of {MAX_CELLS:,} cells")
    return lines


def _under_a_size(text: Text, layout: Layout) -> Rows | None:
    """The rows below the first line, if that can only be their size."""
    top, line = next(((number, line) for number, line in text.lines() if line.strip()), (1, ""))
    if not (sides := sides_in(line)):
        return None
    rows = rows_below(text, top, sides, layout)
    height, width = len(rows), max(map(len, rows.values()), default=0)
    as_a_row = set() if re.search("[xX×]", line) else {len(sides), _count_fields(line)}
    if not fits(rows, sides):
        if len(sides) == 2 and width > max(as_a_row, default=0):
            cause = f"this looks like a size, {sides[0]} by {sides[1]}, but the rows below are {height} by {width}"
            raise text.error(top, f"{cause}; --skip-lines {top} passes over it")
        return None
    fields = _count_fields(text.line(min(rows) + 1))
    is_packed = fields == 1 < width
    if is_packed or as_a_row.isdisjoint((width, fields)):
        return rows
    if height == 1:
        return None
    raise text.error(top, f"this could be the size of the rest, or a row; {which_one(top)}")


def sides_in(line: str) -> list[int]:
    """Empty unless the line could give a size. A sheet's row may have an empty field before a value, but no size."""
    words = split_row(line[:200])
    written = _SIZE.fullmatch(" ".join(words))
    has_gap = not all(fields_of(line[:200], separator_in([line]))[: len(words)]) and " " not in line.strip()
    if not written or has_gap:
        return []
    return [int(side) for side in written.groups() if side]


def _count_fields(line: str) -> int:
    return len(fields_of(line, separator_in([line])))


def rows_below(text: Text, top: int, sides: list[int], layout: Layout) -> Rows:
    """A size also settles whether they are packed, and whether empty edges are cells."""
    below, found = text.without_lines(top), list[Rows]()
    with_edges = replace(layout, symbols=layout.symbols | {""})
    for reading in (layout, with_edges, replace(layout, packed=bool(layout.packed))):
        with suppress(PuzzleError):
            found.append(split_lines(_lines_of(below), reading))
            if fits(found[-1], sides):
                return found[-1]
    return found[0] if found else {}


def fits(rows: Rows, sides: list[int]) -> bool:
    """The sides come in either order, and one side is a square's."""
    shape = [len(rows), max(map(len, rows.values()), default=0)]
    return sorted(shape) == sorted([sides[0], sides[-1]])


def _refuse_several_grids(text: Text, rows: Rows, layout: Layout) -> None:
    """Blank lines may part grids of one height. So may a sheet's empty rows, if it has no other blank."""
    has_blanks = any(any(row) and not all(row) for row in rows.values())
    are_cells = has_blanks or layout.has_clues or "" in layout.symbols
    filled = [index for index, row in rows.items() if are_cells or any(row)]
    blocks = [list(block) for _, block in groupby(enumerate(filled), lambda pair: pair[1] - pair[0])]
    heights = set(map(len, blocks))
    if len(blocks) > 1 and len(heights) == 1 and heights != {1} and layout.floors == 1:
        raise text.error(
            filled[0] + len(blocks[0]) + 1,
            f"blank lines part {len(blocks)} blocks of {len(blocks[0])} rows; for one grid, delete them or set floors; "
            "for several, give each its own file, or use --format matrix",
        )
