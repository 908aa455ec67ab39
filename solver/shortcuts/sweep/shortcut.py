"""What the sweep is asked: a stage, a Pareto front, a count. It stands aside where it would not be the quickest."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.rules.bound import Bound
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortcuts.sweep.passes import BestPaths, count_paths
from gridwalk.solver.shortcuts.sweep.plan import Plan, TalliedTotal, Unsuitable, partial_sums


def start(stage: OpenStage) -> None:
    """A short sweep is done at once. A longer one works beside CP-SAT, which may be lucky."""
    task, so_far = stage.task, stage.so_far
    if so_far.stage is ANY_PATH or len(task.board.cells) < tuning.SWEEP_CELLS:
        return
    with suppress(Unsuitable):
        best, held_score = _in_order_of_priority(task, so_far.stage)
        head_start = math.inf if best.plan.work <= tuning.SWEEP_AT_ONCE else 0
        stage.enlist(_slices(best, held_score, task, so_far), tuning.SWEEP_SHARE, head_start)


def _in_order_of_priority(task: Task, stage: Objective) -> tuple[BestPaths, int]:
    """An earlier stage is not tallied, but optimised again: one unit of it outweighs all that comes after.

    It also gives the part of the score that comes from those stages, at the values at which they are held.
    """
    held = [rule for rule in task.rules if isinstance(rule, Bound) and rule.best_way]
    stages = [*(Objective(rule.measure, maximize=rule.best_way > 0) for rule in held), stage]
    costs = [weights for each in stages if (weights := each.costs(task.board))]
    if len(costs) < len(stages):
        raise Unsuitable("a measure does not add up")
    plan = Plan(replace(task, rules=tuple(rule for rule in task.rules if rule not in held)), costs)
    gains = plan.amounts(costs[0].negated)
    held_score = 0
    for rule, next_costs in zip(held, costs[1:], strict=True):
        lesser = plan.amounts(next_costs.negated)
        scores = partial_sums(lesser, Range())[-1]
        unit = scores.stop - scores.start
        gains = [[unit * a + b for a, b in zip(*rows, strict=True)] for rows in zip(gains, lesser, strict=True)]
        held_score = unit * (held_score + rule.best_way * (rule.allowed.min or 0))
    return BestPaths(plan, gains), held_score


def _slices(best: BestPaths, held_score: int, task: Task, so_far: BestSoFar) -> Iterator[None]:
    yield from best.sweep(so_far.budget)
    scores = best.scores
    so_far.cap(max(scores.values()) - held_score if scores else -math.inf, "sweep")
    if scores:
        path = best.path(max(scores, key=scores.__getitem__))
        if task.fault(path) is None:  # in a relaxed task, it may beat the value at which a stage is held
            so_far.offer(path)


def front(task: Task, budget: Budget) -> list[Path] | None:
    """One sweep that tallies one objective gives the best of the other at each of its values."""
    costs = [weights for objective in task.objectives if (weights := objective.costs(task.board))]
    if len(costs) < 2 or len(task.board.cells) < tuning.SWEEP_CELLS:
        return None
    narrower, wider = sorted(costs, key=lambda weights: weights.span[1] - weights.span[0])
    with suppress(Unsuitable), budget.or_stand_aside():
        plan = Plan(task, costs)
        amounts = plan.amounts(narrower)
        plan.tallies.append(TalliedTotal(amounts, partial_sums(amounts, Range())))
        best = BestPaths(plan, plan.amounts(wider.negated))
        for _ in best.sweep(budget):
            pass
        scores = best.scores
        paths = []
        score_to_beat = -math.inf
        for tallied in sorted(scores, key=lambda tallied: (tallied[-1], -scores[tallied])):
            if scores[tallied] > score_to_beat:
                score_to_beat = scores[tallied]
                paths.append(task.verified(best.path(tallied), "sweep"))
        return sorted(paths, key=task.scores, reverse=True)
    return None


def obstacle(task: Task) -> str | None:
    """Why it cannot count the paths, or None."""
    try:
        plan = Plan(task, [])
    except Unsuitable as reason:
        return str(reason)
    if task.board.closed and plan.order.is_directed:
        return "a loop may be legal one way round, or both"
    most_entries = max(plan.order.most_states) * max(plan.tally_values)
    if most_entries > tuning.SWEEP_STATES or (plan.tallies and plan.work > tuning.SWEEP_TALLYING):
        return "the totals can have too many values"
    return None


def count(task: Task, budget: Budget) -> int:
    return count_paths(Plan(task, []), budget)
