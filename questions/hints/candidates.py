"""`Candidates`: the cells that each number may still have. A set of cells is an integer, with a bit for each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from gridwalk.models.basics.graphs import as_bits
from gridwalk.models.board import Step
from gridwalk.models.hint import Filled
from gridwalk.models.task import Task


def cells_in(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class _Spread:
    """Where some steps lead from a set of cells. All steps of one stride are taken in one shift."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.tails = defaultdict[int, int](int)
        for a, b in steps:
            self.tails[b - a] |= 1 << a
        self.reach = lru_cache(2**16)(self._reach)

    def _reach(self, cells: int) -> tuple[int, int]:
        """The cells that are reached from at least one of them, and from at least two."""
        once = twice = 0
        for stride, tails in self.tails.items():
            moved = (cells & tails) << stride if stride > 0 else (cells & tails) >> -stride
            twice |= once & moved
            once |= moved
        return once, twice


class NumberRules:
    """What a number puzzle asks, whatever is filled in. It knows the numbers up to `last`, which every path has."""

    def __init__(self, task: Task, last: int) -> None:
        self.board, self.last = task.board, last
        self.open_cells = as_bits(self.board.cells)
        steps = list(self.board.each_step())
        back = [(b, a) for a, b in steps]
        self.after = _Spread(steps)
        self.before = _Spread(back)
        self.beside = _Spread({*steps, *back})
        self.is_whole = last >= task.demands.longest
        """No path has further numbers."""
        self.needed = as_bits(task.demands.cells) if self.is_whole else 0

    def candidates(self, numbers: Iterable[Filled]) -> "Candidates":
        cells = [0] + [self.open_cells] * self.last
        cells[1] &= as_bits(self.board.starts)
        if self.is_whole:
            cells[-1] &= as_bits(self.board.ends)
        return Candidates(self, cells, {}).placing(numbers)

    def narrowed(self, cells: list[int]) -> list[int]:
        """For numbers in a row: a candidate needs a neighbour for the number before it, and another for that after."""
        earlier = None
        while cells != earlier and all(cells):
            earlier = cells
            cells = list(cells)
            for place in range(1, len(cells)):
                cells[place] &= self.after.reach(cells[place - 1])[0]
            for place in reversed(range(len(cells) - 1)):
                cells[place] &= self.before.reach(cells[place + 1])[0]
                if place:
                    cells[place] &= self.beside.reach(cells[place - 1] | cells[place + 1])[1]
        return cells


class Candidates:
    def __init__(self, numbering: NumberRules, cells: list[int], placed: dict[int, int]) -> None:
        self.numbering = numbering
        self.cells = cells
        self.placed = placed
        self.missing = [number for number in range(1, len(cells)) if number not in placed]
        self.free = numbering.open_cells & ~as_bits(placed.values())

    def placing(self, numbers: Iterable[Filled]) -> "Candidates":
        """One that clashes with an earlier one is passed over."""
        cells = list(self.cells)
        placed = dict(self.placed)
        free = self.free
        for number, cell in numbers:
            if number not in placed and free >> cell & 1:
                placed[number] = cell
                cells[number] &= 1 << cell
                free &= ~(1 << cell)
        for number in self.missing:
            if number not in placed:
                cells[number] &= free
        return Candidates(self.numbering, [0, *self.numbering.narrowed(cells[1:])], placed)

    @property
    def unreached(self) -> int:
        """The cells that need a number, and can have none."""
        return self.numbering.needed & self.free & ~self._covered()[0]

    @property
    def is_stuck(self) -> bool:
        return not all(self.cells[1:]) or bool(self.unreached)

    def _covered(self) -> tuple[int, int]:
        """The cells that at least one missing number can have, and at least two."""
        once = twice = 0
        for number in self.missing:
            twice |= once & self.cells[number]
            once |= self.cells[number]
        return once, twice

    def singles(self) -> list[Filled]:
        """Each number that has only one cell, and each cell that needs a number and has only one."""
        once, twice = self._covered()
        alone = self.numbering.needed & once & ~twice
        singles = []
        for number in self.missing:
            cells = self.cells[number]
            singles += [Filled(number, cell) for cell in cells_in(cells if cells.bit_count() == 1 else cells & alone)]
        return singles

    def played_out(self) -> tuple["Candidates", list[Filled]]:
        """With singles placed until there is none, or it is stuck; and those singles in their order."""
        candidates = self
        while not candidates.is_stuck and (singles := candidates.singles()):
            candidates = candidates.placing(singles)
        return candidates, [Filled(*pair) for pair in candidates.placed.items()][len(self.placed) :]

    def until_stuck(self, singles: Iterable[Filled]) -> list[Filled]:
        """Those that can be placed one by one before it is stuck."""
        candidates = self
        placed = []
        for single in singles:
            if not candidates.is_stuck:
                candidates = candidates.placing([single])
                placed.append(single)
        return placed

    def can_bridge(self, low: int, high: int) -> bool:
        """The free cells leave a way for the missing numbers between these two, whatever the other numbers need."""
        numbers = range(max(1, low), min(high, self.numbering.last) + 1)
        cells = [1 << self.placed[number] if number in self.placed else self.free for number in numbers]
        return all(self.numbering.narrowed(cells))

    def allows(self, filled: Filled) -> bool:
        """Of a number past those that it knows, it knows nothing."""
        if filled.number >= len(self.cells):
            return not self.numbering.is_whole
        return bool(self.cells[filled.number] >> filled.cell & 1)

    def choices(self) -> list[list[Filled]]:
        """Lists of candidates of which exactly one is right: a number's cells, or a cell's numbers."""
        by_number = [[Filled(number, cell) for cell in cells_in(self.cells[number])] for number in self.missing]
        by_cell = defaultdict(list)
        for options in by_number:
            for option in options:
                if self.numbering.needed >> option.cell & 1:
                    by_cell[option.cell].append(option)
        return [*by_number, *by_cell.values()]
