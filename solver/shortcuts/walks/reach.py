"""A smaller board: without the steps that no path can take and still keep within a cap, such as a maximum length."""

import math

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortest_paths.dijkstra import across, integers


def within_reach(task: Task, budget: Budget) -> Task:
    board = task.board
    if board.closed or not task.demands.caps:
        return task
    cells = board.flagged(board.cells)
    arcs = numpy.ones(len(board.arcs.tails), bool)
    for weights, most in task.demands.caps:
        before, after = from_and_to_the_ends(weights, budget)
        if before.dtype != after.dtype:
            before, after = _whole(before), _whole(after)
        cells &= before + after <= most
        arcs &= before[board.arcs.tails] + least_by_arc(weights).astype(before.dtype) + after[board.arcs.heads] <= most
    is_cut = not arcs.all() or cells.sum() < len(board.cells)
    return task.on(board.keeping(cells.nonzero()[0].tolist(), arcs)) if is_cut else task


def from_and_to_the_ends(weights: Weights, budget: Budget) -> tuple[Array, Array]:
    """For each cell: the least that a way from a start adds up to, and one to an end."""
    board = weights.board
    by_arc = least_by_arc(weights)
    before = across(board, by_arc, {cell: weights.opening(cell) for cell in board.starts}, budget)
    after = across(board, by_arc, {cell: weights.last[cell] for cell in board.ends}, budget, backwards=True)
    return before, after


def least_by_arc(weights: Weights) -> Array:
    """The least that each step can add, whether or not it is a turn."""
    least: Array = integers(weights.cell)[weights.board.arcs.heads]
    if weights.step:
        least = least + integers(list(weights.step.values()))
    if weights.turn:
        least = least + integers([min(0, extra) for extra in weights.turn.values()])
    return least


def _whole(costs: Array) -> Array:
    return numpy.array([cost if cost == math.inf else int(cost) for cost in costs.tolist()], object)
