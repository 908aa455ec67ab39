"""Setting a Numberlink or a Flow: a few long paths that fill the board, changed until no other way joins their ends."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random

from gridwalk.models.basics.grid import Entry
from gridwalk.models.board import Board, Path
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.hints.walkthrough import deducer_for
from gridwalk.questions.setting.setter import Setter, progress
from gridwalk.questions.uniqueness import another_than
from gridwalk.solver.control.budget import Budget

_SHORTEST = 3
_CHANCE_OF_A_LOSS = 0.6

_STIRS_A_CELL = 100
_TRIES_BEFORE_A_SPLIT = 12
_PAIRS_A_SIDE_WHEN_HARD = 0.65


class PathCover:
    def __init__(self, board: Board, rng: Random, budget: Budget, fewest: int) -> None:
        """At first its paths are the longer lines of the board. They merge while there are more than `fewest`."""
        self.board = board
        self.rng = rng
        self.budget = budget
        self.fewest = fewest
        order = board.along_the_longer_side()
        length = min(board.rows, board.columns)
        self.paths: list[Path] = [order[first::length] for first in range(length)]

    def stir(self, times: int, near: Collection[int] = ()) -> None:
        """An end steps onto another path, and takes over one side of it. It likes paths to be long and winding."""
        for _ in range(times):
            self.budget.check()
            one = self.rng.choice([path for path in self.paths if not near or not set(path).isdisjoint(near)])
            head = one[:: self.rng.choice([1, -1])]
            cell = self.rng.choice(self.board.steps[head[-1]])
            other = next(path for path in self.paths if cell in path)
            tail = other[:: self.rng.choice([1, -1])]
            new = [[*head, *tail[tail.index(cell) :]], tail[: tail.index(cell)]]
            if other is one or not self._is_taut(new[0]):
                continue
            if not new[1] and len(self.paths) > self.fewest:
                self._replace([one, other], new[:1])
            elif len(new[1]) >= _SHORTEST:
                gain = sum(map(self._worth, new)) - self._worth(one) - self._worth(other)
                if self.rng.random() < _CHANCE_OF_A_LOSS**-gain:
                    self._replace([one, other], new)

    def split(self, cells: Collection[int]) -> bool:
        """Cuts a path in two, if possible at one of these cells. False if all are too short."""
        cuts = [(path, place) for path in self.paths for place in range(_SHORTEST, len(path) - _SHORTEST + 1)]
        cuts = [(path, place) for path, place in cuts if path[place] in cells] or cuts
        if cuts:
            path, place = self.rng.choice(cuts)
            self._replace([path], [path[:place], path[place:]])
            self.fewest = len(self.paths)
        return bool(cuts)

    def _replace(self, old: Sequence[Path], new: Sequence[Path]) -> None:
        self.paths = [*(path for path in self.paths if path not in old), *new]

    def _is_taut(self, path: Path) -> bool:
        own = set(path)
        return sum(b in own for a in path for b in self.board.steps[a]) == 2 * (len(path) - 1)

    def _worth(self, path: Path) -> float:
        turns = sum(a != b for a, b in pairwise(b - a for a, b in pairwise(path)))
        return min(turns, 4) + min(len(path), 6)


class PairSetter(Setter):
    def _attempt(self, rng: Random) -> tuple[Puzzle, bool] | None:
        cover = self._cover(rng)
        tries = 0
        while doubtful := self._doubtful_cells(cover):
            progress.info("%d pairs", len(cover.paths))
            tries += 1
            if tries % _TRIES_BEFORE_A_SPLIT == 0 and not cover.split(doubtful):
                return None
            cover.stir(_STIRS_A_CELL, doubtful)
        puzzle = self.puzzle(self._clues(cover))
        task = task_of(puzzle)
        return (puzzle, True) if self._has_the_level(task, _chain(task, cover)) else None

    def fully_clued(self, rng: Random) -> tuple[Path, dict[int, Entry]]:
        cover = self._cover(rng)
        return [cell for path in cover.paths for cell in path], self._clues(cover)

    def _cover(self, rng: Random) -> PathCover:
        fewest = round(min(self.size) * (_PAIRS_A_SIDE_WHEN_HARD if self.level == "hard" else 1))
        cover = PathCover(board_of(Puzzle(size=self.size)), rng, self.budget, max(2, fewest))
        cover.stir(_STIRS_A_CELL * len(cover.board.cells))
        return cover

    def _clues(self, cover: PathCover) -> dict[int, Entry]:
        return {cell: clue for path in cover.paths for cell, clue in self.genre.clues_on(cover.board, path).items()}

    def _doubtful_cells(self, cover: PathCover) -> set[int]:
        """Where deduction of the level gets stuck; or else where another solution differs.

        Without a level, a Flow is made as most published ones are: it would have one solution even if left unfilled.
        """
        puzzle = self.puzzle(self._clues(cover))
        task = task_of(puzzle if self.level else changed(puzzle, genre="numberlink"))
        path = _chain(task, cover)
        if self.level in ("easy", "medium"):
            deducer = deducer_for(task, self.budget)
            deducer.level(path, may_suppose=self.level == "medium")
            return {cell for step in deducer.open_steps(path) for cell in step.edge}
        other = another_than(path, task, self.budget) or path
        return {cell for step in set(pairwise(path)) ^ set(pairwise(other)) for cell in step}


def _chain(task: Task, cover: PathCover) -> Path:
    by_start = {way[0]: way for path in cover.paths for way in (path, path[::-1])}
    return [cell for start, _ in task.board.pairs.values() for cell in by_start[start]]
