"""The best path when the rules are ignored, where that is easy to find. No legal path can beat it."""

from gridwalk.models.board import Path
from gridwalk.models.objectives import BestLength, BestSum, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cheapest import cheapest_ways
from gridwalk.solver.tally import Tally, can_tally

LARGE_CELLS = 150
"""On a smaller board CP-SAT needs no help."""


def relaxed_best(task: Task, objective: Objective, budget: Budget) -> Path | None:
    """None where no such path is known, which says nothing about the task."""
    board = task.board
    if len(board.cells) < LARGE_CELLS or board.closed or not isinstance(objective, BestSum | BestLength):
        return None
    if can_tally(relaxed := Task(board, (), (objective,))):
        return next(Tally(relaxed, budget).paths(), None)
    sign = -1 if objective.maximize else 1
    costs = [sign * (value if isinstance(objective, BestSum) else 1) for value in board.values]
    if min(costs) < 0:
        return None
    ways = cheapest_ways(board, costs)
    path = sorted(board.starts & ways.keys(), key=lambda start: costs[start] + ways[start][0])[:1]
    while path and path[-1] not in board.ends:
        path.append(ways[path[-1]][1])
    return tuple(path) or None
