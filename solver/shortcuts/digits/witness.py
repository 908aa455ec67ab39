"""`Witness`: the best legal path so far, once the count of significant digits is settled."""

from collections import Counter

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.board import Path
from gridwalk.models.number.measure import significant
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import BestSoFar


class Witness:
    """Digits are held as grades, negated for the smallest number, so that higher is always better."""

    def __init__(self, task: Task, objective: Objective, so_far: BestSoFar, path: Path) -> None:
        self.task, self.so_far = task, so_far
        self.grades = [value if objective.maximize else -value for value in task.board.values]
        self.count = len(significant(task.board, path))
        self.is_sparse = max(Counter(self.grades).values()) >= tuning.MOSTLY * len(self.grades)
        """A few digits stand among many equal ones, so the runs between them are nearly shortest ways."""
        self.path = path
        self.spelled = [self.grades[cell] for cell in path[len(path) - self.count :]]

    def offer(self, path: Path) -> None:
        self.offer_legal(self.task.verified(path, "cpsat"))

    def offer_legal(self, path: Path) -> None:
        zeros, digits = path[: len(path) - self.count], path[len(path) - self.count :]
        spelled = list(map(self.grades.__getitem__, digits))
        if len(path) < self.count or any(map(self.grades.__getitem__, zeros)) or spelled[:1] == [0]:
            raise EngineFault("a later stage changed the count of significant digits")
        if spelled > self.spelled:
            self.so_far.path = self.path = path
            self.spelled = spelled

    def run_around(self, place: int) -> range:
        """The places of the run of equal digits that this one is in."""
        others = [index for index, grade in enumerate(self.spelled) if grade != self.spelled[place]]
        start = max((index + 1 for index in others if index < place), default=0)
        return range(start, min((index for index in others if index > place), default=self.count))
