"""Telling the input formats apart, and validating a whole file before any of it is solved."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import islice
from typing import Literal

from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.basics.grid import Grid
from gridwalk.models.basics.limits import MAX_CELLS, MAX_PUZZLE_BYTES
from gridwalk.puzzle.classics import MATRIX_RULES, Shape, hamilton_keys
from gridwalk.puzzle.puzzle import Puzzle, layout_of
from gridwalk.puzzle.text.rows import with_drawn_walls
from gridwalk.puzzle.text.sheets import is_rectangle, sheet_rows, within_the_edges
from gridwalk.puzzle.text.splitting import Layout, trimmed
from gridwalk.puzzle.text.values import known_keys
from gridwalk.reading import contest
from gridwalk.reading.addresses import is_address, read_address
from gridwalk.reading.changes import Changes, changed_keys
from gridwalk.reading.contest import Cases
from gridwalk.reading.files.examples import example, shipped
from gridwalk.reading.files.text import LineError, Text, read_text, what_it_seems
from gridwalk.reading.grids import read_bare_grid
from gridwalk.reading.grids.arrays import is_array
from gridwalk.reading.grids.headers import could_be_a_row, without_titles
from gridwalk.reading.grids.lines import fits, rows_below, sides_in
from gridwalk.reading.puzzle_file import looks_like_puzzle, read_puzzle

Format = Literal["puzzle", "matrix", "hamilton", "grid"]


@dataclass(frozen=True)
class Source:
    """A valid input. It holds one puzzle, or matrices, or shapes."""

    text: Text
    format: Format
    puzzle: Puzzle | None = None
    matrices: Cases[Grid] | None = None
    shapes: Cases[Shape] | None = None
    changes: Changes = field(default_factory=dict)

    @property
    def count(self) -> int:
        cases = self.matrices or self.shapes
        return cases.count if cases else 1

    @property
    def has_contest_rules(self) -> bool:
        if self.matrices and self.changes:
            first = next(self.puzzles(), None)
            return first is None or first == Puzzle(grid=first.grid, title=first.title, **MATRIX_RULES)
        return self.puzzle is None and not self.changes

    def puzzles(self) -> Iterator[Puzzle]:
        if self.puzzle:
            yield self.puzzle
        if self.matrices:
            for line, grid in self.matrices.with_lines():
                yield _puzzle(self.text, line, {"grid": grid, **MATRIX_RULES}, self.changes)
        if self.shapes:
            for line, shape in self.shapes.with_lines():
                yield _puzzle(self.text, line, hamilton_keys(shape), self.changes)

    def validate_puzzles(self) -> None:
        """Needed where the rules are not the contest's, or shapes are to become grids."""
        for _ in self.puzzles():
            pass


@dataclass(frozen=True)
class Request:
    """What the user has said about an input."""

    changes: Changes
    skipped: int | None = None
    needs_rules: bool = True

    @property
    def layout(self) -> Layout:
        return replace(layout_of(changed_keys({}, self.changes)), is_bare=True)

    @property
    def may_be_bare(self) -> bool:
        """Without a rule from somewhere, a grid by itself is no puzzle."""
        return not self.needs_rules or any(value is not None for value in self.changes.values())


def contest_named(name: str) -> Format | None:
    contests: dict[str, Format] = {"matrix": "matrix", "hamilton": "hamilton"}
    return contests.get(name.lower())


def read_input(
    file: str,
    format: Format | None = None,
    changes: Changes | None = None,
    skipped: int | None = None,
    needs_rules: bool = True,
) -> Source:
    """Reads a file or `-`. If there is no such file, the name may be a shipped example's, or a puzz.link address."""
    if not os.path.lexists(file) and is_address(file):
        return _as_address(Text("the address", file), Request(known_keys(changes or {}, Puzzle.model_fields)))
    if not os.path.lexists(file) and (foreign := what_it_seems(file.encode(errors="replace"))):
        raise Text("the argument", file).error(None, foreign)
    is_example = not os.path.lexists(file) and file in shipped()
    if not is_example and not os.path.lexists(file) and (nearest := get_close_matches(file[:40], shipped(), 1, 0.75)):
        raise InputError(f"{file}: there is no such file or example; did you mean the example '{nearest[0]}'?")
    return read_source(example(file) if is_example else read_text(file), format, changes, skipped, needs_rules)


