"""Where cells may be revisited, or no steps lead back to a cell, the walks are exactly the puzzle's paths."""

from itertools import islice

from gridwalk.models.board import Board
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortest_paths.best import has_no_cycle


def walks_are_paths(task: Task) -> bool:
    task = task.narrowed
    is_exact = not task.board.closed and (task.board.revisits or never_returns(task.board))
    return is_exact and task.has_all_memories and all(objective.measure.summands for objective in task.objectives)


def never_returns(board: Board) -> bool:
    """No chain of steps leads back to a cell."""
    for a, b in islice(board.each_step(), 1):
        if a in board.steps[b]:
            return False  # as on most boards, the very first step can be taken back
    return board.cached("never returns", lambda: has_no_cycle(*board.arcs[:2], Budget()))
