"""Counting by depth-first search, where the paths are so short that there cannot be very many."""

from gridwalk.models.task import Task
from gridwalk.solver import search
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget


def obstacle(task: Task) -> str | None:
    """A decision diagram grows with the board's width, however short the paths are. On a small board it still wins."""
    board = task.board
    choices = max(2, *map(len, board.steps)) - 1
    is_few = task.demands.longest < 40 and len(board.starts) * choices**task.demands.longest <= tuning.SHORT_WALKS
    return None if is_few and len(board.cells) >= tuning.SHORT_WALKS_CELLS else "the paths may be long"


def count(task: Task, budget: Budget) -> int:
    return sum(1 for _ in search.paths(task, budget))
