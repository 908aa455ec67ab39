"""The passes across the layers of states: one adds up the ways to each state, and one keeps the best score."""

from collections.abc import Iterator
from functools import lru_cache

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board import Path
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortcuts.sweep.frontier import Junction, Layer, as_table, first_states, is_done, next_layer
from gridwalk.solver.shortcuts.sweep.order import OUTSIDE, Passage
from gridwalk.solver.shortcuts.sweep.plan import Increments, Plan, Unsuitable

Tallied = tuple[int, ...]
"""The value of each tally."""
ByState = dict[Tallied, Array]
"""A number for each state, for each value of the tallies."""

_BYTES_A_STATE = 30  # with its arcs


def count_paths(plan: Plan, budget: Budget) -> int:
    """In Python's own integers, which have no limit."""
    ways: ByState = {(0,) * len(plan.tallies): numpy.ones(1, object)}
    for rank, layer in enumerate(_layers(plan, tuning.SWEEP_BYTES, budget)):
        earlier = ways
        ways = {}
        for before, passage, after in _moves(plan, rank, earlier, layer, budget):
            if after not in ways:
                ways[after] = numpy.zeros(layer.size, object)
            tails, heads = layer.arcs[passage]
            numpy.add.at(ways[after], heads, earlier[before].take(tails))
    return sum(int(numbers[state]) for numbers in ways.values() for state in _done(layer))


class BestPaths:
    """The path with the highest total of the gains, for each value at which the tallies may end."""

    def __init__(self, plan: Plan, gains: Increments) -> None:
        self.plan, self.gains = plan, gains
        self.reach = sum(max(map(abs, row), default=0) for row in gains)
        self.unreached = -2 * self.reach - 1
        """Whatever is added to this stays below the score of any path."""
        self.kind = numpy.min_scalar_type(self.unreached - self.reach)
        self.spare_bytes = tuning.SWEEP_BYTES - plan.entries * self.kind.itemsize
        if self.kind.hasobject or self.spare_bytes < plan.distinct_states * _BYTES_A_STATE:
            raise Unsuitable("its numbers would be past 64 bits, or its tables past the memory")
        self.layers: list[Layer] = []
        self.tables: list[ByState] = [{(0,) * len(plan.tallies): numpy.zeros(1, self.kind)}]

    def sweep(self, budget: Budget) -> Iterator[None]:
        """It pauses after each cell."""
        for rank, layer in enumerate(_layers(self.plan, self.spare_bytes, budget)):
            earlier = self.tables[-1]
            scores = ByState()
            for before, passage, after in _moves(self.plan, rank, earlier, layer, budget):
                if after not in scores:
                    scores[after] = numpy.full(layer.size, self.unreached, self.kind)
                tails, heads = layer.arcs[passage]
                numpy.maximum.at(scores[after], heads, earlier[before].take(tails) + self.gains[rank][passage])
            self.layers.append(layer)
            self.tables.append(scores)
            yield

    @property
    def scores(self) -> dict[Tallied, int]:
        """Once it has swept."""
        last = self.tables[-1]
        scores = {tallied: int(last[tallied][state]) for tallied in last for state in _done(self.layers[-1])}
        return {tallied: score for tallied, score in scores.items() if score >= -self.reach}

    def path(self, tallied: Tallied) -> Path:
        """It is traced back from the last cell to the first."""
        (state,) = _done(self.layers[-1])
        chosen = {}
        for rank in reversed(range(len(self.layers))):
            tallied, passage, state = next(self._best_moves_into(rank, tallied, state))
            if self.plan.passages[rank][passage]:
                chosen[self.plan.order.cells[rank]] = self.plan.passages[rank][passage]
        return _strung_together(chosen)

    def _best_moves_into(self, rank: int, tallied: Tallied, state: int) -> Iterator[tuple[Tallied, int, int]]:
        earlier = self.tables[rank]
        score = int(self.tables[rank + 1][tallied][state])
        for passage, (tails, heads) in enumerate(self.layers[rank].arcs):
            for tail in tails[heads == state].tolist():
                for before, scores in earlier.items():
                    is_best = int(scores[tail]) + self.gains[rank][passage] == score
                    if is_best and _tallied_after(self.plan, before, rank, passage) == tallied:
                        yield before, passage, tail


@lru_cache(maxsize=1)
def _layers_known(junctions: tuple[Junction, ...]) -> dict[tuple[bytes, Junction], Layer]:
    """Layers do not depend on the values. So they serve the next stage, and the next grid of the same shape."""
    return {}


def _layers(plan: Plan, most_bytes: int, budget: Budget) -> Iterator[Layer]:
    """They stop early if no state is left."""
    junctions = tuple(plan.order.junctions(plan.passages))
    known = _layers_known(junctions)
    paid_for = set()
    layer = Layer([], first_states(max(plan.order.widths)), size=1)
    for junction in junctions:
        key = layer.states, junction
        if key not in known:
            known[key] = next_layer(as_table(layer.states, layer.size), junction)
        layer = known[key]
        if key not in paid_for:  # known or not, so that the work does not depend on what was solved before
            paid_for.add(key)
            budget.check(200 + layer.size // tuning.SWEEP_STATES_A_WORK)
            most_bytes -= layer.size * _BYTES_A_STATE
        if most_bytes < 0:
            _layers_known.cache_clear()
            raise LimitReached("the sweep's states outgrew their memory")
        yield layer
        if not layer.size:
            return


def _moves(
    plan: Plan, rank: int, table: ByState, layer: Layer, budget: Budget
) -> Iterator[tuple[Tallied, int, Tallied]]:
    """The tallies before a passage, its number, and the tallies after it."""
    work = len(layer.arcs) * tuning.SWEEP_WORK_A_CALL + layer.size // tuning.SWEEP_ENTRIES_A_WORK
    for before in table:
        budget.check(work)
        for passage in range(len(layer.arcs)):
            if (after := _tallied_after(plan, before, rank, passage)) is not None:
                yield before, passage, after


def _tallied_after(plan: Plan, before: Tallied, rank: int, passage: int) -> Tallied | None:
    values = []
    for tally, value in zip(plan.tallies, before, strict=True):
        if (after := tally.after(value, rank, passage)) is None:
            return None
        values.append(after)
    return tuple(values)


def _done(last: Layer) -> list[int]:
    """The number of the state that is done, if there is one."""
    return list(is_done(as_table(last.states, last.size)).nonzero()[0]) if last.size else []


def _strung_together(passages: dict[int, Passage]) -> Path:
    """From the path's start, or from a loop's lowest cell."""
    starts = [cell for cell, (before, _) in passages.items() if before == OUTSIDE]
    path = [min(starts or passages)]
    came_from = passages[path[0]][0]
    while len(path) < len(passages):
        before, after = passages[path[-1]]
        onward = after if before == came_from else before
        came_from = path[-1]
        path.append(onward)
    return tuple(path)
