"""`Numbering`: a number for each different (cell, memory), given to many at once."""

import math
from collections.abc import Callable, Sequence

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.formulas.arrays import Places
from gridwalk.models.formulas.plain import grown
from gridwalk.models.formulas.spans import Span
from gridwalk.models.formulas.tree import State

MOST_SLOTS = 2**26
_BYTES_IN_A_DICT = 150


class Numbering:
    """While the states keep to narrow spans, a table has a slot for every combination. Beyond that it takes a dict."""

    def __init__(self, cells: int, states: Sequence[State]) -> None:
        self.cells = cells
        self.size = 0
        self.spans: dict[State, Span] = dict.fromkeys(states, (0, 0))
        self._slots: Array | None = numpy.zeros(cells, numpy.int32)
        """Each number plus 1, or 0 for none yet."""
        self._found: dict[bytes, int] = {}

    @property
    def bytes_a_state(self) -> int:
        key = 8 * (1 + len(self.spans))
        return _BYTES_IN_A_DICT + key if self._slots is None else 4

    def make_room(self, places: Places, numbered: Callable[[], Places]) -> bool:
        """Says whether a span had to grow. It then doubles, so that this is rare."""
        spans = dict(self.spans)
        if len(places.here):
            for state, values in places.states.items():
                low, high = spans[state]
                least = int(values.min())
                most = int(values.max())
                if max(-least, most) > MAX_MEASURE:
                    raise grown(state, "past 64 bits")
                if not self.size:
                    spans[state] = least, most
                elif least < low or most > high:
                    room = high - low + 1
                    spans[state] = (
                        min(least, low - room) if least < low else low,
                        max(most, high + room) if most > high else high,
                    )
        if spans == self.spans:
            return False
        self.spans = spans
        slots = self.cells * math.prod(high - low + 1 for low, high in spans.values())
        if self._slots is not None:
            self._slots = numpy.zeros(slots, numpy.int32) if slots <= MOST_SLOTS else None
            if self.size:
                self.size = 0
                self.numbered(numbered())
        return True

    def numbered(self, places: Places) -> tuple[Array, Places]:
        """The number of each, and those that are new, in the order of their numbers."""
        places = places._replace(states={state: it.astype(int, copy=False) for state, it in places.states.items()})
        numbers, new = self._in_the_dict(places) if self._slots is None else self._in_the_table(places, self._slots)
        self.size += len(new)
        return numbers, places.keeping(new)

    def _in_the_table(self, places: Places, slots: Array) -> tuple[Array, Array]:
        keys = places.here
        stride = self.cells
        for state, (low, high) in self.spans.items():
            keys = keys + (places.states[state] - low) * stride
            stride *= high - low + 1
        new = (slots[keys] == 0).nonzero()[0]
        new_keys = keys[new]
        slots[new_keys] = new  # of equal keys, one is left standing
        new = new[slots[new_keys] == new]
        slots[keys[new]] = numpy.arange(self.size + 1, self.size + 1 + len(new))
        return slots[keys] - 1, new

    def _in_the_dict(self, places: Places) -> tuple[Array, Array]:
        rows = numpy.stack([places.here, *(places.states[state] for state in self.spans)], axis=1)
        found = self._found
        keys = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel().tolist()
        numbers = numpy.array([found.setdefault(key, len(found)) for key in keys], int)
        new = (numbers >= self.size).nonzero()[0]
        return numbers, new[numpy.unique(numbers[new], return_index=True)[1]]
