"""The longest path, by the method of the number's first stage: each exact length in turn, from the most down."""

import math
from contextlib import suppress

from gridwalk.models.basics.errors import LimitReached
from gridwalk.solver.control import tuning
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortcuts.digits.first_stage import DEDUCTION, complete_opening
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction


def length_by_length(stage: OpenStage) -> None:
    """It suits an open board that the path can nearly cover, under rules that its deductions know."""
    task, so_far = stage.task, stage.so_far
    board = task.board
    weights = so_far.stage.measure.weights(board)
    if not (weights and weights.is_length and so_far.stage.maximize) or board.closed or len(board.starts) != 1:
        return
    is_maze = 2 * sum(len(links) == 2 for links in board.links) > len(board.cells)
    is_limited = task.beyond_demands or task.demands.limits_sum or task.demands.longest < len(board.cells)
    if is_maze or is_limited or len(board.cells) > tuning.LONGEST_CELLS:
        return
    trial = BestSoFar(board, so_far.budget.share(tuning.LONGEST_WORK))
    trial.by = DEDUCTION
    with suppress(LimitReached):
        for length in range(len(board.cells), 0, -1):
            so_far.cap(length + weights.constant, trial.by)
            if so_far.is_proved:
                return
            with suppress(Contradiction):
                if path := complete_opening(task, tuple(board.starts), length, trial):
                    so_far.size = trial.size
                    so_far.offer(task.verified(path, "cpsat"))
                    return
        so_far.cap(-math.inf, trial.by)
