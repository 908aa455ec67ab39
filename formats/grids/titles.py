"""Titles and comments above a sheet of numbers."""

import re
from itertools import islice

from gridwalk.formats.keys.cells import EXPONENT, INTEGER
from gridwalk.formats.text import Text
from gridwalk.models.grid import BLOCKED, OPEN

_MOST_LINES = 20
_WORD = re.compile(r"[^\W\d_]{2}")
_COMMENT = re.compile(r"//|[#%].*[^\W\d_]{2}")


def title_lines(text: Text) -> int:
    """How many lines stand above the numbers, if they can only be a title. Otherwise 0."""
    rows = list(islice(text.rows(), 2 * _MOST_LINES))
    top = next((index for index, (_, fields) in enumerate(rows[:_MOST_LINES]) if _is_numbers(fields)), 0)
    is_sheet = all(_is_numbers(fields) for _, fields in rows[top:])
    width = len(rows[-1][1]) if rows else 0
    return rows[top][0] - 1 if top and is_sheet and all(_is_title(fields, width) for _, fields in rows[:top]) else 0


def _is_numbers(fields: list[str]) -> bool:
    cells = set(fields) - {"", OPEN, BLOCKED}
    return all(INTEGER.fullmatch(cell) or EXPONENT.fullmatch(cell) for cell in cells)


def _is_title(fields: list[str], width: int) -> bool:
    """A line that could be a row with a slip in it, or a key of a puzzle file, is none."""
    line = " ".join(fields)
    is_like_a_row = len(fields) == width and (len(set(fields)) < width or any(map(INTEGER.fullmatch, fields)))
    is_words = _WORD.search(line) and line[0].isalpha() and "=" not in line and not is_like_a_row
    return bool(_COMMENT.match(line) or is_words)
