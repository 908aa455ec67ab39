"""Counting the paths on a strip that is too long for Graphillion, by sweeping along it an edge at a time.

The edges chosen so far form pieces of path. All that matters for the rest is the frontier: for each cell that has
edges on both sides of the sweep, whether it is untouched, full, or the end of a piece, and then where its other end is.
"""

from collections import Counter
from collections.abc import Iterator

from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget

_ENTRY, _EXIT, _FULL = -1, -2, -3

Frontier = frozenset[tuple[int, int]]
"""Each touched vertex, with the other end of its piece, or `_FULL`."""


def obstacle(task: Task) -> str | None:
    board, demands = task.board, task.demands
    limits_length = demands.shortest > max(3 if board.closed else 1, len(demands.cells)) or demands.longest < len(
        board.cells
    )
    if task.beyond_demands or demands.limits_sum or demands.congruences or limits_length or not board.two_way:
        return "a rule is about more than which cells are visited"
    rank = {cell: index for index, cell in enumerate(board.along_the_longer_side())}
    if len(rank) < tuning.STRIP_CELLS or any(
        rank[b] - rank[a] > tuning.STRIP_WIDTH for a in rank for b in board.steps[a]
    ):
        return "the grid is not a long strip"
    return None


def count(task: Task, budget: Budget) -> int:
    """An open path is counted as a loop, through an entry that is tied to the starts and an exit tied to the ends."""
    board, needed, total = task.board, task.demands.cells, 0
    order = board.along_the_longer_side()
    rank = {cell: index for index, cell in enumerate(order)}
    if not needed <= rank.keys():
        return 0
    last_needed = max(map(rank.__getitem__, needed), default=0)
    ways = Counter[Frontier]([frozenset() if board.closed else frozenset({(_ENTRY, _EXIT), (_EXIT, _ENTRY)})])
    ends = {} if board.closed else {_ENTRY: board.starts, _EXIT: board.ends}
    for cell in order:
        terminals = [terminal for terminal, cells in ends.items() if cell in cells]
        for other in [*terminals, *(b for b in board.steps[cell] if rank[b] > rank[cell])]:
            budget.check()
            for frontier, number in list(ways.items()):
                mates = dict(frontier)
                if mates.get(cell) != other:
                    ways.update(dict.fromkeys(_joined(mates, cell, other), number))
                elif _closes(mates) and all(c in mates for c in _needed_ahead(order, needed, rank[cell], last_needed)):
                    total += number
        ways = _without(cell, ways, is_needed=cell in needed)
    return total


def _needed_ahead(order: list[int], needed: set[int], first: int, last: int) -> Iterator[int]:
    return (order[index] for index in range(last, first - 1, -1) if order[index] in needed)


def _joined(mates: dict[int, int], a: int, b: int) -> Iterator[Frontier]:
    """The frontier with the edge added, if both its ends have room."""
    far_a, far_b = mates.get(a, a), mates.get(b, b)
    if _FULL not in (far_a, far_b):
        yield frozenset({**mates, a: _FULL, b: _FULL, far_a: far_b, far_b: far_a}.items())


def _closes(mates: dict[int, int]) -> bool:
    """An edge between the two ends of a piece finishes a path only if there is no other piece."""
    return sum(mate != _FULL for mate in mates.values()) == 2


def _without(cell: int, ways: Counter[Frontier], is_needed: bool) -> Counter[Frontier]:
    """The sweep has passed the cell, so it must have both its edges or none."""
    kept = Counter[Frontier]()
    for frontier, number in ways.items():
        mate = dict(frontier).get(cell)
        if mate == _FULL or (mate is None and not is_needed):
            kept[frontier - {(cell, _FULL)}] += number
    return kept
