"""Solving one puzzle: the best path, with an honest status."""

from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault, LimitReached
from gridwalk.models.objectives import BestNumber
from gridwalk.models.result import Result, Status, measured
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.engines import engine_for, second_opinion, solve_in_stages, stages


def solve(task: Task, engine: str, budget: Budget, cross_check: bool = False) -> Result:
    name, best, stopped = engine_for(task, engine), Best(), None
    try:
        solve_in_stages(task, name, best, budget)
        if cross_check:
            _confirm(task, name, best.path, budget)
    except LimitReached as limit:
        stopped = str(limit)
    extra: dict[str, object] = {"seconds": round(budget.spent, 4), "reason": stopped}
    if best.path is None:
        return Result.model_validate({"status": "unknown" if stopped else "infeasible", "engine": name, **extra})
    if stopped and task.objectives and isinstance(task.objectives[0], BestNumber):
        extra["proved_digits"] = best.proved_digits
    status: Status = "feasible" if stopped else "optimal"
    return measured(task, best.path, status, name).model_copy(update=extra)


def best_path(task: Task, name: str, budget: Budget) -> Path | None:
    """A proved best path, or None if there is no path. Raises `LimitReached` rather than return less."""
    best = Best()
    solve_in_stages(task, name, best, budget)
    return best.path and task.verified(best.path, name)


def _confirm(task: Task, name: str, path: Path | None, budget: Budget) -> None:
    other = second_opinion(name)
    try:
        other_path = best_path(task, other, budget)
    except LimitReached as limit:
        raise LimitReached(f"{limit} before the {other} engine could confirm the answer") from None
    mine, theirs = _outcome(task, path), _outcome(task, other_path)
    if mine != theirs:
        raise EngineFault(f"the engines disagree: {name} finds {mine}, but {other} finds {theirs}")


def _outcome(task: Task, path: Path | None) -> str:
    if path is None:
        return "no path"
    return ", ".join(str(objective.value(task.board, path)) for objective in stages(task)) or "a path"
