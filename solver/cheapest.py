"""Dijkstra's algorithm on a board."""

import heapq
from collections.abc import Sequence

from gridwalk.models.board import Board


def cheapest_ways(board: Board, costs: Sequence[int]) -> dict[int, int]:
    """For each cell that reaches an end: the least that the cells after it can cost. No cost may be negative."""
    found: dict[int, int] = {}
    heap = [(0, end) for end in sorted(board.ends)]
    while heap:
        cost, cell = heapq.heappop(heap)
        if cell not in found:
            found[cell] = cost
            for before in board.steps_into[cell]:
                heapq.heappush(heap, (cost + costs[cell], before))
    return found
