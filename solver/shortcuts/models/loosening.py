"""A rule such as long division slows every solve, though nearly any small change to a path may meet it.

So the loosened task, without it, is solved first. That gives a bound, and a path to mend.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from random import Random

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver import cpsat
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.listing import solutions
from gridwalk.solver.cpsat.optimising import Undecided
from gridwalk.solver.shortcuts.models.windows import window_model


def solve_loosened(
    task: Task, so_far: BestSoFar, budget: Budget, solve: Callable[[Task, BestSoFar, Budget], None]
) -> Path | None:
    """Gives the best so far a bound, and perhaps a path. Returns the best path found, which need not be legal."""
    loose = BestSoFar(task.board, budget.share(tuning.LOOSENED_WORK))
    loose.open(so_far.stage)
    loose.offer(so_far.path)  # a path passes to the looser task, and a bound only back from it
    with suppress(LimitReached):
        solve(task.loosened, loose, loose.budget)
    so_far.cap(loose.ceiling, loose.by)
    if loose.path and task.fault(loose.path) is None:
        so_far.offer(loose.path)
    elif loose.path and loose.is_proved:
        with suppress(LimitReached):
            tied = task.loosened.with_rules(so_far.stage.held_at(task.board, loose.path))
            model = cpsat.build(tied, budget.share(tuning.TIES_WORK))
            model.hint(loose.path)
            with closing(solutions(model)) as ties:
                so_far.offer(next((path for path in islice(ties, tuning.MOST_TIES) if task.fault(path) is None), None))
    return loose.path


def mended(task: Task, path: Path, fixed: int, budget: Budget) -> Path | None:
    """A legal path as long as this one of the loosened task, with the same first cells. None proves nothing."""
    if task.loosened is task or task.fault(path) is None:
        return path
    rng = Random(fixed)
    for side in tuning.MENDING_SIDES:
        if model := window_model(task, path, side, rng, budget, fixed):
            model.cp.add(model.length == len(path))
            with suppress(Undecided):
                if found := cpsat.decide(model, rounds=1):
                    return task.verified(found, "cpsat")
    return None
