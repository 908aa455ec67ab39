"""Dijkstra's algorithm or the dynamic program, for the tasks whose walks are exactly their paths."""

from collections.abc import Iterator, Sequence

from gridwalk.models.board import Path
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortcuts.walks.reach import within_reach
from gridwalk.solver.shortest_paths.best import Walks, best_walks, walks_are_paths
from gridwalk.solver.shortest_paths.goals import goals_of


def solve(task: Task, so_far: BestSoFar) -> bool:
    """All the objectives are settled at once, so their stages are only reported."""
    if task.board.revisits:
        objectives = task.stage_objectives
        so_far.settle(_walks(task, objectives, so_far.budget, one_will_do=True).one(), objectives, "dp")
    return task.board.revisits


def paths(task: Task, budget: Budget) -> Iterator[Path] | None:
    return _walks(task, [], budget).each() if task.board.revisits else None


def ties(task: Task, budget: Budget) -> Walks | None:
    return _walks(task, task.objectives, budget) if task.board.revisits or walks_are_paths(task) else None


def _walks(task: Task, objectives: Sequence[Objective], budget: Budget, one_will_do: bool = False) -> Walks:
    task = within_reach(task, budget)
    task.require_memories()
    goals = goals_of(objectives, task.board) or []
    return best_walks(task.board, task.memories, goals, budget, one_will_do=one_will_do)
