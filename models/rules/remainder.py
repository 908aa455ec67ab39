"""A total leaves a given remainder. That is `sum_mod`."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.basics.ranges import Congruence
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel, require_64_bits
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import Node, State, applied, constant, on_the_first_cell, plus
from gridwalk.models.measures.totals import Total
from gridwalk.models.rules.rule import Demands, Rule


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
        board = model.board
        modulus = self.congruence.modulus
        remainder = self.congruence.remainder
        if written := self.measure.weights(board):
            weights = board.cached(self, lambda: written.changed(self._smaller))
            total = weights.encode(model)
            low, high = weights.span
        else:
            total = self.measure.encode(model)
            low, high = self.measure.span(board)
        fewest = -((remainder - low) // modulus)
        most = (high - remainder) // modulus
        if fewest > most:
            model.impossible()
        elif fewest == most:
            model.cp.add(total == fewest * modulus + remainder)
        else:
            require_64_bits(modulus)
            model.cp.add(total == model.integer(fewest, most, "quotient") * modulus + remainder)

    def _smaller(self, weight: int) -> int:
        """The smaller of a weight and its remainder keeps the numbers low, and within 64 bits for any modulus."""
        return min(weight, weight % self.congruence.modulus, key=abs)

    def memory(self, board: Board) -> Memory:
        modulus = self.congruence.modulus
        first, step, last = self.measure.summands

        def kept(total: Node) -> Node:
            return total if modulus > MAX_MEASURE else applied("%", total, constant(modulus))

        left = State(f"{self.measure} % {modulus}", kept(on_the_first_cell(first)), lambda now: kept(plus(now, step)))
        names = {"total": plus(left.now, last), "modulus": modulus, "remainder": self.congruence.remainder}
        return Memory(at_the_end=stated("total % modulus == remainder", **names))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        weights = self.measure.weights(board)
        if is_whole := bool(weights and weights.is_sum and weights.constant == 0):
            demands.congruences.append(self.congruence)
        return is_whole
