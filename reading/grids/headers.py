"""What may stand above a grid's rows, or beside them: titles, comments, and the numbers of columns and rows."""

import re
from itertools import islice

from gridwalk.models.basics.grid import Grid
from gridwalk.puzzle.text.cells import EXPONENT, INTEGER
from gridwalk.puzzle.text.splitting import Layout, fields_of, separator_in, split_row
from gridwalk.reading.files.text import Text

_MOST_LINES = 20
_WORDS = re.compile(r'\s*+(?://|(?="?[^\W\d_]|[#%]).*[^\W\d_]{2})')
"""A comment, or a line that begins with a letter and holds a word."""


def without_titles(text: Text, layout: Layout) -> Text:
    lines = [(number, line) for number, line in islice(text.lines(), 2 * _MOST_LINES) if split_row(line)]
    rest = [line.rstrip("\n") for _, line in lines]
    while len(rest) > 1 and _is_title(rest[0], rest[1:], layout):
        del rest[0]
    return text if len(rest) == len(lines) else text.without_lines(lines[-len(rest)][0] - 1)


def _is_title(line: str, below: list[str], layout: Layout) -> bool:
    """Words, unless they could be a row with a slip in it."""
    if not _WORDS.match(line):
        return False
    separator = separator_in(below[-1:])
    last_row = fields_of(below[-1], separator)
    if len(last_row) == 1:
        return not _is_like_a_packed_row(line.strip(), last_row[0], {*"".join(below), *layout.symbols} - {" "})
    fields = fields_of(line, separator)
    if len(fields) != len(last_row):
        return True
    known = layout.symbols.union(*(fields_of(each, separator) for each in below))
    words = list(filter(None, fields))
    return len(set(words)) == len(words) and not any(_may_be_a_cell(word, known) for word in words)


def _is_like_a_packed_row(line: str, last_row: str, known: set[str]) -> bool:
    shared = sum(character in known for character in line)
    if len(line) == len(last_row):
        return shared > 0
    return " " not in line and 2 * shared > len(line)


def _may_be_a_cell(word: str, known: frozenset[str]) -> bool:
    """A spreadsheet's errors, such as #REF!, stand where a cell should."""
    is_number = INTEGER.fullmatch(word) or EXPONENT.fullmatch(word)
    return bool(is_number) or len(word) == 1 or word in known or word.startswith("#")


def refuse_numbering(text: Text, grid: Grid, top: int, may_have_header: bool) -> None:
    """pandas numbers a sheet's columns in a header, and its rows in a first column. `top` is the first row's line."""
    separator, width = separator_in([text.line(top)], ";,\t|"), len(grid[0])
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
