"""Dominance: where a walk carries one budget, to arrive later with no more of it left is of no use."""

from collections.abc import Sequence

from gridwalk.models.formulas.tree import Node, State, conjuncts, states_in

_RISING = ("+", "min", "max", "after")
_SIGNS = {"-": (1, -1), "<": (-1, 1), "<=": (-1, 1), ">": (1, -1), ">=": (1, -1)}
"""How the result follows each of the two operands."""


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
