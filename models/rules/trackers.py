"""`Tracker`: the little that a rule has to remember of a walk, such as a total or a remainder."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from gridwalk.models.measures.weights import Weights


class Tracker(NamedTuple):
    """Its memory is an integer. None says that the rule is broken for good."""

    begin: Callable[[int], int | None]
    """The memory on the first cell."""
    advance: Callable[[int, int, int, bool], int | None]
    """From the memory, a step from a to b, and whether the walk turned on a: the memory on b."""
    accepts: Callable[[int, int], bool]
    """May the walk end with this memory, on this cell?"""
    sees_turns: bool = False


def total_within(weights: Weights, low: int | None, high: int | None) -> Tracker:
    """A total is kept only as exactly as the bounds need it, so that more walks share a memory."""
    is_rising = weights.never_falls and not weights.last

    def kept(total: int) -> int | None:
        if not is_rising:
            return total
        if high is None:
            return min(total, low or 0)
        return total if total <= high else None

    def accepts(total: int, cell: int) -> bool:
        total += weights.ending(cell)
        return (low is None or low <= total) and (high is None or total <= high)

    return Tracker(
        lambda cell: kept(weights.opening(cell)),
        lambda total, a, b, turned: kept(total + weights.onto(a, b, turned)),
        accepts,
        weights.turn is not None,
    )


def total_leaving(weights: Weights, modulus: int, remainder: int) -> Tracker:
    return Tracker(
        lambda cell: weights.opening(cell) % modulus,
        lambda left, a, b, turned: (left + weights.onto(a, b, turned)) % modulus,
        lambda left, cell: (left + weights.ending(cell)) % modulus == remainder,
        weights.turn is not None,
    )


def each_once(cells: Collection[int], needed: bool) -> Tracker:
    """None of these cells is entered twice and, if they are needed, all are entered. The memory has a bit for each."""
    bits = {cell: 1 << index for index, cell in enumerate(cells)}
    return Tracker(
        lambda cell: bits.get(cell, 0),
        lambda seen, a, b, turned: None if seen & bits.get(b, 0) else seen | bits.get(b, 0),
        lambda seen, cell: not needed or seen.bit_count() == len(bits),
    )
