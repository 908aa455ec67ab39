"""A bare Numberlink or Flow, in up to three small CP-SAT models. docs/shortcuts.md says why "no" is a proof."""

from collections.abc import Iterator
from itertools import pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import COMPASS
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.rules.joins import Joins
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.rules.visit import Visit
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.shortcuts.reductions.edges import EdgeModel

_DOWN, _UP = 1, -1


def solve(task: Task, so_far: BestSoFar) -> bool:
    if not _applies(task):
        return False
    so_far.settle(_find(task, so_far.budget), [ANY_PATH], "taut paths")
    return True


def paths(task: Task, budget: Budget) -> Iterator[Path] | None:
    """Only where there is at most one."""
    if _known(task) or not _applies(task):
        return None
    first = _find(task, budget)
    if first is None:
        return iter([])
    return None if _find(task.with_rules(OtherThan(frozenset([first]))), budget) else iter([first])


def _applies(task: Task) -> bool:
    """On a plain grid with every step between open cells, and with no other rule than "not this one solution"."""
    board, grid = task.board, task.board.unchained
    if task.objectives or Joins() not in task.rules:
        return False
    if not (grid.is_flat and grid.columns > 1 and set(grid.directions) == set(COMPASS.values())):
        return False
    is_open = grid.flagged(grid.cells)
    steps = sum((is_open & is_open[ahead] & (ahead >= 0)).sum() for ahead in map(grid.lattice.ahead, COMPASS.values()))
    if steps != len(grid.arcs.tails) or not board.pair_cells.issubset(grid.cells) or board.cut_from:
        return False
    others = [rule for rule in task.rules if rule not in (Joins(), Visit(tuple(grid.cells)))]
    return all(isinstance(rule, OtherThan) for rule in others) and len(_known(task)) <= 1


def _known(task: Task) -> list[Path]:
    return [path for rule in task.rules if isinstance(rule, OtherThan) for path in rule.paths]


def _find(task: Task, budget: Budget) -> Path | None:
    def model(is_filled: bool, *downs: int) -> EdgeModel:
        made = EdgeModel(task.board, budget)
        made.pull_taut(downs)
        if is_filled:
            made.fill()
        for path in _known(task):
            made.exclude(path)
        return made

    # Nearly every published solution is like this. Here "no" proves nothing.
    path = model(True, _DOWN, _UP).solve()
    if path and task.fault(path) is None:
        return path

    # Any solution can be pulled into this form. A second one may pull into the known one, but then that has a detour.
    path = model(False, _DOWN).solve()
    for known in _known(task):
        path = path or _detour(task.board, known)
    if path is None or task.fault(path) is None:
        return path

    # That left a cell of a Flow empty.
    filled = model(True)
    while (path := filled.solve()) and filled.subtours:
        filled.cut_rings()
    return path


def _detour(board: Board, path: Path) -> Path | None:
    """The solution with one stretch of one path led another way, through empty cells or none."""
    steps = board.unchained.steps
    taken = set(path)
    place = {cell: index for index, cell in enumerate(path)}
    into_the_empty = [[b for b in onward if b not in taken] for onward in steps]
    for part in board.parts(path):
        for a, after in pairwise(part):
            away = distances([a], into_the_empty)
            for last, b in [(cell, b) for cell in away for b in steps[cell] if b in taken]:
                if place[a] < place[b] <= place[part[-1]] and (last, b) != (a, after):
                    record("detour")
                    way = [last]
                    while way[-1] != a:
                        way.append(min((cell for cell in steps[way[-1]] if cell in away), key=away.__getitem__))
                    return (*path[: place[a]], *way[::-1], *path[place[b] :])
    return None
