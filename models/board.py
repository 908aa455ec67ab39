"""`Board`: a puzzle's grid as a graph, with cells numbered row by row from 0."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from gridwalk.models.grid import BLOCKED, Cell, cell_name
from gridwalk.models.keys import Move, Place
from gridwalk.models.puzzle import Puzzle, entries, move_vectors

Path = Sequence[int]
Neighbours = Sequence[Sequence[int]]


class Board:
    def __init__(self, puzzle: Puzzle) -> None:
        grid = entries(puzzle)
        self.rows, self.columns = len(grid), len(grid[0])
        self.entries = [entry for row in grid for entry in row]
        self.values = [entry if isinstance(entry, int) else 0 for entry in self.entries]
        self.cells = [cell for cell, entry in enumerate(self.entries) if entry != BLOCKED]
        self.closed = puzzle.closed
        self.revisits = puzzle.revisits
        self.starts = self._cells_at(puzzle.start)
        self.ends = self._cells_at(puzzle.end)
        self.steps = self._legal_steps(puzzle)

    def index(self, cell: Cell) -> int:
        return (cell[0] - 1) * self.columns + cell[1] - 1

    def cell(self, index: int) -> Cell:
        return index // self.columns + 1, index % self.columns + 1

    def cells_along(self, path: Path) -> list[Cell]:
        return [self.cell(index) for index in path]

    def name(self, index: int) -> str:
        return cell_name(self.cell(index))

    def move(self, a: int, b: int) -> Move:
        return b // self.columns - a // self.columns, b % self.columns - a % self.columns

    def steps_along(self, path: Path) -> list[tuple[int, int]]:
        """The steps that a path takes, a loop's closing step included."""
        return list(zip(path, [*path[1:], path[0]] if self.closed else path[1:], strict=False))

    def along_the_longer_side(self) -> list[int]:
        """The cells in the order that keeps a sweep narrow."""
        return self.cells if self.rows >= self.columns else sorted(self.cells, key=lambda cell: cell % self.columns)

    @cached_property
    def steps_into(self) -> list[list[int]]:
        into: list[list[int]] = [[] for _ in self.values]
        for a in self.cells:
            for b in self.steps[a]:
                into[b].append(a)
        return into

    @cached_property
    def two_way(self) -> bool:
        return all(set(out) == set(into) for out, into in zip(self.steps, self.steps_into, strict=True))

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
        found = {self.values[cell]: cell for cell in self.cells}
        return found if len(found) == len(self.cells) else None

    def _cells_at(self, where: Place | tuple[Cell, ...]) -> frozenset[int]:
        if not isinstance(where, str):
            return frozenset(map(self.index, where)).intersection(self.cells)
        rows = [0] if "top" in where else [self.rows - 1] if "bottom" in where else range(self.rows)
        columns = [0] if "left" in where else [self.columns - 1] if "right" in where else range(self.columns)
        return frozenset(r * self.columns + c for r in rows for c in columns).intersection(self.cells)

    def _legal_steps(self, puzzle: Puzzle) -> list[list[int]]:
        steps: list[list[int]] = [[] for _ in self.values]
        moves = move_vectors(puzzle)
        for a in self.cells:
            r, c = divmod(a, self.columns)
            for down, right in moves:
                b = a + down * self.columns + right
                if 0 <= r + down < self.rows and 0 <= c + right < self.columns and self.entries[b] != BLOCKED:
                    steps[a].append(b)
        for source, target in (*puzzle.walls, *((b, a) for a, b in (*puzzle.walls, *puzzle.one_way))):
            if self.index(target) in steps[self.index(source)]:
                steps[self.index(source)].remove(self.index(target))
        return steps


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
