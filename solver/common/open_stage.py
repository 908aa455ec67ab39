"""`OpenStage`: a stage that is not proved yet, as the shortcuts see it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.common.so_far import BestSoFar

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

    def help(self) -> bool:
        """A slice from the helper that is furthest behind its share. False if none has anything to do."""
        budget = self.so_far.budget
        for helper in sorted(self.helpers, key=lambda each: each.spent / each.share):
            before = budget.work
            if helper.do_a_slice():
                helper.spent += budget.work - before
                return True
        return False
