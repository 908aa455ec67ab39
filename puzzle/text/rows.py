"""How lines of text fall into cells: a maze's rooms, a map's characters, a spreadsheet's fields, or words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from gridwalk.models.basics.errors import PuzzleError, quoted, short
from gridwalk.models.basics.grid import BLOCKED, OPEN, Grid
from gridwalk.models.basics.limits import MAX_CELLS, MAX_LINE_LENGTH
from gridwalk.puzzle.text.cells import EXPONENT, INTEGER, as_grid
from gridwalk.puzzle.text.maps import is_map, map_rows
from gridwalk.puzzle.text.sheets import sheet_rows, without_padding
from gridwalk.puzzle.text.splitting import Layout, Rows, split_row
from gridwalk.puzzle.text.thin_walls import maze_in

_LEADING_ZERO = re.compile("0[0-9]")
_DIGITS_AND_BLANKS = re.compile("[0-9.]+")


class RowsOrColumn(PuzzleError):
    """Equally long runs of digits could be packed rows, or one column of numbers."""


def read_grid(written: object, layout: Layout) -> Grid:
    """A grid from a text block or a list of rows."""
    rows = written.splitlines() if isinstance(written, str) else _as_list(written)
    if not isinstance(rows, list | tuple):
        raise PuzzleError(f"expected a text block or a list of rows, not {quoted(written)}")
    if all(isinstance(row, str) for row in rows):
        return as_grid(list(split_lines(rows, replace(layout, is_text_block=isinstance(written, str))).values()))
    fields: list[Sequence[object]] = []
    for number, row in enumerate(map(_as_list, rows), 1):
        if not isinstance(row, str | list | tuple):
            raise PuzzleError(f"row {number} should be text or a list of cells, not {quoted(row)}", row=number)
        fields += split_lines([row], layout).values() if isinstance(row, str) else [list(row)]
    return as_grid(fields)


def with_drawn_walls(keys: dict[str, object], written: object, layout: Layout) -> dict[str, object]:
    """The keys, with the thin walls that this grid's text shows added to their `walls`."""
    lines = written.splitlines() if isinstance(written, str) else written
    if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
        return keys
    maze = maze_in(lines, layout)
    given = keys.get("walls") or ()
    if maze and isinstance(given, list | tuple):  # a malformed value stays, to be reported
        return {**keys, "walls": [*maze.walls, *given]}
    return keys


def _as_list(value: object) -> object:
    """A NumPy array or a DataFrame as lists."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy(dtype=object)  # or one column of floats would round the integers of the others
    return value.tolist() if hasattr(value, "tolist") else value


def split_lines(lines: Sequence[str], layout: Layout) -> Rows:
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH or sum(map(len, lines)) > 2 * MAX_LINE_LENGTH:
        raise PuzzleError(f"the grid is past the limit of {MAX_CELLS:,} cells")
    if maze := maze_in(lines, layout):
        return maze.rooms
    if is_map(lines, layout):
        return map_rows(lines, layout)
    if (sheet := sheet_rows(lines)) is not None:
        return _with_words_unpacked(without_padding(sheet, layout), layout)
    words = {index: fields for index, line in enumerate(lines) if (fields := split_row(line))}
    rows = _with_words_unpacked(words, layout)
    if layout.is_hex:
        indices = list(rows)
        height = max(1, len(rows) // layout.floors)
        for floor in (indices[first : first + height] for first in range(0, len(indices), height)):
            require_as_drawn([lines[index] for index in floor], [rows[index] for index in floor])
    return rows


def _with_words_unpacked(rows: Rows, layout: Layout) -> Rows:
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
    return cells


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
    raise RowsOrColumn(
        f"{quoted(words[0])} could be a row of cells or one number; for rows say packed = true or --packed, "
        "and for one column packed = false or --no-packed"
    )


def _is_one_cell(word: str) -> bool:
    return word == "__" or len(word) <= 1 or bool(INTEGER.fullmatch(word) or EXPONENT.fullmatch(word))


def require_as_drawn(lines: Sequence[str], rows: Sequence[list[str]]) -> None:
    """For the rows of one floor, and the lines that they stand on."""
    shifts = [_shift(above, below) for above, below in pairwise(lines)]
    is_against = any(shift == (1 if row % 2 else -1) for row, shift in enumerate(shifts))
    is_ragged = len({*map(len, rows)}) > 1
    if is_against or (is_ragged and any(shifts)):
        example = f", as in {short(_padded(rows, shifts), 200)}" if all(shifts) else ""
        raise PuzzleError(
            "hexagons are read as equally long rows, of which rows 2, 4, ... sit half a cell to the right; "
            f"to keep the board as it is drawn, fill the rows up with #{example}"
        )


def _shift(above: str, below: str) -> int:
    """1 if the lower row is drawn further right, and -1 if further left. Aligning wide numbers is neither."""
    (start, end), (lower_start, lower_end) = _first_word(above), _first_word(below)
    if lower_start > start and lower_end > end:
        return 1
    return -1 if lower_start < start and lower_end < end else 0


def _first_word(line: str) -> tuple[int, int]:
    start = len(line) - len(line.lstrip())
    return start, start + len(line.split()[0])


def _padded(rows: Sequence[list[str]], shifts: list[int]) -> str:
    columns = [(halves - row % 2) // 2 for row, halves in enumerate(accumulate(shifts, initial=0))]
    padded = [[BLOCKED] * (column - min(columns)) + row for column, row in zip(columns, rows, strict=True)]
    width = max(map(len, padded))
    return " / ".join(" ".join(row + [BLOCKED] * (width - len(row))) for row in padded)
