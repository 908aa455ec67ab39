"""A rule such as long division slows every solve. Without it the best value is a bound, which one of the paths that
tie for it will often meet legally, by chance."""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice

from gridwalk.models.board import Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.task import Task
from gridwalk.solver import cpsat
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.listing import solutions
from gridwalk.solver.record import Record

SECONDS = 2.5
_SECONDS_FOR_TIES = 4.0
_MOST_TIES = 200


def solve_loosened(
    task: Task, record: Record, budget: Budget, solve: Callable[[Task, Record, Budget], None]
) -> Path | None:
    """Gives the record a bound, and perhaps a path. Returns the best path found, which need not be legal."""
    loose = Record(task.board, budget.at_most(SECONDS))
    loose.open(record.stage)
    loose.offer(record.path)  # a path passes to the looser task, and a bound only back from it
    with suppress(LimitReached):
        solve(task.loosened, loose, loose.budget)
    record.cap(loose.ceiling, loose.by)
    if loose.path and task.fault(loose.path) is None:
        record.offer(loose.path)
    elif loose.path and loose.is_proved:
        with suppress(LimitReached):
            tied = task.loosened.with_rules(record.stage.held_at(task.board, loose.path))
            model = cpsat.build(tied, budget.at_most(_SECONDS_FOR_TIES))
            model.hint(loose.path)
            with closing(solutions(model)) as ties:
                record.offer(next((path for path in islice(ties, _MOST_TIES) if task.fault(path) is None), None))
    return loose.path
