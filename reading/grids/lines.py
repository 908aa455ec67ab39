"""A row to a line, perhaps under a line that gives the size."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.limits import MAX_CELLS
from gridwalk.puzzle.text.rows import split_lines
from gridwalk.puzzle.text.sheets import is_rectangle
from gridwalk.puzzle.text.splitting import Layout, Rows, fields_of, separator_in, split_row
from gridwalk.puzzle.text.thin_walls import maze_in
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
    sides = sides_in(line)
    is_a_wall = layout.walls.issuperset("".join(line.split())) and len(line.strip()) > 3
    if not sides or is_a_wall:
        return None
    rows = rows_below(text, top, sides, layout)
    height = len(rows)
    width = max(map(len, rows.values()), default=0)
    as_a_row = set() if re.search("[xX×]", line) else {len(sides), _count_fields(line)}
    if not fits(rows, sides):
        if len(sides) == 2 and width > max(as_a_row, default=0):
            cause = f"this looks like a size, {sides[0]} by {sides[1]}, but the rows below are {height} by {width}"
            raise text.error(top, f"{cause}; --skip-lines {top} passes over it")
        return None
    first_line = text.line(min(rows) + 1)
    fields = _count_fields(first_line)
    is_packed = width > 1 and not is_split_into(first_line, rows[min(rows)])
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


def is_split_into(line: str, row: list[str]) -> bool:
    """The row's cells are the line's fields, and not its characters or its rooms."""
    fields = fields_of(line, separator_in([line]))
    return " " not in row and list(filter(None, fields)) == list(filter(None, row))


def _count_fields(line: str) -> int:
    return len(fields_of(line, separator_in([line])))


def rows_below(text: Text, top: int, sides: list[int], layout: Layout) -> Rows:
    """A size also settles whether they are packed, and whether empty edges are cells."""
    lines = _lines_of(text.without_lines(top))
    with_edges = replace(layout, symbols=layout.symbols | {"", " "})
    others = [replace(reading, packed=packed) for packed in (False, True) for reading in (layout, with_edges)]
    for reading in [layout, with_edges, *(others if layout.packed is None else ())]:
        with suppress(PuzzleError):
            rows = split_lines(lines, reading)
            if fits(rows, sides) and is_rectangle(rows):
                return rows
    try:
        return split_lines(lines, layout)
    except PuzzleError:
        has_numbers = any(character.isdigit() for line in lines for character in line)
        if has_numbers or len(sides) == 1:  # the line above may then be a row, and the fault be gone with it
            return {}
        raise


def fits(rows: Rows, sides: list[int]) -> bool:
    """The sides come in either order, and one side is a square's."""
    shape = [len(rows), max(map(len, rows.values()), default=0)]
    return sorted(shape) == sorted([sides[0], sides[-1]])


def _refuse_several_grids(text: Text, rows: Rows, layout: Layout) -> None:
    """Blank lines may part several grids. So may a sheet's empty rows, if it has no other blank."""
    if maze_in(_lines_of(text), layout):
        return
    has_blanks = any(any(row) and not all(row) for row in rows.values())
    are_cells = has_blanks or layout.has_clues or "" in layout.symbols
    filled = [index for index, row in rows.items() if are_cells or any(row)]
    heights = [len(list(block)) for _, block in groupby(enumerate(filled), lambda pair: pair[1] - pair[0])]
    are_floors = len(heights) == layout.floors and len(set(heights)) == 1
    if sum(height > 1 for height in heights) > 1 and not are_floors:
        raise text.error(
            filled[0] + heights[0] + 1,
            f"blank lines part {len(heights)} blocks of rows; for one grid, delete them or set floors; "
            "for several, give each its own file, or use --format matrix",
        )
