"""`Objective`: a measure and a direction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.measures.measure import Measure, Shown
from gridwalk.models.measures.ratio import Ratio
from gridwalk.models.measures.totals import LENGTH, Total, least_ahead
from gridwalk.models.measures.weights import Weights
from gridwalk.models.number.measure import significant
from gridwalk.models.number.spells import Spells
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.rule import Rule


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

    def shown(self, board: Board, path: Path) -> Shown:
        return self.measure.shown(board, path)

    def score(self, board: Board, path: Path) -> int:
        """Higher is better, whatever the direction."""
        return self.sign * self.measure.value(board, path)

    def costs(self, board: Board) -> Weights | None:
        """The measure's weights, turned so that lower is better."""
        weights = self.measure.weights(board)
        return weights.negated if weights and self.maximize else weights

    def may_gain(self, board: Board) -> bool:
        """Some step is known to make a walk better, so that it could go round and round."""
        if not isinstance(self.measure, Total) or least_ahead(self.measure.times(-self.sign), board) is not None:
            return False
        costs = self.costs(board)
        return costs is not None and not costs.never_falls

    def stages(self, board: Board, best_path: Callable[[], Path]) -> Iterator["Objective"]:
        if isinstance(self.measure, Ratio):
            yield from self._rounds(board, best_path)
            return
        for measure in self.measure.stages(board, best_path):
            yield self if measure is self.measure else Objective(measure, self.maximize)

    def _rounds(self, board: Board, best_path: Callable[[], Path]) -> Iterator["Objective"]:
        """Each asks by how much a path can beat the best ratio so far, until that is by nothing."""
        ratio = self.measure.value(board, best_path()) if best_path() else 0
        last = None
        while ratio != last:
            yield Round(self.measure.against(ratio)[0], self.maximize, f"{self}, against {ratio}", self.measure)
            ratio, last = self.measure.value(board, best_path()), ratio

    def held_at(self, board: Board, path: Path) -> Rule:
        """The rule that a path is exactly as good as this one."""
        if self.measure.is_spelled:
            return Spells(significant(board, path))
        measure, value = self.measure.against(self.measure.value(board, path))
        return Bound(measure, Range(min=value, max=value), best_way=self.sign)

    def handed_on(self, board: Board, path: Path) -> list[Rule]:
        """What later stages must keep to, once this path is proved best in this one."""
        return [self.held_at(board, path)]

    def beaten_by(self, board: Board, path: Path) -> Rule:
        """The rule that a path is worse than this one. The number, which is no integer, has none."""
        measure, value = self.measure.against(self.measure.value(board, path))
        return Bound(measure, Range(max=value - 1) if self.maximize else Range(min=value + 1))

    def beating(self, board: Board, path: Path) -> Rule:
        return Objective(self.measure, not self.maximize).beaten_by(board, path)


@dataclass(frozen=True)
class Round(Objective):
    """One linear stage of a ratio."""

    ratio: Measure = LENGTH

    def shown(self, board: Board, path: Path) -> Shown:
        return self.ratio.shown(board, path)

    def handed_on(self, board: Board, path: Path) -> list[Rule]:
        """Only the last round, whose optimum is 0, has found the best ratio."""
        is_last = self.measure.value(board, path) == 0
        return [self.held_at(board, path)] if is_last else []


ANY_PATH = Objective(Total(), maximize=False, name="any path")
"""The one stage of a puzzle without an objective."""
