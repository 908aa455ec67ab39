"""A walk that must visit many cells is a tour of those stops: the cheapest way between each two, and one circuit."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy

from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH, Total
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.visit import Visit
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.priced import Priced, as_board
from gridwalk.solver.cpsat.stages import solve_plainly
from gridwalk.solver.unfolding.best import best_walks
from gridwalk.solver.unfolding.dijkstra import across
from gridwalk.solver.unfolding.goals import goals_of
from gridwalk.solver.unfolding.network import Network


def applies(task: Task) -> bool:
    """What a leg costs must not depend on the legs before it."""
    stops, are_alone = task.demands.cells, all(isinstance(rule, Visit) for rule in task.beyond_the_board)
    are_many = len(task.board.cells) * 2 ** len(stops) > tuning.STATES_BEFORE_A_TOUR and len(stops) > 1
    return are_alone and are_many and "stops" not in tuning.OFF and _as_one_total(task) is not None


def _as_one_total(task: Task) -> Total | None:
    """All the objectives, each scaled to outweigh the later ones on any tour."""
    total, most_steps = Total(), len(task.board.cells) * (len(task.demands.cells) + 1)
    for objective in task.objectives or [Objective(LENGTH, maximize=False)]:
        costs = objective.costs(task.board)
        if not (costs and costs.never_falls and not costs.by_turn.any() and isinstance(objective.measure, Total)):
            return None
        parts = (costs.by_cell, costs.by_first, costs.by_last, costs.by_step)
        scale = 2 * most_steps * sum(int(abs(part).max(initial=0)) for part in parts) + 1
        total = total.times(scale).plus(objective.measure.times(-objective.sign))
    return total


def best_tour(task: Task, budget: Budget) -> Path | None:
    board, stops, total = task.board, sorted(task.demands.cells), _as_one_total(task) or LENGTH
    costs, source, sink = total.weights(board), len(stops), len(stops) + 1
    assert costs
    from_a_start = across(board, costs.least_by_arc, {cell: costs.opening(cell) for cell in board.starts}, budget)
    to_an_end = across(board, costs.least_by_arc, {cell: costs.ending(cell) for cell in board.ends}, budget, True)
    prices: dict[tuple[int, int], int] = {}
    for a, stop in enumerate(stops):
        away = across(board, costs.least_by_arc, {stop: 0}, budget)
        prices |= {(a, b): away[other] for b, other in enumerate(stops) if a != b}
        prices |= {(source, a): from_a_start[stop], (a, sink): to_an_end[stop]}
    prices = {step: int(price) for step, price in prices.items() if price < math.inf}
    if not set(stops) <= set(board.cells) or not prices:
        return None
    tails, heads = numpy.array(list(prices)).T
    tour = Task(as_board(Network(sink + 1, tails, heads, budget)), (Visit(tuple(range(source))),))
    solve_plainly(
        tour.with_objectives(Objective(Priced(prices), False)), found := BestSoFar(tour.board, budget), budget
    )
    if found.path is None:
        return None
    # Only the first leg pays for its first cell, and only the last for its end. For the others that is a constant.
    goals, walk = goals_of([Objective(total, maximize=False)], board) or [], list[int]()
    for starts, ends in pairwise([board.starts, *(frozenset([stops[a]]) for a in found.path[1:-1]), board.ends]):
        walk[-1:] = best_walks(replace(board, starts=starts, ends=ends), [], goals, budget).one() or ()
    return tuple(walk)
