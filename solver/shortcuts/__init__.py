"""The default engine: shortcuts first, then CP-SAT for whatever they leave open.

A shortcut may offer a legal path, and may cap what any path can score. If the two meet, the stage is proved. A shortcut
knows a measure only by its weights, and a rule only by its demands and its tracker. A rule that it does not know, it
leaves out, which can only loosen its bound.
"""

from importlib import import_module

from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.reach import within_reach
from gridwalk.solver.record import Record
from gridwalk.solver.shortcuts import best_walk, bottleneck, first_paths

SHORTCUTS = [
    best_walk.cheapest,
    bottleneck.lowest_level,
    best_walk.one_way_only,
    best_walk.at_its_limit,
    first_paths.offer_one,
]


def load_cpsat(budget: Budget) -> None:
    """OR-Tools takes most of a second to load, so it waits until it is needed. That is not charged to the puzzle."""
    with budget.paused():
        import_module("gridwalk.solver.cpsat")


def optimise(task: Task, objective: Objective, record: Record, budget: Budget) -> None:
    if objective.measure.is_spelled:
        load_cpsat(budget)
        from gridwalk.solver.digits.stages import optimise_number

        optimise_number(task, objective, record, budget)
        return
    record.open(objective)
    settle_stage(task, record, budget)
    record.close()


def settle_stage(task: Task, record: Record, budget: Budget) -> None:
    """Proves the record's open stage, whose measure is an integer."""
    if len(task.board.cells) >= best_walk.LARGE_CELLS:
        task = within_reach(task)
    for shortcut in SHORTCUTS:
        if not record.is_proved:
            shortcut(task, record, budget)
    if not record.is_proved:
        load_cpsat(budget)
        from gridwalk.solver.shortcuts.helpers import solve_with_helpers

        solve_with_helpers(task, record, budget)
