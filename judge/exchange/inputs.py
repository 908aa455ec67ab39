"""A problem's input: cases to text, and text to cases."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from gridwalk.judge.exchange.notation import Notation, line_text
from gridwalk.models.basics.errors import PuzzleError, plural, quoted
from gridwalk.models.basics.grid import Grid, Size, require_size
from gridwalk.models.basics.limits import MAX_CELLS, MAX_DIGITS, MAX_MEASURE
from gridwalk.puzzle.exchange.fields import Field, FieldValues
from gridwalk.puzzle.exchange.table import ENDS, FRAMES, GRID_FORMS, SIDES, Case, Exchange
from gridwalk.puzzle.exchange.templates import BLOCKS, Line, parse_template
from gridwalk.puzzle.text.cells import as_grid, read_float
from gridwalk.puzzle.text.splitting import split_row
from gridwalk.reading.contest import read_count
from gridwalk.reading.files.text import LineError, Text

_FILLED = re.compile(r"\s*+(.*)")


class Lines:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.number = 1
        self.next = ""
        """The line with that `number`. It is empty at the end of the input."""
        self._at = 0
        self._advance()

    def begins_with(self, line: str) -> bool:
        return self.next.split() == line.split()

    def take(self, wanted: str, words: int | None = None) -> str:
        """The next line, however many words it should have."""
        if not (line := self.next):
            raise self.text.error(self.number, f"the input ends before {wanted}")
        self._advance()
        return line

    def _advance(self) -> None:
        found = _FILLED.match(self.text.content, self._at)
        if found and found[1]:
            self.number += self.text.content.count("\n", self._at, found.start(1))
            self.next = found[1].strip()
            self._at = found.end()
        else:
            self.next = ""
        self.text.refuse_if_endless(self.number, self.next)


class Words(Lines):
    """The same, for an input that breaks its lines anywhere, as `scanf` and `cin` allow."""

    def begins_with(self, line: str) -> bool:
        wanted = line.split()
        ahead = copy(self)
        return all(ahead.next and ahead.take("", 1) == word for word in wanted)

    def take(self, wanted: str, words: int | None = None) -> str:
        if words is None:
            return super().take(wanted)
        taken: list[str] = []
        while (missing := words - len(taken)) > 0:
            some = self.next.split(None, missing)
            taken += some[:missing]
            if some[missing:]:
                self.next = some[missing]
            else:
                super().take(wanted)
        return " ".join(taken)


class Inputs:
    """A side that the text does not give is the other side if the problem's own grid is square, or else as there."""

    def __init__(self, exchange: Exchange, own_size: Size, constants: FieldValues | None = None) -> None:
        self.frame = exchange.cases
        self.template = parse_template(exchange.input)
        self.own_size = own_size
        self.constants = constants or {}
        self.names = self.template.names
        texts = frozenset(name for name, value in self.constants.items() if isinstance(value, str))
        self.notation = Notation(exchange.cell, exchange.letters, texts)
        self.amounts = sorted(self.names.difference(SIDES, ENDS, GRID_FORMS))
        self.lines = [line for line in self.template.lines if line_text(line).strip()]
        self.ends_with_grid = self.frame == "one" and block_of(self.lines[-1]) is not None
        """The grid's rows then run to the end of the input."""

    def write(self, cases: Sequence[Case]) -> str:
        text = "".join(map(self.write_case, cases))
        if self.frame == "count":
            return f"{len(cases)}\n{text}"
        return text if self.frame in FRAMES else f"{text}{self.frame}\n"

    def write_case(self, case: Case) -> str:
        return self.template.write({field: self.written(field, case) for field in self.template.fields})

    def written(self, field: Field, case: Case) -> str:
        if field.name == "json":
            return json.dumps(case.grid, ensure_ascii=False)
        if field.name in GRID_FORMS:
            gap = " " if field.name == "grid" else ""
            return "\n".join(gap.join(map(str, row)) for row in case.grid or ())
        if field.name in ENDS:
            return self.notation.write_cell(getattr(case, field.name), case[:2])
        return str(field.value(self.numbers(case)))

    def numbers(self, case: Case) -> FieldValues:
        return {**self.constants, "rows": case.rows, "columns": case.columns, **dict(case.amounts)}

    def can_carry(self, case: Case) -> bool:
        """A case may look like the closing line, and a formula such as `{rows // 2}` cannot say every size."""
        if self.frame in FRAMES and not any(field.is_formula for field in self.template.fields):
            return True
        with suppress(PuzzleError, LineError):
            lines = Lines(Text("", self.write_case(case)))
            return not self._is_closing(lines) and self._read_case(lines) == case
        return False

    def read(self, text: Text) -> list[tuple[int, Case]]:
        """Each case, with the line on which it begins. Line by line, a fault is easier to place, so that goes first."""
        try:
            return self._read_all(Lines(text))
        except LineError as fault:
            with suppress(LineError):
                return self._read_all(Words(text))
            raise fault

    def _read_all(self, lines: Lines) -> list[tuple[int, Case]]:
        text = lines.text
        cases: list[tuple[int, Case]] = []
        count_line, count = self._read_count(lines) if self.frame == "count" else (0, None)
        while lines.next and not self._is_closing(lines) and not (cases and self.frame == "one"):
            cases.append((lines.number, self._read_case(lines)))
        if count not in (None, len(cases)):
            raise text.error(count_line, f"the count is {count}, but the file holds {plural(len(cases), 'case')}")
        if self.frame not in FRAMES:
            lines.take(f"the closing line {quoted(self.frame)}", len(self.frame.split()))
        if lines.next:
            raise text.error(lines.number, f"the input should have ended, but it goes on with {quoted(lines.next)}")
        if not cases and self.frame == "one":
            raise text.error(1, "the input is empty")
        return cases

    @staticmethod
    def _read_count(lines: Lines) -> tuple[int, int]:
        if isinstance(lines, Words):
            return read_count(Text("", lines.take("the count", 1)), "cases")
        count_line, count = read_count(lines.text, "cases")
        while lines.next and lines.number <= count_line:
            lines.take("the cases")
        return count_line, count

    def _is_closing(self, lines: Lines) -> bool:
        return self.frame not in FRAMES and lines.begins_with(self.frame)

    def _read_case(self, lines: Lines) -> Case:
        found: dict[str, Any] = {}
        waiting: list[tuple[Field, str]] = []
        """A cell's name depends on the size, and a formula may name what comes later."""
        first = number = lines.number
        try:
            for line in self.lines:
                number = lines.number
                if block := block_of(line):
                    _note(found, "grid", self._read_rows(lines, block, found))
                else:
                    waiting += self._read_line(lines, line)
                for _ in waiting:
                    waiting = [(field, text) for field, text in waiting if not self._takes(field, text, found)]
            number = first
            size = self._size(found)
            if waiting:
                require_size(*size)
            for field, text in waiting:
                _note(found, field.name, self.notation.read_cell(text, size))
        except PuzzleError as error:
            raise lines.text.error(number, str(error)) from None
        case = Case(*size, found.get("grid"), found.get("start"), found.get("end"))
        return case.saying({name: found[name] for name in self.amounts})

    def _takes(self, field: Field, text: str, found: dict[str, Any]) -> bool:
        """Notes what the field says, if that can be told yet."""
        unknown = sorted(field.needs.difference(found))
        if field.name == "json":
            _note(found, "grid", _json_grid(text))
        elif field.name in self.notation.texts:
            _note(found, field.name, text)
        elif len(text) > MAX_DIGITS:
            raise PuzzleError(f"{field} is past the limit of {MAX_DIGITS} digits")
        elif field.name in ENDS or not self.can_solve(field, unknown):
            return False
        elif not field.is_formula:
            _note(found, field.name, int(text))
        elif unknown:
            (name,) = unknown
            _note(found, name, field.solved_for(name, found, int(text), -MAX_MEASURE if name in self.constants else 1))
        elif field.value(found) != int(text):
            raise PuzzleError(f"{field} should be {field.value(found)}, not {text}")
        return True

    def can_solve(self, field: Field, unknown: Collection[str]) -> bool:
        return not field.is_formula or (len(unknown) <= 1 and self.notation.texts.isdisjoint(unknown))

    def _size(self, found: dict[str, Any]) -> Size:
        rows, columns = self.own_size
        if rows == columns:
            rows = columns = found.get("rows") or found.get("columns") or rows
        return found.get("rows", rows), found.get("columns", columns)

    def _read_rows(self, lines: Lines, block: str, found: dict[str, Any]) -> Grid:
        numbers: list[int] = []
        rows: list[list[str]] = []
        columns = self._size(found)[1] if found.keys() & SIDES else None
        words = 1 if block == "map" else columns

        def is_complete() -> bool:
            if self.ends_with_grid and "rows" not in found:
                return not lines.next
            return len(rows) == self._size({"columns": len(rows[0]), **found})[0]

        while not (rows and is_complete()):
            numbers.append(lines.number)
            line = lines.take(f"row {len(rows) + 1} of the grid", words)
            rows.append(list(line) if block == "map" or not line.strip(".#") else split_row(line))
            width = len(rows[-1])
            require_size(max(len(rows), found.get("rows", 0)), width)
            if width != found.get("columns", width):
                raise lines.text.error(numbers[-1], f"this row has {plural(width, 'cell')}, not {found['columns']}")
        try:
            return as_grid(rows)
        except PuzzleError as error:
            raise lines.text.error(numbers[(error.row or 1) - 1], str(error)) from None

    def _read_line(self, lines: Lines, line: Line) -> list[tuple[Field, str]]:
        has_array = Field("json") in line
        parts = [lines.take(quoted(line_text(line), 80), None if has_array else self.notation.words_in(line))]
        depth = _opened(parts[0]) if has_array else 0
        while depth > 0 and lines.next and len(parts) <= 2 * MAX_CELLS:  # an array may be written over many lines
            parts.append(lines.take("the rest of the grid"))
            depth += _opened(parts[-1])
        for written in (" ".join(parts), " ".join(split_row(parts[0]))):  # the second is as a spreadsheet saves it
            if (found := self.notation.read(line, written)) is not None:
                return found
        raise PuzzleError(f"expected {quoted(line_text(line), 80)}, not {quoted(parts[0])}")


def _note(found: dict[str, Any], name: str, value: Any) -> None:
    """What an input says twice must agree. A grid also says its own size."""
    if name in SIDES and value < 1:
        raise PuzzleError(f"a side is an integer of 1 or more, not {value}")
    if found.setdefault(name, value) != value:
        raise PuzzleError(f"{{{name}}} is given as {quoted(found[name])}, but is {quoted(value)} here")
    if name == "grid":
        _note(found, "rows", len(value))
        _note(found, "columns", len(value[0]))


def block_of(line: Line) -> str | None:
    return line[0].name if line and isinstance(line[0], Field) and line[0].name in BLOCKS else None


def _opened(line: str) -> int:
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", line)
    return bare.count("[") - bare.count("]")


def _json_grid(written: str) -> Grid:
    try:
        rows = json.loads(written, parse_float=read_float)
    except ValueError:
        raise PuzzleError("the grid is not a list of rows in JSON") from None
    return as_grid(rows)
