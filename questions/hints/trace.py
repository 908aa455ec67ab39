"""Unit propagation that remembers why (an implication graph). CP-SAT says what follows, and this says how."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from gridwalk.models.basics.graphs import distances, neighbours_by
from gridwalk.models.encodings.model import Reason
from gridwalk.models.rules.takes import Fact
from gridwalk.questions.hints.sums import Sum, sums_of
from gridwalk.solver.cpsat.propagation import Propagator

_CLOSES_TOO_SOON = Reason("a line may not close into a loop too soon")
_CONFLICT = -1


class Cause(NamedTuple):
    by: Sum | Fact
    """A constraint, or a fact that was given."""
    variables: Sequence[int] = ()
    """Those whose values made the constraint bite."""


class Argument(NamedTuple):
    grounds: list[Reason | Fact]
    chain: list[Fact]
    """What follows on the way, in order."""
    last: Sum | None
    """The constraint that has the last word."""


class Rules:
    """A model, made ready for tracing."""

    def __init__(self, propagator: Propagator, is_directed: bool) -> None:
        self.model, self.sums, self.is_directed = propagator.model, sums_of(propagator), is_directed
        self.watchers = defaultdict[int, list[Sum]](list)
        for each in self.sums:
            for variable in [*dict(each.terms), *(max(literal, ~literal) for literal in each.only_if)]:
                self.watchers[variable].append(each)
        self.edges = {flag.index: (a, b) for (a, b), flag in self.model.edges.items() if a < b}
        steps = self.model.steps
        if is_directed:
            self.facts = {flag.index: Fact(a, b, is_directed=True) for (a, b), flag in steps.items()}
        else:
            self.facts = {self.model.edges[step].index: Fact(min(step), max(step)) for step in steps}
        self.edge_of = self.edges | {flag.index: (min(step), max(step)) for step, flag in steps.items()}
        self.at_the_outset = [each for each in self.sums if len(each.terms) <= 2 or each.reason]

    def trace(self, facts: Iterable[Fact]) -> "Trace":
        return Trace(self).given(facts, self.at_the_outset)


@dataclass
class Trace:
    rules: Rules
    values: dict[int, int] = field(default_factory=dict)
    causes: dict[int, Cause] = field(default_factory=dict)
    """In the order in which the variables were settled."""
    settled_before: int = 0

    @property
    def is_stuck(self) -> bool:
        return _CONFLICT in self.causes

    def supposing(self, *facts: Fact) -> "Trace":
        copy = replace(self, values={**self.values}, causes={**self.causes}, settled_before=len(self.causes))
        return copy.given(facts)

    def given(self, facts: Iterable[Fact], first: Iterable[Sum] = ()) -> Self:
        """Breadth first, so that each variable is settled by a short argument."""
        queue = deque[int]()
        for fact in facts:
            self._settle(fact.flag(self.rules.model).index, fact.is_taken, Cause(fact), queue)
        for each in first:
            self._apply(each, queue)
        while queue and not self.is_stuck:
            variable = queue.popleft()
            for each in self.rules.watchers[variable]:
                self._apply(each, queue)
            if variable in self.rules.edges and self.values[variable]:
                self._forbid_a_subtour(variable, queue)
        return self

    def _settle(self, variable: int, value: int, cause: Cause, queue: deque[int]) -> None:
        if variable not in self.values:
            self.values[variable], self.causes[variable] = value, cause
            queue.append(variable)
        elif self.values[variable] != value:
            self.causes.setdefault(_CONFLICT, Cause(cause.by, [*cause.variables, variable]))
        elif isinstance(cause.by, Fact) and not self.settled_before:  # what is drawn needs no argument any more
            self.causes[variable] = cause

    def _apply(self, rule: Sum, queue: deque[int]) -> None:
        values, holding, open_literals = self.values, [], []
        for literal in rule.only_if:
            value = values.get(max(literal, ~literal))
            if value is None:
                open_literals.append(literal)
            elif value == (literal < 0):
                return
            else:
                holding.append(max(literal, ~literal))
        for sign, room in ((1, rule.high), (-1, -rule.low)):  # the upper bound, and the lower one as an upper
            if room == math.inf:
                continue
            pressing, unsettled = list(holding), []
            for variable, weight in rule.terms:
                weight, value = sign * weight, values.get(variable)
                room -= min(0, weight)
                if value is None:
                    unsettled.append((variable, weight))
                elif value == (weight > 0):
                    room -= abs(weight)
                    pressing.append(variable)
            if room < 0 and not open_literals:
                self.causes.setdefault(_CONFLICT, Cause(rule, pressing))
            elif room < 0 and len(open_literals) == 1:
                literal = open_literals[0]
                self._settle(max(literal, ~literal), literal < 0, Cause(rule, pressing), queue)
            elif not open_literals:
                for variable, weight in unsettled:
                    if abs(weight) > room:
                        self._settle(variable, weight < 0, Cause(rule, pressing), queue)

    def _forbid_a_subtour(self, edge: int, queue: deque[int]) -> None:
        """The edge between the two ends of this one's line is not taken, unless that would finish the loop."""
        model, line, ends = self.rules.model, [edge], []
        for end in self.rules.edges[edge]:
            while onward := [it for it in self.lines_at(end) if it not in line]:
                line.append(onward[0])
                end = sum(self.rules.edges[onward[0]]) - end
            ends.append(end)
        is_closed = len(self.lines_at(ends[0])) > 1
        closing = model.edges.get((ends[0], ends[1])) if len(line) > 1 else None
        if not is_closed and closing is None:
            return
        may_be_whole = model.board.closed and all(it in line for it in self.rules.edges if self.values.get(it))
        cells = {cell for it in line for cell in self.rules.edges[it]}
        if not may_be_whole and all(len(self.lines_at(cell)) <= 2 for cell in cells):
            last = edge if is_closed or closing is None else closing.index
            self._settle(last, 0, Cause(Sum([], 0, 0, [], _CLOSES_TOO_SOON), line), queue)

    def lines_at(self, cell: int) -> list[int]:
        model = self.rules.model
        edges = (model.edges[cell, other].index for other in model.board.links[cell])
        return list(filter(self.values.get, edges))

    def argument(self, fact: Fact | None = None) -> Argument | None:
        """For a fact, or for being stuck. None if that has not followed."""
        goal = fact.flag(self.rules.model).index if fact else _CONFLICT
        if goal not in self.causes or (fact and self.values[goal] != fact.is_taken):
            return None
        needed, todo = {goal}, [goal]
        for variable in todo:
            todo += set(self.causes[variable].variables) - needed
            needed.update(self.causes[variable].variables)
        grounds, chain = dict[Reason | Fact | None, None](), []
        for place, (variable, (by, _)) in enumerate(self.causes.items()):
            if variable in needed:
                is_new = place >= self.settled_before
                if not isinstance(by, Fact):
                    grounds[by.reason] = None
                    if is_new and variable in self.rules.facts and variable != goal:
                        chain.append(self.rules.facts[variable]._replace(is_taken=bool(self.values[variable])))
                elif not (is_new and self.settled_before):  # what is supposed is no ground
                    grounds[by] = None
        return Argument([ground for ground in grounds if ground], chain, self._last_word(goal))

    def _last_word(self, variable: int) -> Sum | None:
        """A constraint that only ties an edge to its arcs says nothing of its own."""
        by, variables = self.causes[variable]
        edge = self.rules.edge_of.get(variable)
        if edge and len(variables) == 1 and self.rules.edge_of.get(variables[0]) == edge:
            return self._last_word(variables[0])
        return None if isinstance(by, Fact) else by

    def drawn_on_from(self, cells: Sequence[int]) -> list[Fact]:
        """What the supposition adds to the lines through these cells."""
        taken = {it: fact for it, fact in self.rules.facts.items() if self.values.get(it)}
        lines = distances(cells, defaultdict(list, neighbours_by([fact.edge for fact in taken.values()])))
        new = [it for it in list(self.causes)[self.settled_before :] if isinstance(self.causes[it].by, Sum)]
        return [taken[it] for it in new if it in taken and taken[it].a in lines]
