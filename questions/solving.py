"""Solving one puzzle: the best path, with an honest status."""

from typing import Any

from gridwalk.models.basics.errors import EngineFault, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.result import Result, measured
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.stages import objectives_of
from gridwalk.solver.engines import Engine, engine_for, second_opinion


def solve(task: Task, engine: Engine, budget: Budget, cross_check: bool = False) -> Result:
    so_far, stopped = BestSoFar(task.board, budget, is_traced=True), None
    try:
        engine.solve(task, so_far, budget)
        if cross_check:
            _confirm(task, engine, so_far.path, budget)
    except LimitReached as limit:
        stopped = str(limit)
    more: dict[str, Any] = {"seconds": round(budget.spent, 4), "reason": stopped, "stages": so_far.stages}
    more["bound"] = so_far.bound if stopped else None
    if so_far.path is None:
        return Result(status="unknown" if stopped else "infeasible", engine=engine.name, **more)
    if stopped and task.objectives and task.objectives[0].measure.is_spelled:
        more["proved_digits"] = so_far.proved_digits
    return measured(task, so_far.path, "feasible" if stopped else "optimal", engine.name, **more)


def best_path(task: Task, budget: Budget, engine: Engine | None = None, is_traced: bool = False) -> Path | None:
    """A proved best path, or None if there is no path. Raises `LimitReached` rather than return less."""
    engine, so_far = engine or engine_for(task), BestSoFar(task.board, budget, is_traced)
    engine.solve(task, so_far, budget)
    return so_far.path and task.verified(so_far.path, engine.name)


def _confirm(task: Task, engine: Engine, path: Path | None, budget: Budget) -> None:
    other = second_opinion(task, engine)
    try:
        other_path = best_path(task, budget, other)
    except LimitReached as limit:
        raise LimitReached(f"{limit} before the {other.name} engine could confirm the answer") from None
    mine, theirs = _outcome(task, path), _outcome(task, other_path)
    if mine != theirs:
        raise EngineFault(f"the engines disagree: {engine.name} finds {mine}, but {other.name} finds {theirs}")


def _outcome(task: Task, path: Path | None) -> str:
    if path is None or not task.objectives:
        return "a path" if path else "no path"
    return ", ".join(str(objective.shown(task.board, path)) for objective in objectives_of(task))
