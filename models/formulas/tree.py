"""A formula as a tree, the states that it may name, and the plain meaning of its operators, which is Python's."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from gridwalk.models.basics.limits import MAX_SHIFT


@dataclass(frozen=True)
class Node:
    """`op` is an operator, a fact about the cell that its operand gives, or a leaf whose `word` says more.

    A chain such as `a < b <= c` is one node, whose `op` is `< <=`.
    """

    op: str
    operands: tuple["Node", ...] = ()
    word: Any = None
    is_text: bool = False

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.operands, self.word))

    @cached_property
    def ops(self) -> frozenset[str]:
        return frozenset([self.op]).union(*(operand.ops for operand in self.operands))

    def words(self, op: str) -> list[Any]:
        """Those of all its leaves of one kind."""
        below = (word for operand in self.operands if op in operand.ops for word in operand.words(op))
        return [self.word] if self.op == op else list(dict.fromkeys(below))

    @property
    def is_by_step(self) -> bool:
        return not self.ops.isdisjoint(("next", "way", "after"))

    @property
    def may_fail(self) -> bool:
        return not self.ops.isdisjoint(("//", "%", "<<", ">>"))

    def changed(self, change: Callable[["Node"], "Node | None"]) -> "Node":
        """The tree with each node replaced for which the function gives another."""
        return change(self) or Node(self.op, tuple(it.changed(change) for it in self.operands), self.word, self.is_text)


def constant(word: int | str) -> Node:
    return Node("constant", word=word, is_text=isinstance(word, str))


ZERO, ONE = constant(0), constant(1)
HERE, NEXT = Node("here"), Node("next")
"""The cell that a step leaves, and the one that it enters, as their indices."""
WAY = Node("way")
"""The step's direction, as its place among the board's."""
TURN = Node("turn")
VALUE = Node("value", (HERE,))


class State:
    """An integer that a walk carries: its value on the first cell, and after each step."""

    def __init__(self, name: str, first: Node = ZERO, after: Callable[[Node], Node] = lambda now: now) -> None:
        self.name, self.first = name, first
        self.now = Node("state", word=self)
        self.next = after(self.now)


def states_in(*nodes: Node) -> tuple[State, ...]:
    """The states that these formulas name, and those that they in turn depend on."""
    found = list(dict.fromkeys(state for node in nodes for state in node.words("state")))
    for state in found:
        found += [other for other in state.next.words("state") if other not in found]
    return tuple(found)


def after_the_step(node: Node) -> Node:
    """What a formula about a cell says of the cell that the step enters."""

    def one_step_on(leaf: Node) -> Node | None:
        if leaf.op == "state":
            return Node("after", (leaf.word.next,))
        return NEXT if leaf == HERE else None

    return node.changed(one_step_on)


def on_the_first_cell(node: Node) -> Node:
    without_turns = node.changed(lambda it: ZERO if it == TURN else None)
    return without_turns.changed(lambda it: it.word.first if it.op == "state" else None)


def _shifted_left(number: int, places: int) -> int:
    if places > MAX_SHIFT:
        raise ValueError("the shift is too long")
    return number << places


COMPARISONS: Mapping[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
OPERATORS: Mapping[str, Callable[..., Any]] = {
    **COMPARISONS,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": _shifted_left,
    ">>": operator.rshift,
    "abs": abs,
    "max": max,
    "min": min,
    "not": operator.not_,
    "and": lambda a, b: a and b,
    "or": lambda a, b: a or b,
    "if": lambda test, yes, no: yes if test else no,
    "in": lambda item, *options: item in options,
    "in text": lambda part, text: part in text,
    "letter": lambda text, place: text[place] if -len(text) <= place < len(text) else "",
    "len": len,
    "after": lambda value: value,
}


def meaning(op: str) -> Callable[..., Any]:
    if op in OPERATORS:
        return OPERATORS[op]
    tests = [COMPARISONS[each] for each in op.split()]
    return lambda *values: all(test(a, b) for test, (a, b) in zip(tests, pairwise(values), strict=True))


def applied(op: str, *operands: Node, is_text: bool = False) -> Node:
    """An operator's node, or its value if the operands are constants and it has one."""
    if all(operand.op == "constant" for operand in operands):
        try:
            value = meaning(op)(*(operand.word for operand in operands))
            return constant(value if is_text else int(value))
        except (ZeroDivisionError, ValueError):
            pass  # a guard may keep it from ever being worked out
    return Node(op, operands, is_text=is_text)


def plus(a: Node, b: Node) -> Node:
    if a == ZERO:
        return b
    return a if b == ZERO else applied("+", a, b)


def times(factor: int, node: Node) -> Node:
    return node if factor == 1 or node == ZERO else applied("*", constant(factor), node)


def as_truth(test: Node) -> Node:
    return applied("not", applied("not", test))


def all_of(tests: Iterable[Node]) -> Node:
    """Halves are joined, so that many tests make no deep tree."""
    kept = [test for test in tests if test != ONE]
    if len(kept) < 2:
        return kept[0] if kept else ONE
    return applied("and", all_of(kept[: len(kept) // 2]), all_of(kept[len(kept) // 2 :]))


def conjuncts(node: Node) -> list[Node]:
    if node.op != "and":
        return [node]
    return [part for each in node.operands for part in conjuncts(each)]


STEP = State("step", after=lambda now: plus(now, ONE))
TOTAL = State("total", VALUE, lambda now: plus(now, after_the_step(VALUE)))
HEADING = State("heading", constant(-1), lambda now: WAY)
