"""All the digits at once, for a path of known length that is short or must meet a sum.

A table says which sums a walk of so many more steps can add on its way to an end. With it the best walk is read off,
digit by digit, and no path can beat that. If it is no legal path, a depth-first search is cut by the table.
Counting cells, as the other digit stages do, sees little of either limit.
"""

import math
from collections.abc import Callable, Iterator
from functools import cache

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.measures.totals import LENGTH, SUM
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import record
from gridwalk.solver.shortcuts.digits.witness import Witness
from gridwalk.solver.shortcuts.tables.best_rest import BestRest
from gridwalk.solver.shortcuts.tables.table_search import search
from gridwalk.solver.shortcuts.tables.tolls import SCALE, Tolls, find_tolls

_Tally = tuple[int, int, list[int]]
_SUMS_AN_ENTRY = 1024


def settle_by_table(witness: Witness, budget: Budget) -> bool:
    """Improves the witness, and says whether it is proved best. The board has no leading zeros."""
    task, demands = witness.task, witness.task.demands
    is_limited = demands.limits_sum or 2 * witness.count < len(task.board.cells)
    if not is_limited or witness.count < 2:
        return False
    if demands.limits_sum:
        work = tuning.DIGIT_TABLE_WORK_FOR_A_SUM
    else:
        work = tuning.DIGIT_TABLE_WORK_FOR_CELLS if demands.cells else tuning.DIGIT_TABLE_WORK
    with budget.or_stand_aside():
        tables = _sums_ahead(task, witness.count, budget.share(tuning.DIGIT_TABLE_ENTRIES))
        walk = _best_walk(witness, tables, budget)
        if task.fault(walk) is None:
            record("digit walk")
            witness.offer_legal(walk)
        else:
            _search(witness, tables, budget.share(work))
        return True
    return False


def _sums_ahead(task: Task, length: int, budget: Budget) -> list[dict[Step, int]]:
    """By steps left and the last step taken: the sums so far from which a walk can end legally, as bits."""
    board, demands = task.board, task.demands
    totals = range(max(0, demands.least_sum), min((board.base - 1) * length, demands.most_sum) + 1)
    legal = sum(1 << total for total in totals if all(total % c.modulus == c.remainder for c in demands.congruences))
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


def _tolls_on_the_sum(task: Task, length: int, budget: Budget) -> tuple[Tolls, dict[Step, int]] | None:
    """Where the sum must stay low, tolls keep the walks from circling through the lowest digits."""
    board = task.board
    is_too_large = length * sum(map(len, board.steps)) > tuning.DIGIT_TABLE_ENTRIES
    if is_too_large or task.demands.most_sum > board.base // 2 * length:
        return None
    sums, lengths = SUM.weights(board), LENGTH.weights(board)
    assert sums and lengths
    rests = BestRest(board, sums, lengths, length, length)
    rounds = find_tolls(rests, budget)
    while True:
        try:
            next(rounds)
        except StopIteration as end:
            return (end.value, rests.number) if end.value else None


def _search(witness: Witness, tables: list[dict[Step, int]], budget: Budget) -> None:
    task, grades, length, values = witness.task, witness.grades, witness.count, witness.task.board.values
    tolls, arc_number = _tolls_on_the_sum(task, length, budget) or (None, {})
    steps = [sorted(cells, key=grades.__getitem__, reverse=True) for cells in (*task.board.steps, task.board.starts)]
    needed = task.demands.cells if len(task.demands.cells) <= tuning.NEEDED_CELLS else set()
    fewest_steps, is_free = _fewest_steps(task.board, needed), [True] * len(values)
    path, arcs = list[int](), len(arc_number)

    def onward(tally: _Tally) -> Iterator[tuple[int, _Tally]]:
        """The tally is the sum so far, what the tolled sum has to spare, and the grades so far."""
        (total, spare, spelled), place = tally, len(path)
        for cell in steps[path[-1] if path else -1]:
            left, now = length - place - 1, spare - SCALE * values[cell] - (tolls.by_cell[cell] if tolls else 0)
            if not is_free[cell]:
                continue
            if path and tolls and tolls.table[(place + 1) * arcs + arc_number[path[-1], cell]] > now:
                continue
            if path and not tables[left].get((path[-1], cell), 0) >> total + values[cell] & 1:
                continue
            if grades[cell] < witness.spelled[place] and spelled <= witness.spelled[:place]:
                continue
            if task.beyond_demands and task.blocks([*path, cell]):
                continue
            if needed and fewest_steps(cell, frozenset(needed.difference(path, [cell]))) > left:
                continue
            if left:
                yield cell, (total + values[cell], now, [*spelled, grades[cell]])
            elif task.fault([*path, cell]) is None:
                witness.offer_legal((*path, cell))

    spare = SCALE * task.demands.most_sum + (tolls.refund if tolls else 0)
    for _ in search(path, is_free, onward((0, spare, [])), onward, budget):
        budget.check(2 * tuning.STEPS_A_SLICE)  # a step here costs twice what it does for a total


def _fewest_steps(board: Board, needed: set[int]) -> Callable[[int, frozenset[int]], float]:
    """From a cell to an end, by way of the needed cells that are left."""
    to_an_end, to = (
        distances(board.ends, board.steps_into),
        {cell: distances([cell], board.steps_into) for cell in needed},
    )

    @cache
    def fewest(cell: int, left: frozenset[int]) -> float:
        ways = [to[other].get(cell, math.inf) + fewest(other, left - {other}) for other in left]
        return min(ways, default=to_an_end.get(cell, math.inf))

    return fewest
