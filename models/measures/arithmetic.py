"""Any other formula about a whole path: its leaves are measures."""

from dataclasses import dataclass
from functools import cached_property

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.formulas import encoded
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.encodings.operators import Bounded, as_variable
from gridwalk.models.formulas.plain import reader
from gridwalk.models.formulas.spans import Span, Spans
from gridwalk.models.formulas.tree import Node
from gridwalk.models.measures.measure import Measure


@dataclass(frozen=True)
class Formula(Measure):
    node: Node

    @cached_property
    def parts(self) -> list[Measure]:
        return self.node.words("measure")

    @property
    def leaves(self) -> list[Measure]:
        return self.parts

    def value(self, board: Board, path: Path) -> int:
        return int(reader(self.node, board)(0, 0, False, {part: part.value(board, path) for part in self.parts}))

    def encode(self, model: PathModel) -> Expression:
        def leaf(node: Node) -> Bounded:
            """A total's terms may be far larger than its value. As one variable, it can be scaled without overflow."""
            measure = node.word
            span = node.word.span(model.board)
            expression = model.once(measure, lambda: measure.encode(model))
            return Bounded(as_variable(model, Bounded(expression, span)), span)

        return encoded(model, self.node, leaf).value

    def spans(self, board: Board) -> Spans:
        return Spans(board, {part: part.span(board) for part in self.parts})

    def span(self, board: Board) -> Span:
        return self.spans(board)(self.node)

    @cached_property
    def at_the_end(self) -> Node | None:
        if all(part.at_the_end for part in self.parts):
            return self.node.changed(lambda node: node.word.at_the_end if node.op == "measure" else None)
        return None
