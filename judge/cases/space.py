"""`Space`: what a problem's cases may be. It gives blank ones, and says which are allowed."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.amounts import Amounts
from gridwalk.judge.cases.maker import Size
from gridwalk.judge.promises.keeping import Promises, rim_of
from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.basics.grid import BLOCKED, Entry, in_rows
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.shapes import misplaced_cells
from gridwalk.puzzle.text.exchange import ENDS, GRID_FORMS, Case
from gridwalk.puzzle.text.symbols import symbols_named
from gridwalk.questions import reference

_MOST_ON_A_PORTAL = 4


class Space:
    def __init__(self, promises: Promises, amounts: Amounts, alphabet: Alphabet) -> None:
        self.promises, self.amounts, self.alphabet = promises, amounts, alphabet
        self.referee, self.inputs, self.template = promises.referee, promises.inputs, promises.referee.template
        self.free_cells = lru_cache(256)(self._free_cells)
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

    def _free_cells(self, size: Size) -> list[int]:
        rim = rim_of(size) if "border" in self.promises.words else ()
        return sorted(set(range(size[0] * size[1])).difference(rim))

    def empty(self, size: Size) -> Case:
        """Plain cells, within a promised border."""
        walled = self.case(size, [[*self.alphabet.walls, BLOCKED][0]] * (size[0] * size[1]))
        return walled.showing(dict.fromkeys(self.free_cells(size), self.alphabet.plainest))

    def blank(self, rng: Random, size: Size) -> Case:
        """With its markers and its ends. Raises `PuzzleError` if the rules do not fit the size."""
        places, marks = self._places(rng, size), self._marks(rng, size)
        if len(places) < max(1, len(marks)):
            raise PuzzleError("there is no room for the cells that its keys name")
        case = self.empty(size).showing(dict(zip(places, marks, strict=False)))
        others = places[len(marks) :] or places
        case = case.ending(dict(zip(self.given_ends, others * 2, strict=False)))
        case = case.saying(self.amounts.floors(rng, size[0]))
        if any(misplaced_cells(self.referee.keys(case))):
            self.referee.puzzle(case)  # it says why
        return case

    def _places(self, rng: Random, size: Size) -> list[int]:
        """The cells in the order in which marks and ends take them: at times corners first, or two side by side."""
        cells = self.free_cells(size)
        corners = [cells[0], cells[-1]] if cells else []
        order = rng.sample(cells, len(cells))
        beside = [cell for first in order[:1] for cell in (first, first + rng.choice([1, size[1]])) if cell in cells]
        first = rng.choice([[], [], [], corners, corners[::-1], beside, beside[::-1]])
        return list(dict.fromkeys([*first, *order]))

    def _marks(self, rng: Random, size: Size) -> list[Entry]:
        """A marker that the file shows once is shown once, and a pair twice. A portal may be left out."""
        area, own_area = math.prod(size), math.prod(self.inputs.own_size)
        pairs, portals = _symbols_in(self.template.pairs), _symbols_in(self.template.portals)
        are_twins = all(shown == 2 for entry, shown in self.alphabet.markers.items() if str(entry) in portals)
        marks: list[Entry] = []
        for entry, shown in self.alphabet.markers.items():
            if str(entry) in portals:
                times = rng.choice([0, 2, 2, 2]) if are_twins else rng.randint(0, _MOST_ON_A_PORTAL)
                marks += [entry] * times if len(marks) + times + 2 <= area else []
            elif shown == 1 or str(entry) in pairs:
                marks += [entry] * shown
            else:
                marks += [entry] * rng.randint(1, max(2, 2 * shown * area // own_area))
        return marks

    def marked(self, case: Case) -> list[int]:
        """The cells that show a marker, or that the input names as ends."""
        markers = self.alphabet.markers
        return [*case.ends.values(), *(cell for cell, entry in enumerate(case.entries) if entry in markers)]

    def painted(self, case: Case, new: Mapping[int, Entry]) -> Case:
        """Markers and a promised border stay as they are, and a single end stays open."""
        alphabet, entries, free = self.alphabet, case.entries, set(self.free_cells(case[:2]))
        new = {
            cell: it for cell, it in new.items() if entries and cell in free and entries[cell] not in alphabet.markers
        }
        walls = {cell for cell, entry in new.items() if entry in alphabet.walls}
        ends = walls and walls & self.referee.task(case).board.certain_ends
        return case.showing({cell: entry for cell, entry in new.items() if cell not in ends})

    def admits(self, case: Case) -> bool:
        """A quick look, without validating its keys."""
        with suppress(InputError):
            board = self.referee.task(case).board
            reference.require_meaning(self.referee.keys(case), self.referee.task(case), self.referee.budget())
            return (
                bool(board.starts and board.ends) and self.inputs.can_carry(case) and not self.promises.broken_by(case)
            )
        return False


def _symbols_in(items: Sequence[object]) -> set[str]:
    return {symbol for item in items if isinstance(item, str) for symbol in symbols_named(item)}
