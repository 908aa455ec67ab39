"""`Measure`: a number that is read off a path, stated once in plain Python and once to CP-SAT."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import ClassVar

from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.formulas.memory import Along, Memory
from gridwalk.models.formulas.spans import Span
from gridwalk.models.formulas.tree import ZERO, Node, all_of, applied, constant
from gridwalk.models.measures.weights import Weights

Shown = int | str | Fraction


class Measure(ABC):
    """Only `value` and `encode` are required. The rest lets shortcuts help, and without it they stand aside."""

    is_spelled: ClassVar[bool] = False
    """It is the number that the path spells, which is too long for one CP-SAT integer."""

    @abstractmethod
    def value(self, board: Board, path: Path) -> int: ...

    @abstractmethod
    def encode(self, model: PathModel) -> Expression: ...

    def __str__(self) -> str:
        return type(self).__name__.lower()

    def shown(self, board: Board, path: Path) -> Shown:
        """The value as users see it."""
        return self.value(board, path)

    def stages(self, board: Board, best_path: Callable[[], Path]) -> Iterator["Measure"]:
        """The measures that settle this one when they are optimised in turn. Each may depend on the last optimum."""
        yield self

    def against(self, value: int) -> tuple["Measure", int]:
        """An integer measure and a bound, which compare as this measure and the value do."""
        return self, value

    @property
    def leaves(self) -> list["Measure"]:
        """The measures that it is worked out from."""
        return [self]

    def weights(self, board: Board) -> Weights | None:
        """What each cell, step and turn adds, if the measure is a total that needs no state."""
        return None

    def span(self, board: Board) -> Span:
        """Bounds on the value of any path."""
        return -MAX_MEASURE, MAX_MEASURE

    @property
    def at_the_end(self) -> Node | None:
        """Its value, as a formula about a walk's last cell and the states there, if a few states can carry it."""
        return None

    @property
    def summands(self) -> Along | None:
        """What a walk adds up to get this value."""
        return None if self.at_the_end is None else Along(ZERO, ZERO, self.at_the_end)

    def within(self, allowed: Range, board: Board) -> Memory | None:
        """The memory that keeps a walk's value in this range."""
        return None if self.at_the_end is None else Memory(at_the_end=is_within(self.at_the_end, allowed))


def is_within(node: Node, allowed: Range) -> Node:
    bounds = ((">=", allowed.min), ("<=", allowed.max))
    return all_of(applied(op, node, constant(bound)) for op, bound in bounds if bound is not None)
