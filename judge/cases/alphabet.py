"""`Alphabet`: what the cells of a problem's grids may show, as learnt from its own grid."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, Meaning
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.cells import as_grid

_MOST_LISTED_VALUES = 10_000


@dataclass(frozen=True)
class Alphabet:
    values: Sequence[int]
    """What a cell may be worth, in rising order."""
    blanks: Sequence[Entry] = ()
    """The open cells without a value, each as often as the problem's grid has it."""
    blank_share: float = 0
    walls: Sequence[Entry] = ()
    markers: Mapping[Entry, int] = field(default_factory=dict)
    """The symbols that keys name, such as the start's, and how many cells show each."""
    meanings: Mapping[Entry, Meaning] = field(default_factory=dict)
    """Of all but the integers that stand for themselves."""
    has_integers: bool = True

    @classmethod
    def of(cls, puzzle: Puzzle, wanted: Sequence[int] | None = None, hidden: Collection[str] = ()) -> "Alphabet":
        """No case shows the `hidden` symbols."""
        written = board_of(puzzle).written
        legend = legend_of(puzzle)
        declared = {as_grid([[symbol]])[0][0]: meaning for symbol, meaning in puzzle.symbols}
        meanings = {**declared, **legend.meanings}
        meanings = {entry: it for entry, it in meanings.items() if it != entry and str(entry) not in hidden}
        markers = Counter(entry for entry in written if str(entry) in legend.named)
        others = [entry for entry in written if entry not in markers and str(entry) not in hidden]
        integers = [entry for entry in others if entry not in meanings and isinstance(entry, int)]
        letters = {it for entry, it in meanings.items() if isinstance(it, int) and entry not in markers}
        blanks = [entry for entry in others if isinstance(meanings.get(entry), str) and meanings[entry] != "blocked"]
        walls = [entry for entry, it in meanings.items() if it == "blocked"]

        has_integers = bool(integers or (wanted and not letters))
        values = wanted or (range(min(integers), max(integers) + 1) if integers else [])
        if len(values) <= _MOST_LISTED_VALUES:
            usable = set(values) - meanings.keys() - markers.keys() if has_integers else set()
            values = sorted(usable | (letters.intersection(wanted) if wanted else letters))
        if wanted and not values:
            raise InputError("no cell of this problem can hold any of these --values")

        open_cells = sum(entry not in walls for entry in others)
        share = len(blanks) / max(1, open_cells)
        if wanted:
            share = 0
        elif not values:
            share = 1
        if blanks:
            unshown = [entry for entry in declared if meanings.get(entry) == "open" and entry not in written]
            blanks += [entry for entry in unshown if str(entry) not in legend.named]
        elif share == 1:
            blanks = [OPEN]
        shown_walls = [entry for entry in walls if entry in others] or walls
        return cls(values or [0], blanks, share, shown_walls, markers, meanings, has_integers)

    @property
    def plain_value(self) -> int:
        return min(0 if 0 in self.values else self.values[0], self.values[-1], key=abs)

    @property
    def plainest(self) -> Entry:
        if self.blank_share:
            return min(self.blanks, key=lambda entry: (self.meanings.get(entry) != "open", entry != OPEN, str(entry)))
        return self.showing(self.plain_value)[0]

    def worth(self, entry: Entry) -> int | None:
        meaning = self.meanings.get(entry, entry)
        return meaning if isinstance(meaning, int) else None

    def showing(self, value: int) -> list[Entry]:
        """The entries that are worth this. Where there is none, as for a number that marks a wall, a neighbour's."""
        letters = [entry for entry, it in self.meanings.items() if it == value and entry not in self.markers]
        if self.has_integers and value not in self.meanings and value not in self.markers:
            return [value, *letters]
        return letters or self.showing(value + 1 if value < self.values[-1] else self.values[0])

    def dressed(self, entry: Entry, rng: Random) -> Entry:
        """An integer, `.` or `#`, as this problem writes it."""
        if isinstance(entry, int) and self.blank_share < 1:
            return rng.choice(self.showing(entry))
        return rng.choice((self.walls if entry == BLOCKED else self.blanks) or [self.plainest])

    def drawn(self, rng: Random) -> Entry:
        """Any open cell."""
        return self.dressed(OPEN if rng.random() < self.blank_share else rng.choice(self.values), rng)

    def extremes(self) -> list[Entry]:
        """Entries that are at least as awkward to write as any other."""
        valued = [] if self.blank_share == 1 else [*self.showing(self.values[0]), *self.showing(self.values[-1])]
        letters = [entry for entry, it in self.meanings.items() if isinstance(it, int)]
        return [*valued, *letters, *self.blanks, *self.walls, *self.markers]
