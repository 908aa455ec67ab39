"""A smaller board: without the steps that no path can take and still keep within a cap, such as a maximum length."""

import math

import numpy

from gridwalk.models.board import Board
from gridwalk.models.board.lattice import Array
from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.unfolding.dijkstra import across


def within_reach(task: Task, budget: Budget) -> Task:
    board, caps = task.board, () if task.board.closed or "reach" in tuning.OFF else task.demands.caps
    cells, arcs = board.flagged(board.cells), None
    for weights, most in caps:
        before, after = _costs_to_and_from(board, weights, budget)
        cells &= before + after <= most
        fits = before[board.arcs.tails] + weights.least_by_arc.astype(before.dtype) + after[board.arcs.heads] <= most
        arcs = fits if arcs is None else arcs & fits
    is_cut = arcs is not None and not (arcs.all() and cells.sum() == len(board.cells))
    return task.on(board.keeping(cells.nonzero()[0].tolist(), arcs)) if is_cut else task


def _costs_to_and_from(board: Board, weights: Weights, budget: Budget) -> tuple[Array, Array]:
    before = across(board, weights.least_by_arc, {cell: weights.opening(cell) for cell in board.starts}, budget)
    after = across(board, weights.least_by_arc, {cell: weights.ending(cell) for cell in board.ends}, budget, True)
    return (before, after) if before.dtype == after.dtype else (_whole(before), _whole(after))


def _whole(costs: Array) -> Array:
    return numpy.array([cost if cost == math.inf else int(cost) for cost in costs.tolist()], object)
