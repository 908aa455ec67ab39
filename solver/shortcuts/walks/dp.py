"""The engine `dp`, for the tasks whose walks are exactly their paths."""

from collections.abc import Iterator

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.limits import MAX_SHIFT
from gridwalk.models.board import Board, Path
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.stages import objectives_of
from gridwalk.solver.shortcuts.walks import stops
from gridwalk.solver.shortcuts.walks.reach import within_reach
from gridwalk.solver.unfolding.best import Walks, best_walks, has_no_ring
from gridwalk.solver.unfolding.goals import goals_of


def never_returns(board: Board) -> bool:
    """No chain of steps leads back to a cell."""
    if len(board.arcs.tails) and board.arcs.tails[0] in board.steps[board.arcs.heads[0]]:
        return False  # as on most boards, the very first step can be taken back
    return board.remembered("never returns", lambda: has_no_ring(*board.arcs[:2], Budget()))


def applies(task: Task) -> bool:
    task = task.narrowed
    is_exact = not task.board.closed and (task.board.revisits or never_returns(task.board))
    return is_exact and task.is_all_remembered and all(objective.measure.summands for objective in task.objectives)


def require_memories(task: Task) -> None:
    if not task.is_all_remembered:
        raise LimitReached(f"beside these rules, a walk can remember only {MAX_SHIFT} cells to visit")


def walks_of(task: Task, budget: Budget, objectives: list[Objective] | None = None) -> Walks:
    """The best walks by the task's own objectives, or one of those by these."""
    task = within_reach(task.narrowed, budget)
    require_memories(task)
    goals = goals_of(objectives or task.objectives, task.board) or []
    return best_walks(task.board, task.memories, goals, budget, one_will_do=bool(objectives))


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    return walks_of(task.with_objectives(), budget).each()


def solve(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    """All the objectives are settled at once, so their stages are only reported."""
    objectives = objectives_of(task)
    if stops.applies(task.narrowed):
        with budget.or_stand_aside():  # its prices may be past 64 bits
            so_far.settle(stops.best_tour(task.narrowed, budget), objectives, "cpsat")
            return
    so_far.settle(walks_of(task, budget, objectives).one(), objectives, "dp")
