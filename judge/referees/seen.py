"""The commonest fault in a search with state: it marks a cell as seen, whatever the state was."""

import heapq
import math
from collections.abc import Collection, Sequence
from itertools import count

from gridwalk.models.board import Path
from gridwalk.models.formulas.tree import State
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.search.spots import END, START, Spot, Spots


def spots_of(task: Task) -> Spots | None:
    """None unless a contestant would write such a search: there is a state, and no step costs less than 0."""
    if task.board.closed or not task.is_all_remembered:
        return None
    spots = Spots(task, task.stage_objectives[:1])
    return spots if spots.states and spots.goals and spots.goals[0].lower_bound is not None else None


def marking_cells(spots: Spots, budget: Budget, order: Sequence[int] = (), kept: Collection[State] = ()) -> Path | None:
    """What it finds. `order` ranks the directions in which it looks, and it does tell the `kept` states apart."""
    board, tick = spots.board, count()
    places = [0, *(place for place, state in enumerate(spots.states, 1) if state in kept)]
    least: dict[Spot, float] = {}
    queue: list[tuple[float, int, Spot, tuple[int, ...]]] = [(0, next(tick), START, ())]
    while queue:
        budget.check(50)
        spent, _, spot, path = heapq.heappop(queue)
        if spot == END:
            return path
        onward = list(spots.onward(spot))
        if order and spot != START:
            onward.sort(key=lambda each: -1 if each[0] == END else order[board.way(spot[0], each[0][0])])
        for after, costs in onward:
            mark = END if after == END else tuple(after[place] for place in places)
            if spent + costs[0] < least.get(mark, math.inf):
                least[mark] = spent + costs[0]
                heapq.heappush(queue, (least[mark], next(tick), after, path if after == END else (*path, after[0])))
    return None
