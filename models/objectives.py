"""`Objective`: a measure and a direction."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from gridwalk.models.board import Board, Path
from gridwalk.models.errors import PuzzleError, quoted, suggestion
from gridwalk.models.keys import Range
from gridwalk.models.measures import NAMED
from gridwalk.models.measures.formulas.parsing import parse
from gridwalk.models.measures.formulas.translation import measure_of
from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.number import significant
from gridwalk.models.measures.totals import Constant
from gridwalk.models.measures.weights import Weights
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.spells import Spells

ObjectiveName = Literal[
    "max-number", "min-number", "max-sum", "min-sum", "max-length", "min-length", "max-turns", "min-turns"
]


@dataclass(frozen=True)
class Objective:
    measure: Measure
    maximize: bool
    name: str = ""

    def __str__(self) -> str:
        return self.name or f"{'max' if self.maximize else 'min'} {self.measure}"

    @property
    def sign(self) -> int:
        return 1 if self.maximize else -1

    def shown(self, board: Board, path: Path) -> int | str:
        return self.measure.shown(board, path)

    def score(self, board: Board, path: Path) -> int:
        """Higher is better, whatever the direction."""
        return self.sign * self.measure.value(board, path)

    def costs(self, board: Board) -> Weights | None:
        """The measure's weights, turned so that lower is better."""
        weights = self.measure.weights(board)
        return weights.negated if weights and self.maximize else weights

    def stages(self, board: Board, best_path: Callable[[], Path]) -> Iterator["Objective"]:
        for measure in self.measure.stages(board, best_path):
            yield self if measure is self.measure else Objective(measure, self.maximize)

    def held_at(self, board: Board, path: Path) -> Rule:
        """The rule that a path is exactly as good as this one."""
        if self.measure.is_spelled:
            return Spells(significant(board, path))
        value = self.measure.value(board, path)
        return Bound(self.measure, Range(min=value, max=value))

    def beaten_by(self, board: Board, path: Path) -> Rule:
        """The rule that a path is worse than this one. The number, which is no integer, has none."""
        value = self.measure.value(board, path)
        return Bound(self.measure, Range(max=value - 1) if self.maximize else Range(min=value + 1))

    def beating(self, board: Board, path: Path) -> Rule:
        return Objective(self.measure, not self.maximize).beaten_by(board, path)


_FORMULA = re.compile(r"(max|min) ", re.IGNORECASE)
ANY_PATH = Objective(Constant(), maximize=False, name="any path")
"""The one stage of a puzzle without an objective."""


def read_objective(written: object) -> Objective:
    """One of the eight names, or `max` or `min` and a formula."""
    text = " ".join(written.split()) if isinstance(written, str) else ""
    if _FORMULA.match(text):
        return _formula(text[:3].lower() + text[3:])
    if (name := text.lower().replace("_", "-")) not in get_args(ObjectiveName):
        hint = suggestion(name, get_args(ObjectiveName))
        raise PuzzleError(f"{quoted(written)} is not known; {hint} (or write max or min, a space and a formula)")
    return Objective(NAMED[name[4:]], name.startswith("max"), name)


@lru_cache(maxsize=256)
def _formula(text: str) -> Objective:
    node = parse(text, len("max "))
    try:
        return Objective(measure_of(node), text.startswith("max"), text)
    except PuzzleError as error:
        raise PuzzleError(f"in {quoted(text, 80)}: {error}") from None
