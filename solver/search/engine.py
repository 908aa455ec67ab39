"""The search's own staged loop, and its list of every path."""

import math
from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.rules.visit import Visit
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.search import revisits
from gridwalk.solver.search.guides import EndingsGuide, ScoreGuide
from gridwalk.solver.search.lookahead import Lookahead
from gridwalk.solver.search.number import optimise_number
from gridwalk.solver.search.walker import Guide, depth_first, guide_for


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    if task.board.revisits:
        return revisits.paths(task, budget)
    asks_only_for_cells = all(isinstance(rule, Visit) for rule in task.rules)
    guide = (EndingsGuide if asks_only_for_cells else Guide)(Lookahead(task))
    return (path for path in depth_first(guide, budget) if task.as_listed(path) == path)


def solve(task: Task, so_far: BestSoFar) -> None:
    if task.board.revisits:
        revisits.solve(task, so_far)
        return
    first, *later = task.stage_objectives
    _optimise(task, first, so_far)
    for objective in later:
        if so_far.path:
            task = task.with_rules(so_far.stage.held_at(task.board, so_far.path))
            _optimise(task, objective, so_far)


def _optimise(task: Task, objective: Objective, so_far: BestSoFar) -> None:
    budget = so_far.budget
    so_far.open(objective)
    if objective is ANY_PATH:
        so_far.offer(next(depth_first(guide_for(task), budget), None))
    elif objective.measure.is_spelled:
        optimise_number(Lookahead(task), objective, so_far, budget)
        so_far.open(objective)  # to score the path that it left
    else:
        for path in depth_first(ScoreGuide(Lookahead(task), so_far), budget):
            so_far.offer(path)
    so_far.cap(so_far.score if so_far.path else -math.inf, "search")
    so_far.close()
