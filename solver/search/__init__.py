"""The `search` engine: exhaustive depth-first search in plain Python, the second opinion on CP-SAT."""

import math
from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.record import Record
from gridwalk.solver.search.bounds import ScoreGuide
from gridwalk.solver.search.endless import cheapest_of_all
from gridwalk.solver.search.lookahead import Lookahead
from gridwalk.solver.search.number import optimise_number
from gridwalk.solver.search.walker import Guide, guide_for, walks


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    return (path for path in walks(Guide(Lookahead(task)), budget) if task.as_listed(path) == path)


def optimise(task: Task, objective: Objective, record: Record, budget: Budget) -> None:
    record.open(objective)
    if task.is_endless and (costs := objective.costs(task.board)):
        record.offer(cheapest_of_all(task, costs, budget))
    elif objective is ANY_PATH:
        record.offer(next(walks(guide_for(task), budget), None))
    elif objective.measure.is_spelled:
        optimise_number(Lookahead(task), objective, record, budget)
        record.open(objective)  # to score the path that it left
    else:
        for path in walks(ScoreGuide(Lookahead(task), record), budget):
            record.offer(path)
    record.cap(record.score if record.path else -math.inf, "search")
    record.close()
