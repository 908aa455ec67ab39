"""Better paths, a window at a time: CP-SAT solves a small square again while the rest of the path stays as it is."""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from gridwalk.models.board import Board, Path
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.graph import Graph
from gridwalk.solver.cpsat.questions import glance
from gridwalk.solver.record import Record
from gridwalk.solver.shortcuts.corridors import link_along

SIDE = 6
_SECONDS = 0.08
_AHEAD = 8


def improve_in_windows(task: Task, record: Record, budget: Budget, ahead: Path | None = None) -> Iterator[None]:
    """Pauses after each window. A path that only ties is taken too, so that the search can drift.

    A rule such as long division makes each window slow. So a second path runs ahead without such rules, and now and
    then a window tries to mend it.
    """
    board, stage = task.board, record.stage
    loose = Task(board, tuple(rule for rule in task.rules if rule not in task.beyond_demands))
    strictly, loosely = _Windows(task, stage, budget), _Windows(loose, stage, budget)
    path = record.path or ()
    ahead = ahead or path
    while True:
        if stage.score(board, path) < record.score:
            path = record.path or ()
        record.offer(path := strictly.better(path, record.score) or path)
        yield
        for _ in range(_AHEAD if task.beyond_demands else 0):
            ahead = loosely.better(ahead, stage.score(board, ahead)) or ahead
            record.offer(None if task.fault(ahead) else ahead)
            yield
        if stage.score(board, ahead) > record.score:
            record.offer(strictly.better(ahead, record.score + 1))
            yield


class _Windows:
    """The window grows while CP-SAT finishes it in time, and shrinks when it does not."""

    def __init__(self, task: Task, stage: Objective, budget: Budget) -> None:
        self.task, self.stage, self.budget, self.rng, self.side = task, stage, budget, Random(0), float(SIDE)

    def better(self, path: Path, least_score: float) -> Path | None:
        board, rng = self.task.board, self.rng
        if (graph := _around(board, path, _window(board, rng.choice(path), round(self.side), rng))) is None:
            return None
        model = build(self.task, self.budget, graph)
        goal = self.stage.sign * self.stage.measure.encode(model)
        model.cp.add(goal >= int(least_score))
        found, is_solved = glance(model, goal, _SECONDS, rng.randrange(2**30))
        self.side = min(self.side + 0.1, 3 * SIDE) if is_solved else max(self.side - 0.3, SIDE / 2)
        return found if found and self.task.fault(found) is None else None


def _window(board: Board, centre: int, side: int, rng: Random) -> set[int]:
    row, column = divmod(centre, board.columns)
    top, left = (
        max(0, min(place - rng.randrange(side), most - side))
        for place, most in ((row, board.rows), (column, board.columns))
    )
    rows, columns = range(top, min(top + side, board.rows)), range(left, min(left + side, board.columns))
    return {cell for r in rows for c in columns if board.links[cell := r * board.columns + c]} | {centre}


def _around(board: Board, path: Path, window: set[int]) -> Graph | None:
    """The window's cells, and a certain link for each stretch of the path outside it."""
    if board.closed:
        first = next(place for place, cell in enumerate(path) if cell in window)
        path = [*path[first:], *path[: first + 1]]
    links = [link_along(board, [a, b]) for a in window for b in board.links[a] if a < b and b in window]
    for is_inside, run in groupby(range(len(path)), lambda place: path[place] in window):
        if not is_inside and (places := list(run)):
            stretch = list(path[max(0, places[0] - 1) : places[-1] + 2])
            if stretch[0] == stretch[-1]:
                return None
            links.append(link_along(board, stretch, certain=True))
    starts, ends = (
        {cell} - window or free & window for cell, free in ((path[0], board.starts), (path[-1], board.ends))
    )
    return Graph(sorted(window | {path[0], path[-1]}), links, starts, ends)
