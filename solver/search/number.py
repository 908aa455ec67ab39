"""Search for the best number: one count of significant digits at a time, and the best digit first."""

from gridwalk.models.basics.graphs import as_bits, distances
from gridwalk.models.number import measure
from gridwalk.models.number.measure import DIGITS, significant
from gridwalk.models.objectives import Objective
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.search.lookahead import Lookahead, Prefix
from gridwalk.solver.search.walker import Guide, depth_first

_MEMORY_BITS = 2**24
_FLIPPED = str.maketrans(DIGITS, DIGITS[::-1])


def optimise_number(lookahead: Lookahead, objective: Objective, so_far: BestSoFar, budget: Budget) -> None:
    guide = NumberGuide(lookahead, objective.maximize)
    counts = range(lookahead.demands.longest + 1)
    for count in reversed(counts) if objective.maximize else counts:
        guide.aim_at(count)
        for path in depth_first(guide, budget):
            so_far.path = path
            guide.best = guide.graded(significant(lookahead.board, path))
        if guide.best is not None:
            return


class NumberGuide(Guide):
    """Wants paths with a given count of significant digits that beat the best so far.

    Digits are compared as grades, which are the digits themselves for the biggest number and in the opposite
    order for the smallest, so that higher is always better.
    """

    def __init__(self, lookahead: Lookahead, maximize: bool) -> None:
        super().__init__(lookahead)
        board = lookahead.board
        self.maximize = maximize
        self.values = board.values
        self.grades = self.graded(measure.spelled(board, range(len(board.values))))
        self.starts.sort(key=self.grades.__getitem__, reverse=True)
        self.steps = [sorted(steps, key=self.grades.__getitem__, reverse=True) for steps in board.steps]
        graded_cells: dict[str, int] = {}
        for cell in board.cells:
            graded_cells[self.grades[cell]] = graded_cells.get(self.grades[cell], 0) | 1 << cell
        self.stock = sorted(graded_cells.items(), reverse=True)
        self.nonzero = [cell for cell in board.cells if board.values[cell]]
        may_lead = any(board.values[cell] == 0 for cell in board.starts)
        self.to_nonzero = distances(self.nonzero, board.steps_into) if may_lead else {}
        self.aim_at(0)

    def graded(self, digits: str) -> str:
        return digits if self.maximize else digits.translate(_FLIPPED)

    def aim_at(self, count: int) -> None:
        self.count = count
        self.best: str | None = None
        self.spelled = [""]
        self.met: dict[tuple[int, int, int], str] = {}

    def admits(self, prefix: Prefix) -> bool:
        cell = prefix.path[-1]
        del self.spelled[len(prefix.path) :]
        before = self.spelled[-1]
        spelled = before + self.grades[cell] if before or self.values[cell] else ""
        self.spelled.append(spelled)
        if len(spelled) > self.count or (self.best is not None and spelled < self.best[: len(spelled)]):
            return False
        if self.lookahead.task.remembers_route:
            return True
        # Equal digits let many routes reach one state, and all have the same future.
        state = prefix.seen, cell, prefix.ends
        if self.met.get(state) == spelled:
            return False
        if len(self.met) * len(self.values) > _MEMORY_BITS:
            self.met.clear()
        self.met[state] = spelled
        return True

    def wants(self, prefix: Prefix) -> bool:
        spelled = self.spelled[-1]
        return len(spelled) == self.count and (self.best is None or spelled > self.best)

    def may_improve(self, prefix: Prefix) -> bool:
        spelled = self.spelled[-1]
        left = self.count - len(spelled)
        if self.best is not None and self.best.startswith(spelled):
            best_possible = "".join([grade * (prefix.room & cells).bit_count() for grade, cells in self.stock])
            if spelled + best_possible[:left] <= self.best:
                return False
        if spelled:
            return self.lookahead.fits(prefix, left)
        return self._may_follow_zeros(prefix)

    def _may_follow_zeros(self, prefix: Prefix) -> bool:
        """While the path is all zeros its length is still open, and its first real digit lies ahead."""
        lookahead, head = self.lookahead, prefix.path[-1]
        if self.count == 0:
            zeros = prefix.room & ~as_bits(self.nonzero)
            return bool(prefix.ends & zeros) and lookahead.congruence.remainder == 0
        if head not in self.to_nonzero:
            return False
        ends = prefix.ends & prefix.room
        room = prefix.room
        if self.count > 1 and ends.bit_count() == 1:  # the only end holds the last digit
            room &= ~ends
        firsts = [1 << cell for cell in self.nonzero if room >> cell & 1]
        lengths = range(self.count + self.to_nonzero[head] - 1, lookahead.most_steps(prefix) + 1)
        return any(lookahead.fits(prefix, steps, including=first) for steps in lengths for first in firsts)
