"""Two guides for the search: branch and bound for an objective, and cached endings for a long list."""

import heapq
from collections.abc import Iterable, Sequence
from functools import lru_cache

from gridwalk.models.board import Board
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.search.lookahead import CellWeights, Lookahead, Prefix
from gridwalk.solver.search.walker import Guide


class ScoreGuide(Guide):
    """Follows only the prefixes that may yet beat the best path. For a measure without weights, that is all of them."""

    def __init__(self, lookahead: Lookahead, so_far: BestSoFar) -> None:
        super().__init__(lookahead)
        board = self.board = lookahead.board
        self.so_far = so_far
        self.costs = so_far.stage.costs(board)
        self.spent: list[int] = []
        """What the prefix has cost up to each of its cells."""
        if self.costs:
            least = self.costs.least_into
            self.cheapest_steps = CellWeights(board, least)
            ends = board.ends if self.costs.never_falls and not board.closed else ()
            self.to_an_end = _least_to(ends, board, least)
            self.steps = [sorted(steps, key=lambda b: least[b] + self.to_an_end.get(b, 0)) for steps in self.steps]

    def admits(self, prefix: Prefix) -> bool:
        if self.costs:
            path = prefix.path
            del self.spent[len(path) - 1 :]
            if len(path) == 1:
                self.spent.append(self.costs.opening(path[0]))
            else:
                turned = len(path) > 2 and self.board.is_turn(*path[-3:])
                self.spent.append(self.spent[-1] + self.costs.onto(path[-2], path[-1], turned))
        return True

    def wants(self, prefix: Prefix) -> bool:
        return self._may_beat(0)

    def may_improve(self, prefix: Prefix) -> bool:
        if not self.costs:
            return True
        ahead = self.cheapest_steps.ahead(prefix, self.lookahead.most_steps(prefix))[0]
        return self._may_beat(max(ahead, self.to_an_end.get(prefix.path[-1], ahead)))

    def _may_beat(self, cost_ahead: int) -> bool:
        return not self.costs or -(self.spent[-1] + cost_ahead + self.costs.least_closing) > self.so_far.score


def _least_to(ends: Iterable[int], board: Board, least_into: Sequence[int]) -> dict[int, int]:
    """Dijkstra's algorithm, backwards. It is the search's own, so that no fault is shared with the default engine."""
    found: dict[int, int] = {}
    heap = [(0, cell) for cell in sorted(ends)]
    while heap:
        spent, b = heapq.heappop(heap)
        if b not in found:
            found[b] = spent
            for a in board.steps_into[b]:
                heapq.heappush(heap, (spent + least_into[b], a))
    return found


class EndingsGuide(Guide):
    """Many paths end in the same few cells, so the ways through those are kept."""

    def __init__(self, lookahead: Lookahead) -> None:
        super().__init__(lookahead)
        self.few = tuning.ENDING_CELLS if max(map(len, self.steps)) <= 4 else tuning.ENDING_CELLS // 2
        self._through = lru_cache(tuning.ENDINGS_KEPT)(self._ways)

    def endings(self, prefix: Prefix) -> Iterable[tuple[int, ...]] | None:
        if prefix.room.bit_count() > self.few:
            return None
        return filter(None, self._through(prefix.path[-1], prefix.room, prefix.ends))

    def _ways(self, head: int, room: int, ends: int) -> list[tuple[int, ...]]:
        """Every way on from the head to an end, through all the needed cells that are left."""
        may_stop = ends >> head & 1 and not self.lookahead.needed & room
        ways: list[tuple[int, ...]] = [()] if may_stop else []
        if not ends & room:
            return ways
        for step in self.steps[head]:
            if room >> step & 1:
                ways += [(step, *way) for way in self._through(step, room ^ 1 << step, ends)]
        return ways
