"""Lexicographic optimisation: optimise one thing, hold it at its optimum, and go on to the next."""

from collections.abc import Iterable, Iterator

from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.optimising import optimise


def solve_in_stages(task: Task, so_far: BestSoFar) -> None:
    """One model of the whole board, and nothing else. The number is its length, and then a stage for each digit."""
    model = build(task, so_far.budget)
    for stage in each_stage(task.stage_objectives, so_far):
        so_far.open(stage)
        optimise(model, task, so_far)
        so_far.close()
        if so_far.path:
            for rule in stage.handed_on(task.board, so_far.path):
                rule.encode(model)


def each_stage(objectives: Iterable[Objective], so_far: BestSoFar) -> Iterator[Objective]:
    """A stage may depend on the optimum of the last, so each must be solved before the next is asked for."""
    for objective in objectives:
        for stage in objective.stages(so_far.board, lambda: so_far.path or ()):
            yield stage
            if so_far.path is None:
                return
