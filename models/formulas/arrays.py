"""A formula on many cells or steps at once, with NumPy."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any, NamedTuple

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_SHIFT
from gridwalk.models.board import Board, Step
from gridwalk.models.formulas.links import but_on_links
from gridwalk.models.formulas.lowering import lowered
from gridwalk.models.formulas.plain import reader
from gridwalk.models.formulas.spans import Span, Spans
from gridwalk.models.formulas.tree import COMPARISONS, OPERATORS, Node, State

_ROOMY = 2**59
"""Up to here a few numbers can be added within 64 bits."""
CHUNK = 2**15
"""So many entries stay in the cache, and leave the clock a chance."""


class Places(NamedTuple):
    """Cells or steps, with an entry for each in every array. A single integer stands for them all."""

    here: Array
    next: Any = 0
    way: Any = 0
    turn: Any = 0
    states: Mapping[State, Array] = {}

    def keeping(self, kept: Array | slice) -> "Places":
        there, way, turn = (it[kept] if isinstance(it, numpy.ndarray) else it for it in self[1:4])
        return Places(self.here[kept], there, way, turn, {state: values[kept] for state, values in self.states.items()})


def joined(cells: Sequence[Places]) -> Places:
    if len(cells) == 1:
        return cells[0]
    states = {state: numpy.concatenate([each.states[state] for each in cells]) for state in cells[0].states}
    return Places(numpy.concatenate([each.here for each in cells]), states=states)


def on_cells(board: Board, turn: int = 0) -> Places:
    return Places(board.cached("cells", lambda: numpy.array(board.cells, int)), turn=turn)


def on_arcs(board: Board, turn: int = 0) -> Places:
    return Places(board.arcs.tails, board.arcs.heads, board.arcs.ways, turn)


def is_wide(board: Board, spans: Mapping[State, Span], *nodes: Node) -> bool:
    """Some part may not fit NumPy's integers, so Python's are needed."""
    span = Spans(board, spans)
    return bool(list(map(span, nodes))) and span.widest > _ROOMY


def evaluate(node: Node, board: Board, places: Places, wide: bool | None = None) -> Array:
    """An integer for each place. Raises `PuzzleError` if the formula fails on one."""
    size = len(places.here)
    if wide is None:
        wide = is_wide(board, {}, node)
    if size <= CHUNK:
        return Evaluation(board, places, wide).of(node)
    chunks = (places.keeping(slice(first, first + CHUNK)) for first in range(0, size, CHUNK))
    return numpy.concatenate([Evaluation(board, chunk, wide).of(node) for chunk in chunks])


class Evaluation:
    """Several formulas on the same places share their common parts."""

    def __init__(self, board: Board, places: Places, wide: bool) -> None:
        self.board = board
        self.places = places
        self.kind = object if wide else numpy.int64
        self._values: dict[int, Any] = {}
        self._failures: dict[int, Any] = {}
        """Where a part divides by zero or shifts too far. That matters only where no guard skips it."""

    def of(self, node: Node, where: Array | bool = True) -> Array:
        """It may fail outside `where`."""
        size = len(self.places.here)
        lower = lowered(node, self.board)
        values = self._number(lower)
        if id(lower) in self._failures and size:
            failed = self._failures[id(lower)] & where
            if numpy.any(failed):
                self._report(node, int(numpy.argmax(failed)))
        self.board.check_clock(len(self._values) * (1 + size // (1000 if self.kind is numpy.int64 else 20)))
        return values if numpy.ndim(values) else numpy.full(size, values, self.kind)

    def _report(self, node: Node, index: int) -> None:
        """The plain reader words the error."""
        here, onto, _, turn, states = self.places.keeping(slice(index, index + 1))
        a, b, turn = (int(numpy.sum(each)) for each in (here, onto if node.is_by_step else here, turn))
        reader(node, self.board)(a, b, bool(turn), {state: int(values[0]) for state, values in states.items()})
        raise EngineFault("a formula fails in NumPy, but not in plain Python")

    def _number(self, node: Node) -> Any:
        """NumPy would add truth values as `or`."""
        value = numpy.asarray(self._value(node))
        return (value if value.dtype == object else value.astype(numpy.int64, copy=False)).astype(self.kind, copy=False)

    def _value(self, node: Node) -> Any:
        if (value := self._values.get(id(node))) is None:
            value = self._worked_out(node)
            if type(value) is int:
                value = numpy.asarray(value, self.kind)
            self._values[id(node)] = value
            if self._failures and node.operands:
                self._inherit_failures(node)
        return value

    def _worked_out(self, node: Node) -> Any:
        op, parts = node.op, node.operands
        match op:
            case "constant":
                return node.word
            case "state":
                return self.places.states[node.word]
            case "here" | "next" | "way" | "turn":
                return getattr(self.places, op)
            case "lookup":
                return node.word.array.take(numpy.asarray(self._value(parts[0]), int))
            case "not":
                return ~self._truth(parts[0])
            case "if":
                return numpy.where(self._truth(parts[0]), self._number(parts[1]), self._number(parts[2]))
            case "and" | "or":
                x, y = (numpy.asarray(self._value(part)) for part in parts)
                if x.dtype == y.dtype == bool:
                    return x & y if op == "and" else x | y
                x, y = map(self._number, parts)
                return numpy.where(x != 0, y, x) if op == "and" else numpy.where(x != 0, x, y)
            case _ if op in COMPARISONS:
                return numpy.asarray(COMPARISONS[op](self._value(parts[0]), self._value(parts[1])), bool)
        return self._arithmetic(node, *map(self._number, parts))

    def _arithmetic(self, node: Node, x: Array, y: Any = None) -> Any:
        if node.op in ("//", "%") and not y.all():
            self._failures[id(node)] = y == 0
            y = numpy.where(y == 0, 1, y)
        if node.op in ("<<", ">>"):
            failed = (y < 0) | (y > MAX_SHIFT) if node.op == "<<" else y < 0
            if failed.any():
                self._failures[id(node)] = failed
                y = numpy.where(failed, 0, y)
            return x << y if node.op == "<<" else x >> y
        if node.op in ("max", "min"):
            return (numpy.maximum if node.op == "max" else numpy.minimum)(x, y)
        return abs(x) if y is None else OPERATORS[node.op](x, y)

    def _truth(self, node: Node) -> Array:
        return numpy.asarray(self._value(node), bool)

    def _inherit_failures(self, node: Node) -> None:
        failed = [self._failures.get(id(each), False) for each in (node, *node.operands)]
        if any(each is not False for each in failed):
            if node.op in ("and", "or", "if"):
                test = self._truth(node.operands[0])
                reached = {"and": [test], "or": [~test], "if": [test, ~test]}[node.op]
                failed[2:] = map(numpy.logical_and, failed[2:], reached)
            self._failures[id(node)] = reduce(numpy.logical_or, failed)


def values_by_place(term: Node, board: Board) -> dict[Step, tuple[int, int]]:
    """A term without states on each step, or on each cell given twice: going straight, and turning."""

    def find() -> dict[Step, tuple[int, int]]:
        if term.is_by_step:
            keys = board.each_step()
            places = on_arcs
            safe = but_on_links(term, board)
        else:
            keys = zip(board.cells, board.cells, strict=True)
            places = on_cells
            safe = term
        straight, turning = (evaluate(safe, board, places(board, turn)).tolist() for turn in (0, "turn" in term.ops))
        return dict(zip(keys, zip(straight, turning, strict=True), strict=True))

    return board.cached((term, "by place"), find)
