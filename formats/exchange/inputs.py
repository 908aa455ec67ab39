"""A problem's input: cases to text, and text to cases."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gridwalk.formats.contest import read_count
from gridwalk.formats.exchange.lines import Lines
from gridwalk.formats.exchange.patterns import line_text, pattern_of
from gridwalk.formats.keys.cells import as_grid
from gridwalk.formats.keys.exchange import FIELDS, FRAMES, GRID_FORMS, Case, Exchange
from gridwalk.formats.keys.rows import split_row
from gridwalk.formats.keys.templates import BLOCKS, Field, Line, parse_template
from gridwalk.formats.text import Text
from gridwalk.models.errors import PuzzleError, plural, quoted
from gridwalk.models.grid import Grid, require_size
from gridwalk.models.limits import MAX_CELLS, MAX_DIGITS

_SIDES = ("rows", "columns")


class Inputs:
    """A side that the text does not give is the other side if the problem's own grid is square, or else as there."""

    def __init__(self, exchange: Exchange, own_size: tuple[int, int]) -> None:
        self.frame, self.template, self.own_size = (
            exchange.cases,
            parse_template(exchange.input, FIELDS["input"]),
            own_size,
        )
        self.names = self.template.names
        self.lines = [line for line in self.template.lines if line_text(line).strip()]
        self.ends_with_grid = self.frame == "one" and _block_of(self.lines[-1]) is not None
        """The grid's rows then run to the end of the input."""

    def write(self, cases: Sequence[Case]) -> str:
        head = f"{len(cases)}\n" * (self.frame == "count")
        return head + "".join(map(self.write_case, cases)) + f"{self.frame}\n" * (self.frame not in FRAMES)

    def write_case(self, case: Case) -> str:
        return self.template.write({field: _written(field.name, case) for field in self.template.fields})

    def looks_like_the_end(self, case: Case) -> bool:
        return self.frame not in FRAMES and self._is_closing(self.write_case(case).lstrip().partition("\n")[0])

    def read(self, text: Text) -> list[tuple[int, Case]]:
        """Each case, with the line on which it begins."""
        lines, cases = Lines(text), list[tuple[int, Case]]()
        count_line, count = read_count(text, "cases") if self.frame == "count" else (0, None)
        while lines.next and lines.number <= count_line:
            lines.take("the cases")
        while lines.next and not self._is_closing(lines.next) and not (cases and self.frame == "one"):
            cases.append((lines.number, self._read_case(lines)))
        if count not in (None, len(cases)):
            raise text.error(count_line, f"the count is {count}, but the file holds {plural(len(cases), 'case')}")
        if self.frame not in FRAMES:
            lines.take(f"the closing line {quoted(self.frame)}")
        if lines.next:
            raise text.error(lines.number, f"the input should have ended, but it goes on with {quoted(lines.next)}")
        if not cases and self.frame == "one":
            raise text.error(1, "the input is empty")
        return cases

    def _is_closing(self, line: str) -> bool:
        return self.frame not in FRAMES and line.split() == self.frame.split()

    def _read_case(self, lines: Lines) -> Case:
        found: dict[str, Any] = {}
        for line in self.lines:
            number, block = lines.number, _block_of(line)
            try:
                said = [("grid", self._read_rows(lines, block, found))] if block else _read_line(lines, line)
                for name, value in said:
                    _note(found, name, value)
            except PuzzleError as error:
                raise lines.text.error(number, str(error)) from None
        return Case(**{**found, **dict(zip(_SIDES, self._size(found), strict=True))})

    def _size(self, found: dict[str, Any]) -> tuple[int, int]:
        rows, columns = self.own_size
        if rows == columns:
            rows = columns = found.get("rows") or found.get("columns") or rows
        return found.get("rows", rows), found.get("columns", columns)

    def _read_rows(self, lines: Lines, block: str, found: dict[str, Any]) -> Grid:
        numbers, rows = list[int](), list[list[str]]()

        def is_complete() -> bool:
            if self.ends_with_grid and "rows" not in found:
                return not lines.next
            return len(rows) == self._size({"columns": len(rows[0]), **found})[0]

        while not (rows and is_complete()):
            numbers.append(lines.number)
            line = lines.take(f"row {len(rows) + 1} of the grid")
            rows.append(list(line) if block == "map" or not line.strip(".#") else split_row(line))
            require_size(max(len(rows), found.get("rows", 0)), width := len(rows[-1]))
            if width != found.get("columns", width):
                raise lines.text.error(numbers[-1], f"this row has {plural(width, 'cell')}, not {found['columns']}")
        try:
            return as_grid(rows)
        except PuzzleError as error:
            raise lines.text.error(numbers[(error.row or 1) - 1], str(error)) from None


def _note(found: dict[str, Any], name: str, value: Any) -> None:
    """What an input says twice must agree. A grid also says its own size."""
    if found.setdefault(name, value) != value:
        raise PuzzleError(f"{{{name}}} is given as {quoted(found[name])}, but is {quoted(value)} here")
    if name == "grid":
        _note(found, "rows", len(value))
        _note(found, "columns", len(value[0]))


def _written(name: str, case: Case) -> str:
    if name == "json":
        return json.dumps(case.grid, ensure_ascii=False)
    if name in GRID_FORMS:
        return "\n".join((" " if name == "grid" else "").join(map(str, row)) for row in case.grid or ())
    value = getattr(case, name)
    return f"{value[0]} {value[1]}" if isinstance(value, tuple) else str(value)


def _block_of(line: Line) -> str | None:
    return line[0].name if isinstance(line[0], Field) and line[0].name in BLOCKS else None


def _read_line(lines: Lines, line: Line) -> list[tuple[str, Any]]:
    parts = [lines.take(quoted(line_text(line), 80))]
    depth = _opened(parts[0]) if Field("json") in line else 0
    while depth > 0 and lines.next and len(parts) <= 2 * MAX_CELLS:  # an array may be written over many lines
        parts.append(lines.take("the rest of the grid"))
        depth += _opened(parts[-1])
    for written in (" ".join(parts), " ".join(split_row(parts[0]))):  # the second is as a spreadsheet saves it
        if (found := pattern_of(line).read(written)) is not None:
            return [("grid" if field.name == "json" else field.name, _value(field, text)) for field, text in found]
    raise PuzzleError(f"expected {quoted(line_text(line), 80)}, not {quoted(parts[0])}")


def _opened(line: str) -> int:
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", line)
    return bare.count("[") - bare.count("]")


def _value(field: Field, written: str) -> Any:
    if field.name == "json":
        rows = None
        with suppress(ValueError):
            rows = json.loads(written)
        if rows is None:
            raise PuzzleError("the grid is not a list of rows in JSON")
        return as_grid(rows)
    if len(written) > MAX_DIGITS:
        raise PuzzleError(f"{field} is past the limit of {MAX_DIGITS} digits")
    numbers = tuple(map(int, written.split()))
    if field.name in _SIDES and numbers[0] < 1:
        raise PuzzleError(f"a side is an integer of 1 or more, not {numbers[0]}")
    return numbers if len(numbers) == 2 else numbers[0]
