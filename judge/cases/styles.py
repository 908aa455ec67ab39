"""Ways to fill a grid, each aimed at a usual fault. They work in integers, `.` and `#`."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from gridwalk.judge.cases.planting import GridMaker
from gridwalk.judge.cases.winding import winding_path
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry
from gridwalk.models.board import Board, Path
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget

_ROUTES = 12
_FITTED_CELLS = 50
"""On a larger grid, fitting a route to a formula is slow and seldom succeeds."""


@dataclass(frozen=True)
class Draft:
    """A case whose size and ends are chosen. Its board has no blocked cell yet, but for a promised border."""

    maker: GridMaker
    task: Task
    may_block: bool
    rng: Random
    budget: Budget

    @property
    def board(self) -> Board:
        return self.task.board.whole

    @property
    def size(self) -> tuple[int, int]:
        return self.board.rows, self.board.columns

    @property
    def named(self) -> set[int]:
        """The cells that stay open."""
        ends = (ends for ends in (self.board.starts, self.board.ends) if len(ends) == 1)
        return {*self.maker.fixed, *(cell for each in ends for cell in each)}


Style = Callable[[Draft], list[Entry]]


def by_chance(draft: Draft) -> list[Entry]:
    return [entry for row in draft.maker.by_chance(draft.rng, draft.size) for entry in row]


def planted(draft: Draft) -> list[Entry]:
    """Few grids have a path by chance where rules are strict, or walls are many."""
    is_left_to_luck = draft.maker.puzzle.require and len(draft.board.cells) > _FITTED_CELLS
    if draft.task.rules and not is_left_to_luck:
        return [entry for row in draft.maker.planted(draft.rng, draft.size, draft.budget) for entry in row]
    entries = by_chance(draft)
    others = [entry for entry in entries if entry != BLOCKED] or all_alike(draft)
    for cell in winding_path(draft.board, draft.rng):
        entries[cell] = draft.rng.choice(others) if entries[cell] == BLOCKED else entries[cell]
    return entries


def all_alike(draft: Draft) -> list[Entry]:
    """Everything ties, and totals and counts are as large as they can be."""
    return [OPEN if draft.maker.dots == 1 else draft.maker.values[-1]] * len(draft.board.values)


def two_values(draft: Draft) -> list[Entry]:
    """Many paths tie, but not all."""
    pair = draft.rng.choices(draft.maker.values, k=2)
    return [draft.rng.choice(pair) if isinstance(entry, int) else entry for entry in by_chance(draft)]


def winding(draft: Draft) -> list[Entry]:
    """The best path is a winding one that goes up and left: what lies beside it is blocked, or worth avoiding."""
    board, rng, values = draft.board, draft.rng, draft.maker.values
    routes = [winding_path(board, rng) for _ in range(_ROUTES if len(board.cells) <= 100 else 1)]
    route = set(max(routes, key=lambda path: _ways_back(board, path))) | draft.named
    wants_more = bool(draft.task.objectives) and draft.task.objectives[0].maximize
    good, bad = (values[-1], values[0]) if wants_more else (values[0], values[-1])
    walled = rng.choice([1, 1, 0.7] if draft.maker.dots == 1 else [0, 0, 0.3, 1]) * draft.may_block
    entries = by_chance(draft)
    for cell in board.cells:
        entries[cell] = OPEN if draft.maker.dots == 1 or entries[cell] == OPEN else good if cell in route else bad
        if cell not in route and rng.random() < walled:
            entries[cell] = BLOCKED
    return entries


def _ways_back(board: Board, path: Path) -> int:
    directions = {board.direction(*step) for step in pairwise(path)} if path else None
    return -1 if directions is None else sum(min(direction[:2]) < 0 for direction in directions)


def cut_off(draft: Draft) -> list[Entry]:
    """No path: the start or the end is walled in."""
    entries, board = by_chance(draft), draft.board
    for cell in draft.rng.choice([board.starts, board.ends]) if draft.may_block else ():
        for other in set(board.links[cell]) - draft.named:
            entries[other] = BLOCKED
    return entries


STYLES: list[Style] = [planted, winding, by_chance, planted, two_values, winding, planted, cut_off]
"""Random cases go round these."""
