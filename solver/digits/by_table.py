"""All the digits at once, for a path of known length that is short or must meet a sum.

A table says which sums a walk of so many more steps can add on its way to an end. A depth-first search, best digit
first, is cut by it. Counting cells, as the other digit stages do, sees little of either limit.
"""

import math
from collections.abc import Callable
from functools import cache

from gridwalk.models.board import Board, Path, Step, distances
from gridwalk.models.errors import LimitReached
from gridwalk.models.measures.totals import Length, Sum
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.digits.witness import Witness
from gridwalk.solver.shortcuts.best_rest import BestRest
from gridwalk.solver.shortcuts.tolls import SCALE, Tolls, find_tolls

SECONDS = 5.0
_TIGHT_AVERAGE = 5
_MOST_NEEDED = 6
_MOST_ENTRIES = 400_000


def settle_by_table(witness: Witness, budget: Budget) -> bool:
    """Improves the witness, and says whether it is proved best. The board has no leading zeros."""
    task, demands = witness.task, witness.task.demands
    is_limited = demands.limits_sum or 2 * witness.count < len(task.board.cells)
    if not is_limited or witness.count < 2 or witness.count * sum(map(len, task.board.steps)) > _MOST_ENTRIES:
        return False
    try:
        seconds = 4 * SECONDS if demands.limits_sum else SECONDS if demands.cells else SECONDS / 5
        _search(witness, _sums_ahead(task, witness.count, budget), budget.at_most(seconds))
    except LimitReached:
        budget.check()
        return False
    return True


def _sums_ahead(task: Task, length: int, budget: Budget) -> list[dict[Step, int]]:
    """By steps left and the last step taken: the sums so far from which a walk can end legally, as bits."""
    board, demands = task.board, task.demands
    totals = range(max(0, demands.least_sum), min(9 * length, demands.most_sum) + 1)
    legal = sum(1 << total for total in totals if all(total % c.modulus == c.remainder for c in demands.congruences))
    tables = [{(a, b): legal for a, b in board.each_step() if b in board.ends}]
    for _ in range(length - 2):
        budget.check()
        earlier: dict[Step, int] = {}
        for (b, c), sums in tables[-1].items():
            for a in board.steps_into[b]:
                if a != c:
                    earlier[a, b] = earlier.get((a, b), 0) | sums >> board.values[c]
        tables.append(earlier)
    return tables


def _tolls_on_the_sum(task: Task, length: int, budget: Budget) -> tuple[Tolls, dict[Step, int]] | None:
    """Where the sum must stay low, tolls keep the walks from circling through the lowest digits."""
    board = task.board
    if task.demands.most_sum > _TIGHT_AVERAGE * length:
        return None
    rests = BestRest(board, Sum().find_weights(board), Length().find_weights(board), length, length)
    rounds = find_tolls(rests)
    while True:
        budget.check()
        try:
            next(rounds)
        except StopIteration as end:
            return (end.value, rests.number) if end.value else None


def _search(witness: Witness, tables: list[dict[Step, int]], budget: Budget) -> None:
    task, grades, length, values = witness.task, witness.grades, witness.count, witness.task.board.values
    tolls, arc_number = _tolls_on_the_sum(task, length, budget) or (None, {})
    steps = [sorted(cells, key=grades.__getitem__, reverse=True) for cells in (*task.board.steps, task.board.starts)]
    needed = task.demands.cells if len(task.demands.cells) <= _MOST_NEEDED else set()
    fewest_steps, is_free = _fewest_steps(task.board, needed), [True] * len(values)
    path, spelled = list[int](), list[int]()
    # For each cell of the path: the steps still to try, the sum so far, and what the tolled sum has to spare.
    stack = [(iter(steps[-1]), 0, SCALE * task.demands.most_sum + (tolls.refund if tolls else 0))]
    while stack:
        (choices, total, spare), place = stack[-1], len(path)
        for cell in choices:
            left, now = length - place - 1, spare - SCALE * values[cell] - (tolls.by_cell[cell] if tolls else 0)
            if not is_free[cell]:
                continue
            if path and tolls and tolls.table[(place + 1) * len(arc_number) + arc_number[path[-1], cell]] > now:
                continue
            if path and not tables[left].get((path[-1], cell), 0) >> total + values[cell] & 1:
                continue
            if grades[cell] < witness.spelled[place] and spelled <= witness.spelled[:place]:
                continue
            if task.beyond_demands and task.blocks([*path, cell]):
                continue
            if needed and fewest_steps(cell, frozenset(needed.difference(path, [cell]))) > left:
                continue
            if left == 0:
                _offer(witness, [*path, cell])
                continue
            path.append(cell)
            spelled.append(grades[cell])
            is_free[cell] = False
            stack.append((iter(steps[cell]), total + values[cell], now))
            break
        else:
            budget.check()
            stack.pop()
            if path:
                is_free[path.pop()] = True
                spelled.pop()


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


def _offer(witness: Witness, path: Path) -> None:
    if witness.task.fault(path) is None:
        witness.offer(tuple(path))
