"""`require`: a formula that must hold. It is taken apart into the plainest rules that say the same."""

from collections.abc import Iterator
from itertools import pairwise

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.ranges import Congruence, Range
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import OPPOSITE, ZERO, Node, applied, as_truth, constant
from gridwalk.models.measures.aggregates import Extreme
from gridwalk.models.measures.arithmetic import Formula
from gridwalk.models.measures.totals import Total, sum_of
from gridwalk.models.number.remainder import NumberModulo, NumberRemainder
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.rules.rule import Rule
from gridwalk.puzzle.translation import as_measure, combined

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}


def rules_for(node: Node, text: str) -> Iterator[Rule]:
    """`node` is the requirement's tree, with measures for leaves."""
    match node:
        case Node("and", parts):
            for part in parts:
                yield from rules_for(part, text)
        case _ if on_an_end := _about_one_end(node):
            yield _holds(on_an_end, text)
        case Node("not", [Node(op, (a, b))]) if op in OPPOSITE and not a.is_text:
            yield _comparing(a, OPPOSITE[op], b, text)
        case Node(ops, parts) if ops.split()[0] in OPPOSITE and not parts[0].is_text:
            yield from (_comparing(a, op, b, text) for op, (a, b) in zip(ops.split(), pairwise(parts), strict=True))
        case _:
            yield _comparing(node, "!=", ZERO, text)


def _holds(memory: Memory, text: str) -> Holds:
    return Holds(memory, f"it breaks {quoted(text, 80)}")


def _about_one_end(node: Node) -> Memory | None:
    """A requirement on the first cell alone, or on the last, can be checked on that cell."""
    measures = node.words("measure")
    if not measures or not all(isinstance(each, Total) for each in measures):
        return None
    if all(each == Total(first=each.first) for each in measures):
        return Memory(at_the_start=node.changed(lambda it: it.word.first if it.op == "measure" else None))
    if all(each == Total(last=each.last) for each in measures):
        return Memory(at_the_end=node.changed(lambda it: it.word.last if it.op == "measure" else None))
    return None


def _comparing(a: Node, op: str, b: Node, text: str) -> Rule:
    if op == "!=":
        return Bound(Formula(Node(op, (a, b))), Range(min=1), text)
    if b.op != "constant":
        if a.op == "constant":
            return _comparing(b, _MIRRORED[op], a, text)
        return _comparing(combined(Node("-", (a, b))), op, ZERO, text)
    n = b.word
    low, high = {"==": (n, n), "<": (None, n - 1), "<=": (None, n), ">": (n + 1, None), ">=": (n, None)}[op]
    allowed = Range(min=low, max=high)
    match as_measure(a):
        case Formula(Node("%", [Node(word=Total() as total), Node(word=modulus)])) if op == "==" and 0 <= n < modulus:
            return Remainder(total, Congruence(modulus=modulus, remainder=n), text)
        case NumberModulo(modulus) if op == "==" and 0 <= n < modulus:
            return NumberRemainder(modulus, n, f"it breaks {quoted(text, 80)}")
        case Total(cell, step) as total if high == 0:
            term = cell if step == ZERO else step
            if term.op == "not" and total == sum_of(term, ""):  # a count of nothing
                return _holds(Memory(always=term.operands[0]), text)
        case Extreme(term, sign) if op != "==":
            test = applied(op, term, constant(n))
            is_a_limit = op.startswith("<" if sign > 0 else ">")  # a maximum from above, or a minimum from below
            if is_a_limit and (not term.is_by_step or 0 in allowed):
                return _holds(Memory(always=test), text)
            if not is_a_limit and (not term.is_by_step or 0 not in allowed):
                return Bound(sum_of(as_truth(test), "any(...)"), Range(min=1), text)
    return Bound(as_measure(a), allowed, text)
