"""`PathCover`: paths that fill a board. None runs beside itself, so none has its two ends side by side."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from random import Random

from gridwalk.models.board import Board, Path
from gridwalk.solver.control.budget import Budget

_SHORTEST = 3
_CHANCE_OF_A_LOSS = 0.6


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
            cell = self.rng.choice(self.board.steps[(head := one[:: self.rng.choice([1, -1])])[-1]])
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
