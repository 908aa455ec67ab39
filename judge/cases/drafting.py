"""`Drafter`: one new case, of a given size and in a given style."""

from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from gridwalk.judge.cases.maker import Size
from gridwalk.judge.cases.planting import GridMaker
from gridwalk.judge.cases.retouching import Retoucher, entries_of
from gridwalk.judge.cases.styles import Draft, Style
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.grid import BLOCKED, OPEN, Cell, Entry, in_rows
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.text.exchange import AMOUNTS, ENDS, GRID_FORMS, Case
from gridwalk.puzzle.text.symbols import symbols_named
from gridwalk.puzzle.text.values import Place
from gridwalk.puzzle.traits import cells_by_key

_WALL_SHARES = (0, 0.05, 0.1, 0.2, 0.3, 0.45)
_NO_ROOM = "there is no room for the cells that its keys name"


class Drafter:
    def __init__(self, referee: GridReferee, retoucher: Retoucher) -> None:
        self.referee, self.template, self.inputs = referee, referee.template, referee.outputs.inputs
        self.retoucher, self.alphabet, self.amounts = retoucher, retoucher.alphabet, retoucher.amounts

    def own_case(self) -> Case:
        board = board_of(self.template)
        ends = {"start": board.cell(min(board.starts, default=0)), "end": board.cell(min(board.ends, default=0))}
        return self.case((board.rows, board.columns), board.written, ends)

    def case(self, size: Size, written: Sequence[Entry], ends: dict[str, Cell]) -> Case:
        """With only what the input carries, and the file's own amounts."""
        grid = None if self.inputs.names.isdisjoint(GRID_FORMS) else in_rows(written, size[1])
        start, end = (ends[key] if key in self.inputs.names else None for key in ENDS)
        return Case(*size, grid, start, end).saying(self.amounts.own)

    def has_usual_ends(self, case: Case) -> bool:
        """As in a drawn case: no single end is blocked, and an end that a symbol marks is on that symbol."""
        reading, marked = self.retoucher.promises.reading(case), dict(enumerate(entries_of(case)))
        for key, cells in zip(ENDS, reading.ends.values(), strict=True):
            is_blocked = len(cells) == 1 and reading.board.entries[cells[0]] == BLOCKED
            if is_blocked or not set(_showing(getattr(self.template, key), marked)) <= set(cells):
                return False
        return True

    def drawn(self, rng: Random, size: Size, style: Style) -> Case:
        """Raises `PuzzleError` if the rules do not fit it."""
        alphabet, places, floors = self.alphabet, self._places(rng, size), self.amounts.floors(rng, size[0])
        marked = self._marked_cells(rng, size, places)
        ends = self._ends(size, marked, places[len(marked) :] or places)
        fixed = dict.fromkeys(set(range(size[0] * size[1])).difference(places), BLOCKED)
        plain = self._plain_puzzle(size, marked, fixed, {**ends, **floors})
        worths = {cell: OPEN if (worth := alphabet.worth(entry)) is None else worth for cell, entry in marked.items()}
        walls = rng.choice(_WALL_SHARES) * bool(alphabet.walls)
        maker = GridMaker(plain, alphabet.values, alphabet.blank_share, walls, {**fixed, **worths})
        entries = style(Draft(maker, task_of(plain), bool(alphabet.walls), rng, self.referee.budget()))
        written = [marked.get(cell, alphabet.dressed(fixed.get(cell, it), rng)) for cell, it in enumerate(entries)]
        return self.retoucher.with_new_amounts(rng, self.case(size, written, ends).saying(floors))

    def _places(self, rng: Random, size: Size) -> list[int]:
        """The cells in the order in which ends and marks take them: at times corners first, or two side by side."""
        if not (cells := self.retoucher.free_cells(size)):
            raise PuzzleError(_NO_ROOM)
        (top, left), (bottom, right) = divmod(cells[0], size[1]), divmod(cells[-1], size[1])
        rng.shuffle(cells)
        corners = [cell for cell in cells if cell // size[1] in (top, bottom) and cell % size[1] in (left, right)]

        def around(first: int) -> list[int]:
            near = (
                c for c in cells if max(abs(c // size[1] - first // size[1]), abs(c % size[1] - first % size[1])) == 1
            )
            return rng.sample(pair := [first, next(near, first)], len(pair))

        return list(dict.fromkeys([*rng.choice([[], [], [], corners, around(cells[0]), around(corners[0])]), *cells]))

    def _marked_cells(self, rng: Random, size: Size, places: list[int]) -> dict[int, Entry]:
        """A marker that the problem's grid shows once is shown once, a pair twice, and a portal twice or never."""
        cells, own_cells = size[0] * size[1], self.inputs.own_size[0] * self.inputs.own_size[1]
        marks: list[Entry] = []
        for entry, shown in self.alphabet.markers.items():
            if _showing([*self.template.portals, *self.template.pairs], {0: entry}):
                is_needed = _showing(self.template.pairs, {0: entry})
                marks += [entry] * 2 * bool(is_needed or (rng.random() < 0.8 and len(marks) + 4 <= cells))
                continue
            marks += [entry] * (1 if shown == 1 else rng.randint(1, max(2, 2 * shown * cells // own_cells)))
        if len(marks) > len(places):
            raise PuzzleError(_NO_ROOM)
        return dict(zip(places, marks, strict=False))

    def _ends(self, size: Size, marked: dict[int, Entry], places: list[int]) -> dict[str, Cell]:
        """The ends that the input gives by their places. They differ wherever they can."""
        ends = {}
        for key, cell in zip(ENDS, places * 2, strict=False):
            if key in self.inputs.names:
                ends[key] = _named(min(_showing(getattr(self.template, key), marked), default=cell), size)
        return ends

    def _plain_puzzle(
        self, size: Size, marked: dict[int, Entry], fixed: dict[int, str], given: dict[str, Any]
    ) -> Puzzle:
        """The problem without symbols, and without the amounts, which are chosen to suit the grid."""
        keys: dict[str, Any] = {}
        for key, item in cells_by_key(self.template, "ends", "cells"):
            shown = [_named(cell, size) for cell in _showing([item], marked)]
            keys[key] = keys.get(key, []) + (shown if isinstance(item, str) and item not in get_args(Place) else [item])
        for key, items in (("portals", self.template.portals), ("pairs", self.template.pairs)):
            cells = [_named(cell, size) for cell in _showing(items, marked)]
            keys[key] = [*(it for it in items if not isinstance(it, str)), *zip(cells[::2], cells[1::2], strict=True)]
        keys |= dict.fromkeys(() if self.template.revisits else self.inputs.names.intersection(AMOUNTS)) | given
        grid = in_rows([fixed.get(cell, self.alphabet.values[-1]) for cell in range(size[0] * size[1])], size[1])
        return changed(self.template, grid=grid, size=None, symbols=None, exchange=None, **keys)


def _named(cell: int, size: Size) -> Cell:
    return cell // size[1] + 1, cell % size[1] + 1


def _showing(items: Sequence[object], marked: dict[int, Entry]) -> list[int]:
    named = () if isinstance(items, str) else items
    symbols = [symbol for item in named if isinstance(item, str) for symbol in symbols_named(item)]
    return [cell for symbol in symbols for cell, entry in marked.items() if str(entry) == symbol]
