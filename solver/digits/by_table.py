"""All the digits at once, for a path of known length that is short or must meet a sum.

A table says which sums a walk of so many more steps can add on its way to an end. A depth-first search, best digit
first, is cut by it. Counting cells, as the other digit stages do, sees little of either limit.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache

from gridwalk.models.board import Board, Path, Step, distances
from gridwalk.models.errors import LimitReached
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.digits.witness import Witness

SECONDS = 5.0
_MOST_NEEDED = 6
_MOST_ENTRIES = 400_000


def settle_by_table(witness: Witness, budget: Budget) -> bool:
    """Improves the witness, and says whether it is proved best. The board has no leading zeros."""
    task, demands = witness.task, witness.task.demands
    is_limited = demands.limits_sum or 2 * witness.count < len(task.board.cells)
    if not is_limited or witness.count < 2 or witness.count * sum(map(len, task.board.steps)) > _MOST_ENTRIES:
        return False
    try:
        _search(
            witness,
            _sums_ahead(task, witness.count, budget),
            budget.at_most(SECONDS if demands.limits_sum or demands.cells else SECONDS / 5),
        )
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


def _search(witness: Witness, tables: list[dict[Step, int]], budget: Budget) -> None:
    task, grades, length = witness.task, witness.grades, witness.count
    values, path, spelled, total = task.board.values, list[int](), list[int](), 0
    steps = [sorted(cells, key=grades.__getitem__, reverse=True) for cells in (*task.board.steps, task.board.starts)]
    unused = Counter(values[cell] for cell in task.board.cells)
    needed = task.demands.cells if len(task.demands.cells) <= _MOST_NEEDED else set()
    stack, fewest_steps = [iter(steps[-1])], _fewest_steps(task.board, needed)
    while stack:
        cell = next(stack[-1], None)
        if cell is None:
            budget.check()
            stack.pop()
            if path:
                total, _ = total - values[path[-1]], spelled.pop()
                unused[values[path.pop()]] += 1
            continue
        left = length - len(path) - 1
        if cell in path or (path and not tables[left].get((path[-1], cell), 0) >> total + values[cell] & 1):
            continue
        if [*spelled, grades[cell]] < witness.spelled[: len(path) + 1] or task.blocks(longer := [*path, cell]):
            continue
        if needed and fewest_steps(cell, frozenset(needed.difference(longer))) > left:
            continue
        if left == 0:
            _offer(witness, longer)
        elif total + _least_sum(unused, left + 1) <= task.demands.most_sum:
            path, total = longer, total + values[cell]
            spelled.append(grades[cell])
            unused[values[cell]] -= 1
            stack.append(iter(steps[cell]))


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


def _least_sum(unused: Counter[int], cells: int) -> int:
    """A walk may circle through its lowest digits, but a path has each cell only once."""
    total = digit = 0
    while cells and digit < 10:
        taken = min(cells, unused[digit])
        total, cells, digit = total + taken * digit, cells - taken, digit + 1
    return total


def _offer(witness: Witness, path: Path) -> None:
    if witness.task.fault(path) is None:
        witness.offer(tuple(path))
