"""Setting a Numberlink or a Flow: a few long paths that fill the board, changed until no other way joins their ends."""

from random import Random

from gridwalk.models.board import Path
from gridwalk.models.grid import Entry
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.puzzle.boards import board_of
from gridwalk.models.puzzle.tasks import task_of
from gridwalk.solver.engines import CPSAT
from gridwalk.solver.setting.covers import Cover
from gridwalk.solver.setting.setter import Setter, progress
from gridwalk.solver.uniqueness import another_than

_STIRS_A_CELL = 100
_TRIES_BEFORE_A_SPLIT = 6


class PairSetter(Setter):
    def make(self, rng: Random) -> tuple[Puzzle, bool]:
        cover, tries = self._cover(rng), 0
        while doubtful := self._doubtful_cells(cover):
            progress.info("%d pairs", len(cover.paths))
            if (tries := tries + 1) % _TRIES_BEFORE_A_SPLIT == 0 and not cover.split(doubtful):
                cover = self._cover(rng)
            cover.stir(_STIRS_A_CELL, doubtful)
        return self.puzzle(self._clues(cover)), True

    def fully_clued(self, rng: Random) -> tuple[Path, dict[int, Entry]]:
        cover = self._cover(rng)
        return [cell for path in cover.paths for cell in path], self._clues(cover)

    def _cover(self, rng: Random) -> Cover:
        cover = Cover(board_of(Puzzle(size=self.size)), rng, self.budget)
        cover.stir(_STIRS_A_CELL * len(cover.board.cells))
        return cover

    def _clues(self, cover: Cover) -> dict[int, Entry]:
        return {cell: clue for path in cover.paths for cell, clue in self.genre.clues_on(cover.board, path).items()}

    def _doubtful_cells(self, cover: Cover) -> set[int]:
        """Those that another solution gives to another pair, or leaves empty. A Flow too is made to need no filling."""
        task = task_of(self.puzzle(self._clues(cover)).model_copy(update={"genre": "numberlink"}))
        by_start = {way[0]: way for path in cover.paths for way in (path, path[::-1])}
        parts = [by_start[start] for start, _ in task.board.pairs.values()]
        other = another_than([cell for part in parts for cell in part], task, CPSAT, self.budget)
        others = task.board.parts(other) if other else parts
        return {cell for part, rival in zip(parts, others, strict=True) for cell in set(part) ^ set(rival)}
