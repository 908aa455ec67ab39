"""The second opinion on walks with revisits: one (cell, memory) at a time, in plain Python."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import count
from operator import add

from gridwalk.models.board import Path, distances
from gridwalk.models.errors import InputError
from gridwalk.models.formulas import plain
from gridwalk.models.formulas.memory import Along, spread
from gridwalk.models.formulas.tree import HEADING, ONE, all_of, states_in
from gridwalk.models.limits import MAX_SEARCH_STATES
from gridwalk.models.objectives import Objective
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.so_far import BestSoFar
from gridwalk.solver.stages import objectives_of
from gridwalk.solver.walks.engine import require_memories
from gridwalk.solver.walks.goals import goals_of

Spot = tuple[int, ...]
"""A cell, and then the value of each state."""
Costs = tuple[float, ...]
_START, _END = (-1,), (-2,)


def solve(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    objectives = objectives_of(task)
    so_far.settle(next(_Table(task, objectives, budget).each(), None), objectives, "search")


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    table = _Table(task, [], budget)
    return table.each() if table.count() else iter(())


def count_best(task: Task, budget: Budget) -> int:
    return _Table(task, task.objectives, budget).count()


class _Table:
    """For each spot: the least that reaching it costs in each objective, and the spots just before it that tie."""

    def __init__(self, task: Task, objectives: Sequence[Objective], budget: Budget) -> None:
        require_memories(task)
        self.board, self.budget = task.board, budget
        self.goals = goals_of(objectives, task.board, with_peaks=False) or []
        parts = [(it.at_the_start, ONE, it.at_the_end) for it in task.memories]
        self.tests = Along(
            *map(all_of, zip(*parts, *(spread(it.always, ONE) for it in task.memories), [ONE] * 3, strict=True))
        )
        formulas = [*self.tests, *(part for goal in self.goals for part in goal.weights)]
        self.states = states_in(*formulas)
        if any("turn" in node.ops for node in (*formulas, *(state.next for state in self.states))):
            self.states = states_in(*formulas, HEADING.now)
        self.least: dict[Spot, Costs] = {_START: (0,) * len(self.goals)}
        self.before: dict[Spot, list[Spot]] = {_START: []}
        self._fill()

    def _fill(self) -> None:
        """Cheapest first if no step gains, and otherwise in the order found (Bellman-Ford)."""
        hope, tick = self.goals[0].hope if self.goals else None, count()
        queue: list[tuple[float, int, Spot, Costs, int]] = [(0.0, next(tick), _START, self.least[_START], 0)]
        while queue:
            _, _, spot, costs, steps = heapq.heappop(queue)
            if costs != self.least[spot]:
                continue
            self.budget.check(50)
            if len(self.least) > MAX_SEARCH_STATES:
                widest = max(enumerate(self.states, 1), key=lambda it: len({each[it[0] :][:1] for each in self.least}))
                raise plain.grown(widest[1], f"until the search was past its limit of {MAX_SEARCH_STATES:,} states")
            may_go_on = hope is None or spot == _START or costs[0] + hope <= self.least.get(_END, (math.inf,))[0]
            for after, more in self._onward(spot, may_go_on):
                total, known = tuple(map(add, costs, more)), self.least.get(after)
                if known is not None and total < known and steps > len(self.least):  # a ring has gained
                    gaining = next(place for place in count() if total[place] < known[place])
                    total = (*total[:gaining], *[-math.inf] * (len(total) - gaining))
                if known is None or total < known:
                    self.least[after], self.before[after] = total, [spot]
                    heapq.heappush(queue, (0.0 if hope is None else total[0], next(tick), after, total, steps + 1))
                elif total == known:
                    self.before[after].append(spot)
        if -math.inf in self.least.get(_END, ()):
            raise InputError(ENDLESS)

    def _onward(self, spot: Spot, may_go_on: bool) -> Iterator[tuple[Spot, Costs]]:
        board, a, known = self.board, spot[0], dict(zip(self.states, spot[1:], strict=False))

        def priced(part: int, a: int, b: int, turn: bool, known: plain.Known) -> Costs | None:
            if plain.reader(self.tests[part], board)(a, b, turn, known):
                return tuple(plain.reader(goal.weights[part], board)(a, b, turn, known) for goal in self.goals)
            return None

        for cell in sorted(board.starts) if spot == _START else ():
            first = plain.first_states(self.states, board, cell)
            if (costs := priced(0, cell, cell, False, first)) is not None:
                yield (cell, *first.values()), costs
        for b in board.steps[a] if a >= 0 and may_go_on else ():
            turn = known.get(HEADING, -1) not in (-1, board.way(a, b))
            if (costs := priced(1, a, b, turn, known)) is not None:
                yield (b, *plain.next_states(board, a, b, turn, known).values()), costs
        if a in board.ends and (costs := priced(2, a, a, False, known)) is not None:
            yield _END, costs

    def each(self) -> Iterator[Path]:
        """From the end backwards. The first is found even if there is no end to them."""
        walk, stack = list[int](), [iter(self.before.get(_END, ()))]
        while stack:
            self.budget.check()
            del walk[len(stack) - 1 :]
            if (spot := next(stack[-1], None)) is None:
                stack.pop()
            elif spot == _START:
                yield tuple(reversed(walk))
            else:
                walk.append(spot[0])
                stack.append(iter(self.before[spot]))

    def count(self) -> int:
        useful = distances([_END], defaultdict(list, self.before))
        ways: dict[Spot, int] = {_START: 1}
        try:
            for spot in TopologicalSorter({spot: self.before.get(spot, ()) for spot in useful}).static_order():
                ways.setdefault(spot, sum(ways[each] for each in self.before.get(spot, ())))
        except CycleError:
            raise InputError(ENDLESS) from None
        return ways[_END]
