"""`Witness`: the best legal path so far, once the count of significant digits is settled."""

from gridwalk.models import measures
from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault
from gridwalk.models.objectives import BestNumber
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best
from gridwalk.solver.cpsat.repair import edges_of


class Witness:
    """Digits are held as grades, negated for the smallest number, so that higher is always better."""

    def __init__(self, task: Task, objective: BestNumber, best: Best, path: Path) -> None:
        self.task, self.objective, self.best = task, objective, best
        self.grades = [value if objective.maximize else -value for value in task.board.values]
        self.count = len(measures.significant(task.board, path))
        self._hold(path)

    def offer(self, path: Path, _: int = 0) -> None:
        board = self.task.board
        if len(measures.significant(board, self.task.verified(path, "cpsat"))) != self.count:
            raise EngineFault("a later stage changed the count of significant digits")
        if self.objective.prefers(board, path, self.path):
            self._hold(path)

    def run_around(self, place: int) -> range:
        """The places of the run of equal digits that this one is in."""
        others = [index for index, grade in enumerate(self.spelled) if grade != self.spelled[place]]
        start = max((index + 1 for index in others if index < place), default=0)
        return range(start, min((index for index in others if index > place), default=self.count))

    def _hold(self, path: Path) -> None:
        self.best.path = self.path = path
        self.spelled = [self.grades[cell] for cell in path[len(path) - self.count :]]
        self.edges = edges_of(path)
