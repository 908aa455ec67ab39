"""A portfolio: where nobody can tell which method will be quick, they take turns."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget

T = TypeVar("T")


def first_to_finish(methods: Sequence[Callable[[Budget], T]], budget: Budget) -> T:
    """Each starts afresh in each round, with a larger allowance. One that meets any other limit drops out."""
    waiting = [(method, tuning.FIRST_TURN) for method in methods]
    while len(waiting) > 1:
        method, work = waiting.pop(0)
        share = budget.share(work)
        with budget.or_stand_aside():
            return method(share)
        if share.work_left < 0:
            waiting.append((method, tuning.TURN_GROWTH * work))
    last, _ = waiting[0]
    return last(budget)
