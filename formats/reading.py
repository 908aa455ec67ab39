"""Telling the input formats apart, and validating a whole file before any of it is solved."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from gridwalk.formats import contest
from gridwalk.formats.changes import Changes, changed_keys
from gridwalk.formats.contest import Cases
from gridwalk.formats.examples import example, shipped
from gridwalk.formats.puzzle_file import looks_like_puzzle, read_puzzle
from gridwalk.formats.text import LineError, Text, read_text
from gridwalk.models.classics import MATRIX_RULES, Shape, hamilton_keys
from gridwalk.models.errors import PuzzleError
from gridwalk.models.grid import Grid
from gridwalk.models.keys import known_keys
from gridwalk.models.puzzle import Puzzle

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
            yield _puzzle(self.text, line, hamilton_keys(shape), self.changes)

    def validate_puzzles(self) -> None:
        """Needed where the rules are not the contest's, or shapes are to become grids."""
        for _ in self.puzzles():
            pass


def read_input(file: str, format: Format | None = None, changes: Changes | None = None) -> Source:
    """Reads a file, `-`, or the shipped example of that name if there is no such file."""
    is_example = not os.path.lexists(file) and file in shipped()
    return read_source(example(file) if is_example else read_text(file), format, changes)


def read_source(text: Text, format: Format | None = None, changes: Changes | None = None) -> Source:
    changes = known_keys(changes or {}, Puzzle.model_fields)
    if next(text.rows(), None) is None:
        raise text.error(1, "the input is empty")
    source = _READERS[format](text, changes) if format else _detected(text, changes)
    if changes:
        source.validate_puzzles()
    return source


def _puzzle(text: Text, line: int | None, keys: Mapping[str, object], changes: Changes) -> Puzzle:
    try:
        return Puzzle(**changed_keys(keys, changes))
    except PuzzleError as error:
        raise text.error(line, str(error)) from None


def _as_puzzle(text: Text, changes: Changes) -> Source:
    return Source(text, "puzzle", puzzle=read_puzzle(text, changes))


def _as_grid(text: Text, changes: Changes) -> Source:
    return Source(text, "grid", puzzle=_puzzle(text, None, {"grid": contest.grid_of(text, text.rows())}, changes))


def _as_shapes(text: Text, changes: Changes) -> Source:
    return Source(text, "hamilton", shapes=contest.shapes(text), changes=changes)


def _as_counted_matrices(text: Text, changes: Changes) -> Source:
    return Source(text, "matrix", matrices=contest.matrices(text), changes=changes)


def _as_matrices(text: Text, changes: Changes) -> Source:
    """With or without a count. A lone number of several digits may be either the count or a packed row."""
    faults: list[LineError] = []
    if found := contest.count_row(text):
        try:
            return _as_counted_matrices(text, changes)
        except LineError as fault:
            titles, (_, (written,)) = found
            if titles or len(written) == 1:  # a wrong count must not pass for a matrix of one cell
                raise
            faults.append(fault)
    try:
        return Source(text, "matrix", matrices=contest.uncounted_matrices(text), changes=changes)
    except LineError as fault:
        raise _nearest([*faults, fault]) from None


def _detected(text: Text, changes: Changes) -> Source:
    has_count = contest.count_row(text) is not None
    if looks_like_puzzle(text):
        try:
            return _as_puzzle(text, changes)
        except LineError:
            if has_count:  # a title such as "N = 5" only looks like TOML
                with suppress(LineError):
                    return _as_contest(text, changes)
            raise
    if has_count:
        return _as_contest(text, changes)
    if any(value is not None for value in changes.values()):
        return _as_grid(text, changes)
    line = next(text.rows())[0]
    contest.grid_of(text, [next(text.rows())])
    raise text.error(
        line,
        "these rows have no count and no rules; use --format matrix for the matrix puzzle, "
        "or give rules with flags such as --start, --end, --sum and --objective",
    )


def _as_contest(text: Text, changes: Changes) -> Source:
    faults = []
    for reader in (_as_shapes, _as_counted_matrices):
        try:
            return reader(text, changes)
        except LineError as fault:
            faults.append(fault)
    rows = text.rows()
    line, first = next(rows)
    _, second = next(rows, (0, first))
    if len(first) == len(second) == 1 and len(first[0]) == len(second[0]) > 1:
        hint = f"if line {line} is no count, use --format matrix for packed digits or --format grid for one column"
        raise LineError(f"{faults[1]}; {hint}")
    raise _nearest(faults if len(second) == 2 else faults[::-1])


def _nearest(faults: list[LineError]) -> LineError:
    return max(faults, key=lambda fault: fault.reached)


_READERS = {"puzzle": _as_puzzle, "matrix": _as_matrices, "hamilton": _as_shapes, "grid": _as_grid}
