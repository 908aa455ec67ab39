"""The `search` engine: exhaustive depth-first search in plain Python, the second opinion on CP-SAT."""

from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.objectives import BestNumber, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.search.bounds import ScoreGuide
from gridwalk.solver.search.number import optimise_number
from gridwalk.solver.search.outlook import Outlook
from gridwalk.solver.search.walker import Guide, guide_for, walks


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    return filter(task.stands_for_its_loop, walks(Guide(Outlook(task)), budget))


def find(task: Task, budget: Budget) -> Path | None:
    return next(walks(guide_for(task), budget), None)


def optimise(task: Task, objective: Objective, best: Best, budget: Budget) -> None:
    outlook = Outlook(task)
    if isinstance(objective, BestNumber):
        optimise_number(outlook, objective, best, budget)
        return
    for path in walks(ScoreGuide(outlook, objective, best), budget):
        best.offer(task, objective, path)
