"""`require`: a formula that must hold. It is taken apart into the plainest rules that say the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from gridwalk.models.board import Board
from gridwalk.models.errors import PuzzleError, quoted
from gridwalk.models.keys import Congruence, Range
from gridwalk.models.measures.formulas.aggregates import Extreme, SumOf
from gridwalk.models.measures.formulas.arithmetic import OPPOSITE, Operation
from gridwalk.models.measures.formulas.parsing import parse
from gridwalk.models.measures.formulas.terms import Term
from gridwalk.models.measures.formulas.translation import count_of, measure_of, operation
from gridwalk.models.measures.formulas.tree import Node, constant
from gridwalk.models.measures.measure import Measure, Total
from gridwalk.models.measures.totals import Constant
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.rule import Demands

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}


@dataclass(frozen=True)
class Never(Bound):
    """A count of cells or steps is 0. Those that it counts whether or not the path turns simply leave the board."""

    measure: SumOf

    def narrow(self, board: Board) -> Board:
        term, read = self.measure.term, self.measure.term.reader(board)

        def is_allowed(a: int, b: int) -> bool:
            return not read(a, b, False) or (term.sees_turns and not read(a, b, True))

        return board.keeping(step=is_allowed) if term.is_by_step else board.keeping(lambda cell: is_allowed(cell, cell))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        return not self.measure.term.sees_turns


def as_requirement(written: object) -> str:
    if not isinstance(written, str):
        raise PuzzleError(f"expected a formula in quotes, not {quoted(written)}")
    rules_for(text := " ".join(written.split()))
    return text


@lru_cache(maxsize=256)
def rules_for(text: str) -> tuple[Bound | Remainder, ...]:
    node = parse(text)
    try:
        if (measure := measure_of(node)).is_spelled:
            raise PuzzleError("number can only be a whole objective, as in max number")
    except PuzzleError as error:
        raise PuzzleError(f"in {quoted(text, 80)}: {error}") from None
    return tuple(_holding(measure, text))


def _holding(measure: Measure, text: str) -> Iterator[Bound | Remainder]:
    match measure:
        case Operation("and", parts):
            for part in parts:
                yield from _holding(part, text)
        case Operation("not", [Operation(op, (a, b))]) if op in OPPOSITE:
            yield _comparing(a, OPPOSITE[op], b, text)
        case Operation(ops, parts) if ops.split()[0] in OPPOSITE:
            yield from (_comparing(a, op, b, text) for op, (a, b) in zip(ops.split(), pairwise(parts), strict=True))
        case _:
            yield _comparing(measure, "!=", Constant(0), text)


def _comparing(a: Measure, op: str, b: Measure, text: str) -> Bound | Remainder:
    if op == "!=":
        return Bound(Operation(op, (a, b)), Range(min=1), text)
    if not isinstance(b, Constant):
        return (
            _comparing(b, _MIRRORED[op], a, text)
            if isinstance(a, Constant)
            else _comparing(operation("-", a, b), op, Constant(0), text)
        )
    n = b.number
    low, high = {"==": (n, n), "<": (None, n - 1), "<=": (None, n), ">": (n + 1, None), ">=": (n, None)}[op]
    match a:
        case Operation("%", [Total() as total, Constant(modulus)]) if op == "==" and 0 <= n < modulus:
            return Remainder(total, Congruence(modulus=modulus, remainder=n), text)
        case SumOf(Term(Node("not"))) if high == 0:
            return Never(a, Range(max=0), text)
        case Extreme(term, sign) if op[0] == "<>"[sign < 0] and (not term.is_by_step or 0 in Range(min=low, max=high)):
            return Never(count_of(Node(OPPOSITE[op], (term.node, constant(n)))), Range(max=0), text)
    return Bound(a, Range(min=low, max=high), text)
