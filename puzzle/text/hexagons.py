"""Hexagons are often drawn staggered. The drawing must then show the board that it is read as."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from gridwalk.models.basics.errors import PuzzleError, short
from gridwalk.models.basics.grid import BLOCKED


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
