"""What may stand above a grid's rows, or beside them: titles, comments, and the numbers of columns and rows."""

import re
from contextlib import suppress
from itertools import islice

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.grid import OPEN, Grid
from gridwalk.puzzle.text.cells import EXPONENT, INTEGER
from gridwalk.puzzle.text.maps import is_map
from gridwalk.puzzle.text.splitting import Layout, fields_of, separator_in, split_row
from gridwalk.puzzle.text.thin_walls import THIN_RIM
from gridwalk.reading.files.text import Text

_MOST_LINES = 20
_ALWAYS_KNOWN = frozenset([OPEN, *" \t,;0123456789^v<>_-?"])
_SIZE_LIKE = re.compile("[0-9 xX×]+")
_WORDS = re.compile(r'\s*+(?://|(?="?[^\W\d_]|[#%]).*[^\W\d_]{2})')
"""A comment, or a line that begins with a letter and holds a word."""


def without_titles(text: Text, layout: Layout) -> Text:
    lines = [(number, line) for number, line in islice(text.lines(), 2 * _MOST_LINES) if split_row(line)]
    rest = [line.rstrip("\n") for _, line in lines]
    while len(rest) > 1 and _is_title(rest[0], rest[1:], layout):
        del rest[0]
    return text if len(rest) == len(lines) else text.without_lines(lines[-len(rest) - 1][0])


def _is_title(line: str, below: list[str], layout: Layout) -> bool:
    """Words that no row could hold, and that do not look like a row with a slip in it."""
    if not _is_prose(line, layout):
        return False
    rows = [each for each in below if not _is_prose(each, layout)] or below[-1:]
    if line.lstrip().startswith("//") or THIN_RIM.match(rows[-1]):
        return True
    separator = separator_in(rows[-1:])
    last_row = fields_of(rows[-1], separator)
    if layout.packed or len(last_row) == 1 or _is_drawn(rows, layout):
        return not _is_like_a_packed_row(line.strip(), rows, layout)
    fields = fields_of(line, separator)
    if len(fields) != len(last_row):
        return True
    known = layout.known.union(*(fields_of(each, separator) for each in rows))
    words = list(filter(None, fields[1:] if line.startswith("# ") else fields))
    return len(set(words)) == len(words) and not any(_may_be_a_cell(word, known) for word in words)


def _is_prose(line: str, layout: Layout) -> bool:
    return _WORDS.match(line) is not None and not could_be_a_row(line, layout)


def could_be_a_row(line: str, layout: Layout) -> bool:
    """Each of its characters has a meaning as a cell, or each of its words has."""
    known = layout.known | _ALWAYS_KNOWN
    return known.issuperset(line.strip()) or known.issuperset(split_row(line))


def _is_drawn(rows: list[str], layout: Layout) -> bool:
    with suppress(PuzzleError):
        return is_map([row for row in rows if not _SIZE_LIKE.fullmatch(row)], layout)
    return False


def _is_like_a_packed_row(line: str, rows: list[str], layout: Layout) -> bool:
    known = {*"".join(rows), *layout.known} - {" "}
    shared = [character for character in line if character in known]
    is_as_wide = len(line) == len(rows[-1].strip())
    if is_as_wide and (layout.has_clues and " " not in line):
        return True  # a named puzzle's letters need no meaning
    shows_a_cell = any(character in layout.walls or not character.isalpha() for character in shared)
    if is_as_wide and shows_a_cell:
        return True
    return 2 * len(shared) > len(line.replace(" ", "")) and (is_as_wide or " " not in line or _is_drawn(rows, layout))


def _may_be_a_cell(word: str, known: frozenset[str]) -> bool:
    """A spreadsheet's errors, such as #REF!, stand where a cell should."""
    is_number = INTEGER.fullmatch(word) or EXPONENT.fullmatch(word)
    return bool(is_number) or len(word) == 1 or word in known or word.startswith("#")


def refuse_numbering(text: Text, grid: Grid, top: int, may_have_header: bool) -> None:
    """pandas numbers a sheet's columns in a header, and its rows in a first column. `top` is the first row's line."""
    separator = separator_in([text.line(top)], ";,\t|")
    width = len(grid[0])
    if separator is None or min(len(grid), width) < 2:
        return
    first_column = [row[0] for row in grid]
    header = fields_of(text.header.strip("|\n"), separator)
    if len(header) == width and not header[0].isdigit() and first_column == list(range(len(grid))):
        advice = "if it numbers the rows, delete it; if it is cells, delete the header"
        raise text.error(top, f"under a header, the first column counts 0, 1, ...; {advice}")
    if not may_have_header:
        return
    if first_column == ["", *range(len(grid) - 1)]:
        raise text.error(top, "this has a header and row numbers; save it without them, or say --skip-lines 0")
    if grid[0] == tuple(range(width)) and grid[1] != tuple(range(width, 2 * width)):
        raise text.error(top, f"this could number the columns, or be a row; {which_one(top)}")


def which_one(line: int) -> str:
    return f"say --skip-lines {line} if it is a header, or --skip-lines {line - 1} if it is cells"