def read_source(
    text: Text,
    format: Format | None = None,
    changes: Changes | None = None,
    skipped: int | None = None,
    needs_rules: bool = True,
) -> Source:
    request = Request(known_keys(changes or {}, Puzzle.model_fields), skipped, needs_rules)
    text = text.without_lines(skipped or 0)
    if not text.content.strip():
        raise text.error(1, "the input is empty")
    read = _READERS[format] if format else _reader_for(text, request)
    source = read(text, request)
    if changes:
        source.validate_puzzles()
    return source


def _reader_for(text: Text, request: Request) -> Callable[[Text, Request], Source]:
    if is_address(text.content):
        return _as_address
    if is_array(text):
        return _as_bare_grid
    # A named puzzle is no contest's input, so a lone number above it can only be its side.
    has_count = contest.count_row(text) is not None and not request.changes.get("genre")
    has_count = has_count and not _shows_a_mark(text, request.layout)
    if looks_like_puzzle(_without_rows(text, request.layout)):  # but so does a title such as "N = 5"
        return _as_contest if has_count and _is_contest(text, request) else _as_puzzle
    return _as_contest_or_grid if has_count else _as_bare_grid


def _shows_a_mark(text: Text, layout: Layout) -> bool:
    """A contest's input has only numbers, so a row with a symbol that a key names is a grid's."""
    marks = {mark for mark in layout.marks if len(mark) == 1 and not mark.isdigit()}
    lines = text.content.split("\n") if marks else []
    return any(not marks.isdisjoint(line) and could_be_a_row(line, layout) for line in lines)


def _without_rows(text: Text, layout: Layout) -> Text:
    """With = or { for its walls, a row would look like a puzzle file's line."""
    if layout.symbols.isdisjoint("=[{"):
        return text
    lines = text.content[:MAX_PUZZLE_BYTES].split("\n")
    return Text(text.name, "\n".join(line for line in lines if not could_be_a_row(line, layout)))


def _puzzle(text: Text, line: int | None, keys: Mapping[str, object], changes: Changes) -> Puzzle:
    try:
        return Puzzle(**changed_keys(keys, changes))
    except PuzzleError as error:
        raise text.error(line, str(error)) from None


def _as_puzzle(text: Text, request: Request) -> Source:
    return Source(text, "puzzle", puzzle=read_puzzle(text, request.changes))


def _as_address(text: Text, request: Request) -> Source:
    try:
        keys = read_address(text.content)
        puzzle = Puzzle(**changed_keys(keys, request.changes))
    except PuzzleError as error:
        raise text.error(None, str(error)) from None
    if puzzle.genre != keys["genre"]:
        raise text.error(None, f"it holds a {keys['genre']}, and cannot be read as another genre")
    return Source(text, "puzzle", puzzle=puzzle)


def _as_grid(text: Text, request: Request) -> Source:
    keys = changed_keys({}, request.changes)
    bare = read_bare_grid(text, request.layout, request.skipped is None)
    try:
        puzzle = Puzzle(**with_drawn_walls({"grid": bare.grid, **keys}, bare.drawing, request.layout))
    except PuzzleError as error:
        raise text.error(bare.lines[error.row - 1] if error.row and "grid" not in keys else None, str(error)) from None
    return Source(text, "grid", puzzle=puzzle)


def _as_shapes(text: Text, request: Request) -> Source:
    return Source(text, "hamilton", shapes=contest.shapes(text), changes=request.changes)


def _as_counted_matrices(text: Text, request: Request) -> Source:
    return Source(text, "matrix", matrices=contest.matrices(text), changes=request.changes)


def _as_uncounted_matrices(text: Text, request: Request) -> Source:
    return Source(text, "matrix", matrices=contest.uncounted_matrices(text), changes=request.changes)


def _as_matrices(text: Text, request: Request) -> Source:
    """With or without a count. A lone number of several digits may be either the count or a packed row."""
    found = contest.count_row(text)
    if found is None:
        return _as_uncounted_matrices(text, request)
    titles, (_, (count,)) = found
    if titles or len(count) == 1:  # a wrong count must not pass for a matrix of one cell
        return _as_counted_matrices(text, request)
    return _by_the_first([_as_counted_matrices, _as_uncounted_matrices], text, request)


