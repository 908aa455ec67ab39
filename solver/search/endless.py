"""The second opinion on walks that nothing bounds, where depth first would never turn back: Bellman-Ford."""

import math
from collections import deque

from gridwalk.models.board import Path
from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.walks import State, Walks, known_trackers


def cheapest_of_all(task: Task, costs: Weights, budget: Budget) -> Path | None:
    walks, least, found = Walks(task.board, known_trackers(task), costs), math.inf, None
    best: dict[State, tuple[float, Path]] = {state: (cost, state[:1]) for state, cost in walks.first_states()}
    queue = deque(best)
    while queue:
        budget.check()
        cost, path = best[state := queue.popleft()]
        if walks.may_end(state) and cost + costs.ending(path[-1]) < least:
            least, found = cost + costs.ending(path[-1]), path
        for after, more in walks.onward(state):
            may_win = not costs.never_falls or cost + more + costs.least_closing < least
            if may_win and cost + more < best.get(after, (math.inf,))[0]:
                best[after] = cost + more, (*path, after[0])
                queue.append(after)
    return found
