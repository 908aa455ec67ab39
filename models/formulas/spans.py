"""What can be said of a formula without a walk: bounds on its values, and whether more of a state is always better."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from gridwalk.models.basics.limits import MAX_MEASURE, MAX_SHIFT
from gridwalk.models.board import Board
from gridwalk.models.formulas.lowering import lowered
from gridwalk.models.formulas.tree import COMPARISONS, OPPOSITE, Node, State, conjuncts, meaning, states_in

Span = tuple[int, int]
_EXACT_ROUNDS = 64

_RISING = ("+", "min", "max", "after")
_SIGNS = {"-": (1, -1), "<": (-1, 1), "<=": (-1, 1), ">": (1, -1), ">=": (1, -1)}
"""How the result follows each of the two operands."""


class Spans:
    """`known` has the span of each state and measure."""

    def __init__(self, board: Board, known: Mapping[Any, Span]) -> None:
        self.board, self.known = board, known
        self._found: dict[int, Span] = {}

    def __call__(self, node: Node) -> Span:
        return self._of(lowered(node, self.board))

    @property
    def widest(self) -> int:
        """The largest size of any part of the formulas so far."""
        return max(max(-low, high) for low, high in self._found.values())

    def _of(self, node: Node) -> Span:
        if id(node) not in self._found:
            self._found[id(node)] = (
                span_of(node, list(map(self._of, node.operands))) if node.operands else self._leaf(node)
            )
        return self._found[id(node)]

    def _leaf(self, node: Node) -> Span:
        match node.op:
            case "constant":
                return node.word, node.word
            case "here" | "next":
                return 0, len(self.board.values) - 1
            case "way":
                return 0, len(self.board.directions) - 1
            case "turn":
                return 0, 1
        return self.known[node.word]


def state_spans(states: Sequence[State], board: Board, most_steps: int | None = None) -> dict[State, Span]:
    """Bounds on each state within so many steps. A state is never let past ±`MAX_MEASURE`."""
    spans = {state: Spans(board, {})(state.first) for state in states}
    for step in count() if most_steps is None else range(most_steps):
        board.check_clock(100)
        after = Spans(board, spans)
        before = spans
        spans = {state: _joined(span, after(state.next)) for state, span in before.items()}
        if spans == before:
            break
        if most_steps is None and step >= _EXACT_ROUNDS:  # what still grows is taken to grow without end
            spans = {state: _widened(before[state], span) for state, span in spans.items()}
    return spans


def _joined(*spans: Span) -> Span:
    low, high = _hull(*(bound for span in spans for bound in span))
    return max(low, -MAX_MEASURE), min(high, MAX_MEASURE)


def _widened(old: Span, new: Span) -> Span:
    return -MAX_MEASURE if new[0] < old[0] else new[0], MAX_MEASURE if new[1] > old[1] else new[1]


def _hull(*values: int) -> Span:
    return min(values), max(values)


def span_of(node: Node, spans: Sequence[Span]) -> Span:
    """A divisor of 0 counts as 1, and a shift as the nearest that is allowed. The plain check reports both."""
    op = node.op
    low, high = spans[0]
    other_low, other_high = spans[-1]
    match op:
        case "lookup":
            return (node.word.entries[low],) * 2 if low == high else node.word.span
        case "+" | "-" | "*" | "max" | "min":
            return _hull(*(meaning(op)(a, b) for a in spans[0] for b in spans[1]))
        case "<<" | ">>":
            most = MAX_SHIFT if op == "<<" else max(-low, high).bit_length()
            return _hull(*(meaning(op)(a, min(max(b, 0), most)) for a in spans[0] for b in spans[1]))
        case "//":
            divisors = [b or 1 for b in (other_low, other_high, -1, 1) if other_low <= b <= other_high]
            return _hull(*(a // b for a in spans[0] for b in divisors))
        case "%" if other_low == other_high != 0 and low // other_low == high // other_low:
            return low % other_low, high % other_low
        case "%":
            return min(0, other_low + 1), max(0, other_high - 1)
        case "&" | "|" | "^":
            return _of_bits(op, spans[0], spans[1])
        case "abs":
            return max(0, low, -high), max(-low, high)
        case "not":
            return int(low == high == 0), int(low <= 0 <= high)
        case "and":
            return _either(spans[0], spans[1], (0, 0))
        case "or":
            return _either(spans[0], spans[0], spans[1])
        case "if":
            return _either(*spans)
    return int(not _may_hold(OPPOSITE[op], *spans)), int(_may_hold(op, *spans))


def _either(test: Span, yes: Span, no: Span) -> Span:
    if test == (0, 0):
        return no
    return _hull(*yes, *no) if test[0] <= 0 <= test[1] else yes


def _may_hold(op: str, a: Span, b: Span) -> bool:
    if op == "==":
        return a[0] <= b[1] and b[0] <= a[1]
    return any(COMPARISONS[op](x, y) for x in a for y in b)


def _of_bits(op: str, a: Span, b: Span) -> Span:
    if a[0] == a[1] and b[0] == b[1]:
        return _hull(meaning(op)(a[0], b[0]))
    if op == "&" and max(a[0], b[0]) >= 0:
        return 0, min(high for low, high in (a, b) if low >= 0)
    size = 1 << bits_for(a, b)
    return 0 if min(a[0], b[0]) >= 0 else -size, size - 1


def bits_for(*spans: Span) -> int:
    """How many binary digits hold these numbers, the sign aside."""
    return max(max(~low, high, 0).bit_length() for low, high in spans)


def better_way(state: State, tests: Sequence[Node]) -> int | None:
    """1 if more of the state never fails a test that less of it passes, -1 the reverse; None if there is no telling."""
    comparisons = [part for test in tests for part in conjuncts(test) if states_in(part)]
    are_comparisons = all(part.op in _SIGNS and part.op != "-" for part in comparisons)
    if _trend(state.next) not in (0, 1) or not are_comparisons:
        return None
    return _common(list(map(_trend, comparisons))) or None


def _trend(node: Node) -> int | None:
    """1 if the value never falls as the state rises, -1 if it never rises, and 0 if it does not name the state."""
    if not states_in(node):
        return 0
    if node.op == "state":
        return 1
    trends = list(map(_trend, node.operands))
    if node.op in _RISING:
        return _common(trends)
    if node.op in _SIGNS and len(trends) == 2:
        return _common([trend and sign * trend for sign, trend in zip(_SIGNS[node.op], trends, strict=True)])
    if node.op == "if" and trends[0] == 0:
        return _common(trends)
    return None


def _common(trends: list[int | None]) -> int | None:
    moving = set(trends) - {0}
    return None if len(moving) > 1 else next(iter(moving), 0)
