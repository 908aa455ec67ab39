"""`Deducer`: it stands where a person stands in a puzzle, and finds the easiest step that is open to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from gridwalk.models.board import Path
from gridwalk.models.hint import Deduction, Level, Mark
from gridwalk.models.rules.takes import Fact, steps_of
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget

IsShared = Callable[[Mark], bool]
"""Every solution that is still possible has it."""


class Deducer(ABC):
    def __init__(self, task: Task, budget: Budget) -> None:
        self.task = task
        self.board = task.board
        self.budget = budget
        self.known: list[Fact] = []
        self.numbers: dict[int, int] = {}
        """By cell."""
        self.focus: Sequence[int] = [0]
        """Where the player is looking."""

    def learn(self, mark: Mark) -> None:
        if isinstance(mark, Fact):
            self.known.append(mark)
            self.focus = mark[:2]
        else:
            self.numbers[mark.cell] = mark.number
            self.focus = [mark.cell]

    def open_steps(self, solution: Path) -> list[Fact]:
        """The solution's steps that are not drawn."""
        drawn = {fact.edge for fact in self.known}
        steps = [Fact(*step) for step in sorted(steps_of(self.board, solution))]
        return [step for step in steps if step.edge not in drawn]

    def away(self, cells: Sequence[int]) -> int:
        places, others = self.board.cells_along(self.focus), self.board.cells_along(cells)
        return min((abs(r - row) + abs(c - column) for r, c in places for row, column in others), default=0)

    @abstractmethod
    def next_step(self, solution: Path, is_shared: IsShared) -> Deduction | None:
        """None if the solutions share no further step."""

    @abstractmethod
    def against(self, mistake: Mark) -> Deduction:
        """Why no solution has it."""

    @abstractmethod
    def level(self, solution: Path, may_suppose: bool = True) -> Level:
        """Plays on, without giving reasons, until it is done or stuck."""
