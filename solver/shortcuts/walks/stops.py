"""A walk that must visit many cells is a tour of those stops: the cheapest way between each two, and one circuit."""

import math
from dataclasses import replace
from itertools import pairwise

from gridwalk.models.basics.lazy import numpy
from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH, Total
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.visit import Visit
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.priced import Priced, as_board, best_route
from gridwalk.solver.shortcuts.walks.reach import from_and_to_the_ends, least_by_arc
from gridwalk.solver.shortest_paths.best import best_walks
from gridwalk.solver.shortest_paths.dijkstra import across
from gridwalk.solver.shortest_paths.goals import goals_of
from gridwalk.solver.shortest_paths.network import Network


def solve(task: Task, so_far: BestSoFar) -> bool:
    """What a leg costs must not depend on the legs before it."""
    if not task.board.revisits or not all(isinstance(rule, Visit) for rule in task.beyond_the_board):
        return False
    stops = len(task.demands.cells)
    are_many = stops > 1 and len(task.board.cells) * 2**stops > tuning.STATES_BEFORE_A_TOUR
    if are_many and (total := _as_one_total(task)):
        with so_far.budget.or_stand_aside():  # its prices may be past 64 bits
            so_far.settle(_best_tour(task, total, so_far.budget), task.stage_objectives, "cpsat")
            return True
    return False


def _as_one_total(task: Task) -> Total | None:
    """All the objectives, each scaled to outweigh the later ones on any tour."""
    total = Total()
    most_steps = len(task.board.cells) * (len(task.demands.cells) + 1)
    for objective in task.objectives or [Objective(LENGTH, maximize=False)]:
        costs = objective.costs(task.board)
        if not (costs and costs.never_falls and not costs.turn and isinstance(objective.measure, Total)):
            return None
        parts = (costs.cell, costs.first, costs.last, costs.step.values())
        scale = 2 * most_steps * sum(max(map(abs, part), default=0) for part in parts) + 1
        total = total.times(scale).plus(objective.measure.times(-objective.sign))
    return total


def _best_tour(task: Task, total: Total, budget: Budget) -> Path | None:
    board = task.board
    stops = sorted(task.demands.cells)
    costs = total.weights(board)
    source = len(stops)
    sink = len(stops) + 1
    assert costs
    from_a_start, to_an_end = from_and_to_the_ends(costs, budget)
    prices: dict[tuple[int, int], int] = {}
    for a, stop in enumerate(stops):
        away = across(board, least_by_arc(costs), {stop: 0}, budget)
        prices |= {(a, b): away[other] for b, other in enumerate(stops) if a != b}
        prices |= {(source, a): from_a_start[stop], (a, sink): to_an_end[stop]}
    prices = {step: int(price) for step, price in prices.items() if price < math.inf}
    if not set(stops) <= set(board.cells) or not prices:
        return None
    tails, heads = numpy.array(list(prices)).T
    graph = as_board(Network(sink + 1, tails, heads, budget))
    route = best_route(Task(graph, (Visit(tuple(range(source))),), (Objective(Priced(prices), False),)), budget)
    if route is None:
        return None
    # Only the first leg pays for its first cell, and only the last for its end. For the others that is a constant.
    goals = goals_of([Objective(total, maximize=False)], board) or []
    walk: list[int] = []
    for starts, ends in pairwise([board.starts, *(frozenset([stops[a]]) for a in route[1:-1]), board.ends]):
        walk[-1:] = best_walks(replace(board, starts=starts, ends=ends), [], goals, budget).one() or ()
    return tuple(walk)
