"""The two contests' files, which hold a count and then that many cases. They are recognised without a flag."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import Generic, TypeVar

from gridwalk.models.basics.errors import PuzzleError, plural, quoted
from gridwalk.models.basics.grid import Grid
from gridwalk.models.basics.limits import MAX_CASES, MAX_CELLS, MAX_DIGITS
from gridwalk.puzzle.classics import Shape
from gridwalk.reading.files.text import Row, Text

T = TypeVar("T")
CaseReader = Callable[[Text, Row, Iterator[Row]], T]
"""Reads one case, given its first row and the rows that follow."""

_MOST_TITLE_LINES = 5
_WORD = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Cases(Generic[T]):
    """Cases that have passed validation. They are parsed again on each pass, so they never all sit in memory."""

    text: Text
    read: CaseReader[T]
    header_rows: int
    count: int

    def __iter__(self) -> Iterator[T]:
        return (case for _, case in self.with_lines())

    def with_lines(self) -> Iterator[tuple[int, T]]:
        rows = islice(self.text.rows(), self.header_rows, None)
        return ((row[0], self.read(self.text, row, rows)) for row in rows)


def is_digits(field: str) -> bool:
    return field.isascii() and field.isdigit()


def count_row(text: Text) -> tuple[int, Row] | None:
    """The row that holds the count alone, with the number of title rows above it."""
    for titles, row in enumerate(islice(text.rows(), _MOST_TITLE_LINES + 1)):
        if len(row[1]) == 1 and is_digits(row[1][0]):
            return titles, row
        if not any(map(_WORD.search, row[1])):
            break
    return None


def read_count(text: Text, nouns: str) -> tuple[int, int]:
    """The line of the count, and the count."""
    if (found := count_row(text)) is None:
        line, fields = next(text.rows(), (1, []))
        raise text.error(line, f"expected the number of {nouns} alone on its line, not {quoted(' '.join(fields))}")
    line, (written,) = found[1]
    if len(written) > MAX_DIGITS or int(written) > MAX_CASES:
        raise text.error(line, f"the count {quoted(written)} is past the limit of {MAX_CASES:,} {nouns}")
    return line, int(written)


def counted(text: Text, read: CaseReader[T], noun: str, nouns: str) -> Cases[T]:
    line, count = read_count(text, nouns)
    cases = Cases(text, read, sum(1 for _ in takewhile(lambda row: row[0] <= line, text.rows())), count)
    if (held := sum(1 for _ in cases)) != cases.count:
        cause = f"the count is {cases.count}, but the file holds {plural(held, noun, nouns)}"
        raise text.error(line, cause, reached=text.content.count("\n") + 1)
    return cases


def shapes(text: Text) -> Cases[Shape]:
    return counted(text, read_shape, "case", "cases")


def matrices(text: Text) -> Cases[Grid]:
    return counted(text, _read_matrix, "matrix", "matrices")


def uncounted_matrices(text: Text) -> Cases[Grid]:
    return Cases(text, _read_matrix, 0, sum(1 for _ in Cases(text, _read_matrix, 0, 0)))


def read_shape(text: Text, row: Row, _: Iterator[Row]) -> Shape:
    line, fields = row
    if len(fields) != 2:
        raise text.error(line, f"expected two integers, the sides, but found {plural(len(fields), 'field')}")
    try:
        return read_side(fields[0]), read_side(fields[1])
    except PuzzleError as error:
        raise text.error(line, str(error)) from None


def read_side(field: str) -> int:
    if len(field) > MAX_DIGITS:
        raise PuzzleError(f"a side is past the limit of {MAX_DIGITS} digits")
    if not is_digits(field) or (side := int(field)) < 1:
        raise PuzzleError(f"a side is an integer of 1 or more, not {quoted(field)}")
    return side


def _read_matrix(text: Text, first: Row, rows: Iterator[Row]) -> Grid:
    side = len(_digits(text, first))
    matrix = []
    line = first[0]
    for row in chain([first], islice(rows, side - 1)):
        line = row[0]
        digits = _digits(text, row)
        if len(digits) != side:
            cause = f"this row has {plural(len(digits), 'digit')}, but the matrix's first row, on line {first[0]}, has"
            raise text.error(line, f"{cause} {side}")
        matrix.append(digits)
    if len(matrix) < side:
        raise text.error(line, f"the file ends after {len(matrix)} of this matrix's {side} rows")
    return tuple(matrix)


def _digits(text: Text, row: Row) -> tuple[int, ...]:
    line, fields = row
    digits = fields[0] if len(fields) == 1 else fields
    if len(digits) ** 2 > MAX_CELLS:
        raise text.error(line, f"a row this long makes a square past the limit of {MAX_CELLS:,} cells")
    for digit in digits:
        if len(digit) != 1 or not "0" <= digit <= "9":
            raise text.error(line, f"{quoted(digit) if digit else 'an empty field'} is not a digit")
    return tuple(map(int, digits))
