"""From a formula's tree to a measure. Whatever adds up along the path becomes one `Total`, which shortcuts can use."""

from dataclasses import replace
from itertools import pairwise

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.limits import MAX_MEASURE, MAX_SHIFT
from gridwalk.models.board import Board
from gridwalk.models.formulas.spans import Spans
from gridwalk.models.formulas.tree import HERE, ONE, VALUE, ZERO, Node, all_of, applied, as_truth, states_in
from gridwalk.models.measures.aggregates import DistinctOf, Extreme
from gridwalk.models.measures.arithmetic import Formula
from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.ratio import Ratio
from gridwalk.models.measures.totals import LENGTH, STEPS, SUM, TURNS, Total, sum_of
from gridwalk.models.number.measure import Number
from gridwalk.models.number.remainder import NumberModulo

_ENDS = Total(first=VALUE, name="first"), Total(last=VALUE, name="last")
NAMED: dict[str, Measure] = {str(measure): measure for measure in (LENGTH, STEPS, TURNS, SUM, *_ENDS, Number())}
"""The measures that an objective or a formula may name."""


def with_measures(node: Node) -> Node:
    """The tree with a measure for each leaf that is about the path."""
    match node.op:
        case "constant":
            return node
        case "name":
            return leaf(NAMED[node.word])
        case "modulo":
            return leaf(NumberModulo(*node.word))
        case "/":
            return leaf(Ratio(*(as_measure(with_measures(side)) for side in node.operands)))
        case _ if any(side.op == "/" for side in node.operands):
            pairs = zip(node.op.split(), pairwise(node.operands), strict=True)
            return all_of(with_measures(_cross_multiplied(op, a, b)) for op, (a, b) in pairs)
        case "aggregate":
            return _aggregate(node.word, node.operands[0])
        case "end" if node.is_text:
            return Node("symbol", (leaf(_on_an_end(node.word, HERE)),), is_text=True)
        case "end":
            return leaf(_on_an_end(node.word, node.operands[0]))
    return combined(replace(node, operands=tuple(map(with_measures, node.operands))))


def _cross_multiplied(op: str, *sides: Node) -> Node:
    """Both divisors are above 0, so the comparison keeps its direction."""
    (a, b), (c, d) = (side.operands if side.op == "/" else (side, ONE) for side in sides)
    return applied(op, applied("*", a, d), applied("*", c, b))


def divisors_in(node: Node) -> list[Measure]:
    """Of a formula as it was parsed."""
    own = [as_measure(with_measures(node.operands[1]))] if node.op == "/" else []
    return own + [divisor for operand in node.operands for divisor in divisors_in(operand)]


def combined(node: Node) -> Node:
    match node.op, list(map(as_measure, node.operands)), node.operands[-1]:
        case "//" | "%", _, Node("constant", word=0):
            raise PuzzleError("it divides by zero")
        case "<<" | ">>", _, Node("constant", word=places) if not 0 <= places <= MAX_SHIFT:
            raise PuzzleError(f"a shift is by 0 to {MAX_SHIFT} places")
        case "+" | "-", [Total() as a, Total() as b], _:
            return leaf(a.plus(b if node.op == "+" else b.times(-1)))
        case "*", [Total() as total, _], Node("constant", word=factor):
            return leaf(total.times(factor))
        case "*", [_, Total() as total], _ if node.operands[0].op == "constant":
            return leaf(total.times(node.operands[0].word))
    return node


def leaf(measure: Measure) -> Node:
    return Node("measure", word=measure)


def as_measure(node: Node) -> Measure:
    if node.op == "constant":
        return Total(constant=node.word)
    return node.word if node.op == "measure" else Formula(node)


def _on_an_end(end: str, term: Node) -> Total:
    return Total(first=term, name=end) if end == "first" else Total(last=term, name=end)


def _aggregate(name: str, term: Node) -> Node:
    match name:
        case "sum" | "count":
            return leaf(sum_of(term if name == "sum" else as_truth(term), f"{name}(...)"))
        case "all":
            return Node("<=", (leaf(Extreme(applied("not", term), 1)), ZERO))
        case "any":
            return Node(">=", (leaf(Extreme(as_truth(term), 1)), ONE))
        case "distinct":
            return leaf(DistinctOf(term))
    return leaf(Extreme(term, 1 if name == "max" else -1))


def terms_in(measure: Measure) -> list[Node]:
    """Its formulas about cells and steps."""
    match measure:
        case Formula() | Ratio():
            return [term for part in measure.leaves for term in terms_in(part)]
        case Extreme() | DistinctOf():
            return [measure.term]
    return list(measure.parts) if isinstance(measure, Total) else []


def check_on(board: Board, measure: Measure) -> None:
    """Raises `PuzzleError` if the measure fails somewhere on the board, or may outgrow CP-SAT's integers.

    What a state does shows only along a walk, so that is left until then.
    """
    terms = terms_in(measure)
    if states_in(*terms) or measure.is_spelled:
        return
    if isinstance(measure, Ratio):
        check_on(board, measure.top)
        check_on(board, measure.bottom)
        return
    if isinstance(measure, Formula):
        for part in measure.parts:
            check_on(board, part)
        spans = measure.spans(board)
        spans(measure.node)  # it notes the widest span that it meets
        widest = spans.widest
    else:
        widest = 2 * len(board.values) * sum(max(map(abs, Spans(board, {})(term))) for term in terms)
        if isinstance(measure, Total):
            widest += abs(measure.constant)
        if widest > MAX_MEASURE or any(term.may_fail for term in terms):  # only then is the board worth a look
            widest = max(map(abs, measure.span(board)))
    if widest > MAX_MEASURE:
        raise PuzzleError("its value may be past what 64 bits can hold; scale it down")
