"""Paths built by hand in linear time. They know nothing of most rules: they are a start for CP-SAT to mend."""

from collections.abc import Collection, Iterator

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage


def shortest(board: Board, prefix: Path, ends: Collection[int]) -> Path | None:
    """The prefix and a shortest way on to an end, of at least one step. It keeps to the edge where it can."""
    passed = set(prefix)
    steps = [[] if cell in passed else into for cell, into in enumerate(board.steps_into)]
    away = distances((end for end in ends if end not in passed), steps)
    path = list(prefix)
    while len(path) == len(prefix) or away[path[-1]]:
        onward = [cell for cell in board.steps[path[-1]] if cell in away and cell not in passed]
        if not onward:
            return None
        path.append(min(onward, key=lambda cell: (away[cell], cell)))
    return path


def stretched(board: Board, path: Path, fixed: int, length: int) -> Path:
    """The path with detours added after its first `fixed` cells, until it has this length or no detour fits."""
    done = list(path[:fixed])
    ahead = list(reversed(path[fixed:]))
    taken = set(path)
    while ahead:
        detour = next((d for d in _detours(board, done[-1], ahead[-1], taken) if len(taken) + len(d) <= length), None)
        if detour:
            ahead += reversed(detour)
            taken.update(detour)
        else:
            done.append(ahead.pop())
    return tuple(done)


def _detours(board: Board, a: int, b: int, taken: set[int]) -> Iterator[tuple[int, ...]]:
    for c in board.steps[a]:
        if c not in taken:
            if b in board.steps[c]:
                yield (c,)
            yield from ((c, d) for d in board.steps[c] if d not in taken and b in board.steps[d])


def offer_one(stage: OpenStage) -> None:
    so_far = stage.so_far
    if so_far.path is None:
        so_far.offer(any_legal(stage.task, so_far.stage.maximize, so_far.budget))


def any_legal(task: Task, long: bool, budget: Budget) -> Path | None:
    """A long or a short path that happens to obey every rule, if one of the first few does."""
    board = task.board
    if not board.starts or not (base := shortest(board, [min(board.starts)], board.ends)):
        return None
    most = len(stretched(board, base, 1, task.demands.longest))
    lengths = range(max(len(base), task.demands.shortest), most + 1, 2 if board.colours else 1)
    for length in (lengths[::-1] if long else lengths)[: tuning.FIRST_PATHS]:
        budget.check()
        path = stretched(board, base, 1, length)
        if task.fault(path) is None:
            return path
    return None
