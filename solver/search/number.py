"""Search for the best number: one count of significant digits at a time, and the best digit first."""

from gridwalk.models import measures
from gridwalk.models.board import distances
from gridwalk.models.objectives import BestNumber
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.search.outlook import Outlook, Walk, bits
from gridwalk.solver.search.walker import Guide, walks

_MEMORY_BITS = 2**24
_FLIPPED = str.maketrans("0123456789", "9876543210")


def optimise_number(outlook: Outlook, objective: BestNumber, best: Best, budget: Budget) -> None:
    guide = NumberGuide(outlook, objective.maximize)
    counts = range(outlook.demands.longest + 1)
    for count in reversed(counts) if objective.maximize else counts:
        guide.aim_at(count)
        for path in walks(guide, budget):
            best.path = path
            guide.record = guide.graded(measures.significant(outlook.board, path))
        if guide.record is not None:
            return


class NumberGuide(Guide):
    """Wants paths with a given count of significant digits that beat the record.

    Digits are compared as grades, which are the digits themselves for the biggest number and 9 less each
    digit for the smallest, so that higher is always better.
    """

    def __init__(self, outlook: Outlook, maximize: bool) -> None:
        super().__init__(outlook)
        board = outlook.board
        self.maximize = maximize
        self.values = board.values
        self.grades = self.graded("".join(map(str, board.values)))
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
        self.record: str | None = None
        self.spelled = [""]
        self.met: dict[tuple[int, int, int], str] = {}

    def admits(self, walk: Walk) -> bool:
        cell = walk.path[-1]
        del self.spelled[len(walk.path) :]
        before = self.spelled[-1]
        spelled = before + self.grades[cell] if before or self.values[cell] else ""
        self.spelled.append(spelled)
        if len(spelled) > self.count or (self.record is not None and spelled < self.record[: len(spelled)]):
            return False
        if self.outlook.task.remembers_route:
            return True
        # Equal digits let many routes reach one state, and all have the same future.
        state = walk.seen, cell, walk.ends
        if self.met.get(state) == spelled:
            return False
        if len(self.met) * len(self.values) > _MEMORY_BITS:
            self.met.clear()
        self.met[state] = spelled
        return True

    def wants(self, walk: Walk) -> bool:
        spelled = self.spelled[-1]
        return len(spelled) == self.count and (self.record is None or spelled > self.record)

    def promises(self, walk: Walk) -> bool:
        spelled = self.spelled[-1]
        left = self.count - len(spelled)
        if self.record is not None and self.record.startswith(spelled):
            dream = "".join([grade * (walk.room & cells).bit_count() for grade, cells in self.stock])
            if spelled + dream[:left] <= self.record:
                return False
        if spelled:
            return self.outlook.fits(walk, left)
        return self._may_follow_zeros(walk)

    def _may_follow_zeros(self, walk: Walk) -> bool:
        """While the path is all zeros its length is still open, and its first real digit lies ahead."""
        outlook, head = self.outlook, walk.path[-1]
        if self.count == 0:
            zeros = walk.room & ~bits(self.nonzero)
            return bool(walk.ends & zeros) and outlook.congruence.remainder == 0
        if head not in self.to_nonzero:
            return False
        ends = walk.ends & walk.room
        firsts = walk.room if self.count == 1 or ends & (ends - 1) else walk.room & ~ends
        lengths = range(self.count + self.to_nonzero[head] - 1, outlook.most_steps(walk) + 1)
        return any(
            outlook.fits(walk, steps, including=1 << first)
            for steps in lengths
            for first in self.nonzero
            if firsts >> first & 1
        )
