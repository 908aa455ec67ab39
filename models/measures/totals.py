"""`Total`: a measure that adds up along the path. The sum, the length, the turns and most formulas are such."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache

from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.formulas import path_spans, summed
from gridwalk.models.encodings.model import Expression, PathModel, require_64_bits
from gridwalk.models.formulas import plain
from gridwalk.models.formulas.memory import Along, Memory, spread
from gridwalk.models.formulas.spans import Span, Spans, state_spans
from gridwalk.models.formulas.tree import (
    ONE,
    STEP,
    TOTAL,
    TURN,
    VALUE,
    ZERO,
    Node,
    State,
    applied,
    constant,
    on_the_first_cell,
    plus,
    states_in,
    times,
)
from gridwalk.models.measures.measure import Measure, is_within
from gridwalk.models.measures.weights import Weights, weights_of


@dataclass(frozen=True)
class Total(Measure):
    """Each part is a formula: for every cell, for every step, and for either end."""

    cell: Node = ZERO
    step: Node = ZERO
    first: Node = ZERO
    last: Node = ZERO
    constant: int = 0
    name: str = field(default="a total", compare=False)

    def __str__(self) -> str:
        return self.name

    @property
    def parts(self) -> tuple[Node, Node, Node, Node]:
        return self.cell, self.step, self.first, self.last

    @cached_property
    def states(self) -> tuple[State, ...]:
        return states_in(*self.parts)

    def plus(self, other: "Total") -> "Total":
        cell, step, first, last = map(plus, self.parts, other.parts)
        return Total(cell, step, first, last, self.constant + other.constant)

    def times(self, factor: int) -> "Total":
        cell, step, first, last = (times(factor, part) for part in self.parts)
        return Total(cell, step, first, last, factor * self.constant)

    def value(self, board: Board, path: Path) -> int:
        total = self.constant
        if self.cell == VALUE:
            total += sum(map(board.values.__getitem__, path))
        elif self.cell != ZERO:
            total += sum(plain.along(self.cell, board, path))
        if self.step != ZERO:
            total += sum(plain.along(self.step, board, path)[: len(path) - board.steps_fewer])
        for end, place in ((self.first, 0), (self.last, -1)):
            if end != ZERO:
                total += plain.along(end, board, path)[place]
        return total

    def encode(self, model: PathModel) -> Expression:
        if weights := self.weights(model.board):
            return weights.encode(model)
        require_64_bits(self.constant, *self.span(model.board))
        cells, first, last = (
            {(a, a): it for a, it in flags.items()} for flags in (model.used, model.first, model.last)
        )
        places = zip(self.parts, (cells, model.arcs, first, last), strict=True)
        return sum(summed(model, part, flags) for part, flags in places) + self.constant

    def weights(self, board: Board) -> Weights | None:
        return None if self.states else board.cached(self, lambda: weights_of(board, self.constant, *self.parts))

    def span(self, board: Board) -> Span:
        if weights := self.weights(board):
            return weights.span
        span = Spans(board, path_spans(self.states, board))
        most = len(board.cells)
        ends = [self.constant + first + last for first, last in zip(span(self.first), span(self.last), strict=True)]
        each = [span(self.cell), span(self.step)]
        loss = sum(min(0, low) for low, _ in each)
        gain = sum(max(0, high) for _, high in each)
        return ends[0] + most * loss, ends[1] + most * gain

    @cached_property
    def summands(self) -> Along:
        first, step, last = spread(self.cell, ZERO)
        return Along(
            plus(plus(first, self.first), constant(self.constant)), plus(step, self.step), plus(last, self.last)
        )

    @cached_property
    def at_the_end(self) -> Node:
        return plus(self._so_far(), self.summands.last)

    def within(self, allowed: Range, board: Board) -> Memory:
        """A total that never falls is dropped once it is too high. Once it is high enough, its size is forgotten."""
        for sign, near, far in ((1, allowed.min, allowed.max), (-1, allowed.max, allowed.min)):
            least = least_ahead(self.times(sign), board)
            if least is not None and self.summands.step != ZERO:
                so_far = self._so_far(sign * (near or 0) - least if far is None else None, sign)
                always = ONE if far is None else applied("<=", times(sign, so_far), constant(sign * far - least))
                return Memory(always, at_the_end=is_within(plus(so_far, self.summands.last), allowed))
        return Memory(at_the_end=is_within(self.at_the_end, allowed))

    @lru_cache(maxsize=1024)  # noqa: B019
    def _so_far(self, enough: int | None = None, sign: int = 1) -> Node:
        """A state that holds the total so far, but no more than is enough. Every board gets the same one."""

        def kept(total: Node) -> Node:
            return total if enough is None else applied("min" if sign > 0 else "max", total, constant(sign * enough))

        first, step, _ = self.summands
        if enough is None and step == ONE and first.op == "constant":  # a shared state makes no more walks differ
            return plus(STEP.now, first)
        if first.op == "constant" and step == ZERO:
            return first
        if enough is None and self == SUM:
            return TOTAL.now
        return State(self.name, kept(on_the_first_cell(first)), lambda now: kept(plus(now, step))).now


def sum_of(term: Node, name: str) -> Total:
    return Total(step=term, name=name) if term.is_by_step else Total(cell=term, name=name)


def least_ahead(total: Total, board: Board) -> int | None:
    """The least that the rest of a walk can add, wherever it stands. None if a step may add less than 0."""

    _, step, last = total.summands
    if last == ZERO and (step.op == "not" or step == ONE):  # it only counts
        return 0

    def find() -> int | None:
        span = Spans(board, state_spans(total.states, board))
        if span(total.summands.step)[0] >= 0:
            return span(total.summands.last)[0]
        # Bounds on the parts are often too wide, so without states each arc is looked at.
        if total.states or "turn" in total.cell.ops or not (weights := total.weights(board)):
            return None
        return weights.least_closing if weights.never_falls else None

    return board.cached((total, "least ahead"), find)


class Turns(Total):
    def span(self, board: Board) -> Span:
        return _fewest_turns(board) if board.closed else 0, max(4, super().span(board)[1])


def _fewest_turns(board: Board) -> int:
    """On a flat board a loop is a polygon. With sides along only two lines, it is no triangle."""
    if not board.is_flat:
        return 0 if board.lattice.wraps else 2
    moves = board.directions
    lines = {Fraction(move.down, move.right) if move.right else None for move in moves}
    may_double_back = len({max(move, move.opposite) for move in moves}) > len(lines)  # by steps of another length
    if may_double_back:
        return 2
    return 4 if len(lines) <= 2 else 3


SUM = Total(cell=VALUE, name="sum")
LENGTH = Total(cell=ONE, name="length")
STEPS = Total(step=ONE, name="steps")
TURNS = Turns(cell=TURN, name="turns")
