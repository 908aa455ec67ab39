"""The plain engine: CP-SAT on the whole board, or with revisits on the product graph."""

from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat import listing, revisits
from gridwalk.solver.cpsat.stages import solve_in_stages


def solve(task: Task, so_far: BestSoFar) -> None:
    if task.board.revisits:
        revisits.solve(task, so_far)
    else:
        solve_in_stages(task, so_far)


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    return revisits.paths(task, budget) if task.board.revisits else listing.paths(task, budget)
