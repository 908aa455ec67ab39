"""CP-SAT on the smallest graph that will do, while the shortcuts that take time work beside it in slices."""

from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.task import Task
from gridwalk.solver import cpsat
from gridwalk.solver.budget import Budget
from gridwalk.solver.record import Record
from gridwalk.solver.shortcuts import best_walk
from gridwalk.solver.shortcuts.corridors import without_corridors
from gridwalk.solver.shortcuts.direction import fix_direction
from gridwalk.solver.shortcuts.flows import add_flows
from gridwalk.solver.shortcuts.longest import length_by_length
from gridwalk.solver.shortcuts.loosened import solve_loosened
from gridwalk.solver.shortcuts.walk_table import search_with_table
from gridwalk.solver.shortcuts.windows import improve_in_windows

HEAD_START_SECONDS = 0.3
_TABLE_SHARE = 0.85
_CLOSE = 0.005
"""So near the bound, what is missing is seldom inside one window, and CP-SAT does better on the whole board."""


def solve_with_helpers(task: Task, record: Record, budget: Budget) -> None:
    helpers = _Helpers(task, record, budget) if len(task.board.whole.cells) >= best_walk.LARGE_CELLS else None
    if helpers:
        length_by_length(task, record, budget)
    head_start = budget.at_most(HEAD_START_SECONDS)
    while helpers and not record.is_proved and helpers.search() and head_start.left > 0:
        budget.check()
    if helpers and not record.is_proved and task.loosened is not task and record.stage is not ANY_PATH:
        ahead = solve_loosened(task, record, budget, solve_with_helpers)
        helpers.windows = improve_in_windows(task, record, budget, ahead)
    if not record.is_proved:
        model = cpsat.build(task, budget, without_corridors(task.board))
        if helpers and record.stage is not ANY_PATH:
            add_flows(model, task)
            fix_direction(model, task, record.stage)
        cpsat.optimise(model, task, record, helpers.work if helpers and record.stage is not ANY_PATH else None)


class _Helpers:
    def __init__(self, task: Task, record: Record, budget: Budget) -> None:
        self.record, self.budget = record, budget
        self.table, self.windows = search_with_table(task, record), improve_in_windows(task, record, budget)
        self.searched = self.improved = 0.0

    def search(self) -> bool:
        """A slice of the search with the walk table. False if it has nothing left to do."""
        return next(self.table, False) is None

    def work(self) -> bool:
        """A slice of either helper. False if neither can do anything now."""
        began = self.budget.spent
        is_tables_turn = not self.record.path or self.searched <= _TABLE_SHARE * (self.searched + self.improved)
        if is_tables_turn and self.search():
            self.searched += self.budget.spent - began
        elif self.record.path and self.record.ceiling - self.record.score > _CLOSE * abs(self.record.score):
            next(self.windows, None)  # it has ended if the time ran out inside a window
            self.improved += self.budget.spent - began
        else:
            return False
        return True
