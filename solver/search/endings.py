"""The guide for a long list. Many paths end in the same few cells, so the ways through those are kept."""

from collections.abc import Iterable
from functools import lru_cache

from gridwalk.solver.control import tuning
from gridwalk.solver.search.lookahead import Lookahead, Prefix
from gridwalk.solver.search.walker import Guide


class EndingsGuide(Guide):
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
