"""A rule about the last digits is met by forcing an ending. Few are legal, so each gets a board of its own."""

from dataclasses import replace
from itertools import islice, pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.lazy import numpy
from gridwalk.models.board import Board, Path
from gridwalk.models.number.remainder import LastDigits
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import record


def by_ending(task: Task) -> list[Task]:
    """Tasks whose paths together are this one's. It is itself, unless they are few and the start is far away."""
    board = task.board
    rule = next((rule for rule in task.rules if isinstance(rule, LastDigits)), None)
    if rule is None or not board.starts.isdisjoint(distances(board.ends, board.links, rule.places(board.base))):
        return [task]
    endings = list(islice((it for end in sorted(board.ends) for it in rule.endings(board, end)), tuning.ENDINGS + 1))
    if not 0 < len(endings) <= tuning.ENDINGS:
        return [task]
    record("endings")
    others = tuple(other for other in task.rules if other is not rule)
    return [replace(task, board=_ending_with(board, ending), rules=others) for ending in endings]


def _ending_with(board: Board, ending: Path) -> Board:
    """After its first cell, the ending's cells keep only its own edges."""
    own = {*pairwise(ending), *pairwise(ending[::-1])}
    closed = set(ending[1:])
    kept = [step in own or closed.isdisjoint(step) for step in board.each_step()]
    return replace(board.keeping(arcs=numpy.array(kept, bool)), ends=frozenset(ending[-1:]))
