"""`Measure`: a number that is read off a path, stated once in plain Python and once to CP-SAT."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import ClassVar

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.limits import MAX_MEASURE
from gridwalk.models.measures.weights import Weights

Span = tuple[int, int]


class Measure(ABC):
    """Only `value` and `encode` are required. The rest lets shortcuts help, and without it they stand aside."""

    is_spelled: ClassVar[bool] = False
    """It is the number that the path spells, which is too long for one CP-SAT integer."""
    needs_ends: ClassVar[bool] = False
    """It has no meaning on a loop."""

    @abstractmethod
    def value(self, board: Board, path: Path) -> int: ...

    @abstractmethod
    def encode(self, model: PathModel) -> Expression: ...

    def __str__(self) -> str:
        return type(self).__name__.lower()

    def shown(self, board: Board, path: Path) -> int | str:
        """The value as users see it."""
        return self.value(board, path)

    def stages(self, board: Board, best_path: Callable[[], Path]) -> Iterator["Measure"]:
        """The measures that settle this one when they are optimised in turn. Each may depend on the last optimum."""
        yield self

    def weights(self, board: Board) -> Weights | None:
        """What each cell, step and turn adds, if the measure is such a total."""
        return board.remembered((self, "weights"), lambda: self.find_weights(board))

    def find_weights(self, board: Board) -> Weights | None:
        return None

    def peak(self, board: Board) -> tuple[int, Weights] | None:
        """A sign and weights, if the measure times that sign is the largest weight along the path."""
        return None

    def span(self, board: Board) -> Span:
        """Bounds on the value of any path."""
        weights = self.weights(board)
        return weights.span if weights else (-MAX_MEASURE, MAX_MEASURE)


class Total(Measure):
    """A measure that adds up along the path. Its weights give its encoding."""

    @abstractmethod
    def find_weights(self, board: Board) -> Weights: ...

    def encode(self, model: PathModel) -> Expression:
        return (self.weights(model.board) or self.find_weights(model.board)).encode(model)
