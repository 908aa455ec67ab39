"""A puzzle file as a problem: its rules stay, and its grid varies."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, product
from random import Random

from gridwalk.formats import contest
from gridwalk.formats.answers import NO_PATH
from gridwalk.formats.text import Text
from gridwalk.judge.grids import GridProblem
from gridwalk.judge.planting import GridMaker
from gridwalk.models.board import Board
from gridwalk.models.errors import InputError, PuzzleError
from gridwalk.models.grid import BLOCKED, OPEN, Entry, Grid, in_rows, require_size
from gridwalk.models.keys import DIRECTIONS
from gridwalk.models.puzzle import Puzzle, changed
from gridwalk.models.traits import cells_by_key

_SMALLER_SIDES = 8
_FEWEST_SIZES = 4


def without_symbols(puzzle: Puzzle) -> Puzzle:
    """The exchange writes only integers, `.` and `#`, so each symbol becomes what it stands for."""
    board = Board(puzzle)
    if board.written == board.entries and not any(
        isinstance(item, str) for _, item in cells_by_key(puzzle, "ends", "cells")
    ):
        return changed(puzzle, symbols=None)
    if set(board.meanings.values()) & DIRECTIONS.keys() or any(
        "symbol" in text.lower() for text in (*puzzle.objective, *puzzle.require)
    ):
        raise InputError("a program is given only integers, '.' and '#', so a problem cannot use arrows or `symbol`")
    cells = {
        key: board.cells_along(board.find(getattr(puzzle, key))) for key, _ in cells_by_key(puzzle, "ends", "cells")
    }
    return changed(puzzle, grid=in_rows(board.entries, board.columns), symbols=None, **cells)


class Variants(GridProblem):
    default_cases = 200

    def __init__(
        self,
        seconds: float | None,
        workers: int | None,
        template: Puzzle,
        size: tuple[int, int] | None = None,
        values: Sequence[int] | None = None,
    ) -> None:
        super().__init__(seconds, workers)
        self.template, self.own_grid = template, template._rows()
        cells = [entry for row in self.own_grid for entry in row]
        numbers = [entry for entry in cells if isinstance(entry, int)]
        self.is_like_file = values is None and size in (None, (len(self.own_grid), len(self.own_grid[0])))
        self.size = size or (len(self.own_grid), len(self.own_grid[0]))
        self.values = values or range(min(numbers, default=0), max(numbers, default=0) + 1)
        self.no_path = NO_PATH if template.objective else "0"
        self.fit_to_size(50)
        dots = 0 if values else cells.count(OPEN) / max(1, cells.count(OPEN) + len(numbers))
        self.maker = GridMaker(template, self.values, dots, cells.count(BLOCKED) / len(cells))
        try:
            require_size(*self.size)
            self.extremes = [self._filled(value, self.size) for value in (self.values[0], self.values[-1])]
            for grid in self.extremes:
                self.puzzle(grid)
        except PuzzleError as error:
            raise InputError(f"the puzzle's rules do not fit this --size and --values: {error}") from None
        self.resized: list[Grid] = []
        """For a grid of one value, in which only the size can vary: the same at each size that fits the rules."""
        if size is None and values is None and len(set(cells)) == 1:
            sizes = product(*(range(max(1, side - _SMALLER_SIDES), side + 2) for side in self.size))
            grids = sorted((self._filled(cells[0], (n, m)) for n, m in sizes), key=lambda g: len(g) * len(g[0]))
            fitting = [grid for grid in grids if self._fits(grid)]
            no_larger = sum(len(grid) * len(grid[0]) <= len(cells) for grid in fitting)
            self.resized = fitting[: max(no_larger, _FEWEST_SIZES)]

    def puzzle(self, grid: Grid) -> Puzzle:
        return changed(self.template, grid=grid, size=None)

    def read(self, text: Text) -> Iterable[Grid]:
        grids = contest.grids(text)
        for line, grid in grids.with_lines():
            try:
                self.puzzle(grid)
            except PuzzleError as error:
                raise text.error(line, str(error)) from None
        return grids

    def write_case(self, case: Grid) -> str:
        return f"{len(case)} {len(case[0])}\n{contest.write_rows(case)}"

    def samples(self) -> list[Grid]:
        return [self.own_grid] if self.is_like_file else []

    def edge_cases(self) -> list[Grid]:
        """Grids of one value, in which everything ties. A grid of dots and clues has no such form."""
        return [] if self.maker.dots else self.extremes

    def random_cases(self, rng: Random) -> Iterator[Grid]:
        for index in count():
            by_chance = index % 3 == 2
            if self.resized:
                grids = rng.sample(self.resized, len(self.resized))
                yield next((grid for grid in grids if by_chance or self.answer(grid) != self.no_path), grids[0])
            else:
                yield (
                    self.maker.by_chance(rng, self.size)
                    if by_chance
                    else self.maker.planted(rng, self.size, self.budget())
                )

    def simpler(self, case: Grid) -> list[Grid | None]:
        smaller = [case[:-1], case[1:], tuple(row[:-1] for row in case), tuple(row[1:] for row in case)]
        return [grid if grid and self._fits(grid) else None for grid in (*smaller, *super().simpler(case))]

    def _fits(self, grid: Grid) -> bool:
        with suppress(PuzzleError):
            self.puzzle(grid)
            return True
        return False

    @staticmethod
    def _filled(entry: Entry, size: tuple[int, int]) -> Grid:
        return in_rows([entry] * (size[0] * size[1]), size[1])
