"""The right answers. A short search settles most small cases at once, and CP-SAT takes over where it does not."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from gridwalk.models.board import Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.keys import Range
from gridwalk.models.rules import DivisibleBy, Length, Spells
from gridwalk.models.task import Task
from gridwalk.solver import counting, diagram
from gridwalk.solver.budget import Budget
from gridwalk.solver.engines import engine_for, every_path
from gridwalk.solver.solving import best_path
from gridwalk.solver.tally import can_tally

T = TypeVar("T")

_SEARCH_SECONDS = 0.2
_SEARCH_SECONDS_BEFORE_GRAPHILLION = 0.02
_SEARCH_CELLS = 49


def _quickly(task: Task, work: Callable[[str, Budget], T], budget: Budget, seconds: float = _SEARCH_SECONDS) -> T:
    if len(task.board.cells) <= _SEARCH_CELLS:
        with suppress(LimitReached):
            return work("search", budget.at_most(seconds))
    return work("cpsat", budget)


def best(task: Task, budget: Budget) -> Path | None:
    return _quickly(task, lambda engine, part: best_path(task, engine_for(task, engine), part), budget)


def confirmed_best(task: Task, budget: Budget) -> Path | None:
    """By CP-SAT, for an answer on which someone is about to be blamed."""
    return best_path(task, engine_for(task, "cpsat"), budget)


def count(task: Task, budget: Budget) -> tuple[int, str]:
    """The number of paths, and the method that counted them."""
    if can_tally(Task(task.board, task.rules)):
        return counting.count(task, "cpsat", budget, optimal=False)
    seconds = _SEARCH_SECONDS if diagram.obstacle(task) else _SEARCH_SECONDS_BEFORE_GRAPHILLION
    return _quickly(task, lambda engine, part: counting.count(task, engine, part, optimal=False), budget, seconds)


def recount(task: Task, first_method: str, budget: Budget) -> int:
    """A second opinion on a count, by listing with an engine that had no part in the first."""
    other = "search" if first_method == "cpsat" or task.board.revisits else "cpsat"
    return sum(1 for _ in every_path(task, other, budget))


def walk_spelling(task: Task, digits: str, budget: Budget) -> Path | None:
    """A walk that spells exactly these digits and obeys every rule, divisibility aside."""
    if len(digits) > len(task.board.cells):
        return None
    rules = [rule for rule in task.rules if not isinstance(rule, DivisibleBy)]
    exactly = Length(Range(min=len(digits), max=len(digits)))
    return best(Task(task.board, (*rules, exactly, Spells(digits.lstrip("0")))), budget)
