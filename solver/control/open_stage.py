"""`OpenStage`: a stage that is not proved yet, as the shortcuts see it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.control.so_far import BestSoFar

Settle = Callable[[Task, BestSoFar], None]
"""Proves the open stage of a task, by all the means that there are."""


@dataclass
class Helper:
    """Work that is done in slices, beside CP-SAT."""

    do_a_slice: Callable[[], bool]
    """False says that it has nothing to do now."""
    share: float
    """Of all the helpers' work."""
    spent: float = 0


@dataclass
class OpenStage:
    task: Task
    so_far: BestSoFar
    settle: Settle
    helpers: list[Helper] = field(default_factory=list)
    near_miss: Path | None = None
    """A good path that breaks only a rule which a small change may mend."""

    def enlist(self, slices: Iterator[None], share: float, head_start: float) -> None:
        """So much of the work is done at once, as it may end before a model could be built. A helper does the rest."""
        budget = self.so_far.budget

        def do_a_slice() -> bool:
            with budget.or_stand_aside():
                return next(slices, False) is None
            return False

        alone = budget.share(head_start)
        while alone.work_left > 0 and not self.so_far.is_proved and do_a_slice():
            budget.check()
        self.helpers.append(Helper(do_a_slice, share))

    def help(self) -> bool:
        """A slice from the helper that is furthest behind its share. False if none has anything to do."""
        budget = self.so_far.budget
        for helper in sorted(self.helpers, key=lambda each: each.spent / each.share):
            before = budget.work
            if not self.so_far.is_proved and helper.do_a_slice():
                helper.spent += budget.work - before
                return True
        return False
