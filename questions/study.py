"""`Study`: each of many puzzles, under each of several objectives, for each value of what is varied."""

import json
import math
import re
import statistics
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Any

from gridwalk.models.basics.errors import InputError, PuzzleError, quoted, suggestion
from gridwalk.models.basics.limits import MAX_SOLVES
from gridwalk.models.measures.measure import Shown
from gridwalk.models.result import Result
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.formulas import read_objective, scope_of
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.questions.batches import solve_all
from gridwalk.questions.question import Options

Record = dict[str, Any]
"""A row of a table, by its columns."""

MEASURES = ("length", "sum", "turns", "number")
STATISTICS: dict[str, Callable[[list[Fraction]], Fraction]] = {
    "min": min,
    "median": statistics.median,
    "mean": statistics.mean,
    "max": max,
}
_COLUMNS = {
    "puzzle",
    "objective",
    "status",
    "value",
    "seconds",
    "puzzles",
    "no_path",
    "unproved",
    *MEASURES,
    *STATISTICS,
}
_NOT_VARIED = {"objective": "give it several times", "grid": "give several puzzles", "let": "name the constant"}


@dataclass(frozen=True)
class StudyRow:
    number: int
    """The puzzle's, from 1."""
    varied: Mapping[str, object]
    puzzle: Puzzle
    result: Result
    scores: dict[str, Shown | None]
    """The path's value under each compared objective."""

    @property
    def objective(self) -> str:
        return name_of(self.puzzle)

    def record(self) -> Record:
        result = self.result
        return {
            "puzzle": self.number,
            **varied_columns(self.varied),
            "objective": self.objective,
            "status": result.status,
            "value": _as_a_cell(result.value),
            **{name: getattr(result, name) for name in MEASURES},
            "seconds": result.seconds,
            **{name: _as_a_cell(score) for name, score in self.scores.items()},
        }


def name_of(puzzle: Puzzle) -> str:
    return ",".join(puzzle.objective)


def varied_columns(varied: Mapping[str, object]) -> Record:
    """A key such as `length` is also a measure, which has a column of that name."""
    return {f"{name} (varied)" if name in _COLUMNS else name: _as_a_cell(value) for name, value in varied.items()}


def _as_a_cell(value: object) -> object:
    if isinstance(value, Fraction):
        return float(value)
    return json.dumps(value) if isinstance(value, list | tuple | Mapping) else value


class Study:
    def __init__(
        self,
        puzzles: Callable[[], Iterable[Puzzle]],
        count: int,
        objectives: Sequence[object],
        vary: Mapping[str, Sequence[object]],
    ) -> None:
        """Without objectives, each puzzle keeps its own. Raises `InputError` if any solve would have no meaning."""
        self.puzzles = puzzles
        self.count = count
        self.objectives = objectives
        self.vary = vary
        for name, values in vary.items():
            if name in _NOT_VARIED or not values:
                raise InputError(f"{name} cannot be varied so; {_NOT_VARIED.get(name, 'give it at least one value')}")
        self.solves = count * max(1, len(objectives)) * math.prod(_count_of(values) for values in vary.values())
        if self.solves > MAX_SOLVES:
            raise InputError(f"this study has {self.solves:,} solves, which is past the limit of {MAX_SOLVES:,}")
        self.names = list(dict.fromkeys(name_of(it) for _, _, variants in self._groups() for it in variants))

    def _groups(self) -> Iterator[tuple[int, dict[str, object], list[Puzzle]]]:
        """Each puzzle's number, what is varied, and the puzzle under each objective."""
        for number, puzzle in enumerate(self.puzzles(), 1):
            for values in product(*self.vary.values()):
                varied = dict(zip(self.vary, values, strict=True))
                try:
                    variants = _variants(puzzle, varied, self.objectives or [puzzle.objective])
                except PuzzleError as error:
                    raise InputError(f"{self.label(number, varied)}{error}") from None
                yield number, varied, variants

    def label(self, number: int, varied: Mapping[str, object]) -> str:
        """What tells a row from those of the same objective, to put before a message."""
        parts = [f"puzzle {number}"] if self.count > 1 else []
        parts += [f"{name}={_as_a_cell(value)}" for name, value in varied.items()]
        return f"{', '.join(parts)}: " if parts else ""

    def rows(self, options: Options) -> Generator[StudyRow, None, None]:
        """In order, as they are solved side by side."""
        puzzles = (variant for _, _, variants in self._groups() for variant in variants)
        with closing(solve_all(puzzles, self.solves, options)) as solved:
            for number, varied, variants in self._groups():
                for puzzle in variants:
                    try:
                        _, result = next(solved)
                    except PuzzleError as error:  # that a ratio has no meaning shows only in a solve
                        raise InputError(f"{self.label(number, varied)}{error}") from None
                    scores = dict.fromkeys(self.names) | {name_of(other): _score(other, result) for other in variants}
                    yield StudyRow(number, varied, puzzle, result, scores)


