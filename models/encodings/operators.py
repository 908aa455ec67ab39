"""Python's operators on CP-SAT's integers. Each result is a function of its operands, whatever their values."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.basics.limits import MAX_SHIFT
from gridwalk.models.encodings.model import Expression, Flag, PathModel
from gridwalk.models.formulas.spans import Span, bits_for, span_of
from gridwalk.models.formulas.tree import COMPARISONS, OPERATORS, Node


class Bounded(NamedTuple):
    value: Expression
    span: Span

    @property
    def is_fixed(self) -> bool:
        return self.span[0] == self.span[1]


def operate(model: PathModel, node: Node, parts: Sequence[Bounded], span: Span) -> Expression:
    op = node.op
    x = parts[0]
    y = parts[-1]
    match op:
        case "+" | "-":
            total: Expression = OPERATORS[op](x.value, y.value)
            return total
        case "*":
            return _product(model, x, y)
        case "//" | "%":
            return _divided(model, x, y)[op == "%"]
        case "<<" | ">>":
            most = MAX_SHIFT if op == "<<" else bits_for(x.span)
            places = [min(max(each, 0), most) for each in y.span]
            powers = [1 << min(max(each, 0), most) for each in range(places[0], places[1] + 1)]
            place = _extreme(model, "min", [_extreme(model, "max", [y, places[0]]), places[1]]).value - places[0]
            power = Bounded(_element(model, place, powers), (powers[0], powers[-1]))
            return _product(model, x, power) if op == "<<" else _divided(model, x, power)[0]
        case "&":
            return _common(model, x, y)
        case "|":  # x + y counts each common digit twice
            return x.value + y.value - _common(model, x, y)
        case "^":
            return x.value + y.value - 2 * _common(model, x, y)
        case "lookup":
            low = max(0, x.span[0])
            high = x.span[1]
            return _element(model, x.value - low, node.word.entries[low : high + 1])
        case "abs":
            return _extreme(model, "max", [x, Bounded(-x.value, (-x.span[1], -x.span[0]))]).value
        case "max" | "min":
            return _extreme(model, op, parts).value
        case "not":
            return ~_truth(model, x)
        case _ if op in COMPARISONS:
            return model.holds(x.value, op, y.value)
    test, yes, no = {"if": parts, "and": [x, y, x], "or": [x, x, y]}[op]
    return model.chosen(_truth(model, test), yes.value, no.value, span)


def _truth(model: PathModel, x: Bounded) -> Flag:
    if isinstance(x.value, cp_model.IntVar) and x.value.is_boolean:
        return x.value
    return model.holds(x.value, "!=", 0)


def as_variable(model: PathModel, x: Bounded) -> Expression:
    variable = model.integer(*x.span, "operand")
    model.cp.add(variable == x.value)
    return variable


def _extreme(model: PathModel, op: str, operands: Sequence[Bounded | int]) -> Bounded:
    parts = [Bounded(each, (each, each)) if isinstance(each, int) else each for each in operands]
    low, high = span = span_of(Node(op), [part.span for part in parts])
    if low == high:
        return Bounded(low, span)
    result = model.integer(low, high, op)
    add_equality = model.cp.add_max_equality if op == "max" else model.cp.add_min_equality
    add_equality(result, [part.value for part in parts])
    return Bounded(result, span)


def _element(model: PathModel, place: Expression, entries: Sequence[int]) -> Expression:
    if len(set(entries)) == 1:
        return entries[0]
    result = model.integer(min(entries), max(entries), "entry")
    model.cp.add_element(as_variable(model, Bounded(place, (0, len(entries) - 1))), entries, result)
    return result


def _product(model: PathModel, x: Bounded, y: Bounded) -> Expression:
    if x.is_fixed or y.is_fixed:
        return x.span[0] * y.value if x.is_fixed else y.span[0] * x.value
    result = model.integer(*span_of(Node("*"), [x.span, y.span]), "product")
    model.cp.add_multiplication_equality(result, [as_variable(model, x), as_variable(model, y)])
    return result


def _divided(model: PathModel, x: Bounded, y: Bounded) -> tuple[Expression, Expression]:
    """x = y × quotient + remainder, because CP-SAT's own division rounds towards zero, and Python's down."""
    if y.span[0] <= 0 <= y.span[1]:
        y = Bounded(y.value + model.holds(y.value, "==", 0), (y.span[0] or 1, y.span[1] or 1))
    quotients, remainders = (span_of(Node(op), [x.span, y.span]) for op in ("//", "%"))
    quotient, remainder = model.integer(*quotients, "quotient"), model.integer(*remainders, "remainder")
    model.cp.add(_product(model, y, Bounded(quotient, quotients)) + remainder == x.value)
    if not y.is_fixed:  # the remainder lies between 0 and y
        is_positive = model.holds(y.value, ">", 0)
        for sign, case in ((1, is_positive), (-1, ~is_positive)):
            model.cp.add(sign * remainder >= 0).only_enforce_if(case)
            model.cp.add(sign * (y.value - remainder) > 0).only_enforce_if(case)
    return quotient, remainder


def _common(model: PathModel, x: Bounded, y: Bounded) -> Expression:
    """x & y, from their binary digits. The last digit is the sign's, and counts against the others."""
    size = bits_for(x.span, y.span)
    weights = [*(1 << place for place in range(size)), -(1 << size)]

    def digits(number: Bounded) -> list[Flag]:
        if number.is_fixed:
            return [model.true if number.span[0] >> place & 1 else model.false for place in range(size + 1)]
        flags = [model.flag("bit") for _ in weights]
        model.cp.add(model.weighted(flags, weights) == number.value)
        return flags

    return model.weighted(list(map(model.both, digits(x), digits(y))), weights)
