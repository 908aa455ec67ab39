"""A rule such as long division slows every solve, though nearly any small change to a path may meet it.

So the relaxed task, without it, is solved first. That gives a bound, and a path to mend.
"""

from contextlib import closing, suppress
from itertools import islice
from random import Random

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.listing import solutions
from gridwalk.solver.cpsat.optimising import Undecided, decide
from gridwalk.solver.shortcuts.heuristics.windows import window_model


def solve_relaxed(stage: OpenStage) -> None:
    task = stage.task
    so_far = stage.so_far
    budget = stage.so_far.budget
    if task.relaxed is task or so_far.stage is ANY_PATH:
        return
    relaxed = BestSoFar(task.board, budget.share(tuning.RELAXED_WORK))
    relaxed.open(so_far.stage)
    relaxed.offer(so_far.path)  # a path passes to the relaxed task, and a bound only back from it
    with suppress(LimitReached):
        stage.settle(task.relaxed, relaxed)
    so_far.cap(relaxed.upper_bound, relaxed.by)
    stage.near_miss = relaxed.path
    if relaxed.path and task.fault(relaxed.path) is None:
        so_far.offer(relaxed.path)
    elif relaxed.path and relaxed.is_proved:
        with suppress(LimitReached):
            so_far.offer(_legal_tie(task, so_far.stage, relaxed.path, budget.share(tuning.TIES_WORK)))
    record("relaxation proved" if so_far.is_proved else "relaxation bounded")


def _legal_tie(task: Task, objective: Objective, best: Path, budget: Budget) -> Path | None:
    """One of the paths that tie for best in the relaxed task may meet the rule by chance."""
    model = build(task.relaxed.with_rules(objective.held_at(task.board, best)), budget)
    model.hint(best)
    with closing(solutions(model)) as ties:
        return next((path for path in islice(ties, tuning.MOST_TIES) if task.fault(path) is None), None)


def mended(task: Task, path: Path, fixed: int, budget: Budget) -> Path | None:
    """A legal path as long as this one of the relaxed task, with the same first cells. None proves nothing."""
    if task.relaxed is task or task.fault(path) is None:
        return path
    rng = Random(fixed)
    for side in tuning.MENDING_SIDES:
        if model := window_model(task, path, side, rng, budget, fixed):
            model.cp.add(model.length == len(path))
            with suppress(Undecided):
                if found := decide(model, rounds=1):
                    record("mending")
                    return task.verified(found, "cpsat")
    return None
