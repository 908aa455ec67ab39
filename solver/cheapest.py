"""Dijkstra's algorithm on a board."""

import heapq
from collections.abc import Sequence

from gridwalk.models.board import Board


def cheapest_ways(board: Board, costs: Sequence[int]) -> dict[int, tuple[int, int]]:
    """For each cell that reaches an end: the least that the cells after it can cost, and the next of them.

    No cost may be negative. An end is its own next cell.
    """
    found: dict[int, tuple[int, int]] = {}
    heap = [(0, end, end) for end in sorted(board.ends)]
    while heap:
        cost, cell, after = heapq.heappop(heap)
        if cell not in found:
            found[cell] = cost, cell if cell in board.ends else after
            for before in board.steps_into[cell]:
                heapq.heappush(heap, (cost + costs[cell], before, cell))
    return found
