"""A field of text, or an item of a list, as a cell."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

from gridwalk.models.basics.errors import PuzzleError, plural, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, Grid, require_size
from gridwalk.models.basics.limits import MAX_CELL_VALUE, MAX_DIGITS, MAX_SYMBOL_LENGTH

# A spreadsheet may write 4.0 or 4.00, but 1.000 could be a thousand.
INTEGER = re.compile(r"([+\-\N{MINUS SIGN}]?[0-9]+)(?:\.00?)?")
EXPONENT = re.compile(r"[+-]?[0-9]{1,30}(?:\.[0-9]{0,30})?[eE][+-]?[0-9]{1,3}")
_USUAL: dict[Entry, Entry] = {form(it): it for it in (OPEN, BLOCKED, *range(100)) for form in (str, type(it))}
_LIKE_A_NUMBER = re.compile(r"[+-]?[.,]?[0-9][0-9.,' ]*(?:[eE][+-]?[0-9]+)?")
_DECIMAL = re.compile(r"[+-]?[0-9]*[.,][0-9]*[1-9][0-9]*")
_SCALE_THEM = "if the cells are decimals, multiply them all by a power of ten"


def read_float(written: str) -> int | float | str:
    """A literal of JSON, TOML or source code. With an exponent it is exact, so 1e9 is an integer."""
    if "e" not in written.lower():
        return float(written)
    number = Decimal(written) if EXPONENT.fullmatch(written.replace("_", "")) else None
    if number is not None and number.adjusted() < MAX_DIGITS and number == number.to_integral_value():
        return int(number)
    return written  # as a float, it might round to an integer


def as_grid(rows: Sequence[Sequence[object]]) -> Grid:
    """Rows of fields as a rectangle of cells."""
    if not rows or not rows[0]:
        raise PuzzleError("there are no cells")
    for number, fields in enumerate(rows, 1):
        require_size(len(rows), len(rows[0]))
        if len(fields) != len(rows[0]):
            raise PuzzleError(
                f"row {number} has {plural(len(fields), 'cell')}, but row 1 has {len(rows[0])}", row=number
            )
    return tuple(_row(fields, number) for number, fields in enumerate(rows, 1))


def _row(fields: Sequence[Any], row: int) -> tuple[Entry, ...]:
    if {str, int} >= set(map(type, fields)) and _USUAL.keys() >= set(fields):  # nearly every row of a large map
        return tuple(map(_USUAL.__getitem__, fields))
    return tuple(_entry(field, row, column) for column, field in enumerate(fields, 1))


def _entry(field: object, row: int, column: int) -> Entry:
    if type(field) is int and abs(field) <= MAX_CELL_VALUE:
        return field
    if type(field) is str and field in _USUAL:
        return _USUAL[field]
    if field is None:
        return ""
    if isinstance(field, str):
        if written := INTEGER.fullmatch(field):
            field = int(written[1].replace("\N{MINUS SIGN}", "-")) if len(field) < 30 else MAX_CELL_VALUE + 1
        elif EXPONENT.fullmatch(field):
            field = _exactly_whole(field, row, column)
        elif len(field) <= MAX_SYMBOL_LENGTH and field.isprintable() and not _LIKE_A_NUMBER.fullmatch(field):
            return field
    elif type(field) not in (int, bool) and isinstance(field, Real) and field % 1 == 0:  # 4.0, or NumPy's integers
        field = math.floor(field)
    if type(field) is not int:
        cause = "a cell is an integer written in full, '.', '#' or a short symbol"
        if isinstance(field, str | float) and _DECIMAL.fullmatch(str(field)):
            cause += f"; {_SCALE_THEM}"
        raise PuzzleError(f"cell {row},{column} is {quoted(field)}; {cause}", row=row)
    if abs(field) > MAX_CELL_VALUE:
        raise PuzzleError(f"cell {row},{column} is past the limit of {MAX_CELL_VALUE:,} either side of 0", row=row)
    return field


def _exactly_whole(written: str, row: int, column: int) -> int:
    """As NumPy saves it. Printing rounds, so the digits must go on past the units, and be zeros there."""
    number = Decimal(written)
    if number != number.to_integral_value():
        cause = f"which is no integer; {_SCALE_THEM}"
    elif int(number.as_tuple().exponent) >= 0:
        cause = "which may have been rounded; write it in full"
    else:
        return int(number)
    raise PuzzleError(f"cell {row},{column} is {quoted(written)}, {cause}", row=row)
