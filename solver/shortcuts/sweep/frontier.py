"""The states of the sweep, and how one cell changes them.

The edges chosen so far form pieces of path. All that matters for the rest is how those cross the frontier. So each
edge on the frontier has a slot, and a state gives each slot its mate: the slot of the other end of its piece, or 0 if
the edge is not used. The start and the end of the whole path have a slot each. A state in which they are mates is done.
Where direction matters, the tail of a piece holds its mate with a minus sign.
"""

from typing import NamedTuple

from gridwalk.models.basics.lazy import Array, numpy

START = 1
END = 2
FIRST_SLOT = 3


class Plug(NamedTuple):
    slot: int
    is_old: bool
    """The edge leads to a cell that the sweep has passed, so it already ends a piece."""


class Junction(NamedTuple):
    """A cell as the frontier meets it. Cells that are alike in this change the states alike."""

    old_slots: tuple[int, ...]
    passages: tuple[tuple[Plug, ...], ...]
    """Each is the way in and the way out, or empty for a path that misses the cell."""
    due: tuple[int, ...]
    """`START` and `END`, once no later cell can be that."""
    alternating: tuple[int, ...]
    """The slots from side to side, if a path must cross them forwards and backwards in turn."""
    is_directed: bool
    is_closed: bool


class Layer(NamedTuple):
    arcs: list[tuple[Array, Array]]
    """For each passage: the numbers of the states that it fits, and of those that they become."""
    states: bytes
    size: int


def first_states(slots: int) -> bytes:
    """The one state in which nothing is used. It is padded to whole words, which are quicker to sort."""
    return bytes(-(-(FIRST_SLOT + slots) // 8) * 8)


def as_table(states: bytes, size: int) -> Array:
    return numpy.frombuffer(states, numpy.int8).reshape(size, len(states) // size)


def is_done(states: Array) -> Array:
    return numpy.asarray(abs(states[:, START]) == END)


def next_layer(states: Array, junction: Junction) -> Layer:
    tails = []
    results = []
    for passage in junction.passages:
        fitting = _fits(states, passage, junction).nonzero()[0]
        after = states.take(fitting, axis=0)
        is_alive = _join(after, passage, junction) if passage else numpy.ones(len(after), bool)
        for slot in junction.due:
            is_alive &= after[:, slot] != 0
        if passage and not any(plug.is_old for plug in passage):  # only a new piece can upset the order
            is_alive &= _alternates(after, junction.alternating)
        tails.append(fitting[is_alive].astype(numpy.int32))
        results.append(after.compress(is_alive, axis=0))
    distinct, numbers = _numbered(numpy.concatenate([states[:0], *results]))
    heads = numpy.split(numbers, numpy.cumsum([len(each) for each in tails]))
    return Layer(list(zip(tails, heads, strict=False)), distinct.tobytes(), len(distinct))


def _fits(states: Array, passage: tuple[Plug, ...], junction: Junction) -> Array:
    """A passage must take up exactly the pieces that arrive at the cell."""
    fits = ~is_done(states) if passage else numpy.ones(len(states), bool)
    for slot in junction.old_slots:
        if Plug(slot, is_old=True) not in passage:
            fits &= states[:, slot] == 0
    for plug, sign in zip(passage, (1, -1), strict=False):
        mates = states[:, plug.slot]
        if plug.is_old:
            fits &= sign * mates > 0 if junction.is_directed else mates != 0
        elif plug.slot < FIRST_SLOT:
            fits &= mates == 0
    return fits


def _join(states: Array, passage: tuple[Plug, ...], junction: Junction) -> Array:
    """Makes the two far ends mates, in place. Gives the states that can still become one path."""
    way_in, way_out = passage
    rows = numpy.arange(len(states))
    tail, head = _far_end(states, way_in), _far_end(states, way_out)
    is_loop = (tail == way_out.slot) & way_in.is_old & way_out.is_old
    tail[is_loop], head[is_loop] = START, END
    for plug in passage:
        states[:, plug.slot] = 0
    states[rows, head] = tail
    states[rows, tail] = -head if junction.is_directed else head
    is_alive = ~is_loop | junction.is_closed
    done = is_done(states).nonzero()[0]
    is_alive[done] &= ~states[done, FIRST_SLOT:].any(axis=1)
    return numpy.asarray(is_alive)


def _far_end(states: Array, plug: Plug) -> Array:
    return abs(states[:, plug.slot]) if plug.is_old else numpy.full(len(states), plug.slot, numpy.int8)


def _alternates(states: Array, slots: tuple[int, ...]) -> Array:
    alternates = numpy.ones(len(states), bool)
    last_sign = numpy.zeros(len(states), numpy.int8)
    for slot in slots:
        sign = numpy.sign(states[:, slot])
        alternates &= sign * last_sign <= 0
        last_sign = numpy.where(sign, sign, last_sign)
    return alternates


def _numbered(states: Array) -> tuple[Array, Array]:
    """The distinct states, and for each given one its place among them."""
    words = states.view(numpy.int64)
    order = numpy.lexsort(words.T)
    is_new = numpy.arange(len(order)) == 0
    for column in words.take(order, axis=0).T:
        is_new[1:] |= column[1:] != column[:-1]
    numbers = numpy.empty(len(order), numpy.int32)
    numbers[order] = is_new.cumsum() - 1
    return states.take(order[is_new], axis=0), numbers
