"""Dijkstra's algorithm, over cells and over the states of walks. No step may cost less than 0."""

import heapq
import math
from collections.abc import Callable, Mapping

from gridwalk.models.board import Neighbours, Path
from gridwalk.models.errors import LimitReached
from gridwalk.solver.budget import Budget
from gridwalk.solver.walks import State, Walks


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


def cheapest_walk(walks: Walks, budget: Budget, most_states: int) -> Path | None:
    """None if no walk reaches an end."""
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
