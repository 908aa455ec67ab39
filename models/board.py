"""`Board`: a puzzle's grid as a graph, with cells numbered row by row from 0."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from gridwalk.models.grid import BLOCKED, OPEN, Cell, Entry, cell_name
from gridwalk.models.keys import DIRECTIONS, Move, Place, move_vectors, symbol_named

if TYPE_CHECKING:
    from gridwalk.models.puzzle import Puzzle

T = TypeVar("T")
Path = Sequence[int]
Step = tuple[int, int]
Neighbours = Sequence[Sequence[int]]


class Board:
    def __init__(self, puzzle: "Puzzle") -> None:
        grid = puzzle._rows()
        self.puzzle = puzzle
        self.rows, self.columns = len(grid), len(grid[0])
        self.written = [entry for row in grid for entry in row]
        self.meanings: Mapping[Entry, int | str] = {OPEN: "open"} if puzzle._is_on_corners() else puzzle._meanings()
        plain = {"blocked": BLOCKED, **dict.fromkeys(["open", *DIRECTIONS], OPEN)}
        entry_of = {
            written: plain[meaning] if isinstance(meaning, str) else meaning
            for written, meaning in self.meanings.items()
        }
        self.entries: list[Entry] = list(map(entry_of.__getitem__, self.written))
        """Each cell as an integer, `.` or `#`."""
        self.values = [entry if type(entry) is int else 0 for entry in self.entries]
        self.cells = [cell for cell, entry in enumerate(self.entries) if entry != BLOCKED]
        self.closed = puzzle.closed
        self.revisits = puzzle.revisits
        self.starts = self._cells_at(puzzle.start)
        self.ends = self._cells_at(puzzle.end)
        self._whole: Board | None = None
        self._remembered: dict[Hashable, Any] = {}
        self._beside: tuple[Path, dict[int, list[int]]] = (), {}

    def index(self, cell: Cell) -> int:
        return (cell[0] - 1) * self.columns + cell[1] - 1

    def cell(self, index: int) -> Cell:
        return index // self.columns + 1, index % self.columns + 1

    def at(self, row: int, column: int) -> int | None:
        """None outside the grid."""
        return self.index((row, column)) if 1 <= row <= self.rows and 1 <= column <= self.columns else None

    def cells_along(self, path: Path) -> list[Cell]:
        return [self.cell(index) for index in path]

    def name(self, index: int) -> str:
        return cell_name(self.cell(index))

    def symbol(self, index: int) -> str:
        """The cell as it is written."""
        return str(self.written[index])

    def find(self, items: Iterable[Cell | str]) -> tuple[int, ...]:
        """The cells that a key names, by row and column or by the symbol that they show."""
        found: list[int] = []
        for item in items:
            if isinstance(item, str):
                symbol = symbol_named(item)
                found += [cell for cell, entry in enumerate(self.written) if str(entry) == symbol]
            else:
                found.append(self.index(item))
        return tuple(found)

    def move(self, a: int, b: int) -> Move:
        return b // self.columns - a // self.columns, b % self.columns - a % self.columns

    def is_turn(self, before: int, cell: int, after: int) -> bool:
        columns = self.columns
        return before + after != 2 * cell or before % columns + after % columns != 2 * (cell % columns)

    def steps_along(self, path: Path) -> list[Step]:
        """The steps that a path takes, a loop's closing step included."""
        return list(zip(path, [*path[1:], path[0]] if self.closed else path[1:], strict=False))

    def neighbours_on(self, path: Path) -> dict[int, list[int]]:
        """For each cell of a path: the cells before and after it. Many rules ask in turn, so the last is remembered."""
        known, beside = self._beside
        if known is not path or not isinstance(path, tuple):
            beside = {cell: [] for cell in path}
            for a, b in self.steps_along(path):
                beside[a].append(b)
                beside[b].append(a)
            self._beside = path, beside
        return beside

    def turns_along(self, path: Path) -> list[bool]:
        """For each cell of a path: it turns there. It never does on an end."""
        wide = [cell + cell // self.columns * self.columns for cell in path]  # so that no two moves are equally long
        moves = [b - a for a, b in self.steps_along(wide)]
        turns = [move != moves[index - 1] and (index > 0 or self.closed) for index, move in enumerate(moves)]
        return turns if self.closed else [*turns, False]

    def each_step(self) -> Iterator[Step]:
        return ((a, b) for a in self.cells for b in self.steps[a])

    def along_the_longer_side(self) -> list[int]:
        """The cells in the order that keeps a sweep narrow."""
        return self.cells if self.rows >= self.columns else sorted(self.cells, key=lambda cell: cell % self.columns)

    def remembered(self, key: Hashable, work: Callable[[], T]) -> T:
        """What the work gives, which is done only once for this board."""
        if key not in self._remembered:
            self._remembered[key] = work()
        found: T = self._remembered[key]
        return found

    @property
    def whole(self) -> "Board":
        """The board as the puzzle gives it, before any rule took cells or steps away."""
        return self._whole or self

    def keeping(
        self, cell: Callable[[int], bool] = lambda _: True, step: Callable[[int, int], bool] = lambda a, b: True
    ) -> "Board":
        """The board with only the cells and the steps that pass these tests."""
        smaller, kept = copy(self), set(filter(cell, self.cells))
        smaller.cells = sorted(kept)
        smaller.starts, smaller.ends = self.starts & kept, self.ends & kept
        smaller.steps = [
            [b for b in steps if b in kept and step(a, b)] if a in kept else [] for a, steps in enumerate(self.steps)
        ]
        smaller._whole, smaller._remembered = self.whole, {}
        for derived in ("steps_into", "two_way", "links", "colours"):
            smaller.__dict__.pop(derived, None)
        return smaller

    @cached_property
    def steps(self) -> list[list[int]]:
        """For each cell, the cells that one legal step reaches."""
        rows, columns, puzzle = self.rows, self.columns, self.puzzle
        is_open = [entry != BLOCKED for entry in self.entries]
        steps: list[list[int]] = [[] for _ in is_open]
        for down, right in move_vectors(puzzle.moves):
            stride = down * columns + right
            for row in range(max(0, -down), min(rows, rows - down)):
                for a in range(row * columns + max(0, -right), (row + 1) * columns - max(0, right)):
                    if is_open[a] and is_open[a + stride]:
                        steps[a].append(a + stride)
        slopes = {entry: DIRECTIONS[str(meaning)] for entry, meaning in self.meanings.items() if meaning in DIRECTIONS}
        for a, entry in enumerate(self.written) if slopes else ():
            if entry in slopes:
                steps[a] = [b for b in steps[a] if self.move(a, b) == slopes[entry]]
        for source, target in (*puzzle.walls, *((b, a) for a, b in (*puzzle.walls, *puzzle.one_way))):
            if self.index(target) in steps[self.index(source)]:
                steps[self.index(source)].remove(self.index(target))
        return steps

    @cached_property
    def steps_into(self) -> list[list[int]]:
        into: list[list[int]] = [[] for _ in self.values]
        for a in self.cells:
            for b in self.steps[a]:
                into[b].append(a)
        return into

    @cached_property
    def two_way(self) -> bool:
        return all(sorted(out) == into for out, into in zip(self.steps, self.steps_into, strict=True))

    @cached_property
    def links(self) -> list[list[int]]:
        """Each cell's neighbours by a step in either direction."""
        return [sorted({*out, *into}) for out, into in zip(self.steps, self.steps_into, strict=True)]

    @cached_property
    def colours(self) -> list[int] | None:
        """The chessboard's colours, 0 and 1, if every step changes colour."""
        colours = [(cell // self.columns + cell % self.columns) % 2 for cell in range(len(self.values))]
        return colours if all(colours[a] != colours[b] for a in self.cells for b in self.steps[a]) else None

    @cached_property
    def has_digits(self) -> bool:
        return min(self.values) >= 0 and max(self.values) <= 9

    @cached_property
    def cell_of_value(self) -> dict[int, int] | None:
        """Where each value is, if all values differ, so that a value can name its cell."""
        found = {self.values[cell]: cell for cell in self.whole.cells}
        return found if len(found) == len(self.whole.cells) else None

    def _cells_at(self, where: Place | tuple[Cell | str, ...]) -> frozenset[int]:
        if isinstance(where, str):
            rows = [0] if "top" in where else [self.rows - 1] if "bottom" in where else range(self.rows)
            columns = [0] if "left" in where else [self.columns - 1] if "right" in where else range(self.columns)
            cells = [r * self.columns + c for r in rows for c in columns]
        else:
            cells = list(self.find(where))
        return frozenset(cell for cell in cells if self.entries[cell] != BLOCKED)


def distances(
    sources: Iterable[int], neighbours: Neighbours | Mapping[int, Sequence[int]], most: int | None = None
) -> dict[int, int]:
    """The fewest steps from the sources to each cell that they reach, in at most `most` steps."""
    found = dict.fromkeys(sources, 0)
    queue = deque(found)
    while queue and found[queue[0]] != most:
        a = queue.popleft()
        for b in neighbours[a]:
            if b not in found:
                found[b] = found[a] + 1
                queue.append(b)
    return found


def reversed_loop(loop: Path) -> Path:
    """The same loop from the same cell, the other way round."""
    return (loop[0], *loop[:0:-1])
