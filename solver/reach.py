"""A smaller board: without the steps that no path can take and still keep within a cap, such as a maximum length."""

import math

from gridwalk.models.board import Board
from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.cheapest import cheapest_costs


def within_reach(task: Task) -> Task:
    board = task.board
    for weights, most in () if board.closed else task.demands.caps:
        board = _within(board, weights, most)
    return task if board is task.board else Task(board, task.rules, task.objectives)


def _within(board: Board, weights: Weights, most: int) -> Board:
    before = cheapest_costs({cell: weights.opening(cell) for cell in board.starts}, board.steps, weights.least)
    after = cheapest_costs(
        {cell: weights.ending(cell) for cell in board.ends}, board.steps_into, lambda b, a: weights.least(a, b)
    )

    def fits(a: int, b: int, between: int) -> bool:
        return before.get(a, math.inf) + between + after.get(b, math.inf) <= most

    return board.keeping(lambda cell: fits(cell, cell, 0), lambda a, b: fits(a, b, weights.least(a, b)))
