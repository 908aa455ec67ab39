"""The staged loop: optimise one thing, hold it at its optimum, and go on to the next."""

from collections.abc import Iterator
from importlib import import_module

from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar


def solve_plainly(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    """One CP-SAT model of the whole board, and nothing else. The number is its length, then a stage for each digit."""
    load_cpsat(budget)
    from gridwalk.solver import cpsat

    model = cpsat.build(task, budget)
    for objective in objectives_of(task):
        for stage in objective.stages(task.board, lambda: so_far.path or ()):
            so_far.open(stage)
            cpsat.optimise(model, task, so_far)
            so_far.close()
            if so_far.path is None:
                return
            stage.held_at(task.board, so_far.path).encode(model)


def list_plainly(task: Task, budget: Budget) -> Iterator[Path]:
    load_cpsat(budget)
    from gridwalk.solver.cpsat import listing

    return listing.paths(task, budget)


def load_cpsat(budget: Budget) -> None:
    """OR-Tools takes most of a second to load, so it waits until it is needed. That is not charged to the puzzle."""
    with budget.paused():
        import_module("gridwalk.solver.cpsat")


def objectives_of(task: Task) -> list[Objective]:
    """The objectives, then the tie-break between spellings of one number: equal values differ only in length."""
    board, objectives = task.board, list(task.objectives)
    numbers = [objective for objective in objectives if objective.measure.is_spelled]
    if numbers and any(board.values[cell] == 0 for cell in board.starts):
        objectives.append(Objective(LENGTH, numbers[0].maximize))
    return objectives or [ANY_PATH]
