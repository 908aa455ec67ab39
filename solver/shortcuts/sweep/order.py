"""`Order`: the cells in the order of the sweep, with a bound on its states and a slot for each edge."""

from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import count, permutations, product
from math import comb, factorial, prod

from gridwalk.models.board import Board, Step
from gridwalk.solver.shortcuts.sweep.frontier import END, FIRST_SLOT, START, Junction, Plug

OUTSIDE = -1
"""It stands for the cell before a path's first, and after its last."""

Passage = tuple[int, ...]
"""The cells before and after a cell. It is empty for a path that misses the cell."""


class Order:
    def __init__(self, board: Board, places: dict[int, tuple[int, int]], is_directed: bool) -> None:
        """`places` has each cell's row and column, on the board as it is turned for this sweep."""
        self.board = board
        self.places = places
        self.is_directed = is_directed
        self.cells = sorted(board.cells, key=places.__getitem__)
        self.rank = {cell: rank for rank, cell in enumerate(self.cells)}
        self.chances: dict[int, tuple[int, int]] = {}
        """For `START` and `END`: the first and the last rank at which it can be."""
        if not board.closed:
            for end, cells in ((START, board.starts), (END, board.ends)):
                ranks = [self.rank[cell] for cell in cells]
                self.chances[end] = min(ranks), max(ranks)

    def is_later(self, other: int, cell: int) -> bool:
        return other != OUTSIDE and self.rank[other] > self.rank[cell]

    @cached_property
    def widths(self) -> list[int]:
        """After each cell: how many edges cross the frontier."""
        widths = []
        width = 0
        for cell in self.cells:
            width += sum(1 if self.is_later(other, cell) else -1 for other in self.board.links[cell])
            widths.append(width)
        return widths

    @cached_property
    def most_states(self) -> list[int]:
        """After each cell."""
        is_planar, has_inner_ends = _shape(self.board)
        bounds = []
        for rank, width in enumerate(self.widths):
            may_be_begun = [{rank >= first, rank >= last} for first, last in self.chances.values()]
            ends_begun = map(sum, product(*may_be_begun))
            ways = sum(_crossings(width, ends, self.is_directed, is_planar, has_inner_ends) for ends in ends_begun)
            bounds.append(ways + 1)  # and the state that is done
        return bounds

    def passages(self, cell: int, is_needed: bool) -> list[Passage]:
        board = self.board
        befores = board.steps_into[cell] + [OUTSIDE] * (cell in board.starts and not board.closed)
        afters = board.steps[cell] + [OUTSIDE] * (cell in board.ends and not board.closed)
        passages: list[Passage] = [] if is_needed else [()]
        for before, after in product(befores, afters):
            is_one_way_round = before != after if self.is_directed else before < after
            if is_one_way_round or OUTSIDE in (before, after):
                passages.append((before, after))
        return passages

    def junctions(self, passages: list[list[Passage]]) -> Iterator[Junction]:
        """A new edge takes the lowest free slot. Then one row has the same slots as the next, and the same states."""
        is_planar, has_inner_ends = _shape(self.board)
        alternates = self.is_directed and is_planar and not has_inner_ends
        slots: dict[Step, int] = {}
        for rank, cell in enumerate(self.cells):
            plugs = {}
            for other in sorted(self.board.links[cell], key=self.rank.__getitem__):
                if not self.is_later(other, cell):
                    plugs[other] = Plug(slots.pop((other, cell)), is_old=True)
            old_slots = tuple(plug.slot for plug in plugs.values())
            for other in sorted(self.board.links[cell], key=self.rank.__getitem__, reverse=True):
                if self.is_later(other, cell):
                    slots[cell, other] = next(slot for slot in count(FIRST_SLOT) if slot not in slots.values())
                    plugs[other] = Plug(slots[cell, other], is_old=False)
            plugged = tuple(_plugged(passage, plugs) for passage in passages[rank])
            due = tuple(end for end, (_, last) in self.chances.items() if rank >= last)
            across = tuple(slots[edge] for edge in sorted(slots, key=self._middle)) if alternates else ()
            yield Junction(old_slots, plugged, due, across, self.is_directed, self.board.closed)

    def _middle(self, edge: Step) -> int:
        return sum(self.places[cell][1] for cell in edge)


def best_order(board: Board, is_directed: bool) -> Order:
    """Of the eight ways to turn and flip the board, the one with the fewest states."""
    orders = []
    for (major, minor), down, right in product(permutations((0, 1)), (1, -1), (1, -1)):
        places = {cell: (down * board.cell(cell)[major], right * board.cell(cell)[minor]) for cell in board.cells}
        orders.append(Order(board, places, is_directed))
    narrowest = min(max(order.widths) for order in orders)
    narrow_orders = [order for order in orders if max(order.widths) <= narrowest + 1]
    return min(narrow_orders, key=lambda order: sum(order.most_states))


def _plugged(passage: Passage, plugs: dict[int, Plug]) -> tuple[Plug, ...]:
    ends = (Plug(START, is_old=False), Plug(END, is_old=False))
    return tuple(plugs.get(other, end) for other, end in zip(passage, ends, strict=False))


def _shape(board: Board) -> tuple[bool, bool]:
    """Whether each edge joins cells side by side, so that none cross; and whether a path may end off the rim."""

    def find() -> tuple[bool, bool]:
        is_planar = all(_distance(board, a, b) == 1 for a, b in board.each_edge())
        ends = () if board.closed else board.starts | board.ends
        return is_planar, not _are_on_the_rim(ends, board)

    return board.cached("shape for a sweep", find)


def _distance(board: Board, a: int, b: int) -> int:
    return sum(abs(mine - other) for mine, other in zip(board.cell(a), board.cell(b), strict=True))


def _are_on_the_rim(cells: Collection[int], board: Board) -> bool:
    rows, columns = zip(*map(board.cell, board.cells), strict=True)
    outer_rows = (min(rows), max(rows))
    outer_columns = (min(columns), max(columns))
    return all(row in outer_rows or column in outer_columns for row, column in map(board.cell, cells))


@cache
def _crossings(width: int, ends: int, is_directed: bool, is_planar: bool, has_inner_ends: bool) -> int:
    """The states in which so many pieces lead to an end of the path. Each other piece takes a pair of slots."""
    total = 0
    for pairs in range((width - ends) // 2 + 1):
        used, directions = 2 * pairs + ends, 2**pairs
        if not is_planar:
            matchings = comb(used, ends) * prod(range(1, 2 * pairs, 2))
        elif has_inner_ends:  # pairs nest as brackets do, which the Catalan numbers count
            matchings = comb(used, ends) * comb(2 * pairs, pairs) // (pairs + 1)
        else:  # and no pair can enclose a piece from the rim, which leaves the ballot numbers
            matchings = comb(used, pairs) * (ends + 1) // (pairs + ends + 1)
            directions = 1 if ends else 2
        total += comb(width, used) * matchings * factorial(ends) * (directions if is_directed else 1)
    return total
