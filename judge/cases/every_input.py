"""Every input that there is, where those are few; or else every input of the smallest sizes."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, permutations, product

from gridwalk.judge.cases.drafting import Drafter
from gridwalk.judge.cases.maker import Size
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry
from gridwalk.puzzle.text.exchange import ENDS, Case

_MOST_SIDE, _MOST_ENTRIES = 12, 100


def every_input(drafter: Drafter, sizes: Sizes, most_in_all: int, most_of_some: int) -> Iterator[Case]:
    """Some of these may have no meaning, or break a promise."""
    amounts, own = drafter.amounts, drafter.own_case()
    if any(isinstance(it, str) or name not in amounts.ranges for name, it in amounts.own.items()):
        return
    if len(drafter.alphabet.values) > _MOST_ENTRIES or max(drafter.alphabet.markers.values(), default=1) > 1:
        return
    sides = range(1, _MOST_SIDE + 1)
    small = sorted((size for size in product(sides, sides) if size in sizes), key=math.prod)
    choices = [_Choices(drafter, own, size) for size in small]
    totals = list(accumulate(each.count for each in choices))
    is_all = max(sizes.most) <= _MOST_SIDE and max(totals, default=0) <= most_in_all
    for each, total in zip(choices, totals, strict=True):
        yield from each.cases() if is_all or total <= most_of_some else ()


class _Choices:
    def __init__(self, drafter: Drafter, own: Case, size: Size) -> None:
        alphabet, self.drafter, self.size = drafter.alphabet, drafter, size
        self.cells, self.markers = drafter.retoucher.free_cells(size), list(alphabet.markers)
        valued = (
            [] if alphabet.blank_share == 1 else [it for value in alphabet.values for it in alphabet.showing(value)]
        )
        blanks = alphabet.blanks if alphabet.blank_share else ()
        self.entries: Sequence[Entry] = list(dict.fromkeys([*valued, *blanks, *alphabet.walls])) if own.grid else [OPEN]
        self.ends = [key for key in ENDS if getattr(own, key)]
        grids = math.perm(len(self.cells), len(self.markers))
        grids *= len(self.entries) ** max(0, len(self.cells) - len(self.markers))
        self.count = grids * len(self.cells) ** len(self.ends) * math.prod(map(len, drafter.amounts.ranges.values()))

    def cases(self) -> Iterator[Case]:
        drafter, (rows, columns), ranges = self.drafter, self.size, self.drafter.amounts.ranges
        names, wall = (
            [(cell // columns + 1, cell % columns + 1) for cell in self.cells],
            [*drafter.alphabet.walls, BLOCKED][0],
        )
        for places in permutations(self.cells, len(self.markers)):
            marked = dict(zip(places, self.markers, strict=True))
            options = [
                [marked[c]] if c in marked else self.entries if c in self.cells else [wall]
                for c in range(rows * columns)
            ]
            for written, ends, amounts in product(
                product(*options), product(names, repeat=len(self.ends)), product(*ranges.values())
            ):
                case = drafter.case(self.size, written, dict(zip(self.ends, ends, strict=True)))
                case = case.saying(dict(zip(ranges, amounts, strict=True)))
                if drafter.has_usual_ends(case):
                    yield case
