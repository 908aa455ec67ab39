"""The default engine: CP-SAT on a circuit model. Importing it imports OR-Tools."""

from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault
from gridwalk.models.objectives import BestNumber, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.cpsat import draft, relaxation
from gridwalk.solver.cpsat.encodings import build, expression
from gridwalk.solver.cpsat.listing import paths
from gridwalk.solver.cpsat.number import optimise_number
from gridwalk.solver.cpsat.run import decide, improve

__all__ = ["find", "find_unaided", "optimise", "paths"]


def find(task: Task, budget: Budget) -> Path | None:
    return decide(build(task, budget))


def find_unaided(task: Task, budget: Budget) -> Path | None:
    """As `find`, but the model is told nothing about colours, so it can test a rule that is argued from them."""
    return decide(build(task, budget, count_colours=False))


def optimise(task: Task, objective: Objective, best: Best, budget: Budget) -> None:
    if isinstance(objective, BestNumber):
        optimise_number(task, objective, best, budget)
        return

    def offer(path: Path, value: int) -> None:
        meant = objective.value(task.board, task.verified(path, "cpsat"))
        if meant != value:
            raise EngineFault(f"an objective is {value} in the CP-SAT model, but {meant} in plain Python")
        best.offer(task, objective, path)

    ideal = relaxation.relaxed_best(task, objective, budget)
    if ideal and task.fault(ideal) is None:
        best.path = ideal
        return
    if best.path is None and len(task.board.cells) >= relaxation.LARGE_CELLS:
        best.path = draft.any_legal(task, objective.maximize, budget)
    model = build(task, budget)
    goal = expression(objective, model)
    if ideal:
        bound = int(objective.value(task.board, ideal))
        model.cp.add(goal <= bound if objective.maximize else goal >= bound)
    if best.path:
        model.hint(best.path)
    if improve(model, goal, objective.maximize, offer) != (best.path and objective.value(task.board, best.path)):
        raise EngineFault("the CP-SAT model rules out a path that is legal in plain Python")
