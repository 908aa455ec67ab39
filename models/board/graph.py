"""`Board`: the cells, what they show, and the arcs between them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, TypeVar

from gridwalk.models.basics.grid import Cell, Entry, cell_name
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board.directions import Direction
from gridwalk.models.board.lattice import Lattice
from gridwalk.models.board.steps import Arcs, PlainSteps

T = TypeVar("T")
Path = Sequence[int]
Step = tuple[int, int]
Neighbours = Sequence[Sequence[int]]

_MOST_LISTS = 100_000
_STEPS_A_LOOK = 2**14
"""Between two looks at the clock."""


@dataclass(eq=False)
class _Slices(Sequence[list[int]]):
    """On a huge board only the cells of one path are looked at, so a cell's list is made when it is asked for."""

    entries: Array
    firsts: Array

    def __len__(self) -> int:
        return len(self.firsts) - 1

    def __getitem__(self, cell: Any) -> Any:
        return self.entries[self.firsts[cell] : self.firsts[cell + 1]].tolist()


@dataclass(eq=False)
class Board:
    lattice: Lattice
    written: Sequence[Entry]
    """Each cell as the grid shows it."""
    entries: Sequence[Entry]
    """Each cell as an integer, `.` or `#`."""
    values: list[int]
    cells: list[int]
    """Those that a path may use."""
    starts: frozenset[int]
    ends: frozenset[int]
    build_arcs: Callable[[], Arcs]
    plain: PlainSteps | None = None
    """Where it is given, the steps are known without NumPy."""
    closed: bool = False
    revisits: bool = False
    base: int = 10
    """In which a path spells its number."""
    is_flat: bool = False
    """Each direction is one fixed shift in a plane of squares, so a loop is a polygon."""
    faces: Mapping[int, int] = field(default_factory=dict)
    """Where the cells are the corners of a grid: the number in each square, by its top left corner."""
    check_clock: Callable[[int], None] = lambda work: None
    """Is told of long work on this board, and may break it off."""
    cut_from: "Board | None" = None
    pairs: Mapping[str, Step] = field(default_factory=dict)
    """Where there are several paths: each one's name, start and end."""
    chained_from: "Board | None" = None

    def __post_init__(self) -> None:
        self.rows, self.columns = self.lattice.rows, self.lattice.columns
        self.pair_ends = frozenset(end for _, end in self.pairs.values())
        """An arc from one of these is a link."""
        self.pair_cells = frozenset(cell for pair in self.pairs.values() for cell in pair)
        self._cache: dict[Hashable, Any] = {}
        self._beside: tuple[Path, dict[int, list[int]]] = (), {}

    def index(self, cell: Cell) -> int:
        return (cell[0] - 1) * self.columns + cell[1] - 1

    def cell(self, index: int) -> Cell:
        return index // self.columns + 1, index % self.columns + 1

    def at(self, row: int, column: int) -> int | None:
        """None outside the grid."""
        return self.index((row, column)) if 1 <= row <= self.rows and 1 <= column <= self.columns else None

    def path_of(self, cells: Iterable[Cell] | None) -> list[int]:
        return [self.index(cell) for cell in cells or ()]

    def cells_along(self, path: Path) -> list[Cell]:
        return [self.cell(index) for index in path]

    @cached_property
    def name(self) -> Callable[[int], str]:
        """A long list asks for the same few again and again."""
        columns = self.columns
        return lru_cache(2**14)(lambda index: cell_name((index // columns + 1, index % columns + 1)))

    def symbol(self, index: int) -> str:
        return str(self.written[index])

    @cached_property
    def arcs(self) -> Arcs:
        return self.build_arcs()

    @cached_property
    def first_arcs(self) -> Array:
        """For each cell, where its arcs begin. A last entry says where they all end."""
        return numpy.searchsorted(self.arcs.tails, numpy.arange(len(self.values) + 1))

    def by_tail(self, by_arc: Array) -> Sequence[list[int]]:
        """For each cell, the entries of its arcs."""
        if len(self.values) > _MOST_LISTS:
            return _Slices(by_arc, self.first_arcs)
        entries = by_arc.tolist()
        return [entries[first:after] for first, after in pairwise(self.first_arcs.tolist())]

    @cached_property
    def steps(self) -> Sequence[list[int]]:
        """For each cell, the cells that one legal step reaches."""
        return self.plain.heads if self.plain else self.by_tail(self.arcs.heads)

    @cached_property
    def ways(self) -> Sequence[list[int]]:
        """The directions of those steps, as places in `directions`."""
        return self.plain.ways if self.plain else self.by_tail(self.arcs.ways)

    @property
    def directions(self) -> tuple[Direction, ...]:
        return (self.plain or self.arcs).directions

    @cached_property
    def steps_into(self) -> list[list[int]]:
        into: list[list[int]] = [[] for _ in self.values]
        for a, b in self.each_step():
            into[b].append(a)
        return into

    @cached_property
    def links(self) -> list[list[int]]:
        """Each cell's neighbours by a step in either direction."""
        return [sorted({*out, *into}) for out, into in zip(self.steps, self.steps_into, strict=True)]

    def each_step(self) -> Iterator[Step]:
        if self.plain:
            yield from ((a, b) for a, heads in enumerate(self.plain.heads) for b in heads)
            return
        tails, heads = self.arcs.tails, self.arcs.heads
        for first in range(0, len(tails), _STEPS_A_LOOK):
            if first:
                self.check_clock(0)
            batch = slice(first, first + _STEPS_A_LOOK)
            yield from zip(tails[batch].tolist(), heads[batch].tolist(), strict=True)

    def each_edge(self) -> Iterator[Step]:
        """Each two cells with a step between them, the lower first."""
        return ((a, b) for a in self.cells for b in self.links[a] if a < b)

    def way(self, a: int, b: int) -> int:
        whole = self.cut_from or self
        return whole.ways[a][whole.steps[a].index(b)]

    def direction(self, a: int, b: int) -> Direction:
        return self.whole.directions[self.way(a, b)]

    def ahead(self, cell: int, direction: Direction) -> int | None:
        """Where the step in this direction leads, if there is one."""
        return next((b for b in self.steps[cell] if self.direction(cell, b) == direction), None)

    def leads_along(self, cells: Path) -> bool:
        """For cells that each have an edge to the next."""
        return self.two_way or all(b in self.steps[a] for a, b in pairwise(cells))

    def is_turn(self, before: int, cell: int, after: int) -> bool:
        return self.way(before, cell) != self.way(cell, after) and cell not in self.pair_cells

    @property
    def steps_fewer(self) -> int:
        """How many fewer steps than cells a solution has: one for each open path."""
        return 0 if self.closed else max(1, len(self.pairs))

    def steps_along(self, path: Path) -> list[Step]:
        """The steps that a path takes, a loop's closing step included."""
        return list(zip(path, [*path[1:], path[0]] if self.closed else path[1:], strict=False))

    def steps_from(self, cells: Iterable[int]) -> set[int]:
        return {b for a in cells for b in self.steps[a]}

    def turns_along(self, path: Path) -> list[bool]:
        """For each cell of a path: it turns there. It never does on an end."""
        ways = [self.way(a, b) for a, b in self.steps_along(path)]
        turns = [way != ways[index - 1] for index, way in enumerate(ways)]
        if turns and not self.closed:
            turns[0] = False
        if self.pairs:
            turns = [turn and cell not in self.pair_cells for turn, cell in zip(turns, path, strict=False)]
        return turns if self.closed else [*turns, False]

    def parts(self, path: Path) -> list[Path]:
        """The several paths that this one chains together; or else itself."""
        cuts = [place for place, cell in enumerate(path[:-1], 1) if cell in self.pair_ends] if self.pairs else []
        return [path[first:after] for first, after in pairwise([0, *cuts, len(path)])] if cuts else [path]

    @cached_property
    def certain_ends(self) -> frozenset[int]:
        """The cells on which a path is sure to start or end."""
        return self.pair_cells.union(*(ends for ends in (self.starts, self.ends) if len(ends) == 1))

    def neighbours_on(self, path: Path) -> dict[int, list[int]]:
        """For each cell of a path: the cells before and after it. Many rules ask in turn, so the last is cached."""
        known, beside = self._beside
        if known is not path or not isinstance(path, tuple):
            beside = {cell: [] for cell in path}
            for a, b in self.steps_along(path):
                beside[a].append(b)
                beside[b].append(a)
            self._beside = path, beside
        return beside

    @property
    def whole(self) -> "Board":
        """The board as the puzzle gives it, before any rule took cells or steps away."""
        return self.cut_from or self

    @property
    def unchained(self) -> "Board":
        """The whole board, with the steps that the grid has and no link."""
        return self.chained_from or self.whole

    def keeping(self, cells: Iterable[int] | None = None, arcs: Array | None = None) -> "Board":
        """The board with only these cells, and the arcs that are flagged."""
        kept = self.cells if cells is None else sorted(cells)
        is_kept = self.flagged(kept)
        is_between = is_kept[self.arcs.tails] & is_kept[self.arcs.heads]
        fewer = self.arcs.keeping(is_between if arcs is None else is_between & arcs)
        starts = self.starts.intersection(kept)
        ends = self.ends.intersection(kept)
        smaller = replace(self, build_arcs=lambda: fewer, plain=None, cut_from=self.whole)
        return replace(smaller, cells=kept, starts=starts, ends=ends)

    def flagged(self, cells: Iterable[int]) -> Array:
        """For each cell: it is one of these."""
        flags = numpy.zeros(len(self.values), bool)
        flags[numpy.fromiter(cells, int)] = True
        return flags

    def cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """What the work gives, which is done only once for this board."""
        if key not in self._cache:
            self._cache[key] = work()
        found: T = self._cache[key]
        return found

    # What is true only of some boards. A shortcut that needs one of these asks for it.

    @cached_property
    def two_way(self) -> bool:
        return all(sorted(out) == into for out, into in zip(self.steps, self.steps_into, strict=True))

    @cached_property
    def is_reversible(self) -> bool:
        """Each step can be taken back in the opposite direction, so a path turns on the same cells either way."""
        are_opposite = (self.direction(a, b).opposite == self.direction(b, a) for a, b in self.each_step())
        return self.two_way and (self.is_flat or all(are_opposite))

    @cached_property
    def colours(self) -> list[int] | None:
        """The chessboard's colours, 0 and 1, if every step changes colour."""
        if self.plain:
            colours = [sum(divmod(cell, self.columns)) % 2 for cell in range(len(self.values))]
            return colours if all(colours[a] != colours[b] for a, b in self.each_step()) else None
        by_cell = numpy.sum(self.lattice.places(), axis=0) % 2
        return None if (by_cell[self.arcs.tails] == by_cell[self.arcs.heads]).any() else by_cell.tolist()

    def along_the_longer_side(self) -> list[int]:
        """The cells in the order that keeps a sweep narrow."""
        return self.cells if self.rows >= self.columns else sorted(self.cells, key=lambda cell: cell % self.columns)

    @cached_property
    def has_digits(self) -> bool:
        return min(self.values) >= 0 and max(self.values) < self.base

    @cached_property
    def cell_of_value(self) -> dict[int, int] | None:
        """Where each value is, if all values differ, so that a value can name its cell."""
        found = {self.values[cell]: cell for cell in self.whole.cells}
        return found if len(found) == len(self.whole.cells) else None


def reversed_loop(loop: Path) -> Path:
    """The same loop from the same cell, the other way round."""
    return (loop[0], *loop[:0:-1])
