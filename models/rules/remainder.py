"""A total leaves a given remainder. That is `sum_mod`."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.errors import quoted
from gridwalk.models.keys import Congruence
from gridwalk.models.measures.measure import Total
from gridwalk.models.rules.rule import Demands, Rule
from gridwalk.models.rules.trackers import Tracker, total_leaving


@dataclass(frozen=True)
class Remainder(Rule):
    measure: Total
    congruence: Congruence
    formula: str = ""
    """The requirement that this is part of, if any."""

    def fault(self, board: Board, path: Path) -> str | None:
        total = self.measure.value(board, path)
        if total % self.congruence.modulus == self.congruence.remainder:
            return None
        if self.formula:
            return f"it breaks {quoted(self.formula, 80)}"
        return f"its {self.measure} is {total}, which is not {self.congruence}"

    def encode(self, model: PathModel) -> None:
        """total = modulus × a quotient + remainder."""
        modulus, remainder = self.congruence.modulus, self.congruence.remainder
        # The smaller of a weight and its remainder keeps the numbers low, and within 64 bits for any modulus.
        board = model.board
        weights = board.remembered(
            self, lambda: self.measure.find_weights(board).changed(lambda w: min(w, w % modulus, key=abs))
        )
        low, high = weights.span
        fewest, most = -((remainder - low) // modulus), (high - remainder) // modulus
        if fewest > most:
            model.impossible()
        else:
            quotient = fewest if fewest == most else model.integer(fewest, most, "quotient")
            model.cp.add(weights.encode(model) == quotient * modulus + remainder)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        weights = self.measure.find_weights(board)
        if is_whole := weights.is_sum and weights.constant == 0:
            demands.congruences.append(self.congruence)
        return is_whole

    def tracker(self, board: Board) -> Tracker:
        return total_leaving(self.measure.find_weights(board), self.congruence.modulus, self.congruence.remainder)
