"""Dijkstra's algorithm, over cells and over the states of walks. No step may cost less than 0."""

import heapq
import math
from collections.abc import Callable, Mapping

from gridwalk.models.board import Neighbours, Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.measures.weights import Weights
from gridwalk.solver.budget import Budget
from gridwalk.solver.walks import NOWHERE, State, Walks


def cheapest_costs(
    sources: Mapping[int, int], neighbours: Neighbours, cost: Callable[[int, int], int]
) -> dict[int, int]:
    """For each cell that the sources reach: the least that a source's own cost and the steps from it add up to."""
    found: dict[int, int] = {}
    heap = sorted((spent, cell) for cell, spent in sources.items())
    while heap:
        spent, a = heapq.heappop(heap)
        if a not in found:
            found[a] = spent
            for b in neighbours[a]:
                if b not in found:
                    heapq.heappush(heap, (spent + cost(a, b), b))
    return found


def cheapest_way(costs: Weights, budget: Budget) -> Path | None:
    """As `cheapest_walk`, but far faster, where a state is just a cell: no tracker, and no price for turns."""
    board, by_cell, by_step = costs.board, costs.cell or [0] * len(costs.board.values), costs.step
    known: list[float] = [math.inf] * len(by_cell)
    came_from, steps, least, last = [NOWHERE] * len(by_cell), board.steps, math.inf, NOWHERE
    for cell in board.starts:
        known[cell] = costs.opening(cell)
    heap = sorted((known[cell], cell) for cell in board.starts)
    while heap and heap[0][0] + costs.least_closing < least:
        spent, a = heapq.heappop(heap)
        if spent > known[a]:
            continue
        if a % 256 == 0:
            budget.check()
        if a in board.ends and spent + costs.ending(a) < least:
            least, last = spent + costs.ending(a), a
        for b in steps[a]:
            if (total := spent + by_cell[b] + (by_step(a, b) if by_step else 0)) < known[b]:
                known[b], came_from[b] = total, a
                heapq.heappush(heap, (total, b))
    way = []
    while last != NOWHERE:
        way.append(last)
        last = came_from[last]
    return tuple(reversed(way)) or None


def cheapest_walk(walks: Walks, budget: Budget, most_states: int) -> Path | None:
    """None if no walk reaches an end."""
    if not (walks.trackers or walks.keeps_before):
        return cheapest_way(walks.costs, budget)
    costs, came_from = walks.costs, dict[State, State | None]()
    known = dict(walks.first_states())
    heap: list[tuple[int, State, State | None]] = [(cost, state, None) for state, cost in known.items()]
    heapq.heapify(heap)
    least: float = math.inf
    last = None
    while heap and heap[0][0] + costs.least_closing < least:
        budget.check()
        cost, state, before = heapq.heappop(heap)
        came_from.setdefault(state, before)
        if cost > known[state]:
            continue
        if len(known) > most_states:
            raise LimitReached(f"the table of walks is past its limit of {most_states:,} entries")
        if walks.may_end(state) and cost + costs.ending(state[0]) < least:
            least, last = cost + costs.ending(state[0]), state
        for after, more in walks.onward(state):
            if cost + more < known.get(after, math.inf):
                known[after] = cost + more
                heapq.heappush(heap, (cost + more, after, state))
    walk = []
    while last is not None:
        walk.append(last[0])
        last = came_from[last]
    return tuple(reversed(walk)) or None