def _as_bare_grid(text: Text, request: Request) -> Source:
    if request.may_be_bare:
        return _as_grid(text, request)
    raise text.error(
        read_bare_grid(text, request.layout, request.skipped is None).lines[0],
        "these rows have no count and no rules; give rules with flags such as --start, --end, --sum and --objective, "
        "or use --format matrix for the contest's, the biggest multiple of 3",
    )


def _as_contest_or_grid(text: Text, request: Request) -> Source:
    """The first line is a lone number: a count, a side, or the grid's first row."""
    body = without_titles(text, request.layout)
    line, (first, *_) = next(body.rows())
    is_said = request.layout.packed is not None or request.skipped == 0
    if (is_said or re.match("0[0-9]", first)) and _is_a_word_a_line(body):
        return _as_bare_grid(text, request)
    sheet = _sheet_below(body, line) if request.may_be_bare else []
    if any("" in trimmed(row) for row in sheet):  # a contest's rows may be padded, but have no gaps
        return _as_bare_grid(text, request)
    try:
        source = _as_contest(text, request)
    except LineError as fault:
        if _is_cut_short(text):
            raise LineError(f"{fault}; if line {line} is the side of one grid, use --skip-lines {line}") from None
        is_like_hamilton = not request.may_be_bare and all(len(row) == 2 for _, row in islice(body.rows(), 1, 2))
        if is_like_hamilton or not _as_part_of_a_grid(body, sheet, request):
            raise
        return _as_bare_grid(text, request)
    if request.changes and (other := _as_part_of_a_grid(body, sheet, request)):
        count = f"the count of {source.format} input (--format {source.format})"
        raise text.error(line, f"this could be {count}, or {other}")
    return source


def _sheet_below(text: Text, line: int) -> list[list[str]]:
    """Its rows that hold a value, if it has empty fields."""
    with suppress(PuzzleError):
        rows = sheet_rows(text.content[:MAX_PUZZLE_BYTES].splitlines()[line - 1 :]) or {}
        return list(filter(any, within_the_edges(rows).values()))[1:] if is_rectangle(rows) else []
    return []


def _as_part_of_a_grid(text: Text, sheet: list[list[str]], request: Request) -> str | None:
    """What else the lone number could be, with the flag that says so."""
    line, (first, *_) = next(text.rows())
    if len(first) > 1 and _is_a_word_a_line(text):
        return "a row of digits (--packed)"
    if not all(map(all, sheet)):
        return "a row of a sheet with blanks (--format grid)"
    sides = sides_in(text.line(line))
    if sides and sides != [1] and fits(rows_below(text, line, sides, request.layout), sides):
        return f"the side of one grid (--skip-lines {line})"
    return None


def _is_a_word_a_line(text: Text) -> bool:
    """And all are equally long."""
    shapes = {(len(fields), len(fields[0])) for _, fields in islice(text.rows(), MAX_CELLS)}
    return len(shapes) == 1


def _is_cut_short(text: Text) -> bool:
    """A count of n above one matrix of side n: contest input of which the rest is missing, or a side line."""
    with suppress(LineError):
        line, first = next(text.rows())
        return [str(len(matrix)) for matrix in islice(contest.uncounted_matrices(text.without_lines(line)), 2)] == first
    return False


def _is_contest(text: Text, request: Request) -> bool:
    with suppress(LineError):
        return bool(_as_contest(text, request))
    return False


def _as_contest(text: Text, request: Request) -> Source:
    _, second = list(islice(text.rows(), 2))[-1]
    readers = [_as_shapes, _as_counted_matrices]
    return _by_the_first(readers if len(second) == 2 else readers[::-1], text, request)


def _by_the_first(readers: Sequence[Callable[[Text, Request], Source]], text: Text, request: Request) -> Source:
    """If none can read it, the fault is that of the one which got furthest."""
    faults = []
    for read in readers:
        try:
            return read(text, request)
        except LineError as fault:
            faults.append(fault)
    raise max(faults, key=lambda fault: fault.reached)


_READERS = {"puzzle": _as_puzzle, "matrix": _as_matrices, "hamilton": _as_shapes, "grid": _as_grid}
