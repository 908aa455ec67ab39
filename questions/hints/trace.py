"""Unit propagation on the plain model, which remembers why each variable was settled (an implication graph)."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from gridwalk.models.encodings.model import PathModel, Reason
from gridwalk.models.hint import Deduction, Ground
from gridwalk.models.rules.takes import Fact
from gridwalk.questions.hints.sums import Sum

NO_SUBTOUR = Sum([], 0, 0, [], Reason("a line may not close into a loop too soon"))
_ONE_LINE = Sum([], 0, 0, [], Reason("the line is then finished, and there is no other"))
_CONFLICT = -1


class Cause(NamedTuple):
    by: Sum | Fact
    """A constraint, or a fact that was given."""
    variables: Sequence[int] = ()
    """Those whose values made the constraint bite."""


class Constraints:
    """A model's sums, made ready for tracing."""

    def __init__(self, model: PathModel, sums: Sequence[Sum]) -> None:
        self.model = model
        self.watchers = defaultdict[tuple[int, int], list[Sum]](list)
        """For a variable and a value: the sums which that brings nearer to a bound."""
        for each in sums:
            for variable, weight in each.terms:
                if each.high < math.inf:
                    self.watchers[variable, weight > 0].append(each)
                if each.low > -math.inf:
                    self.watchers[variable, weight < 0].append(each)
            for literal in each.only_if:
                self.watchers[max(literal, ~literal), literal >= 0].append(each)
        self.edges = {model.edges[step].index: Fact(*step).edge for step in model.steps}
        self.edge_of = self.edges | {flag.index: Fact(*step).edge for step, flag in model.steps.items()}
        self.edges_at = defaultdict[int, list[int]](list)
        for variable, edge in self.edges.items():
            for cell in edge:
                self.edges_at[cell].append(variable)
        at_the_outset = [each for each in sums if len(each.terms) <= 2 or each.reason]
        self.clues = [each for each in at_the_outset if each.reason and each.reason.cells]
        self.start = Trace(self).given([], [each for each in at_the_outset if not (each.reason and each.reason.cells)])

    def trace(self, facts: Iterable[Fact]) -> "Trace":
        """What the board settles comes first, then what is drawn, and the clues last. So arguments are plain."""
        return replace(self.start.supposing(), settled_before=0).given(facts, self.clues)


