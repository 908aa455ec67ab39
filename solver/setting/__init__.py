"""Setting a puzzle: a winding path, all its clues, and then as few as keep it the only solution."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from gridwalk.formats.keys.values import one_word
from gridwalk.models.board import Path
from gridwalk.models.errors import InputError, LimitReached, PuzzleError
from gridwalk.models.genres import GENRES
from gridwalk.models.genres.genre import SettableGenre
from gridwalk.models.grid import OPEN, Entry, in_rows
from gridwalk.models.limits import MAX_MADE_SIDE
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.puzzle.boards import board_of
from gridwalk.models.puzzle.tasks import task_of
from gridwalk.solver.budget import Budget, require_whole
from gridwalk.solver.engines import CPSAT
from gridwalk.solver.setting.paths import random_path
from gridwalk.solver.thinning import Thinning
from gridwalk.solver.uniqueness import another_than

_USUAL_SIDE = 6

progress = logging.getLogger("gridwalk.progress")


@dataclass(frozen=True)
class Setter:
    """It knows no genre's rules. What it does depends on the seed and on what is proved, never on time or luck."""

    genre: SettableGenre
    size: tuple[int, int]
    budget: Budget
    moves: object = None
    """In place of the genre's own."""

    @classmethod
    def of(cls, name: str, size: int | Sequence[int] | None, budget: Budget) -> "Setter":
        settable = {name: genre for name, genre in GENRES.items() if isinstance(genre, SettableGenre)}
        if (word := one_word(name, settable if str(name).lower() not in GENRES else GENRES)) not in settable:
            raise InputError(f"{word} cannot be made; choose from {', '.join(settable)}")
        genre = settable[word]
        sides = (
            tuple(size)
            if isinstance(size, Sequence) and len(size) == 2
            else (_USUAL_SIDE if size is None else size,) * 2
        )
        for side in sides:
            require_whole(f"a side of a {genre.name}", side, genre.shortest_side, MAX_MADE_SIDE)
        return cls(genre, sides, budget)  # type: ignore[arg-type]

    def make(self, rng: Random) -> tuple[Puzzle, bool]:
        """A puzzle with one solution, and whether there was time to show that it has no clue to spare."""
        path, clues = self.fully_clued(rng)
        while not self._is_only_solution(path, clues):
            path, clues = self.fully_clued(rng)

        def is_enough(cells: list[int]) -> bool:
            progress.info("%d clues, %d still to try", len(thinning.kept), len(thinning.untried))
            return self._is_only_solution(path, {cell: clues[cell] for cell in cells})

        thinning = Thinning(rng.sample(sorted(clues), len(clues)), is_enough)
        with suppress(LimitReached):
            thinning.run()
        return self.puzzle({cell: clues[cell] for cell in thinning.kept}), not thinning.untried

    def fully_clued(self, rng: Random) -> tuple[Path, dict[int, Entry]]:
        self.budget.check()
        sides = [side + self.genre.is_on_corners for side in self.size]
        board = board_of(Puzzle(size=sides, **{**self.genre.keys, **({"moves": self.moves} if self.moves else {})}))
        path = random_path(board, rng, lambda path: len(self.genre.clues_on(board, path)), self.budget)
        return path, self.genre.clues_on(board, path)

    def puzzle(self, clues: Mapping[int, Entry]) -> Puzzle:
        written, (rows, columns) = self.genre.written(clues), self.size
        return Puzzle(
            genre=self.genre.name, grid=in_rows([written.get(c, OPEN) for c in range(rows * columns)], columns)
        )

    def _is_only_solution(self, path: Path, clues: Mapping[int, Entry]) -> bool:
        try:
            task = task_of(self.puzzle(clues))
        except PuzzleError:  # too few clues to have a meaning
            return False
        return task.fault(path) is None and another_than(path, task, CPSAT, self.budget) is None
