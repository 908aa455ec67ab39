"""All the digits at once, for a path of known length that is short or must meet a sum.

A table says which sums a walk of so many more steps can add on its way to an end. With it the best walk is read off,
digit by digit, and no path can beat that. If it is no legal path, a depth-first search is cut by the table.
Counting cells, as the other digit stages do, sees little of either limit.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.measures.totals import LENGTH, SUM
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.shortcuts.digits.next_digit import Witness
from gridwalk.solver.shortcuts.tables.best_rest import BestRest, search
from gridwalk.solver.shortcuts.tables.lagrangian import SCALE, Multipliers, find_multipliers

_SUMS_AN_ENTRY = 1024


class _Progress(NamedTuple):
    total: int
    spare: int
    """How far the sum, with its multipliers, is still below the most that it may be."""
    grades: list[int]


def settle_by_table(witness: Witness, budget: Budget) -> bool:
    """Improves the witness, and says whether it is proved best. The board has no leading zeros."""
    task, demands = witness.task, witness.task.demands
    is_limited = demands.limits_sum or 2 * witness.count < len(task.board.cells)
    if not is_limited or witness.count < 2:
        return False
    if demands.limits_sum:
        work = tuning.DIGIT_TABLE_WORK_FOR_A_SUM
    elif demands.cells:
        work = tuning.DIGIT_TABLE_WORK_FOR_CELLS
    else:
        work = tuning.DIGIT_TABLE_WORK
    with budget.or_stand_aside():
        tables = _sums_ahead(task, witness.count, budget.share(tuning.DIGIT_TABLE_ENTRIES))
        walk = _best_walk(witness, tables, budget)
        if task.fault(walk) is None:
            record("digit walk")
            witness.offer_legal(walk)
        else:
            _Search(witness, tables, budget.share(work)).run()
        return True
    return False


def _sums_ahead(task: Task, length: int, budget: Budget) -> list[dict[Step, int]]:
    """By steps left and the last step taken: the sums so far from which a walk can end legally, as bits."""
    board, demands = task.board, task.demands
    totals = range(max(0, demands.least_sum), min((board.base - 1) * length, demands.most_sum) + 1)
    legal = sum(1 << total for total in totals if demands.allows_the_remainder(total))
    tables = [{(a, b): legal for a, b in board.each_step() if b in board.ends}]
    entries_a_step = 1 + len(totals) // _SUMS_AN_ENTRY
    from_a_start = distances(board.starts, board.steps)
    for place in reversed(range(length - 2)):
        budget.check(entries_a_step * len(tables[-1]))
        earlier: dict[Step, int] = {}
        for (b, c), sums in tables[-1].items():
            for a in board.steps_into[b]:
                if a != c and from_a_start.get(a, math.inf) <= place:
                    earlier[a, b] = earlier.get((a, b), 0) | sums >> board.values[c]
        tables.append(earlier)
    return tables


def _best_walk(witness: Witness, tables: list[dict[Step, int]], budget: Budget) -> Path:
    """The walks that tie so far have one sum. So of those that end in the same step, any one will do."""
    board, grades = witness.task.board, witness.grades
    walks: list[Path] = [(start,) for start in sorted(board.starts)]
    for table in reversed(tables):
        budget.check(len(walks) * len(walks[0]))
        onward: dict[Step, Path] = {}
        for walk in walks:
            total = sum(board.values[cell] for cell in walk)
            for cell in board.steps[walk[-1]]:
                may_end = table.get((walk[-1], cell), 0) >> total + board.values[cell] & 1
                if may_end and cell not in walk[-2:]:
                    onward[walk[-1], cell] = (*walk, cell)
        spellings = {walk: (grades[walk[-2]], grades[walk[-1]]) for walk in onward.values()}
        best = max(spellings.values())
        walks = [walk for walk in spellings if spellings[walk] == best]
    return walks[0]


def _multipliers_on_the_sum(task: Task, length: int, budget: Budget) -> tuple[Multipliers, dict[Step, int]] | None:
    """Where the sum must stay low, multipliers keep the walks from circling through the lowest digits."""
    board = task.board
    is_too_large = length * sum(map(len, board.steps)) > tuning.DIGIT_TABLE_ENTRIES
    if is_too_large or task.demands.most_sum > board.base // 2 * length:
        return None
    sums = SUM.weights(board)
    lengths = LENGTH.weights(board)
    assert sums and lengths
    rests = BestRest(board, sums, lengths, length, length)
    rounds = find_multipliers(rests, budget)
    while True:
        try:
            next(rounds)
        except StopIteration as end:
            return (end.value, rests.number) if end.value else None


class _Search:
    """Depth first, and the best digit first. Each of its prunings is a method."""

    def __init__(self, witness: Witness, tables: list[dict[Step, int]], budget: Budget) -> None:
        self.witness, self.task = witness, witness.task
        self.tables, self.budget = tables, budget
        board, demands = self.task.board, self.task.demands
        self.values = board.values
        self.multipliers: Multipliers | None = None
        if found := _multipliers_on_the_sum(self.task, witness.count, budget):
            self.multipliers, self.arc_number = found
        self.starts = self._best_first(board.starts)
        self.steps = [self._best_first(cells) for cells in board.steps]
        self.needed = demands.cells if len(demands.cells) <= tuning.NEEDED_CELLS else set()
        self.fewest_steps = _fewest_steps(board, self.needed)
        self.path: list[int] = []
        self.is_free = [True] * len(board.values)

    def _best_first(self, cells: Iterable[int]) -> list[int]:
        return sorted(cells, key=self.witness.grades.__getitem__, reverse=True)

    def run(self) -> None:
        refund = self.multipliers.refund if self.multipliers else 0
        firsts = self._onward(_Progress(0, SCALE * self.task.demands.most_sum + refund, []))
        for _ in search(self.path, self.is_free, firsts, self._onward, self.budget):
            self.budget.check(2 * tuning.STEPS_A_SLICE)  # a step here costs twice what it does for a total

    def _onward(self, so_far: _Progress) -> Iterator[tuple[int, _Progress]]:
        path = self.path
        left = self.witness.count - len(self.path) - 1
        for cell in self.steps[path[-1]] if path else self.starts:
            if not self.is_free[cell]:
                continue
            total = so_far.total + self.values[cell]
            spare = so_far.spare - SCALE * self.values[cell]
            if self.multipliers:
                spare -= self.multipliers.by_cell[cell]
            if path and (self._misses_the_sum(cell, total, left) or self._overshoots_the_sum(cell, spare)):
                continue
            if self._falls_behind(cell, so_far.grades) or self._breaks_a_rule(cell) or self._strays(cell, left):
                continue
            if left:
                yield cell, _Progress(total, spare, [*so_far.grades, self.witness.grades[cell]])
            elif self.task.fault([*path, cell]) is None:
                self.witness.offer_legal((*path, cell))

    def _misses_the_sum(self, cell: int, total: int, left: int) -> bool:
        """Not even a walk that crosses itself can end with a legal sum."""
        return not self.tables[left].get((self.path[-1], cell), 0) >> total & 1

    def _overshoots_the_sum(self, cell: int, spare: int) -> bool:
        """By the Lagrangian bound, every way on adds too much."""
        if self.multipliers is None:
            return False
        entry = (len(self.path) + 1) * len(self.arc_number) + self.arc_number[self.path[-1], cell]
        return self.multipliers.table[entry] > spare

    def _falls_behind(self, cell: int, grades: list[int]) -> bool:
        """Its digits are worse than the witness's."""
        best = self.witness.spelled
        place = len(grades)
        return self.witness.grades[cell] < best[place] and grades <= best[:place]

    def _breaks_a_rule(self, cell: int) -> bool:
        return bool(self.task.beyond_demands) and self.task.blocks([*self.path, cell])

    def _strays(self, cell: int, left: int) -> bool:
        """It is too far from the cells that it must still visit."""
        if not self.needed:
            return False
        return self.fewest_steps(cell, frozenset(self.needed.difference(self.path, [cell]))) > left


def _fewest_steps(board: Board, needed: set[int]) -> Callable[[int, frozenset[int]], float]:
    """From a cell to an end, by way of the needed cells that are left."""
    to_an_end = distances(board.ends, board.steps_into)
    to = {cell: distances([cell], board.steps_into) for cell in needed}

    @cache
    def fewest(cell: int, left: frozenset[int]) -> float:
        ways = [to[other].get(cell, math.inf) + fewest(other, left - {other}) for other in left]
        return min(ways, default=to_an_end.get(cell, math.inf))

    return fewest
