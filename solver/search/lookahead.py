"""What still lies ahead of an unfinished path. Sets of cells are the bits of an integer."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.graphs import as_bits
from gridwalk.models.basics.limits import MAX_SEARCH_CELLS
from gridwalk.models.board import Board
from gridwalk.models.residues import by_colour, can_leave, small_congruence
from gridwalk.models.rules.ends_adjacent import EndsAdjacent
from gridwalk.models.task import Task


@dataclass(slots=True)
class Prefix:
    """An unfinished path."""

    path: list[int] = field(default_factory=list)
    seen: int = 0
    total: int = 0
    ends: int = 0
    """Where it may end, which can depend on where it started."""
    room: int = 0
    """The cells that it may yet enter."""
    fewest: int = 0
    """A lower bound on the steps to an end."""


class Lookahead:
    def __init__(self, task: Task) -> None:
        board = task.board
        if len(board.cells) > MAX_SEARCH_CELLS:
            raise LimitReached(f"{len(board.cells):,} cells are past the search's limit of {MAX_SEARCH_CELLS:,}")
        self.task, self.board = task, board
        self.demands = task.demands
        self.open = as_bits(board.cells)
        self.ends = as_bits(board.ends)
        self.needed = as_bits(self.demands.cells)
        self.returns = board.closed or EndsAdjacent() in task.rules
        self.exits = lru_cache(2**12)(lambda cell: as_bits(board.steps[cell]))
        sources: dict[int, int] = defaultdict(int)
        for a, b in board.each_step():
            sources[b - a] |= 1 << a
        # For each distance in bits, the cells with a step to a higher cell, and those with one to a lower.
        self._strides = [(gap, sources[gap], sources[-gap]) for gap in {abs(gap) for gap in sources}]
        self._link_strides = [(gap, up | down >> gap) for gap, up, down in self._strides]
        self.colours = board.colours
        self.congruence = small_congruence(self.demands)
        self._kinds = [[0] * self.congruence.modulus for _ in range(2)]
        for cell in board.cells:
            colour = self.colours[cell] if self.colours else 0
            self._kinds[colour][board.values[cell] % self.congruence.modulus] |= 1 << cell
        self._sides = [sum(kinds) for kinds in self._kinds]

    def begin(self, prefix: Prefix, first: int) -> None:
        prefix.ends = self.ends & as_bits(self.board.whole.steps_into[first]) if self.returns else self.ends

    def can_go_on(self, prefix: Prefix) -> bool:
        """Fills in the prefix's room, and says whether some longer path may still be legal."""
        path, demands = prefix.path, self.demands
        free = self.open & ~prefix.seen
        if self.board.closed:  # a loop is found from its lowest cell
            free = free >> path[0] << path[0]
        ends = prefix.ends & free
        if not ends or not self._flood(prefix, free, ends):
            return False
        needed = self.needed & ~prefix.seen
        if not self._drop_dead_ends(prefix, ends, needed) or needed & ~prefix.room:
            return False
        prefix.fewest = max(prefix.fewest, needed.bit_count(), demands.shortest - len(path))
        if demands.shortest == demands.longest:
            if not self.fits(prefix, demands.longest - len(path)):
                return False
        elif prefix.fewest > self.most_steps(prefix):
            return False
        if not demands.limits_sum:
            return True
        low, high = self.values.ahead(prefix, self.most_steps(prefix))
        return prefix.total + low <= demands.most_sum and prefix.total + high >= demands.least_sum

    def _flood(self, prefix: Prefix, free: int, ends: int) -> bool:
        """Breadth first from the head. It says whether an end is in reach."""
        onward = ~ends if ends.bit_count() == 1 else -1  # nothing lies beyond the only end
        front = 1 << prefix.path[-1]
        left = free
        steps = nearest = 0
        most = self.demands.longest - len(prefix.path)
        strides = self._strides
        while front and steps < most:
            reached = 0
            for gap, up, down in strides:
                reached |= (front & up) << gap | (front & down) >> gap
            front = reached & left
            left ^= front
            steps += 1
            if not nearest and front & ends:
                nearest = steps
            front &= onward
        prefix.room = free ^ left
        prefix.fewest = nearest
        return nearest > 0

    def _drop_dead_ends(self, prefix: Prefix, ends: int, needed: int) -> bool:
        """A cell with one neighbour left can only be the last."""
        room = prefix.room
        head = 1 << prefix.path[-1]
        while True:
            around = room | head
            once = twice = 0  # the cells with at least so many neighbours
            for gap, low in self._link_strides:
                below, above = (around & low) << gap, around >> gap & low
                twice |= once & (below | above) | below & above
                once |= below | above
            dead = room & ~twice & ~ends
            if not dead:
                prefix.room = room
                return (needed & ~twice).bit_count() <= 1
            room ^= dead

    def most_steps(self, prefix: Prefix) -> int:
        allowed = self.demands.longest - len(prefix.path)
        if not self.colours:
            return min(allowed, prefix.room.bit_count())
        mine = self._sides[self.colours[prefix.path[-1]]]
        same = (prefix.room & mine).bit_count()
        other = (prefix.room & ~mine).bit_count()
        return min(allowed, 2 * same + 1, 2 * other)

    def fits(self, prefix: Prefix, steps: int, including: int = 0) -> bool:
        """Do the colours and remainders in the room allow an end after exactly this many more steps?"""
        if steps < prefix.fewest:
            return False
        room = prefix.room
        ends = prefix.ends & prefix.room
        if self.colours:
            ends &= self._sides[(self.colours[prefix.path[-1]] + steps) % 2]
        if not ends:
            return False
        needed = self.needed & room | including
        if ends.bit_count() == 1:
            needed |= ends
        spare = room & ~needed
        total = prefix.total
        picks = []
        for kinds, take in zip(self._kinds, by_colour(steps, prefix.path[-1], self.colours), strict=True):
            for left, kind in enumerate(kinds):
                if needed & kind:
                    count = (needed & kind).bit_count()
                    total += left * count
                    take -= count
            picks.append((tuple([(spare & kind).bit_count() for kind in kinds]), take))
        return can_leave((self.congruence.remainder - total) % self.congruence.modulus, tuple(picks))

    @cached_property
    def values(self) -> "CellWeights":
        return CellWeights(self.board, self.board.values)


class CellWeights:
    """A weight for each cell, held as a mask for each binary digit, so that a room is summed without a loop."""

    def __init__(self, board: Board, weights: Sequence[int]) -> None:
        self.lowest = min((weights[cell] for cell in board.cells), default=0)
        self.highest = max((weights[cell] for cell in board.cells), default=0)
        self.losses = _by_binary_digit({cell: -weights[cell] for cell in board.cells if weights[cell] < 0})
        self.gains = _by_binary_digit({cell: weights[cell] for cell in board.cells if weights[cell] > 0})

    def ahead(self, prefix: Prefix, most_steps: int) -> tuple[int, int]:
        """Bounds on what the rest of the path adds."""
        low = min(self.lowest * most_steps, self.lowest * prefix.fewest)
        high = max(self.highest * most_steps, self.highest * prefix.fewest)
        return max(low, -_summed(self.losses, prefix.room)), min(high, _summed(self.gains, prefix.room))


def _by_binary_digit(weights: dict[int, int]) -> list[int]:
    digits = range(max(weights.values(), default=0).bit_length())
    return [as_bits(cell for cell, weight in weights.items() if weight >> digit & 1) for digit in digits]


def _summed(masks: list[int], cells: int) -> int:
    return sum((cells & mask).bit_count() << digit for digit, mask in enumerate(masks))
