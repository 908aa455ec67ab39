"""`Ratio`: one measure divided by another, exactly. It is optimised in a few linear rounds (Dinkelbach's method)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.formulas.tree import Node, times
from gridwalk.models.measures.arithmetic import Formula
from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.totals import Total


@dataclass(frozen=True)
class Ratio(Measure):
    top: Measure
    bottom: Measure
    """It is above 0 on every legal path, which is proved before any question is answered."""

    def value(self, board: Board, path: Path) -> Any:
        return Fraction(self.top.value(board, path), self.bottom.value(board, path))

    def encode(self, model: PathModel) -> Expression:
        raise TypeError("only a ratio's rounds have an encoding")

    def against(self, value: Any) -> tuple[Measure, int]:
        """A/B is above p/q exactly if q×A - p×B is above 0."""
        p, q = value.as_integer_ratio()
        if isinstance(self.top, Total) and isinstance(self.bottom, Total):
            return self.top.times(q).plus(self.bottom.times(-p)), 0
        return Formula(Node("-", (times(q, as_node(self.top)), times(p, as_node(self.bottom))))), 0

    @property
    def leaves(self) -> list[Measure]:
        return [*self.top.leaves, *self.bottom.leaves]


def as_node(measure: Measure) -> Node:
    return measure.node if isinstance(measure, Formula) else Node("measure", word=measure)
