"""Every input that there is, where those are few; or else every input of the smallest sizes."""

import math
from collections.abc import Iterator
from itertools import accumulate, islice, permutations, product

from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.space import Space
from gridwalk.models.basics.grid import OPEN, Entry, Size
from gridwalk.puzzle.exchange.table import GRID_FORMS, Case

_MOST_SIDE, _MOST_ENTRIES = 12, 100


def every_input(space: Space, sizes: Sizes, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
    """The cases, and whether they are all that there are."""
    amounts, alphabet = space.amounts, space.alphabet
    if any(isinstance(it, str) or name not in amounts.ranges for name, it in amounts.own.items()):
        return [], False
    if len(alphabet.values) > _MOST_ENTRIES or max(alphabet.markers.values(), default=1) > 1:
        return [], False
    sides = range(1, _MOST_SIDE + 1)
    entries = _entries(space)
    small = sorted((size for size in product(sides, sides) if size in sizes), key=math.prod)
    totals = list(accumulate(_count(space, size, entries) for size in small))
    are_all = max(sizes.most) <= _MOST_SIDE and max(totals, default=0) <= most_in_all
    taken = [size for size, total in zip(small, totals, strict=True) if are_all or total <= most_of_some]
    fitting = {size for size in taken if any(map(space.referee.fits, islice(_cases(space, size, entries), 20)))}
    cases = (case for size in taken if size in fitting for case in _cases(space, size, entries))
    return list(filter(space.admits, cases)), are_all and sizes.holding(sizes.reach) == sizes


def _entries(space: Space) -> list[Entry]:
    alphabet = space.alphabet
    if space.inputs.names.isdisjoint(GRID_FORMS):
        return [OPEN]
    values = alphabet.values if alphabet.blank_share < 1 else ()
    valued = [entry for value in values for entry in alphabet.showing(value)]
    blanks = alphabet.blanks if alphabet.blank_share else ()
    return list(dict.fromkeys([*valued, *blanks, *alphabet.walls]))


def _count(space: Space, size: Size, entries: list[Entry]) -> int:
    cells, markers = len(space.free_cells(size)), len(space.alphabet.markers)
    grids: int = math.perm(cells, markers) * len(entries) ** max(0, cells - markers)
    return int(grids * cells ** len(space.given_ends) * math.prod(map(len, space.amounts.ranges.values())))


def _cases(space: Space, size: Size, entries: list[Entry]) -> Iterator[Case]:
    cells = space.free_cells(size)
    markers, ranges = space.alphabet.markers, space.amounts.ranges
    for places in permutations(cells, len(markers)):
        marked = space.empty(size).showing(dict(zip(places, markers, strict=True)))
        others = [cell for cell in cells if cell not in places]
        grids, ends = product(entries, repeat=len(others)), product(cells, repeat=len(space.given_ends))
        for written, given, amounts in product(grids, ends, product(*ranges.values())):
            case = marked.showing(dict(zip(others, written, strict=True)))
            case = case.ending(dict(zip(space.given_ends, given, strict=True)))
            yield case.saying(dict(zip(ranges, amounts, strict=True)))
