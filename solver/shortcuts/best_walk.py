"""The best walk, which may cross itself and ignores the rules that have no tracker. No legal path can beat it."""

import math
from collections import Counter
from contextlib import suppress

from gridwalk.models.board import Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.limits import MAX_MEASURE
from gridwalk.models.measures.totals import Length
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.rules.trackers import each_once
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cheapest import cheapest_walk
from gridwalk.solver.counting.table import WalkCounts, never_returns
from gridwalk.solver.record import Record
from gridwalk.solver.walks import Walks, known_trackers

LARGE_CELLS = 64
"""On a smaller board CP-SAT needs no help."""
_STATES_A_CELL = 40
_MOST_RUNS = 6


def cheapest(task: Task, record: Record, budget: Budget) -> None:
    """Dijkstra's algorithm, where no step costs less than 0.

    The first run ignores the rules. If its walk breaks one, the next run tracks the rules, and each later run also
    remembers the cells that a walk has entered twice.
    """
    board = task.board
    if len(board.whole.cells) < LARGE_CELLS or board.closed:
        return
    costs = Length().weights(board) if record.stage is ANY_PATH else record.stage.costs(board)
    if costs is None or not costs.never_falls:
        return
    trackers, repeated = known_trackers(task), set[int]()
    walks = Walks(board, [], costs)
    with suppress(LimitReached):  # too many states; if it was the time, whatever comes next will say so
        for _ in range(_MOST_RUNS):
            walk = cheapest_walk(walks, budget, _STATES_A_CELL * len(board.cells))
            _take(task, record, walk, "cheapest walk")
            twice = {cell for cell, times in Counter(walk or ()).items() if times > 1}
            is_dense = 2 * task.demands.shortest > len(board.cells)  # a walk would meet that by going round and round
            if record.is_proved or is_dense or not (twice or (trackers and not walks.trackers)):
                return
            repeated |= twice
            walks = Walks(
                board, [*trackers, *[each_once(repeated, needed=False)] * bool(repeated)], costs, never_back=True
            )


def one_way_only(task: Task, record: Record, budget: Budget) -> None:
    """The dynamic program, where no chain of steps leads back to a cell. Costs may have either sign."""
    board = task.board
    if len(board.cells) < LARGE_CELLS or board.closed or not never_returns(board):
        return
    costs, trackers = record.stage.costs(board), known_trackers(task)
    for tracked in ([], trackers)[: 1 + bool(trackers)]:
        if costs and not record.is_proved:
            with suppress(LimitReached):  # the table grew too large
                table = WalkCounts(Walks(board, tracked, costs), budget, _STATES_A_CELL * len(board.cells))
                _take(task, record, next(table.paths(), None), "dp")
            budget.check()


def at_its_limit(task: Task, record: Record, budget: Budget) -> None:
    """No path beats the measure's own span. That is often met by a measure that does not add up, such as `sum % 7`."""
    if record.stage is not ANY_PATH and len(task.board.cells) >= LARGE_CELLS:
        low, high = record.stage.measure.span(task.board)
        if max(-low, high) < MAX_MEASURE:
            record.cap(high if record.stage.maximize else -low, "deduction")


def _take(task: Task, record: Record, walk: Path | None, by: str) -> None:
    record.cap(record.stage.score(task.board, walk) if walk else -math.inf, by)
    if walk and task.fault(walk) is None:
        record.offer(walk)
