"""A measure lies in a range. That is `sum`, `length`, most requirements, and a finished stage held at its optimum."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel, require_64_bits
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.weights import Weights
from gridwalk.models.rules.rule import UNBOUNDED, Demands, Rule


@dataclass(frozen=True)
class Bound(Rule):
    measure: Measure
    allowed: Range
    formula: str = ""
    """The requirement that this is part of, if any."""
    best_way: int = 0
    """For a stage that is held at its optimum: 1 if that is a maximum, and -1 if a minimum."""

    def fault(self, board: Board, path: Path) -> str | None:
        value = self.measure.value(board, path)
        if value in self.allowed:
            return None
        if self.formula:
            return f"it breaks {quoted(self.formula, 80)}"
        return f"its {self.measure} is {value}, not {self.allowed}"

    def encode(self, model: PathModel) -> None:
        # The bounds are pulled in to what the measure can reach, as they may not fit 64 bits.
        lowest, highest = self.measure.span(model.board)
        low, high = max(self._low, lowest), min(self._high, highest)
        if low > high:
            model.impossible()
            return
        require_64_bits(low, high)
        model.cp.add_linear_constraint(model.once(self.measure, lambda: self.measure.encode(model)), low, high)

    def memory(self, board: Board) -> Memory | None:
        return self.measure.within(self.allowed, board)

    def blocks(self, board: Board, path: Path) -> bool:
        if board.closed or board.pairs or self._is_huge(board):  # a memory needs one first cell, and 64 bits
            return any(weights.so_far(path) + weights.least_closing > most for weights, most in self._caps(board))
        return super().blocks(board, path)

    def _is_huge(self, board: Board) -> bool:
        """As where a ratio of huge values is held at its optimum."""
        return board.cached((self, "is huge"), lambda: max(map(abs, self.measure.span(board))) > MAX_MEASURE)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.caps += self._caps(board)
        if (weights := self.measure.weights(board)) is None:
            return False
        low, high = self._low - weights.constant, self._high - weights.constant
        if weights.is_length:
            demands.shortest, demands.longest = max(demands.shortest, low), min(demands.longest, high)
        if weights.is_sum:
            demands.least_sum, demands.most_sum = max(demands.least_sum, low), min(demands.most_sum, high)
        return weights.is_length or weights.is_sum

    def _caps(self, board: Board) -> list[tuple[Weights, int]]:
        """Each side of the range that a path can only come closer to."""
        caps = []
        if weights := self.measure.weights(board):
            if self.allowed.max is not None and weights.never_falls:
                caps.append((weights, self.allowed.max))
            elif self.allowed.min is not None and weights.negated.never_falls:
                caps.append((weights.negated, -self.allowed.min))
        return caps

    @property
    def _low(self) -> int:
        return -2 * UNBOUNDED if self.allowed.min is None else self.allowed.min

    @property
    def _high(self) -> int:
        return 2 * UNBOUNDED if self.allowed.max is None else self.allowed.max
