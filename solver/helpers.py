"""CP-SAT on the smallest graph that will do, while the shortcuts that take time work beside it in slices."""

from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.task import Task
from gridwalk.solver import cpsat
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.shortcuts.digits.longest import length_by_length
from gridwalk.solver.shortcuts.models.corridors import without_corridors
from gridwalk.solver.shortcuts.models.direction import fix_direction
from gridwalk.solver.shortcuts.models.flows import add_flows
from gridwalk.solver.shortcuts.models.loosening import solve_loosened
from gridwalk.solver.shortcuts.models.windows import improve_in_windows
from gridwalk.solver.shortcuts.tables.walk_table import search_with_table


def solve_with_helpers(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    helpers = _Helpers(task, so_far, budget) if len(task.board.whole.cells) >= tuning.LARGE_CELLS else None
    if helpers:
        helpers.start()
    if so_far.is_proved:
        return
    model = cpsat.build(task, budget, None if "corridors" in tuning.OFF else without_corridors(task.board))
    if helpers is None or so_far.stage is ANY_PATH:
        cpsat.optimise(model, task, so_far)
        return
    if "flows" not in tuning.OFF:
        add_flows(model, task)
    if "direction" not in tuning.OFF:
        fix_direction(model, task, so_far.stage)
    cpsat.optimise(model, task, so_far, helpers.work)


class _Helpers:
    def __init__(self, task: Task, so_far: BestSoFar, budget: Budget) -> None:
        self.task, self.so_far, self.budget = task, so_far, budget
        self.table, self.windows = search_with_table(task, so_far), improve_in_windows(task, so_far, budget)
        self.searched = self.improved = 0.0

    def start(self) -> None:
        """What often ends the stage before a model could be built."""
        task, so_far, budget = self.task, self.so_far, self.budget
        if "longest" not in tuning.OFF:
            length_by_length(task, so_far, budget)
        head_start = budget.share(tuning.HEAD_START)
        while not so_far.is_proved and self.search() and head_start.work_left > 0:
            budget.check()
        if (
            not so_far.is_proved
            and task.loosened is not task
            and so_far.stage is not ANY_PATH
            and "loosening" not in tuning.OFF
        ):
            self.windows = improve_in_windows(
                task, so_far, budget, solve_loosened(task, so_far, budget, solve_with_helpers)
            )

    def search(self) -> bool:
        """A slice of the search with the walk table. False if it has nothing left to do."""
        return "walk table" not in tuning.OFF and next(self.table, False) is None

    def work(self) -> bool:
        """A slice of either helper. False if neither can do anything now."""
        so_far, before = self.so_far, self.budget.work
        is_tables_turn = not so_far.path or self.searched <= tuning.TABLE_SHARE * (self.searched + self.improved)
        is_far_off = so_far.ceiling - so_far.score > tuning.CLOSE_TO_THE_BOUND * abs(so_far.score)
        if is_tables_turn and self.search():
            self.searched += self.budget.work - before
        elif so_far.path and is_far_off and "windows" not in tuning.OFF:
            self.budget.spend(100)  # even a window that could not be built
            next(self.windows, None)  # it has ended if the time ran out inside a window
            self.improved += self.budget.work - before
        else:
            return False
        return True
