"""The staged loop: optimise one thing, hold it at its optimum, and go on to the next."""

from collections.abc import Callable

from gridwalk.models.measures.totals import Length
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.record import Record

Optimiser = Callable[[Task, Objective, Record, Budget], None]
"""Leaves a proved best path in the record, or none, and closes its stages. Or it raises `LimitReached`."""


def solve_plainly(task: Task, record: Record, budget: Budget) -> None:
    """One CP-SAT model of the whole board, and nothing else. The number is its length, then a stage for each digit."""
    from gridwalk.solver import cpsat  # only now, as OR-Tools is slow to load

    model = cpsat.build(task, budget)
    for objective in objectives_of(task):
        for stage in objective.stages(task.board, lambda: record.path or ()):
            record.open(stage)
            cpsat.optimise(model, task, record)
            record.close()
            if record.path is None:
                return
            stage.held_at(task.board, record.path).encode(model)


def solve_in_stages(optimise: Optimiser, task: Task, record: Record, budget: Budget) -> None:
    """The same loop for the other engines, which start afresh on each objective and may take a number whole."""
    objectives = objectives_of(task)
    for stage, objective in enumerate(objectives, 1):
        optimise(task, objective, record, budget)
        if record.path is None or stage == len(objectives):
            return
        task = task.with_rules(objective.held_at(task.board, record.path))


def objectives_of(task: Task) -> list[Objective]:
    """The objectives, then the tie-break between spellings of one number: equal values differ only in length."""
    board, objectives = task.board, list(task.objectives)
    numbers = [objective for objective in objectives if objective.measure.is_spelled]
    if numbers and any(board.values[cell] == 0 for cell in board.starts):
        objectives.append(Objective(Length(), numbers[0].maximize))
    return objectives or [ANY_PATH]
