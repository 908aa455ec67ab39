"""The measures that simply add up along a path."""

from dataclasses import dataclass
from fractions import Fraction

from gridwalk.models.board import Board, Path
from gridwalk.models.keys import move_vectors
from gridwalk.models.measures.measure import Total
from gridwalk.models.measures.weights import Weights


@dataclass(frozen=True)
class Sum(Total):
    def value(self, board: Board, path: Path) -> int:
        return sum(map(board.values.__getitem__, path))

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, cell=board.values)


@dataclass(frozen=True)
class Length(Total):
    def value(self, board: Board, path: Path) -> int:
        return len(path)

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, cell=[1] * len(board.values))


@dataclass(frozen=True)
class Steps(Total):
    def value(self, board: Board, path: Path) -> int:
        return len(board.steps_along(path))

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, constant=0 if board.closed else -1, cell=[1] * len(board.values))


@dataclass(frozen=True)
class Turns(Total):
    def value(self, board: Board, path: Path) -> int:
        return sum(board.turns_along(path))

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, turn=lambda a, b: 1)

    def span(self, board: Board) -> tuple[int, int]:
        """A loop is a polygon. With sides along only two lines, it is no triangle."""
        moves = move_vectors(board.puzzle.moves)
        lines = {Fraction(down, right) if right else None for down, right in moves}
        strides = {max((down, right), (-down, -right)) for down, right in moves}
        may_double_back = len(strides) > len(lines)  # by steps of another length, it can return along its own line
        fewest = 0 if not board.closed else 2 if may_double_back else 4 if len(lines) <= 2 else 3
        return fewest, max(4, super().span(board)[1])


@dataclass(frozen=True)
class First(Total):
    needs_ends = True

    def value(self, board: Board, path: Path) -> int:
        return board.values[path[0]]

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, first=board.values)


@dataclass(frozen=True)
class Last(Total):
    needs_ends = True

    def value(self, board: Board, path: Path) -> int:
        return board.values[path[-1]]

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, last=board.values)


@dataclass(frozen=True)
class Constant(Total):
    number: int = 0

    def value(self, board: Board, path: Path) -> int:
        return self.number

    def find_weights(self, board: Board) -> Weights:
        return Weights(board, constant=self.number)

    def span(self, board: Board) -> tuple[int, int]:
        return self.number, self.number
