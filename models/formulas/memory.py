"""`Memory`: what a walk must keep to, stated once in formulas over a few states.

From it follow a rule's plain check, its pruning in `search`, the walks' states, and its CP-SAT encoding.
"""

from typing import NamedTuple

from gridwalk.models.formulas.tree import ONE, TURN, ZERO, Node, State, after_the_step, states_in


class Along(NamedTuple):
    """A formula for the first cell, one for each step, and one for the last cell."""

    first: Node
    step: Node
    last: Node


def spread(term: Node, nothing: Node) -> Along:
    """The E of an aggregate, as a walk meets it. Whether it turns on a cell shows only as it leaves."""
    if term.is_by_step:
        return Along(nothing, term, nothing)
    if "turn" in term.ops:
        return Along(nothing, term, term.changed(lambda node: ZERO if node == TURN else None))
    return Along(term, after_the_step(term), nothing)


class Memory(NamedTuple):
    always: Node = ONE
    """Holds on every cell, or on every step if it names one."""
    at_the_start: Node = ONE
    at_the_end: Node = ONE

    @property
    def states(self) -> tuple[State, ...]:
        return states_in(*self)


def is_fixed(test: Node) -> bool:
    """It depends only on its cell or its step, and not on the way there."""
    return test.ops.isdisjoint(("state", "turn"))
