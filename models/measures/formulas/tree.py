"""A formula as a tree, and the plain meaning of its operators, which is Python's."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
AGGREGATES = ("sum", "count", "max", "min", "all", "any", "distinct")
CELL_NAMES = ("value", "row", "column", "symbol", "turn")
STEP_NAMES = ("next.value", "next.row", "next.column", "next.symbol", "move")

_OPERATORS: dict[str, Callable[..., Any]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "abs": abs,
    "max": max,
    "min": min,
    "not": operator.not_,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "if": lambda test, yes, no: yes if test else no,
    "in": lambda item, *options: item in options,
}


@dataclass(frozen=True)
class Node:
    """`op` is an operator, or `constant`, `name` or `aggregate`, and then `word` says which.

    A chain such as `a < b <= c` is one node, whose `op` is `< <=`.
    """

    op: str
    operands: tuple["Node", ...] = ()
    word: Any = None
    is_text: bool = False

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def names(self) -> set[str]:
        return {node.word for node in self.walk() if node.op == "name"}


def constant(word: int | str) -> Node:
    return Node("constant", word=word, is_text=isinstance(word, str))


def meaning(op: str) -> Callable[..., Any]:
    if op in _OPERATORS:
        return _OPERATORS[op]
    tests: Sequence[Callable[[Any, Any], Any]] = [COMPARISONS[each] for each in op.split()]
    return lambda *values: all(test(a, b) for test, (a, b) in zip(tests, pairwise(values), strict=True))
