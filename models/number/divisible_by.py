"""`divisible_by`: the spelled number is a multiple of a divisor."""

from dataclasses import dataclass
from functools import lru_cache
from math import gcd

from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.basics.ranges import Congruence
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import State
from gridwalk.models.measures.totals import SUM
from gridwalk.models.number.division import divide_along_path
from gridwalk.models.number.measure import remainder_of, spelled
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class DivisibleBy(Rule):
    divisor: int
    remembers_route = False
    is_met_by_chance = True

    def fault(self, board: Board, path: Path) -> str | None:
        return f"it is not divisible by {self.divisor}" if remainder_of(spelled(board, path), self.divisor) else None

    def encode(self, model: PathModel) -> None:
        """Threes and nines show in the digit sum, twos and fives in the last digit. The rest takes long division."""
        if threes := self._threes():
            Remainder(SUM, threes).encode(model)
        for cell, last in model.last.items():
            if model.board.values[cell] % gcd(self.divisor, 10):
                model.cp.add(last == 0)
        if 90 % self.divisor:
            divide_along_path(model, self.divisor)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        if threes := self._threes():
            demands.congruences.append(threes)
        return 9 % self.divisor == 0

    def memory(self, board: Board) -> Memory | None:
        return _long_division(self.divisor) if self.divisor < MAX_MEASURE else None

    def _threes(self) -> Congruence | None:
        """A number and its digit sum leave the same remainder modulo 3 and 9."""
        return Congruence(modulus=gcd(self.divisor, 9)) if self.divisor % 3 == 0 else None


@lru_cache
def _long_division(divisor: int) -> Memory:
    first = stated("value % divisor", divisor=divisor)
    left = State("remainder", first, lambda now: stated("(10*now + next.value) % divisor", now=now, divisor=divisor))
    return Memory(at_the_end=stated("left == 0", left=left.now))
