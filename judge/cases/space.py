"""`Space`: what a problem's cases may be. It gives blank ones, and says which are allowed."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import compress, count
from random import Random

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.amounts import Amounts
from gridwalk.judge.promises.keeping import Promises, rim_of
from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.basics.grid import Entry, Size, in_rows
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.exchange.table import ENDS, GRID_FORMS, Case
from gridwalk.puzzle.shapes import misplaced_cells
from gridwalk.puzzle.text.symbols import symbols_named
from gridwalk.questions import oracle

_MOST_ON_A_PORTAL = 4


class Space:
    def __init__(self, promises: Promises, amounts: Amounts, alphabet: Alphabet) -> None:
        self.amounts, self.alphabet = amounts, alphabet
        self.promises, self.inputs = promises, promises.inputs
        self.referee, self.template = promises.referee, promises.referee.template
        self.rim, self.free_cells = lru_cache(256)(self._rim), lru_cache(256)(self._free_cells)
        if "border" in promises.words and not alphabet.walls:
            raise InputError("the promise 'border' cannot be kept: the file's grid shows no blocked cell")

    def own_case(self) -> Case:
        board = board_of(self.template)
        case = self.case((board.rows, board.columns), board.written)
        ends = {"start": min(board.starts, default=0), "end": min(board.ends, default=0)}
        return case.ending({key: ends[key] for key in self.given_ends})

    def case(self, size: Size, written: Sequence[Entry]) -> Case:
        """With only what the input carries, and the file's own amounts."""
        grid = None if self.inputs.names.isdisjoint(GRID_FORMS) else in_rows(written, size[1])
        return Case(*size, grid).saying(self.amounts.own)

    @property
    def given_ends(self) -> list[str]:
        return [key for key in ENDS if key in self.inputs.names]

    def _rim(self, size: Size) -> frozenset[int]:
        """The cells that a promised border blocks."""
        return frozenset(rim_of(size) if "border" in self.promises.words else ())

    def _free_cells(self, size: Size) -> Sequence[int]:
        cells = range(math.prod(size))
        rim = self.rim(size)
        return [cell for cell in cells if cell not in rim] if rim else cells

    def fixed_ends(self, size: Size) -> dict[str, int]:
        """Those that the rules put on one cell, whatever it shows."""
        rows, columns = size
        corners = {"top-left": (1, 1), "top-right": (1, columns), "bottom-left": (rows, 1), "bottom-right": size}
        ends = {}
        for key in ENDS:
            where = getattr(self.template, key)
            first, *others = [where] if isinstance(where, str) else where
            cell = corners.get(first) if isinstance(first, str) else first
            if cell and not others and key not in self.inputs.names and cell[0] <= rows and cell[1] <= columns:
                ends[key] = (cell[0] - 1) * columns + cell[1] - 1
        return ends

    def empty(self, size: Size) -> Case:
        """Plain cells, within a promised border."""
        plain = self.case(size, [self.alphabet.plainest] * math.prod(size))
        rim = self.rim(size)
        return plain.showing(dict.fromkeys(rim, self.alphabet.walls[0])) if rim else plain

    def blank(self, rng: Random, size: Size, is_stretched: bool = False) -> Case:
        """With its markers and its ends; if stretched, just the file's, and the first two far apart.

        Raises `PuzzleError` if the rules do not fit the size.
        """
        marks = list(Counter(self.alphabet.markers).elements()) if is_stretched else self._marks(rng, size)
        places = self._places(rng, size, len(marks) + len(ENDS), is_stretched)
        if len(places) < max(1, len(marks)):
            raise PuzzleError("there is no room for the cells that its keys name")
        case = self.empty(size).showing(dict(zip(places, marks, strict=False)))
        others = places[len(marks) :] or places
        case = case.ending(dict(zip(self.given_ends, others * 2, strict=False)))
        case = case.saying(self.amounts.floors(rng, size[0]))
        if any(misplaced_cells(self.referee.keys(case))):
            self.referee.puzzle(case)  # it says why
        return case

    def _places(self, rng: Random, size: Size, wanted: int, is_stretched: bool) -> list[int]:
        """The cells in the order in which marks and ends take them: at times corners first, or two side by side."""
        cells = self.free_cells(size)
        corners = [cells[0], cells[-1]] if cells else []
        order = rng.sample(cells, min(wanted, len(cells)))
        beside = [order[0], order[0] + rng.choice([1, size[1]])] if order else []
        beside = [cell for cell in beside if cell in cells]
        first = corners if is_stretched else rng.choice([[], [], [], corners, corners[::-1], beside, beside[::-1]])
        return list(dict.fromkeys([*first, *order]))

    def _marks(self, rng: Random, size: Size) -> list[Entry]:
        """A marker that the file shows once is shown once, and a pair twice. A portal may be left out.

        Any other is shown as often as in the file in half of the cases, as a promise may ask for that.
        """
        area, own_area = math.prod(size), math.prod(self.inputs.own_size)
        pairs, portals = _symbols_in(self.template.pairs), _symbols_in(self.template.portals)
        are_twins = all(shown == 2 for entry, shown in self.alphabet.markers.items() if str(entry) in portals)
        is_as_in_the_file = rng.random() < 0.5
        marks: list[Entry] = []
        for entry, shown in self.alphabet.markers.items():
            if str(entry) in portals:
                times = rng.choice([0, 2, 2, 2]) if are_twins else rng.randint(0, _MOST_ON_A_PORTAL)
                if len(marks) + times + 2 <= area:
                    marks += [entry] * times
            elif shown == 1 or is_as_in_the_file or str(entry) in pairs or self._marks_both_ends(entry, shown):
                marks += [entry] * shown
            else:
                marks += [entry] * rng.randint(1, max(2, 2 * shown * area // own_area))
        return marks

    def _marks_both_ends(self, entry: Entry, shown: int) -> bool:
        start, end = self.template.start, self.template.end
        return shown == 2 and start == end and str(entry) in _symbols_in(start)

    def marked(self, case: Case) -> list[int]:
        """The cells that show a marker, or that the input names as ends."""
        markers = self.alphabet.markers
        shown = compress(count(), map(markers.__contains__, case.entries)) if markers else ()
        return [*case.ends.values(), *shown]

    def painted(self, case: Case, new: Mapping[int, Entry]) -> Case:
        """With some cells changed."""
        return self.filled(case, case.showing(new).entries)

    def filled(self, case: Case, entries: list[Entry]) -> Case:
        """With all cells changed. But markers and a promised border stay as they are, and an end stays open."""
        if case.grid is None:
            return case
        old, size = case.entries, case[:2]
        alphabet = self.alphabet
        for cell in (*self.marked(case), *self.fixed_ends(size).values()):
            if old[cell] in alphabet.markers or entries[cell] in alphabet.walls:
                entries[cell] = old[cell]
        for cell in self.rim(size):
            entries[cell] = old[cell]
        return case._replace(grid=in_rows(entries, case.columns))

    def admits(self, case: Case) -> bool:
        """A quick look, without validating its keys."""
        with suppress(InputError):
            board = self.referee.task(case).board
            oracle.require_meaning(self.referee.keys(case), self.referee.task(case), self.referee.budget())
            has_ends = bool(board.starts and board.ends)
            return has_ends and self.inputs.can_carry(case) and not self.promises.broken_by(case)
        return False


def _symbols_in(items: Sequence[object]) -> set[str]:
    return {symbol for item in items if isinstance(item, str) for symbol in symbols_named(item)}
