"""A tighter bound from walks, by Lagrangian relaxation.

The best walk circles through the few best cells. So each entry to a cell costs that cell's multiplier, and all the
multipliers are refunded once. A path enters no cell twice, so it never pays more than the refund, and the bound still
holds. By the subgradient method, they rise where the best walk comes back, and fall where it stays away.
"""

from collections.abc import Generator
from dataclasses import dataclass

from gridwalk.models.basics.lazy import numpy
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.shortcuts.tables.best_rest import NEVER, BestRest

SCALE = 64
"""Multipliers are whole numbers of such parts of a unit, so that the bound is exact."""


@dataclass(frozen=True)
class Multipliers:
    by_cell: list[int]
    table: memoryview
    """As `BestRest.table`, in parts of a unit, with the multipliers."""
    refund: int


def find_multipliers(rests: BestRest, budget: Budget) -> Generator[None, None, Multipliers | None]:
    """Pauses after each round. For open paths only."""
    endings = rests.endings()
    cells = len(rests.uses)
    dearest = SCALE * max(1, *(abs(cost) for row in rests.onward for _, _, cost in row), *map(abs, endings.values()))
    if rests.most * len(rests.arcs) > tuning.LAGRANGIAN_ENTRIES or 16 * (rests.most + 4) * dearest > NEVER:
        return None
    prices, push = numpy.zeros(cells), numpy.zeros(cells)
    best = None
    best_bound = -NEVER
    hoped_gain = 0.15 * dearest * cells**0.5
    idle = 0
    for _ in range(tuning.LAGRANGIAN_ROUNDS):
        multipliers = prices.round().astype(numpy.int64)
        table = rests.table(endings, scale=SCALE, multipliers=multipliers)
        if (found := rests.best_walk(table, SCALE, multipliers.tolist())) is None:
            return None
        bound = found[0] - int(multipliers.sum())
        idle += 1
        if best is None or bound > best_bound:
            best = Multipliers(multipliers.tolist(), table.data, int(multipliers.sum()))
            best_bound = bound
            idle = 0
        if idle == tuning.LAGRANGIAN_PATIENCE:
            hoped_gain = 0.7 * hoped_gain
            idle = 0
        push = tuning.LAGRANGIAN_MOMENTUM * push + numpy.bincount(found[1], minlength=cells) - 1
        push[(prices == 0) & (push < 0)] = 0
        if not push.any():
            break
        prices = numpy.clip(prices + push * (best_bound + hoped_gain - bound) / (push @ push), 0, 2 * dearest)
        budget.check(rests.work)
        yield
    if best and best.refund:
        record("multipliers")
    return best
