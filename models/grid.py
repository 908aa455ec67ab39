"""Grids, and how a row of one is written."""

import math
import re
from collections.abc import Sequence
from numbers import Real
from typing import Literal

from gridwalk.models.errors import PuzzleError, plural, quoted
from gridwalk.models.limits import MAX_CELL_VALUE, MAX_CELLS

Cell = tuple[int, int]
"""A row and a column, counted from 1 at the top left."""

Entry = int | Literal[".", "#"]
Grid = tuple[tuple[Entry, ...], ...]

OPEN: Literal["."] = "."
BLOCKED: Literal["#"] = "#"

# A spreadsheet may write 4.0 or 4.00, but 1.000 could be a thousand.
_INTEGER = re.compile(r"([+-]?[0-9]+)(?:\.00?)?")


def cell_name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def in_rows(entries: Sequence[Entry], columns: int) -> Grid:
    return tuple(tuple(entries[start : start + columns]) for start in range(0, len(entries), columns))


def split_row(line: str) -> list[str]:
    """The fields of a line, apart by white space, or by a spreadsheet's semicolons or commas.

    One line has one kind of separator, so `1,000 2,000` is refused later rather than read as four cells.
    """
    separator = ";" if ";" in line else "," if "," in line else None
    # The cap keeps an endless line from filling memory; what is left over fails the limit on cells.
    fields = line.split(separator, MAX_CELLS)
    if separator or '"' in line:
        fields = [_unquoted(field.strip()) for field in fields]
        while fields and not fields[-1]:
            fields.pop()
    return fields


def _unquoted(field: str) -> str:
    return field[1:-1].strip() if len(field) >= 2 and field[0] == field[-1] == '"' else field


def require_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise PuzzleError(f"{quoted(rows)} by {quoted(columns)} is past the limit of {MAX_CELLS:,} cells")


def read_grid(written: object) -> Grid:
    """A grid from a text block or a list of rows."""
    lines = written.splitlines() if isinstance(written, str) else _as_list(written)
    if not isinstance(lines, list | tuple):
        raise PuzzleError(f"expected a text block or a list of rows, not {quoted(written)}")
    rows: list[tuple[Entry, ...]] = []
    for line in lines:
        number = len(rows) + 1
        fields = _fields(line, number)
        if not fields and isinstance(line, str):
            continue
        require_size(number, len(fields))
        if rows and len(fields) != len(rows[0]):
            cause = f"row {number} has {plural(len(fields), 'cell')}, but row 1 has {len(rows[0])}"
            raise PuzzleError(cause, row=number)
        rows.append(tuple(_entry(field, number, column) for column, field in enumerate(fields, 1)))
    if not rows or not rows[0]:
        raise PuzzleError("there are no cells")
    return tuple(rows)


def _as_list(value: object) -> object:
    """A NumPy array as lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def _fields(line: object, number: int) -> list[object]:
    if isinstance(line := _as_list(line), list | tuple):
        return list(line)
    if not isinstance(line, str):
        raise PuzzleError(f"row {number} should be text or a list of cells, not {quoted(line)}", row=number)
    fields = split_row(line)
    is_maze_row = len(fields) == 1 and not fields[0].strip(OPEN + BLOCKED)
    return list(fields[0][: MAX_CELLS + 1] if is_maze_row else fields)


def _entry(field: object, row: int, column: int) -> Entry:
    if field == OPEN:
        return OPEN
    if field == BLOCKED:
        return BLOCKED
    if isinstance(field, str):
        if written := _INTEGER.fullmatch(field.replace("\N{MINUS SIGN}", "-")):
            field = int(written[1]) if len(field) < 30 else MAX_CELL_VALUE + 1
    elif type(field) not in (int, bool) and isinstance(field, Real) and field % 1 == 0:  # 4.0, or NumPy's integers
        field = math.floor(field)
    if type(field) is not int:
        found = "is empty" if field == "" else f"is {quoted(field)}"
        raise PuzzleError(f"cell {row},{column} {found}; a cell is an integer, '.' or '#'", row=row)
    if abs(field) > MAX_CELL_VALUE:
        raise PuzzleError(f"cell {row},{column} is past the limit of {MAX_CELL_VALUE:,} either side of 0", row=row)
    return field
