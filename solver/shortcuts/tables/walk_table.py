"""Where a rule caps something that every step uses up, such as the length: a table of the best walks, and a search.

A walk may cross itself, so the table is a bound. A depth-first search then looks for a real path that meets it, cut by
the table. If there is none, the bound moves to the next cost that the search met, and it looks again.
"""

import math
from collections.abc import Iterator
from itertools import islice, takewhile

from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortcuts.tables.best_rest import NEVER, BestRest, search
from gridwalk.solver.shortcuts.tables.lagrangian import SCALE, Multipliers, find_multipliers

_Tally = tuple[int, int, int, int]


def start(stage: OpenStage) -> None:
    stage.enlist(_slices(stage.task, stage.so_far), tuning.TABLE_SHARE, tuning.HEAD_START)


def _slices(task: Task, so_far: BestSoFar) -> Iterator[None]:
    """It ends at once if it cannot take the task."""
    board = task.board
    demands = task.demands
    costs = so_far.stage.costs(task.board)
    for uses, most in sorted(demands.caps, key=lambda cap: cap[1]):
        size = (most + 1) * len(board.arcs.tails) * (len(board.cells) if board.closed else 4)
        is_used_up = uses.is_by_cell and uses.constant == 0 and all(uses.cell[cell] > 0 for cell in board.cells)
        if costs and is_used_up and 0 < size <= tuning.TABLE_ENTRIES and _fits_the_table(costs, most):
            least = demands.least_sum if uses.is_sum else 0
            if uses.is_length:
                least = demands.shortest
            yield from _Search(task, so_far, BestRest(board, costs, uses, max(0, least), most)).run()
            return


def _fits_the_table(costs: Weights, most: int) -> bool:
    extremes = [*costs.least_into, *costs.negated.least_into, *costs.first, *costs.last, *costs.cell, costs.constant]
    return 4 * (most + 4) * max(map(abs, extremes)) < NEVER // 2


class _Search:
    def __init__(self, task: Task, so_far: BestSoFar, rests: BestRest) -> None:
        self.task = task
        self.so_far = so_far
        self.rests = rests
        self.tables: dict[int, tuple[memoryview, dict[int, int]]] = {}
        self.multipliers: Multipliers | None = None
        self.beyond: float = math.inf
        """The least cost above the limit that the search has met."""

    def run(self) -> Iterator[None]:
        """Most searches end soon. One that does not is worth the time that multipliers take."""
        board = self.task.board
        for first in board.cells if board.closed else [-1]:
            endings = self.rests.endings(first)
            self.tables[first] = self.rests.table(endings, first).data, endings
            self.so_far.budget.check(self.rests.work)
            yield
        if not board.closed:
            yield from islice(self._bound_by_bound(), tuning.SLICES_BEFORE_MULTIPLIERS)
            if not self.so_far.is_proved:
                self.multipliers = yield from find_multipliers(self.rests, self.so_far.budget)
        yield from self._bound_by_bound()

    def _bound_by_bound(self) -> Iterator[None]:
        while not self.so_far.is_proved:
            limit = -self.so_far.upper_bound
            self.beyond = math.inf
            for first in sorted(self.task.board.starts):
                if not self.so_far.is_proved:
                    yield from self._from(first, limit)
            self.so_far.cap(max(-self.beyond, self.so_far.score), "walk table")

    def _from(self, first: int, limit: float) -> Iterator[None]:
        """Offers each legal path from this cell that may cost no more than the limit."""
        board = self.task.board
        rests = self.rests
        so_far = self.so_far
        lowest = first if board.closed else -1
        path = [first]
        table, ending = self.tables[lowest]
        uses = rests.uses
        most = rests.most
        count = len(rests.arcs)
        multipliers, priced = (
            (self.multipliers.by_cell, self.multipliers.table) if self.multipliers else ([0] * len(uses), None)
        )
        is_free = [cell > lowest and cell != first for cell in range(len(uses))]

        def onward(tally: _Tally) -> Iterator[tuple[int, _Tally]]:
            came_by, spent, used, refund = tally  # the refund is for the cells that the path has not entered
            if came_by in ending and used >= rests.least and -(total := spent + ending[came_by]) > so_far.score:
                if total <= limit:
                    self._offer(path)
                else:
                    self.beyond = min(self.beyond, total)
            for arc, cell, cost in rests.onward[came_by] if came_by >= 0 else rests.opening(first):
                now = used + uses[cell]
                if not is_free[cell] or now > most:
                    continue
                rest = table[now * count + arc]
                if rest < NEVER:
                    if priced:
                        rest = max(rest, -((refund - multipliers[cell] - priced[now * count + arc]) // SCALE))
                    if spent + cost + rest <= limit:
                        yield cell, (arc, spent + cost, now, refund - multipliers[cell])
                    elif spent + cost + rest < self.beyond:
                        self.beyond = spent + cost + rest

        self._offer(path)
        refund = self.multipliers.refund - multipliers[first] if self.multipliers else 0
        slices = search(
            path, is_free, onward((-1, rests.costs.opening(first), uses[first], refund)), onward, so_far.budget
        )
        yield from takewhile(lambda _: not so_far.is_proved, slices)

    def _offer(self, path: list[int]) -> None:
        if self.task.fault(path) is None:
            self.so_far.offer(tuple(path))
