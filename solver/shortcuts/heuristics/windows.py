"""Large neighbourhood search (LNS): CP-SAT solves a window of the board again, and the rest of a path stays."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import Helper, OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.optimising import solve_briefly
from gridwalk.solver.shortcuts.reductions.graph import Graph, build_on, chains, link_along


def window_model(task: Task, path: Path, side: int, rng: Random, budget: Budget, fixed: int = 0) -> Circuit | None:
    """Somewhere along the path, but not on its first `fixed` cells. Each stretch outside is one certain link."""
    board = task.board
    window = _window(board, rng.choice(path[fixed:]), side, rng).difference(path[:fixed])
    around = {cell: [other for other in board.links[cell] if other in window] for cell in window}
    for a, b in board.steps_along(path):
        if not (a in window and b in window):
            around.setdefault(a, []).append(b)
            around.setdefault(b, []).append(a)
    nodes = sorted(window if board.closed else window | {path[0], path[-1]})
    found = list(chains(nodes, around, around.keys() - nodes))
    if any(chain[0] == chain[-1] for chain in found):
        return None
    links = [link_along(board, chain, certain=not window.issuperset(chain)) for chain in found]
    starts, ends = (
        {cell} - window or free & window for cell, free in ((path[0], board.starts), (path[-1], board.ends))
    )
    return build_on(Graph(nodes, links, starts, ends), task, budget)


def _window(board: Board, centre: int, side: int, rng: Random) -> set[int]:
    """A square, or on a board where that means little, as many of the nearest cells."""
    if not board.is_flat:
        return set(islice(distances([centre], board.links, 2 * side), side * side))
    row, column = divmod(centre, board.columns)
    top, left = (
        max(0, min(place - rng.randrange(side), most - side))
        for place, most in ((row, board.rows), (column, board.columns))
    )
    rows, columns = range(top, min(top + side, board.rows)), range(left, min(left + side, board.columns))
    square = [r * board.columns + c for r in rows for c in columns]
    return {cell for cell in square if board.links[cell]} | {centre}


def start(stage: OpenStage) -> None:
    so_far = stage.so_far
    windows = improve_in_windows(stage.task, so_far, stage.near_miss)

    def do_a_slice() -> bool:
        is_close = so_far.upper_bound - so_far.score <= tuning.CLOSE_TO_THE_BOUND * abs(so_far.score)
        if so_far.path is None or is_close:
            return False
        so_far.budget.spend(100)  # even a window that could not be built
        next(windows, None)  # it has ended if the time ran out inside a window
        return True

    stage.helpers.append(Helper(do_a_slice, 1 - tuning.TABLE_SHARE))


def improve_in_windows(task: Task, so_far: BestSoFar, ahead: Path | None = None) -> Iterator[None]:
    """Pauses after each window. A path that only ties is taken too, so that the search can drift.

    A rule such as long division makes each window slow. So a second path runs ahead in the relaxed task, and now and
    then a window tries to mend it.
    """
    board = task.board
    stage = so_far.stage
    budget = so_far.budget
    strictly, relaxed = _Windows(task, stage, budget), _Windows(task.relaxed, stage, budget)
    path = so_far.path or ()
    ahead = ahead or path
    while True:
        if stage.score(board, path) < so_far.score:
            path = so_far.path or ()
        path = strictly.better(path, so_far.score) or path
        so_far.offer(path)
        yield
        if task.relaxed is not task:
            for _ in range(tuning.WINDOWS_AHEAD):
                ahead = relaxed.better(ahead, stage.score(board, ahead)) or ahead
                if task.fault(ahead) is None:
                    so_far.offer(ahead)
                yield
        if stage.score(board, ahead) > so_far.score:
            so_far.offer(strictly.better(ahead, so_far.score + 1))
            yield


class _Windows:
    """The window grows while CP-SAT finishes it in time, and shrinks when it does not."""

    def __init__(self, task: Task, stage: Objective, budget: Budget) -> None:
        self.task = task
        self.stage = stage
        self.budget = budget
        self.rng = Random(0)
        self.side = float(tuning.WINDOW_SIDE)

    def better(self, path: Path, least_score: float) -> Path | None:
        if (model := window_model(self.task, path, round(self.side), self.rng, self.budget)) is None:
            return None
        goal = self.stage.sign * self.stage.measure.encode(model)
        model.cp.add(goal >= int(least_score))
        found, is_solved = solve_briefly(model, goal, tuning.WINDOW_WORK, self.rng.randrange(2**30))
        if is_solved:
            self.side = min(self.side + 0.1, 3 * tuning.WINDOW_SIDE)
        else:
            self.side = max(self.side - 0.3, tuning.WINDOW_SIDE / 2)
        return found if found and self.task.fault(found) is None else None
