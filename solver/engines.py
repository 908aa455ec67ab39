"""What an engine offers, and the stages in which any of them solves a list of objectives."""

from collections.abc import Iterator
from importlib import import_module
from typing import Literal, Protocol, cast, get_args

from gridwalk.models.board import Path
from gridwalk.models.errors import InputError, quoted, suggestion
from gridwalk.models.objectives import BestLength, BestNumber, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.tally import Tally

EngineName = Literal["cpsat", "search"]
TALLY = "dp"


class Engine(Protocol):
    """Each of these raises `LimitReached` rather than return anything unproved."""

    def find(self, task: Task, budget: Budget) -> Path | None:
        """Any legal path, or None if there is none."""

    def paths(self, task: Task, budget: Budget) -> Iterator[Path]:
        """Every legal path, once. A loop starts from its lowest cell."""

    def optimise(self, task: Task, objective: Objective, best: Best, budget: Budget) -> None:
        """Leaves a best path in `best`, which holds a legal path or none on entry."""


def engine_for(task: Task, name: str) -> str:
    """The engine that will really answer: a walk with revisits is no circuit."""
    if name not in get_args(EngineName):
        raise InputError(f"unknown engine {quoted(name)}; {suggestion(str(name), get_args(EngineName))}")
    return TALLY if task.board.revisits else name


def second_opinion(name: str) -> str:
    return "cpsat" if name == "search" else "search"


def load_engine(name: str, budget: Budget) -> Engine:
    """Imported on first use, because OR-Tools takes most of a second to load. That is not charged to the puzzle."""
    with budget.paused():
        return cast(Engine, import_module(f"gridwalk.solver.{name}"))


def every_path(task: Task, name: str, budget: Budget) -> Iterator[Path]:
    """Every legal path, whatever the objectives."""
    if name == TALLY:
        return Tally(Task(task.board, task.rules), budget).paths()
    return load_engine(name, budget).paths(task, budget)


def solve_in_stages(task: Task, name: str, best: Best, budget: Budget) -> None:
    """Leaves in `best` a path that is proved best, or none if there is no path."""
    if name == TALLY:
        best.path = next(Tally(task, budget).paths(), None)
        return
    engine = load_engine(name, budget)
    if not task.objectives:
        best.path = engine.find(task, budget)
    for objective in stages(task):
        engine.optimise(task, objective, best, budget)
        if best.path is None:
            return
        task = task.with_rules(objective.held_at(task.board, best.path))


def stages(task: Task) -> list[Objective]:
    """The objectives, then the tie-break between spellings of one number: equal values differ only in length."""
    board, objectives = task.board, list(task.objectives)
    numbers = [objective for objective in objectives if isinstance(objective, BestNumber)]
    if numbers and any(board.values[cell] == 0 for cell in board.starts):
        objectives.append(BestLength(numbers[0].maximize))
    return objectives
