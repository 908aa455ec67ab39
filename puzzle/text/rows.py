"""How lines of text fall into cells: apart by spaces, in a spreadsheet's fields, or packed one to a character."""

import re
import textwrap
from collections.abc import Sequence

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import OPEN, Grid
from gridwalk.models.basics.limits import MAX_CELLS, MAX_LINE_LENGTH
from gridwalk.puzzle.text.cells import EXPONENT, INTEGER, as_grid
from gridwalk.puzzle.text.hexagons import require_as_drawn
from gridwalk.puzzle.text.sheets import Rows, sheet_rows, without_padding
from gridwalk.puzzle.text.splitting import Layout, separator_in, split_row

_LEADING_ZERO = re.compile("0[0-9]")
_DIGITS_AND_BLANKS = re.compile("[0-9.]+")
_WALL = re.compile(r"#\S|\S#|([^\w\s.]|[A-Za-z])\1\1|\+-+\+")
"""Part of a drawn wall, which no grid of spaced cells holds."""


def read_grid(written: object, layout: Layout) -> Grid:
    """A grid from a text block or a list of rows."""
    rows = written.splitlines() if isinstance(written, str) else _as_list(written)
    if not isinstance(rows, list | tuple):
        raise PuzzleError(f"expected a text block or a list of rows, not {quoted(written)}")
    if all(isinstance(row, str) for row in rows):
        return as_grid(list(split_lines(rows, layout).values()))
    fields: list[Sequence[object]] = []
    for number, row in enumerate(map(_as_list, rows), 1):
        if not isinstance(row, str | list | tuple):
            raise PuzzleError(f"row {number} should be text or a list of cells, not {quoted(row)}", row=number)
        fields += split_lines([row], layout).values() if isinstance(row, str) else [list(row)]
    return as_grid(fields)


def _as_list(value: object) -> object:
    """A NumPy array as lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def split_lines(lines: Sequence[str], layout: Layout) -> Rows:
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH or sum(map(len, lines)) > 2 * MAX_LINE_LENGTH:
        raise PuzzleError(f"the grid is past the limit of {MAX_CELLS:,} cells")
    if layout.packed:
        return _packed(lines)
    if (sheet := sheet_rows(lines)) is not None:
        return _with_words_unpacked(lines, without_padding(sheet, layout), layout)
    words = {index: fields for index, line in enumerate(lines) if (fields := split_row(line))}
    rows = _with_words_unpacked(lines, words, layout)
    if layout.is_hex:
        indices, height = list(rows), max(1, len(rows) // layout.floors)
        for floor in (indices[first : first + height] for first in range(0, len(indices), height)):
            require_as_drawn([lines[index] for index in floor], [rows[index] for index in floor])
    return rows


def _with_words_unpacked(lines: Sequence[str], rows: Rows, layout: Layout) -> Rows:
    """A word that is alone on its line may be a packed row."""
    if layout.packed is False or not rows:
        return rows
    if all(len(fields) == 1 for fields in rows.values()):
        are_packed = _are_packed([word for (word,) in rows.values()], layout)
        return {index: list(word) for index, (word,) in rows.items()} if are_packed else rows
    cells = dict(rows)
    for index, fields in rows.items():
        if len(fields) == 1 and not _is_one_cell(fields[0]):
            cells[index] = list(fields[0])
    return _packed(lines) if _has_spaces_for_corridors(lines, cells, layout) else cells


def _are_packed(words: list[str], layout: Layout) -> bool:
    """Or else they are one column."""
    if not all(map(_is_one_cell, words)) or any(map(_LEADING_ZERO.match, words)):
        return True
    if len({*map(len, words)}) > 1 or len(words[0]) == 1 or not all(map(_DIGITS_AND_BLANKS.fullmatch, words)):
        return False
    has_blanks = [OPEN in word for word in words]
    may_be_floats = all(has_blanks) and not layout.has_clues  # as a spreadsheet writes 4.0 for 4
    names_a_digit = any(len(symbol) == 1 and symbol.isdigit() for symbol in layout.symbols)
    if not may_be_floats and (layout.is_bare or layout.has_clues or names_a_digit or any(has_blanks)):
        return True
    raise PuzzleError(
        f"{quoted(words[0])} could be a row of cells or one number; for rows say packed = true or --packed, "
        "and for one column packed = false or --no-packed"
    )


def _has_spaces_for_corridors(lines: Sequence[str], cells: Rows, layout: Layout) -> bool:
    """Taken as gaps between cells, its spaces leave rows of different lengths, or pieces of wall for cells."""
    drawn = [lines[index].rstrip() for index in cells]
    is_boxed = max(map(len, drawn)) == len(drawn[0]) or len(drawn[0].lstrip()) + 2 >= max(map(len, drawn))
    if not is_boxed or separator_in(drawn) or not any(map(_WALL.search, drawn)):
        return False
    fields = {field for row in cells.values() for field in row} - layout.symbols
    is_ragged = len({*map(len, cells.values())}) > 1
    return any(map(_WALL.search, fields)) or (is_ragged and set(map(len, fields)) <= {1})


def _is_one_cell(word: str) -> bool:
    return word == "__" or len(word) <= 1 or bool(INTEGER.fullmatch(word) or EXPONENT.fullmatch(word))


def _packed(lines: Sequence[str]) -> Rows:
    """A space inside a row is a cell too. An editor may have trimmed those at its end."""
    kept = {index: line.rstrip() for index, line in enumerate(lines) if line.strip()}
    rows = textwrap.dedent("\n".join(kept.values())).split("\n")
    width = max(map(len, rows))
    if width > 1 and all(set(row[1::2]) <= set(" \t,;") for row in rows):
        raise PuzzleError("the cells are set apart, so the grid is not packed")
    if any(" " in row for row in rows):
        rows = [row.ljust(width) for row in rows]
    return dict(zip(kept, map(list, rows), strict=False))
