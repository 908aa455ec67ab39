"""From a formula's tree to a measure. Whatever adds up along the path becomes a `Total`, which has weights."""

from collections.abc import Iterator

from gridwalk.models.board import Board
from gridwalk.models.errors import PuzzleError
from gridwalk.models.limits import MAX_MEASURE
from gridwalk.models.measures import NAMED
from gridwalk.models.measures.formulas.aggregates import DistinctOf, Extreme, SumOf
from gridwalk.models.measures.formulas.arithmetic import Blend, Operation
from gridwalk.models.measures.formulas.terms import Term
from gridwalk.models.measures.formulas.tree import Node, meaning
from gridwalk.models.measures.measure import Measure, Total
from gridwalk.models.measures.totals import Constant


def measure_of(node: Node) -> Measure:
    if node.op == "constant":
        return Constant(node.word)
    if node.op == "name":
        return NAMED[node.word]
    if node.op == "aggregate":
        return _aggregate(node.word, node.operands[0])
    return operation(node.op, *map(measure_of, node.operands))


def operation(op: str, *operands: Measure) -> Measure:
    match op, operands:
        case "//" | "%", [_, Constant(0)]:
            raise PuzzleError("it divides by zero")
        case "//" | "%", [_, divisor] if not isinstance(divisor, Constant):
            raise PuzzleError("outside sum(...) and the like, a divisor is a constant")
        case _ if len(numbers := [each.number for each in operands if isinstance(each, Constant)]) == len(operands):
            return Constant(int(meaning(op)(*numbers)))
        case "+" | "-", [Total() as a, Total() as b]:
            return Blend(((1, a), (1 if op == "+" else -1, b)))
        case ("*", [Constant(factor), Total() as total]) | ("*", [Total() as total, Constant(factor)]):
            return Blend(((factor, total),))
    return Operation(op, operands)


def count_of(test: Node) -> SumOf:
    return SumOf(Term(Node("not", (Node("not", (test,)),))))


def _aggregate(name: str, inner: Node) -> Measure:
    match name:
        case "sum":
            return SumOf(Term(inner))
        case "count":
            return count_of(inner)
        case "all":
            return Operation("==", (count_of(Node("not", (inner,))), Constant(0)))
        case "any":
            return Operation(">", (count_of(inner), Constant(0)))
        case "distinct":
            return DistinctOf(Term(inner))
    return Extreme(Term(inner), 1 if name == "max" else -1)


def check_on(board: Board, measure: Measure) -> None:
    """Raises `PuzzleError` if the measure divides by zero somewhere on the board, or outgrows CP-SAT's integers."""
    if any(max(map(abs, part.span(board))) > MAX_MEASURE for part in _parts_of(measure)):
        raise PuzzleError("its value may be past what 64 bits can hold; scale it down")


def _parts_of(measure: Measure) -> Iterator[Measure]:
    yield measure
    for operand in measure.operands if isinstance(measure, Operation) else ():
        yield from _parts_of(operand)
