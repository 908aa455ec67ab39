"""The plain model's constraints on booleans, each read as a sum with bounds, so that Python can follow them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Reason
from gridwalk.solver.cpsat.propagation import Propagator

_MOST_TERMS = 60

Term = tuple[int, int]
"""A variable, and its coefficient."""


class Sum(NamedTuple):
    terms: list[Term]
    low: float
    high: float
    only_if: list[int]
    """Literals as CP-SAT numbers them: a variable, or ~variable."""
    reason: Reason | None


def sums_of(propagator: Propagator) -> tuple[list[Sum], bool]:
    """Constraints on integers, and very long ones, are left out. So it also says whether nothing is."""
    proto = propagator.model.cp.proto
    reasons = {index: reason for reason, index in propagator.assumptions.items()}
    domains = [set(variable.domain) for variable in proto.variables]
    booleans = {index for index, domain in enumerate(domains) if domain <= {0, 1}}
    sums = [
        Sum([(index, 1)], min(domains[index]), max(domains[index]), [], None)
        for index in booleans
        if len(domains[index]) == 1
    ]
    is_whole = len(booleans) == len(domains)
    for constraint in proto.constraints:
        enforcers = list(constraint.enforcement_literal)
        reason = next((reasons[index] for index in enforcers if index in reasons), None)
        only_if = [index for index in enforcers if index not in reasons]
        for terms, low, high in _bounded_sums(constraint, propagator.model.board):
            if len(terms) <= _MOST_TERMS and booleans.issuperset(dict(terms)):
                sums.append(Sum(terms, low, high, only_if, reason))
            elif reason:
                is_whole = False
    return sums, is_whole


def _bounded_sums(constraint: Any, board: Board) -> Iterator[tuple[list[Term], float, float]]:
    if constraint.has_bool_or():
        yield _counting(constraint.bool_or.literals, 1, math.inf)
    elif constraint.has_exactly_one():
        yield _counting(constraint.exactly_one.literals, 1, 1)
    elif constraint.has_at_most_one():
        yield _counting(constraint.at_most_one.literals, -math.inf, 1)
    elif constraint.has_bool_and():
        yield from (_counting([literal], 1, 1) for literal in constraint.bool_and.literals)
    elif constraint.has_linear():
        domain = list(constraint.linear.domain) or [1, 0]
        yield list(zip(constraint.linear.vars, constraint.linear.coeffs, strict=True)), domain[0], domain[-1]
    elif constraint.has_circuit():  # one arc leaves each node, and one enters it
        for ends in (constraint.circuit.tails, constraint.circuit.heads):
            arcs = defaultdict(list)
            for node, literal in zip(ends, constraint.circuit.literals, strict=True):
                if node in board.pair_cells or not board.pairs:  # to a player, a pair's path has no direction
                    arcs[node].append(literal)
            yield from (_counting(literals, 1, 1) for literals in arcs.values())


def _counting(literals: Iterable[int], low: float, high: float) -> tuple[list[Term], float, float]:
    """A negated literal is 1 less its variable."""
    terms = [(literal, 1) if literal >= 0 else (~literal, -1) for literal in literals]
    negated = sum(weight < 0 for _, weight in terms)
    return terms, low - negated, high - negated