@dataclass
class Trace:
    constraints: Constraints
    values: dict[int, int] = field(default_factory=dict)
    causes: dict[int, Cause] = field(default_factory=dict)
    """In the order in which the variables were settled."""
    settled_before: int = 0
    """So many were settled before something was supposed."""
    only_line: int | None = None
    """An edge of a line that may close into the loop, for as long as there is no other line."""

    @property
    def is_stuck(self) -> bool:
        return _CONFLICT in self.causes

    def __contains__(self, fact: Fact) -> bool:
        return self.values.get(self._variable(fact)) == fact.is_taken

    def _variable(self, fact: Fact) -> int:
        return int(fact.flag(self.constraints.model).index)

    def supposing(self, *facts: Fact) -> "Trace":
        copy = replace(self, values={**self.values}, causes={**self.causes}, settled_before=len(self.causes))
        return copy.given(facts)

    def given(self, facts: Iterable[Fact], first: Iterable[Sum] = ()) -> Self:
        """Breadth first, so that each variable is settled by a short argument."""
        queue = deque[int]()
        followed: set[int] = set()
        for fact in facts:
            self._settle(self._variable(fact), fact.is_taken, Cause(fact), queue)
        for each in first:
            self._apply(each, queue)
        while queue and not self.is_stuck:
            variable = queue.popleft()
            for each in self.constraints.watchers[variable, self.values[variable]]:
                self._apply(each, queue)
            if variable in self.constraints.edges and self.values[variable] and variable not in followed:
                followed.update(self._follow_the_line(variable, queue))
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
        values = self.values
        holding = []
        open_literals = []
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
            pressing = list(holding)
            unsettled = []
            for variable, weight in rule.terms:
                weight = sign * weight
                value = values.get(variable)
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

    def _follow_the_line(self, edge: int, queue: deque[int]) -> list[int]:
        """What the circuit says beyond each cell's count: a line may close only if that finishes the solution."""
        edges, model = self.constraints.edges, self.constraints.model
        line, (first, last) = self._line_through(edge)
        is_closed = first == last and len(self.lines_at(first)) == 2
        closing = model.edges.get((first, last)) if len(line) > 1 else None
        may_close = model.board.closed and len(line) == sum(self.values.get(other, 0) for other in edges)
        is_from_end_to_end = not model.board.pairs and first != last and all(map(self.is_an_end, (first, last)))
        if is_from_end_to_end or (is_closed and may_close):
            for other in edges.keys() - set(line):
                self._settle(other, 0, Cause(_ONE_LINE, line), queue)
        elif is_closed:
            self._settle(edge, 0, Cause(NO_SUBTOUR, line), queue)
        elif closing is not None and not may_close:
            self._settle(closing.index, 0, Cause(NO_SUBTOUR, line), queue)
        earlier = self.only_line
        self.only_line = edge if may_close else None
        if earlier is not None and earlier not in line:
            self._follow_the_line(earlier, queue)
        return line

    def is_an_end(self, cell: int) -> bool | None:
        """None while that is not settled."""
        model = self.constraints.model
        values = [self.values.get(flags[cell].index) for flags in (model.first, model.last) if cell in flags]
        if any(values) or cell in model.board.pair_cells:
            return True
        return None if None in values else False

    def _line_through(self, edge: int) -> tuple[list[int], list[int]]:
        """Its edges and its two ends, which in a loop are the same. It stops at a cell with too many lines."""
        edges = self.constraints.edges
        line = [edge]
        ends = []
        for end in edges[edge]:
            came_by = edge
            while len(lines := self.lines_at(end)) == 2:
                came_by = sum(lines) - came_by
                if came_by == edge:
                    return line, [end, end]
                line.append(came_by)
                end = sum(edges[came_by]) - end
            ends.append(end)
        return line, ends

    def lines_at(self, cell: int) -> list[int]:
        return list(filter(self.values.get, self.constraints.edges_at[cell]))

    def _ancestors(self, fact: Fact | None = None) -> list[int]:
        """The variable of a fact, or the conflict, and then all that it follows from."""
        found = [self._variable(fact) if fact else _CONFLICT]
        seen = set(found)
        for variable in found:
            new = [other for other in self.causes[variable].variables if other not in seen]
            found += new
            seen.update(new)
        return found

    def argument(self, fact: Fact | None = None) -> Deduction:
        """For a fact that has followed, or for being stuck."""
        goal, *others = self._ancestors(fact)
        needed = {goal, *others}
        edges = self.constraints.edges
        grounds: dict[Ground, None] = {}
        chain = []
        for place, (variable, (by, _)) in enumerate(self.causes.items()):
            if variable not in needed:
                continue
            is_new = place >= self.settled_before
            if isinstance(by, Fact):
                is_supposed = is_new and self.settled_before
                if not is_supposed:
                    grounds[by] = None
                continue
            if by.reason:
                grounds[by.reason] = None
            if is_new and variable in edges and variable != goal:
                chain.append(Fact(*edges[variable], is_taken=bool(self.values[variable])))
        return Deduction(fact, grounds=list(grounds), chain=chain)

    def last_word(self, fact: Fact | None = None) -> Sum | None:
        """The constraint that settles a fact, or gets stuck. One that only ties an edge to its arcs is passed over."""
        edge_of = self.constraints.edge_of
        variable = self._variable(fact) if fact else _CONFLICT
        by, variables = self.causes[variable]
        while len(variables) == 1 and variable in edge_of and edge_of.get(variables[0]) == edge_of[variable]:
            variable = variables[0]
            by, variables = self.causes[variable]
        return None if isinstance(by, Fact) else by
