"""Telling the input formats apart, and validating a whole file before any of it is solved."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from gridwalk.formats import contest
from gridwalk.formats.addresses import is_address, read_address
from gridwalk.formats.changes import Changes, changed_keys
from gridwalk.formats.contest import Cases
from gridwalk.formats.examples import example, shipped
from gridwalk.formats.foreign import what_it_seems
from gridwalk.formats.grids import read_bare_grid
from gridwalk.formats.grids.arrays import is_array
from gridwalk.formats.grids.titles import title_lines
from gridwalk.formats.keys.rows import Layout
from gridwalk.formats.keys.sheets import has_holes
from gridwalk.formats.keys.values import known_keys
from gridwalk.formats.puzzle_file import looks_like_puzzle, read_puzzle
from gridwalk.formats.text import LineError, Text, read_text
from gridwalk.models.errors import PuzzleError, notes
from gridwalk.models.grid import Grid
from gridwalk.models.limits import MAX_CELLS, MAX_PUZZLE_BYTES
from gridwalk.models.puzzle import Puzzle, layout_of
from gridwalk.models.puzzle.classics import MATRIX_RULES, Shape, hamilton_keys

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
        for line, grid in self.matrices.with_lines() if self.matrices else ():
            yield _puzzle(self.text, line, {"grid": grid, **MATRIX_RULES}, self.changes)
        for line, shape in self.shapes.with_lines() if self.shapes else ():
            try:
                yield _puzzle(self.text, line, hamilton_keys(shape), self.changes)
            except LineError as error:
                if not self.changes:
                    raise
                hint = "this is read as hamilton input, a count and then sizes; for a grid, use --skip-lines 1"
                raise LineError(f"{error}; {hint}") from None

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
    return read_source(example(file) if is_example else read_text(file), format, changes, skipped, needs_rules)


def read_source(
    text: Text,
    format: Format | None = None,
    changes: Changes | None = None,
    skipped: int | None = None,
    needs_rules: bool = True,
) -> Source:
    request, text = (
        Request(known_keys(changes or {}, Puzzle.model_fields), skipped, needs_rules),
        text.without_lines(skipped or 0),
    )
    if not text.content.strip():
        raise text.error(1, "the input is empty")
    try:
        source = _READERS[format](text, request) if format else _detected(text, request)
    except LineError:
        titles = title_lines(text) if skipped is None and format in (None, "grid") else 0
        if not titles or contest.count_row(text):
            raise
        source = _as_bare_grid(text.without_lines(titles), request)
        notes.warning("note: %s: what stands above line %d is taken for a title, and left out", text.name, titles + 1)
    if changes:
        source.validate_puzzles()
    return source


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


def _as_grid(text: Text, request: Request, packed: bool | None = None) -> Source:
    keys = changed_keys({"packed": packed}, request.changes)
    bare = read_bare_grid(text, layout := layout_of(keys), request.skipped)
    try:
        puzzle = Puzzle(**{"grid": bare.grid, **keys})
    except PuzzleError as error:
        raise text.error(bare.lines[error.row - 1] if error.row and "grid" not in keys else None, str(error)) from None
    for doubt in layout.doubts:
        notes.warning("note: %s: %s", text.name, doubt)
    return Source(text, "grid", puzzle=puzzle)


def _as_shapes(text: Text, request: Request) -> Source:
    return Source(text, "hamilton", shapes=contest.shapes(text), changes=request.changes)


def _as_counted_matrices(text: Text, request: Request) -> Source:
    return Source(text, "matrix", matrices=contest.matrices(text), changes=request.changes)


def _as_matrices(text: Text, request: Request) -> Source:
    """With or without a count. A lone number of several digits may be either the count or a packed row."""
    faults: list[LineError] = []
    if found := contest.count_row(text):
        try:
            return _as_counted_matrices(text, request)
        except LineError as fault:
            titles, (_, (written,)) = found
            if titles or len(written) == 1:  # a wrong count must not pass for a matrix of one cell
                raise
            faults.append(fault)
    try:
        return Source(text, "matrix", matrices=contest.uncounted_matrices(text), changes=request.changes)
    except LineError as fault:
        raise _nearest([*faults, fault]) from None


def _detected(text: Text, request: Request) -> Source:
    if is_address(text.content):
        return _as_address(text, request)
    # A named puzzle is no contest's input, so a lone number above it can only be its side.
    has_count = contest.count_row(text) is not None and not request.changes.get("genre")
    if is_array(text):
        return _as_bare_grid(text, request)
    if not has_count and (comment := re.match(r"\s*+//", text.content)) and not request.changes.get("packed"):
        line = comment[0].count("\n") + 1
        raise text.error(line, f"neither JSON nor a grid takes a // comment; delete it, or use --skip-lines {line}")
    if looks_like_puzzle(text):
        try:
            return _as_puzzle(text, request)
        except LineError:
            if has_count:  # a title such as "N = 5" only looks like TOML
                with suppress(LineError):
                    return _as_contest(text, request)
            raise
    is_sheet = has_count and request.may_be_bare and has_holes(text.content[:MAX_PUZZLE_BYTES].splitlines())
    if has_count and not is_sheet:
        return _as_contest_or_grid(text, request)
    return _as_bare_grid(text, request)


def _as_bare_grid(text: Text, request: Request, packed: bool | None = None) -> Source:
    if request.may_be_bare:
        return _as_grid(text, request, packed)
    first_line = read_bare_grid(text, Layout(packed), request.skipped).lines[0]
    raise text.error(
        first_line,
        "these rows have no count and no rules; give rules with flags such as --start, --end, --sum and --objective, "
        "or use --format matrix for the contest's, the biggest multiple of 3",
    )


def _as_contest_or_grid(text: Text, request: Request) -> Source:
    """The first line is a lone number: a count, a side, or the grid's first row."""
    (line, first), (_, second) = (list(islice(text.rows(), 2)) * 2)[:2]
    is_like_a_row = len(first) == len(second) == 1 and len(first[0]) == len(second[0])
    is_packed = is_like_a_row and len(first[0]) > 1
    is_said = request.changes.get("packed") is not None or request.skipped == 0
    if is_like_a_row and (is_said or (is_packed and first[0].startswith("0"))):
        return _as_bare_grid(text, request, is_packed or None)
    try:
        source = _as_contest(text, request)
    except LineError as fault:
        if _is_cut_short(text):
            raise LineError(f"{fault}; if line {line} is the side of one grid, use --skip-lines {line}") from None
        if is_packed and len({len("".join(fields)) for _, fields in islice(text.rows(), MAX_CELLS)}) == 1:
            return _as_bare_grid(text, request, packed=True)
        if (request.may_be_bare or len(second) != 2) and _has_a_side_line(text, request):
            return _as_bare_grid(text, request)
        raise
    if is_packed and request.may_be_bare:
        notes.warning("note: %s: line %d is read as a count; say --packed if it is a row of digits", text.name, line)
    return source


def _is_cut_short(text: Text) -> bool:
    """A count of n above one matrix of side n: contest input of which the rest is missing, or a side line."""
    with suppress(LineError):
        line, first = next(text.rows())
        return [str(len(matrix)) for matrix in islice(contest.uncounted_matrices(text.without_lines(line)), 2)] == first
    return False


def _has_a_side_line(text: Text, request: Request) -> bool:
    with suppress(LineError):
        return (
            read_bare_grid(text, layout_of(changed_keys({}, request.changes)), request.skipped).lines[0]
            != next(text.rows())[0]
        )
    return False


def _as_contest(text: Text, request: Request) -> Source:
    faults = []
    for reader in (_as_shapes, _as_counted_matrices):
        try:
            return reader(text, request)
        except LineError as fault:
            faults.append(fault)
    second = list(islice(text.rows(), 2))[-1][1]
    raise _nearest(faults if len(second) == 2 else faults[::-1])


def _nearest(faults: list[LineError]) -> LineError:
    return max(faults, key=lambda fault: fault.reached)


_READERS = {"puzzle": _as_puzzle, "matrix": _as_matrices, "hamilton": _as_shapes, "grid": _as_grid}
