"""Setting a puzzle: a winding path, all its clues, and then as few as keep it the only solution."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from random import Random

from gridwalk.models.basics.errors import LimitReached, PuzzleError
from gridwalk.models.basics.grid import OPEN, Entry, in_rows
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import SettableGenre
from gridwalk.models.hint import Level
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.hints.walkthrough import deducer_for
from gridwalk.questions.thinning import fewest
from gridwalk.questions.uniqueness import another_than
from gridwalk.solver.control.budget import Budget

LEVEL_TRIES = 200  # puzzles that `make --level` begins, before it gives up
progress = logging.getLogger("gridwalk.progress")

_CHANGES_A_CELL = 20
_CHANCE_OF_A_LOSS = 0.03
_FULLEST = 0.85


@dataclass(frozen=True)
class Setter:
    """It knows no genre's rules. What it does depends on the seed and on what is proved, never on time or luck."""

    genre: SettableGenre
    size: tuple[int, int]
    budget: Budget
    moves: object = None
    """In place of the genre's own."""
    level: Level | None = None

    def make(self, rng: Random) -> tuple[Puzzle, bool]:
        """A puzzle with one solution, and whether there was time to show that it has no clue to spare."""
        for _ in range(LEVEL_TRIES) if self.level else count():
            if made := self._attempt(rng):
                return made
        size = f"{self.size[0]}x{self.size[1]}"
        raise LimitReached(f"no {self.level} {self.genre.name} of {size} was found in {LEVEL_TRIES} tries")

    def _attempt(self, rng: Random) -> tuple[Puzzle, bool] | None:
        path, clues = self.fully_clued(rng)
        if not self._is_enough(path, clues):
            return None

        def are_enough(setter: Setter, cells: list[int]) -> bool:
            progress.info("%d clues", len(cells))
            return setter._is_enough(path, {cell: clues[cell] for cell in cells})

        cells = rng.sample(sorted(clues), len(clues))
        if self.level == "medium":  # supposing is slow, so first go the clues that even an easy puzzle can spare
            cells, _ = fewest(cells, partial(are_enough, replace(self, level="easy")))
        cells, is_minimal = fewest(cells, partial(are_enough, self))
        puzzle = self.puzzle({cell: clues[cell] for cell in cells})
        return (puzzle, is_minimal) if self._has_the_level(task_of(puzzle), path) else None

    def _has_the_level(self, task: Task, path: Path) -> bool:
        return self.level is None or deducer_for(task, self.budget).level(path) == self.level

    def fully_clued(self, rng: Random) -> tuple[Path, dict[int, Entry]]:
        self.budget.check()
        sides = [side + self.genre.is_on_corners for side in self.size]
        board = board_of(Puzzle(size=sides, **{**self.genre.keys, **({"moves": self.moves} if self.moves else {})}))
        path = random_path(board, rng, lambda path: len(self.genre.clues_on(board, path)), self.budget)
        return path, self.genre.clues_on(board, path)

    def puzzle(self, clues: Mapping[int, Entry]) -> Puzzle:
        written = self.genre.written(clues)
        rows, columns = self.size
        return Puzzle(
            genre=self.genre.name, grid=in_rows([written.get(c, OPEN) for c in range(rows * columns)], columns)
        )

    def _is_enough(self, path: Path, clues: Mapping[int, Entry]) -> bool:
        """They leave only this solution. Below the level hard, deduction reaches it, which proves that too."""
        try:
            task = task_of(self.puzzle(clues))
        except PuzzleError:  # too few clues to have a meaning
            return False
        if task.fault(path):
            return False
        if self.level in ("easy", "medium"):
            return deducer_for(task, self.budget).level(path, may_suppose=self.level == "medium") != "hard"
        return another_than(path, task, self.budget) is None


def random_path(board: Board, rng: Random, clue_count: Callable[[Path], int], budget: Budget) -> Path:
    return _loop(board, rng, clue_count, budget) if board.closed else _covering_path(board, rng, budget)


def _covering_path(board: Board, rng: Random, budget: Budget) -> Path:
    """From a zigzag: an end steps onto a cell of the path, and the stretch that it closes off is walked backwards."""
    rows = [range(first, first + board.columns) for first in range(0, len(board.cells), board.columns)]
    rows[1::2] = [row[::-1] for row in rows[1::2]]
    path = [cell for row in rows for cell in row]
    for _ in range(5 * _CHANGES_A_CELL * len(path)):
        budget.check()
        if rng.random() < 0.5:
            path.reverse()
        after = path.index(rng.choice(board.steps[path[-1]])) + 1
        path[after:] = path[: after - 1 : -1]
    return tuple(path)


def _loop(board: Board, rng: Random, clue_count: Callable[[Path], int], budget: Budget) -> Path:
    """From a small square, the loop is pushed across one square at a time. It likes to be long and to have clues."""
    corners = [board.index((r, c)) for r in range(1, board.rows) for c in range(1, board.columns)]
    squares = [(cell, cell + 1, cell + 1 + board.columns, cell + board.columns) for cell in corners]

    is_always_full = all(clue_count(square) == len(squares) for square in (squares[0], squares[-1]))

    def worth(loop: Path) -> float:
        return (0 if is_always_full else clue_count(loop)) + 0.5 * min(len(loop), _FULLEST * len(board.cells))

    loop: Path = rng.choice(squares)
    best = worth(loop)
    for _ in range(2 * _CHANGES_A_CELL * len(squares)):
        budget.check()
        pushed = _pushed(loop, rng.choice(squares))
        if not pushed:
            continue
        new = worth(pushed)
        if rng.random() < _CHANCE_OF_A_LOSS ** (best - new):
            loop, best = pushed, new
    return loop


def _pushed(loop: Path, square: Path) -> Path | None:
    """The loop runs along some sides of the square, and now takes the others. None if it would touch itself."""
    shared = [cell for cell in square if cell in loop]
    if len(shared) < 2 or len(shared) == len(loop):
        return None
    for first in map(loop.index, shared):
        turned = (*loop[first:], *loop[:first])
        for way in (square, square[::-1]):
            round_it = (*way[way.index(turned[0]) :], *way[: way.index(turned[0])])
            if turned[: len(shared)] == round_it[: len(shared)]:
                return (turned[0], *round_it[: len(shared) - 1 : -1], *turned[len(shared) - 1 :])
    return None
