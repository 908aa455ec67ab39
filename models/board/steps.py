"""The builders of arcs, one for each kind of step. Each gives, for one direction, every cell's target or `NOWHERE`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board.directions import WAIT, Direction
from gridwalk.models.board.lattice import NOWHERE, Lattice

_BATCH = 2**15


class Arcs(NamedTuple):
    """Arrays with an entry for each arc, in the order of their tails. No two arcs share a tail and a head or a way."""

    tails: Array
    heads: Array
    ways: Array
    """Each arc's place in `directions`."""
    directions: tuple[Direction, ...]
    targets: Mapping[Direction, Array] = {}
    """Where each move leads from each cell, even if an earlier move has taken that arc."""

    def keeping(self, kept: Array) -> "Arcs":
        return self._replace(tails=self.tails[kept], heads=self.heads[kept], ways=self.ways[kept])


def between_open_cells(targets: Array, is_open: Array) -> Array:
    return numpy.where(is_open & is_open[targets], targets, NOWHERE)


def without_cut_corners(targets: Array, lattice: Lattice, direction: Direction, is_open: Array) -> Array:
    beside = [lattice.ahead(side) for side in (Direction(direction.down, 0), Direction(0, direction.right))]
    return numpy.where(is_open[beside[0]] & is_open[beside[1]], targets, NOWHERE)


def without_barred(targets: Array, barred: Array) -> Array:
    """`barred` has a row [from, to] for each step that a wall or a one-way sign forbids."""
    targets = targets.copy()
    sources, entered = barred.T
    targets[sources[targets[sources] == entered]] = NOWHERE
    return targets


def sliding(targets: Array) -> Array:
    """Each step goes on while it can. Round a cycle with nothing in the way it would never stop, so it is no step."""
    stops = numpy.where(targets == NOWHERE, numpy.arange(len(targets)), targets)
    for _ in range(len(targets).bit_length()):  # each round doubles the way that has been followed
        stops = stops[stops]
    return numpy.where((targets != NOWHERE) & (targets[stops] == NOWHERE), stops, NOWHERE)


def through_portals(pairs: Iterable[tuple[int, int]], cells: int) -> dict[Direction, Array]:
    """No two portals of one cell share a direction, so a step through one is never straight on from another step."""
    targets = defaultdict[Direction, Array](lambda: numpy.full(cells, NOWHERE))
    for a, b in pairs:
        for there in (Direction(0, number, "portal") for number in count(1)):
            if all(targets[way][cell] == NOWHERE for way in (there, there.opposite) for cell in (a, b)):
                targets[there][a], targets[there.opposite][b] = b, a
                break
    return targets


def as_arcs(targets: Mapping[Direction, Array], may_coincide: bool, check_clock: Callable[[int], None]) -> Arcs:
    """A huge board is taken a batch of cells at a time, so that the clock can break the work off."""
    cells = len(next(iter(targets.values())))
    batches = []
    for first in range(0, cells, _BATCH):
        table = numpy.stack([each[first : first + _BATCH] for each in targets.values()], axis=1)
        tails, ways = numpy.nonzero(table != NOWHERE)
        batch = Arcs(tails + first, table[tails, ways], ways, tuple(targets), targets)
        batches.append(_without_repeats(batch, cells) if may_coincide else batch)
        check_clock(table.size // 20)
    if len(batches) == 1:
        return batches[0]
    tails, heads, ways = (numpy.concatenate([batch[part] for batch in batches]) for part in range(3))
    return Arcs(tails, heads, ways, tuple(targets), targets)


def _without_repeats(arcs: Arcs, cells: int) -> Arcs:
    """A path is its cells, so of two moves that reach the same cell only the first is an arc."""
    is_wait = numpy.array([direction == WAIT for direction in arcs.directions])
    arcs = arcs.keeping((arcs.tails != arcs.heads) | is_wait[arcs.ways])
    _, firsts = numpy.unique(arcs.tails * cells + arcs.heads, return_index=True)
    return arcs.keeping(numpy.sort(firsts))


class PlainSteps(NamedTuple):
    """The same as `Arcs`, as lists for each cell."""

    heads: list[list[int]]
    ways: list[list[int]]
    directions: tuple[Direction, ...]


@lru_cache(maxsize=256)
def plain_steps(lattice: Lattice, moves: tuple[Direction, ...], cells: frozenset[int]) -> PlainSteps:
    """For a small flat board with nothing in the way but blocked cells. A file may hold thousands, all alike."""
    steps = PlainSteps([], [], moves)
    for cell in range(lattice.rows * lattice.columns):
        column = cell % lattice.columns
        onward = {}
        for way, (down, right, _) in enumerate(moves):
            target = cell + down * lattice.columns + right
            if cell in cells and target in cells and 0 <= column + right < lattice.columns:
                onward[way] = target
        steps.heads.append(list(onward.values()))
        steps.ways.append(list(onward))
    return steps
