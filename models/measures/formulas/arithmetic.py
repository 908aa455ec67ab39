"""Measures made of other measures."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, Flag, PathModel
from gridwalk.models.measures.formulas.tree import COMPARISONS, meaning
from gridwalk.models.measures.measure import Measure, Span, Total
from gridwalk.models.measures.weights import Weights

OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


@dataclass(frozen=True)
class Blend(Total):
    """Totals, each times a factor, added up. That is still a total, so it keeps the shortcuts."""

    parts: tuple[tuple[int, Total], ...]

    def value(self, board: Board, path: Path) -> int:
        return sum(factor * part.value(board, path) for factor, part in self.parts)

    def find_weights(self, board: Board) -> Weights:
        return reduce(Weights.plus, (part.find_weights(board).times(factor) for factor, part in self.parts))


@dataclass(frozen=True)
class Operation(Measure):
    """Any other operator. A divisor is a constant other than 0."""

    op: str
    operands: tuple[Measure, ...]

    def value(self, board: Board, path: Path) -> int:
        return int(meaning(self.op)(*[operand.value(board, path) for operand in self.operands]))

    def span(self, board: Board) -> Span:
        spans = [operand.span(board) for operand in self.operands]
        match self.op:
            case "+" | "-" | "*" | "//":
                corners = [meaning(self.op)(a, b) for a in spans[0] for b in spans[1]]
                return min(corners), max(corners)
            case "%":
                return (0, spans[1][0] - 1) if spans[1][0] > 0 else (spans[1][0] + 1, 0)
            case "abs":
                return 0, max(map(abs, spans[0]))
            case "max" | "min" | "and" | "or" | "if":
                return min(low for low, _ in spans), max(high for _, high in spans)
        return 0, 1

    def encode(self, model: PathModel) -> Expression:
        cp, board = model.cp, model.board
        # An operand may be a plain integer, and is then made an expression so that comparing it gives a constraint.
        parts = [model.once(each, lambda each=each: each.encode(model)) + model.count([]) for each in self.operands]  # type: ignore[misc]
        match self.op, parts:
            case "+" | "-", _:
                return meaning(self.op)(*parts)
            case "//" | "%", [dividend, _]:  # CP-SAT's own division rounds towards zero, and Python's down
                quotient = model.integer(*Operation("//", self.operands).span(board), "quotient")
                remainder = model.integer(*Operation("%", self.operands).span(board), "remainder")
                cp.add(dividend == self.operands[1].span(board)[0] * quotient + remainder)
                return quotient if self.op == "//" else remainder
            case "not", [x]:
                return _holds(model, x, "==", 0)
            case "in", [item, *options]:
                return model.any_of([_holds(model, item, "==", option) for option in options])
            case op, _ if op.split()[0] in COMPARISONS:
                links = zip(op.split(), pairwise(parts), strict=True)
                return reduce(model.both, [_holds(model, x, each, y) for each, (x, y) in links])
        result = model.integer(*self.span(board), "result")
        match self.op, parts:
            case "*", _:
                factors = [model.integer(*each.span(board), "factor") for each in self.operands]
                for factor, part in zip(factors, parts, strict=True):
                    cp.add(factor == part)
                cp.add_multiplication_equality(result, factors)
            case "abs", [x]:
                cp.add_max_equality(result, [x, -x])
            case "max" | "min", _:
                (cp.add_max_equality if self.op == "max" else cp.add_min_equality)(result, parts)
            case _:
                test, yes, no = {"if": parts, "and": [*parts, parts[0]], "or": [parts[0], *parts]}[self.op]
                is_true = _holds(model, test, "!=", 0)
                cp.add(result == yes).only_enforce_if(is_true)
                cp.add(result == no).only_enforce_if(~is_true)
        return result


def _holds(model: PathModel, x: Expression, op: str, y: Expression) -> Flag:
    flag = model.flag("holds")
    model.cp.add(COMPARISONS[op](x, y)).only_enforce_if(flag)
    model.cp.add(COMPARISONS[OPPOSITE[op]](x, y)).only_enforce_if(~flag)
    return flag
