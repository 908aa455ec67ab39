"""Setting a Numberlink or a Flow: a few long paths that fill the board, changed until no other way joins their ends."""

from itertools import pairwise
from random import Random

from gridwalk.models.basics.grid import Entry
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.hints.walkthrough import deducer_for
from gridwalk.questions.setting.covers import PathCover
from gridwalk.questions.setting.setter import Setter, progress
from gridwalk.questions.uniqueness import another_than

_STIRS_A_CELL = 100
_TRIES_BEFORE_A_SPLIT = 12
_PAIRS_A_SIDE_WHEN_HARD = 0.65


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
