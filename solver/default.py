"""The default engine: on the narrowed board, shortcuts first, then CP-SAT for whatever they leave open."""

from collections.abc import Iterator

from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.stages import list_plainly, load_cpsat, objectives_of
from gridwalk.solver.shortcuts.models import first_paths, numberlink
from gridwalk.solver.shortcuts.walks import best_walk
from gridwalk.solver.shortcuts.walks.reach import within_reach


def solve(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    """The staged loop. Unlike the plain one, it starts afresh on each objective, and takes a number whole."""
    if numberlink.applies(task):
        so_far.settle(numberlink.solve(task, budget), [ANY_PATH], numberlink.BY)
        return
    task, objectives = task.narrowed, objectives_of(task)
    is_large = len(task.board.whole.cells) >= tuning.LARGE_CELLS
    if is_large and len(objectives) > 1 and best_walk.settles_all(task, objectives, so_far, budget):
        return
    for stage, objective in enumerate(objectives, 1):
        if objective.measure.is_spelled:
            load_cpsat(budget)
            from gridwalk.solver.shortcuts.digits.stages import optimise_number

            optimise_number(task, objective, so_far, budget, settle_stage)
        else:
            so_far.open(objective)
            settle_stage(task, so_far, budget)
            so_far.close()
        if so_far.path is None or stage == len(objectives):
            return
        task = task.with_rules(objective.held_at(task.board, so_far.path))


def settle_stage(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    """Proves the open stage, whose measure is an integer."""
    if len(task.board.whole.cells) >= tuning.LARGE_CELLS:
        task = within_reach(task, budget)
        for shortcut in (best_walk.bound_the_stage, _at_its_limit, first_paths.offer_one):
            if not so_far.is_proved:
                shortcut(task, so_far, budget)
    if not so_far.is_proved:
        load_cpsat(budget)
        from gridwalk.solver.helpers import solve_with_helpers

        solve_with_helpers(best_walk.where_walks_go(task, budget), so_far, budget)


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    if numberlink.applies(task) and not any(isinstance(rule, OtherThan) for rule in task.rules):
        first = numberlink.solve(task, budget)
        if first is None or numberlink.solve(task.with_rules(OtherThan(frozenset([first]))), budget) is None:
            return iter([first] if first else [])
    return list_plainly(best_walk.where_walks_go(within_reach(task.narrowed, budget), budget), budget)


def _at_its_limit(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    """No path beats the measure's own span. That is often met by a measure that does not add up, such as `sum % 7`."""
    if so_far.stage is not ANY_PATH:
        low, high = so_far.stage.measure.span(task.board)
        if max(-low, high) < MAX_MEASURE:
            so_far.cap(high if so_far.stage.maximize else -low, "deduction")