def _count_of(values: Sequence[object]) -> int:
    """`len` refuses a huge range."""
    return (values[-1] - values[0]) // values.step + 1 if isinstance(values, range) else len(values)


def _variants(puzzle: Puzzle, varied: Mapping[str, object], objectives: Sequence[object]) -> list[Puzzle]:
    keys = {name: value for name, value in varied.items() if name in Puzzle.model_fields}
    constants = {name: value for name, value in varied.items() if name not in keys}
    variants = [changed(puzzle, **keys, let=dict(puzzle.let) | constants, objective=each) for each in objectives]
    if not all(variant.objective for variant in variants):
        raise PuzzleError("compare needs objectives, as in --objective min-length --objective max-sum,min-turns")
    formulas = []
    for variant in variants:
        formulas += [*variant.objective, *variant.require]
        formulas += [text for _, state in variant.state for text in state]
    if unused := constants.keys() - set(re.findall(r"\w+", " ".join(formulas).lower())):
        name = min(unused)
        hint = suggestion(name, [*sorted(dict(puzzle.let).keys() - {name}), *Puzzle.model_fields])
        raise PuzzleError(f"{quoted(name)} is neither a key nor a constant that a formula names; {hint}")
    return variants


def _score(puzzle: Puzzle, result: Result) -> Shown | None:
    """The path's value in the first stage of this puzzle's objective."""
    with suppress(ZeroDivisionError, PuzzleError):  # that objective's own solve reports it
        if result.cells:
            board = board_of(puzzle)
            return read_objective(puzzle.objective[0], scope_of(puzzle)).shown(board, board.path_of(result.cells))
    return None


@dataclass
class Summary:
    """Of one objective, for one value of each varied name."""

    objective: str
    varied: Mapping[str, object]
    values: list[Fraction] = field(default_factory=list)
    """Only the proved ones."""
    seconds: list[float] = field(default_factory=list)
    no_path: int = 0
    unproved: int = 0
    is_of_digits: bool = False
    """The values are numbers that paths spell, so each counts as how many digits it has."""

    def add(self, result: Result) -> None:
        self.seconds.append(result.seconds)
        if not result.proved:
            self.unproved += 1
        elif result.value is None:
            self.no_path += 1
        elif isinstance(result.value, str):
            self.is_of_digits = True
            self.values.append(Fraction(len(result.value.lstrip("0") or "0")))
        else:
            self.values.append(Fraction(result.value))

    def figures(self) -> Record:
        counts = {"puzzles": len(self.seconds), "no_path": self.no_path, "unproved": self.unproved}
        found = {name: _plain(of(self.values)) if self.values else None for name, of in STATISTICS.items()}
        return {**counts, **found, "seconds": round(statistics.median(self.seconds), 4)}

    def record(self) -> Record:
        return {"objective": self.objective, **varied_columns(self.varied), **self.figures()}


def _plain(number: Fraction) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


class Summaries(dict[tuple[str, str], Summary]):
    def add(self, row: StudyRow) -> None:
        self.setdefault((row.objective, repr(row.varied)), Summary(row.objective, row.varied)).add(row.result)

    def by_objective(self) -> list[Summary]:
        order = list(dict.fromkeys(summary.objective for summary in self.values()))
        return sorted(self.values(), key=lambda summary: order.index(summary.objective))
