"""The longest path, by the method of the number's first stage: each exact length in turn, from the most down."""

import math
from contextlib import suppress

from gridwalk.models.errors import LimitReached
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.digits.first_stage import DEDUCTION, complete_opening
from gridwalk.solver.digits.partial_path import Contradiction
from gridwalk.solver.record import Record

_SECONDS = 5.0
_MOST_CELLS = 2500


def length_by_length(task: Task, record: Record, budget: Budget) -> None:
    """It suits an open board that the path can nearly cover, under rules that its deductions know."""
    board, weights = task.board, record.stage.measure.weights(task.board)
    if not (weights and weights.is_length and record.stage.maximize) or board.closed or len(board.starts) != 1:
        return
    is_maze = 2 * sum(len(links) == 2 for links in board.links) > len(board.cells)
    is_limited = task.beyond_demands or task.demands.limits_sum or task.demands.longest < len(board.cells)
    if is_maze or is_limited or len(board.cells) > _MOST_CELLS:
        return
    trial = Record(board, budget.at_most(_SECONDS))
    trial.by = DEDUCTION
    with suppress(LimitReached):
        for length in range(len(board.cells), 0, -1):
            record.cap(length + weights.constant, trial.by)
            if record.is_proved:
                return
            with suppress(Contradiction):
                if path := complete_opening(task, tuple(board.starts), length, trial):
                    record.size = trial.size
                    record.offer(task.verified(path, "cpsat"))
                    return
        record.cap(-math.inf, trial.by)
