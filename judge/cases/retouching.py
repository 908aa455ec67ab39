"""`Retoucher`: small random changes to a case, which leave its size and its marks as many as they were."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.amounts import Amounts
from gridwalk.judge.promises.keeping import Promises, rim_of
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, in_rows
from gridwalk.puzzle.text.exchange import ENDS, Case


def entries_of(case: Case) -> list[Entry]:
    return [entry for row in case.grid or () for entry in row]


def rewritten(case: Case, new: Mapping[int, Entry]) -> Case:
    entries = [new.get(cell, entry) for cell, entry in enumerate(entries_of(case))]
    return case._replace(grid=in_rows(entries, case.columns) or None)


@dataclass(frozen=True)
class Retoucher:
    alphabet: Alphabet
    amounts: Amounts
    promises: Promises

    def free_cells(self, size: tuple[int, int]) -> list[int]:
        rim = rim_of(size) if "border" in self.promises.words else ()
        return sorted(set(range(size[0] * size[1])).difference(rim))

    def marked(self, case: Case) -> set[int]:
        """The cells that show a marker, or that the input names as ends."""
        ends = {(cell[0] - 1) * case.columns + cell[1] - 1 for key in ENDS if (cell := getattr(case, key))}
        return ends | {cell for cell, entry in enumerate(entries_of(case)) if entry in self.alphabet.markers}

    def retouched(self, rng: Random, case: Case) -> Case:
        cells = self.free_cells(case[:2])
        case = self.redrawn(rng, case, rng.sample(cells, min(len(cells), rng.randint(1, 3))))
        return self.with_new_amounts(rng, case) if rng.random() < 0.25 else case

    def with_new_amounts(self, rng: Random, case: Case) -> Case:
        return case.saying(self.amounts.drawn(rng, self.promises.reading(case).board)) if case.amounts else case

    def partly_cleared(self, rng: Random, case: Case) -> Case:
        cells = sorted(set(self.free_cells(case[:2])) - self.marked(case))
        return rewritten(case, dict.fromkeys(rng.sample(cells, (len(cells) + 1) // 2), self.alphabet.plainest))

    def redrawn(self, rng: Random, case: Case, cells: Iterable[int]) -> Case:
        """A marked cell moves elsewhere, and any other shows something new. A single end is never blocked."""
        free, marked, new = self.free_cells(case[:2]), self.marked(case), dict[int, Entry]()
        ends = {cells[0] for cells in self.promises.reading(case).ends.values() if len(cells) == 1}
        for cell in sorted(cells):
            if cell in marked and (others := [each for each in free if each not in marked and each not in ends]):
                case = _swapped(case, cell, other := rng.choice(others), self.alphabet)
                marked, ends = marked - {cell} | {other}, ends - {cell}
            elif cell in free and cell not in marked:
                new[cell] = self._entry(rng, may_block=cell not in ends)
        return rewritten(case, {cell: entry for cell, entry in new.items() if cell not in marked})

    def _entry(self, rng: Random, may_block: bool) -> Entry:
        alphabet = self.alphabet
        if may_block and alphabet.walls and rng.random() < 0.25:
            return alphabet.dressed(BLOCKED, rng)
        return alphabet.dressed(OPEN if rng.random() < alphabet.blank_share else rng.choice(alphabet.values), rng)


def _swapped(case: Case, cell: int, other: int, alphabet: Alphabet) -> Case:
    """An end that moves leaves the cells as they are, unless it would land on a wall."""
    old, new = ((index // case.columns + 1, index % case.columns + 1) for index in (cell, other))
    case, entries = case._replace(**{key: new for key in ENDS if getattr(case, key) == old}), entries_of(case)  # type: ignore[arg-type]
    if entries and (entries[cell] in alphabet.markers or entries[other] in alphabet.walls):
        return rewritten(case, {cell: entries[other], other: entries[cell]})
    return case
