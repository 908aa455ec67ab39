"""The second opinion on walks with revisits: one (cell, memory) at a time, in plain Python."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import count
from operator import add

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.graphs import distances, sequences
from gridwalk.models.basics.limits import MAX_SEARCH_STATES
from gridwalk.models.board import Path
from gridwalk.models.formulas import plain
from gridwalk.models.objectives import Objective
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.search.transitions import END, START, Costs, Transitions, Vertex
from gridwalk.solver.shortest_paths.goals import goals_of


def solve(task: Task, so_far: BestSoFar) -> None:
    objectives = task.stage_objectives
    so_far.settle(next(_Table(task, objectives, so_far.budget).each(), None), objectives, "search")


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    table = _Table(task, [], budget)
    return table.each() if table.count() else iter(())


def count_best(task: Task, budget: Budget) -> int:
    return _Table(task, task.objectives, budget).count()


def _gaining_for_ever(total: Costs, known: Costs) -> Costs:
    """A walk of more steps than there are nodes has gone round a cycle that gains, and could go round again."""
    first = next(place for place in count() if total[place] < known[place])
    return *total[:first], *[-math.inf] * (len(total) - first)


class _Table(Transitions):
    """For each vertex: the least that reaching it costs in each objective, and the vertices just before it that tie."""

    def __init__(self, task: Task, objectives: Sequence[Objective], budget: Budget) -> None:
        super().__init__(task, objectives)
        self.goals = goals_of(objectives, task.board, with_peaks=False) or []
        self.budget = budget
        self.least: dict[Vertex, Costs] = {START: (0,) * len(self.goals)}
        self.before: dict[Vertex, list[Vertex]] = {START: []}
        self._fill()

    def _fill(self) -> None:
        """Cheapest first if no step gains, and otherwise in the order found (Bellman-Ford)."""
        lower_bound = self.goals[0].lower_bound if self.goals else None
        tick = count()
        queue: list[tuple[float, int, Vertex, Costs, int]] = [(0.0, next(tick), START, self.least[START], 0)]
        while queue:
            _, _, vertex, costs, steps = heapq.heappop(queue)
            if costs != self.least[vertex]:
                continue
            self._keep_within_limits()
            is_beaten = False
            if lower_bound is not None and vertex != START and END in self.least:
                is_beaten = costs[0] + lower_bound > self.least[END][0]
            for after, more in self.onward(vertex, may_go_on=not is_beaten):
                total = tuple(map(add, costs, more))
                known = self.least.get(after)
                if known is not None and total < known and steps > len(self.least):
                    total = _gaining_for_ever(total, known)
                if known is None or total < known:
                    self.least[after] = total
                    self.before[after] = [vertex]
                    priority = 0.0 if lower_bound is None else total[0]
                    heapq.heappush(queue, (priority, next(tick), after, total, steps + 1))
                elif total == known:
                    self.before[after].append(vertex)
        if -math.inf in self.least.get(END, ()):
            raise InputError(ENDLESS)

    def _keep_within_limits(self) -> None:
        self.budget.check(50)
        if len(self.least) > MAX_SEARCH_STATES:
            values = zip(*(vertex[1:] for vertex in self.least if vertex not in (START, END)), strict=True)
            sizes = dict(zip(self.states, map(len, map(set, values)), strict=True))
            widest = max(sizes, key=sizes.__getitem__)
            raise plain.grown(widest, f"until the search was past its limit of {MAX_SEARCH_STATES:,} states")

    def each(self) -> Iterator[Path]:
        """From the end backwards. The first is found even if there is no end to them."""

        def earlier(vertices: list[Vertex]) -> Iterable[Vertex]:
            self.budget.check()
            return self.before.get(vertices[-1] if vertices else END, ())

        for vertices in sequences(earlier, lambda vertices: vertices[-1] == START):
            yield tuple(vertex[0] for vertex in reversed(vertices[:-1]))

    def count(self) -> int:
        useful = distances([END], defaultdict(list, self.before))
        ways: dict[Vertex, int] = {START: 1}
        try:
            for vertex in TopologicalSorter({vertex: self.before.get(vertex, ()) for vertex in useful}).static_order():
                ways.setdefault(vertex, sum(ways[each] for each in self.before.get(vertex, ())))
        except CycleError:
            raise InputError(ENDLESS) from None
        return ways[END]
