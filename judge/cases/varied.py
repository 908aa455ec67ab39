"""Cases that vary in all that a problem's input carries: size, values, walls, ends and amounts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any

from gridwalk.formats.exchange.inputs import Inputs
from gridwalk.formats.keys.exchange import AMOUNTS, GRID_FORMS, Case
from gridwalk.formats.keys.symbols import symbols_named
from gridwalk.judge.cases import simpler, styles
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.maker import Change, Maker, Size, batch_for
from gridwalk.judge.cases.planting import GridMaker
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.styles import Draft, Style
from gridwalk.judge.cases.winding import winding_path
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.board import Board
from gridwalk.models.errors import InputError, PuzzleError
from gridwalk.models.grid import OPEN, Entry, in_rows
from gridwalk.models.measures.translation import NAMED
from gridwalk.models.puzzle import Puzzle, changed
from gridwalk.models.puzzle.boards import board_of
from gridwalk.models.puzzle.tasks import task_of
from gridwalk.models.puzzle.traits import cells_by_key

_WALL_SHARES = (0, 0.05, 0.1, 0.2, 0.3, 0.45)
_TINY = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3)]
_ROOMY = [(3, 5), (5, 3), (6, 6)]
"""With room for a best path to go up or left."""
_MOST_TRIES = 100
_DRAWN_BETWEEN_SAMPLES = 3


class Varied(Maker):
    def __init__(self, referee: GridReferee, inputs: Inputs, sizes: Sizes, values: Sequence[int] | None) -> None:
        self.referee, self.template, self.inputs, self.sizes = referee, referee.template, inputs, sizes
        self.alphabet, self.has_own_values = Alphabet.of(self.template, values), values is None
        self.has_grid = bool(inputs.names.intersection(GRID_FORMS))
        self.batch_cases = batch_for(sizes.most, 50)
        self.misfit = "there is no room for the cells that its keys name"

    def samples(self) -> list[Case]:
        board = board_of(self.template)
        ends = {"start": board.cell(min(board.starts, default=0)), "end": board.cell(min(board.ends, default=0))}
        own = self._case((board.rows, board.columns), board.written, ends | self._own_amounts())
        return [own] if self.has_own_values and own[:2] in self.sizes and self._fits(own) else []

    def edge_cases(self) -> list[Case]:
        """From small to large, so that the first failure is already a small one."""
        sizes, rng = self.sizes, Random(0)
        shapes = [(1, sizes.most[1]), (sizes.most[0], 1), *_TINY, *_ROOMY]
        plan = [(shape, style) for shape in shapes for style in (styles.all_alike, styles.planted, styles.cut_off)]
        plan += [(shape, styles.winding) for shape in _ROOMY * 2]
        plan += [(sizes.most, style) for style in (styles.all_alike, styles.winding, styles.planted)]
        cases = dict.fromkeys(filter(None, (self._draw(rng, sizes.nearest(shape), style) for shape, style in plan)))
        return sorted(cases, key=lambda case: case.rows * case.columns)

    def random_cases(self, rng: Random) -> Iterator[Case]:
        """Under strict rules few drawn grids have a path, so some are the problem's own with a few cells changed."""
        samples = self.samples() if self.has_grid and task_of(self.template).rules else []
        for index, case in enumerate(self._stream(rng, self.sizes.draw), 1):
            yield case
            for sample in samples if index % _DRAWN_BETWEEN_SAMPLES == 0 else ():
                yield from filter(self._fits, [self._retouched(rng, sample)])

    def full_input(self, rng: Random) -> list[Case]:
        return list(islice(self._stream(rng, lambda _: self.sizes.most), self.batch_cases))

    def larger_cases(self, rng: Random) -> Iterator[Iterator[Case]]:
        return (self._stream(rng, sizes.draw) for sizes in self.sizes.larger())

    def smaller(self, case: Case) -> list[Change]:
        return simpler.without_lines(case, self.sizes.holding(case[:2]))

    def plainer(self, case: Case) -> list[Change]:
        changes = simpler.nearer_ends(case, self.alphabet) + simpler.lower_amounts(case)
        return changes + simpler.plainer_cells(case, self.alphabet)

    def _retouched(self, rng: Random, case: Case) -> Case:
        entries = [entry for row in case.grid or () for entry in row]
        board = board_of(self.template)
        kept = {*(cell for ends in (board.starts, board.ends) if len(ends) == 1 for cell in ends)}
        plain = [cell for cell, entry in enumerate(entries) if entry not in self.alphabet.markers and cell not in kept]
        for cell in rng.sample(plain, min(len(plain), rng.randint(1, 3))):
            entries[cell] = entries[rng.choice(plain)]
        return case._replace(grid=in_rows(entries, case.columns))

    def _stream(self, rng: Random, size: Callable[[Random], Size]) -> Iterator[Case]:
        for style in cycle(styles.STYLES):
            if not (case := next(filter(None, (self._draw(rng, size(rng), style) for _ in range(_MOST_TRIES))), None)):
                raise InputError(f"the puzzle's rules do not fit this --size and --values: {self.misfit}")
            yield case

    def _draw(self, rng: Random, size: Size, style: Style) -> Case | None:
        try:
            if (marked := self._marked_cells(rng, size)) is None:
                return None
            ends = self._ends(rng, size, marked)
            plain, alphabet = self._plain_puzzle(size, marked, ends), self.alphabet
            fixed = {
                cell: OPEN if (worth := alphabet.worth(entry)) is None else worth for cell, entry in marked.items()
            }
            walls = rng.choice(_WALL_SHARES) * bool(alphabet.walls)
            maker = GridMaker(plain, alphabet.values, alphabet.blank_share, walls, fixed)
            entries = style(Draft(maker, task_of(plain), bool(alphabet.walls), rng, self.referee.budget()))
            written = [marked[cell] if cell in marked else alphabet.dressed(e, rng) for cell, e in enumerate(entries)]
            case = self._case(size, written, ends | self._own_amounts())
            case = case._replace(**self._amounts(rng, board_of(self.referee.puzzle(case))))
            return case if self._fits(case) else None
        except PuzzleError as error:
            self.misfit = str(error)
            return None

    def _marked_cells(self, rng: Random, size: Size) -> dict[int, Entry] | None:
        """A marker that the problem's grid shows once is shown once, and a portal twice or never."""
        cells, own_cells = size[0] * size[1], self.inputs.own_size[0] * self.inputs.own_size[1]
        marks: list[Entry] = []
        for entry, shown in self.alphabet.markers.items():
            if self._showing(self.template.portals, {0: entry}):
                marks += [entry] * 2 * (rng.random() < 0.8 and len(marks) + 4 <= cells)
                continue
            marks += [entry] * (1 if shown == 1 else rng.randint(1, max(2, 2 * shown * cells // own_cells)))
        return dict(zip(rng.sample(range(cells), len(marks)), marks, strict=True)) if len(marks) <= cells else None

    def _ends(self, rng: Random, size: Size, marked: dict[int, Entry]) -> dict[str, Any]:
        """The ends that the input gives by row and column. They differ wherever they can."""
        free = [cell for cell in range(size[0] * size[1]) if cell not in marked] or [0]
        drawn = rng.sample(free, 2) if len(free) > 1 else free * 2
        ends = {}
        for key, cell in zip(("start", "end"), drawn, strict=True):
            if key in self.inputs.names:
                cell = min(self._showing(getattr(self.template, key), marked), default=cell)
                ends[key] = (cell // size[1] + 1, cell % size[1] + 1)
        return ends

    def _plain_puzzle(self, size: Size, marked: dict[int, Entry], ends: dict[str, Any]) -> Puzzle:
        """The problem without symbols, and without the amounts, which are chosen to suit the grid."""
        keys: dict[str, Any] = {}
        for key, item in cells_by_key(self.template, "ends", "cells"):
            shown = [(cell // size[1] + 1, cell % size[1] + 1) for cell in self._showing([item], marked)]
            keys[key] = keys.get(key, []) + (shown if isinstance(item, str) else [item])
        pairs = [item for item in self.template.portals if not isinstance(item, str)]
        cells = [(cell // size[1] + 1, cell % size[1] + 1) for cell in self._showing(self.template.portals, marked)]
        keys["portals"] = [*pairs, *zip(cells[::2], cells[1::2], strict=True)]
        keys |= ends | dict.fromkeys(self._own_amounts() if not self.template.revisits else ())
        grid = in_rows([self.alphabet.values[-1]] * (size[0] * size[1]), size[1])
        return changed(self.template, grid=grid, size=None, symbols=None, **keys)

    @staticmethod
    def _showing(items: Sequence[object], marked: dict[int, Entry]) -> list[int]:
        symbols = (
            []
            if isinstance(items, str)
            else [it for item in items if isinstance(item, str) for it in symbols_named(item)]
        )
        return [cell for symbol in symbols for cell, entry in marked.items() if str(entry) == symbol]

    def _own_amounts(self) -> dict[str, Any]:
        amounts = {key: getattr(self.template, key) for key in AMOUNTS if key in self.inputs.names}
        return {key: it if isinstance(it, int) else it.min if it.max is None else it.max for key, it in amounts.items()}

    def _amounts(self, rng: Random, board: Board) -> dict[str, Any]:
        """Mostly those of some path, and sometimes just beside them."""
        amounts = self._own_amounts()
        route = winding_path(board, rng) if amounts else ()
        for key, own in amounts.items():
            if key == "divisible_by":
                amounts[key] = rng.randint(2, max(9, own))
            elif route:
                amount = NAMED[key].value(board, route)
                amounts[key] = max(amount + rng.choice([0, 0, 0, -1, 1]), min(amount, 1))
        return amounts

    def _case(self, size: Size, written: Sequence[Entry], more: dict[str, Any]) -> Case:
        given = {key: value for key, value in more.items() if key in self.inputs.names}
        return Case(*size, in_rows(written, size[1]) if self.has_grid else None, **given)

    def _fits(self, case: Case) -> bool:
        return self.referee.fits(case) and not self.inputs.looks_like_the_end(case)
