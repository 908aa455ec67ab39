"""The right answers. A short search settles most small cases at once, and CP-SAT takes over where it does not."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from gridwalk.models.board import Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.keys import Range
from gridwalk.models.measures.totals import Length
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.divisible_by import DivisibleBy
from gridwalk.models.rules.spells import Spells
from gridwalk.models.task import Task
from gridwalk.solver import listing
from gridwalk.solver.budget import Budget
from gridwalk.solver.engines import CPSAT, GRAPHILLION, PLAIN, SEARCH, TABLE, Engine, engine_for
from gridwalk.solver.solving import best_path

T = TypeVar("T")

_SEARCH_SECONDS = 0.2
_SEARCH_SECONDS_BEFORE_GRAPHILLION = 0.02
_SEARCH_CELLS = 49
_MOST_LISTED = 20_000


def _quickly(task: Task, work: Callable[[Engine, Budget], T], budget: Budget, seconds: float = _SEARCH_SECONDS) -> T:
    if len(task.board.cells) <= _SEARCH_CELLS:
        with suppress(LimitReached):
            return work(engine_for(task, "search"), budget.at_most(seconds))
    return work(engine_for(task), budget)


def best(task: Task, budget: Budget) -> Path | None:
    if is_easy(task):
        return best_path(task, budget)
    return _quickly(task, lambda engine, part: best_path(task, part, engine), budget)


def is_easy(task: Task) -> bool:
    """A cheapest-path search or a table answers it, so that size costs little, to Gridwalk or to a contestant."""
    if task.rules or task.board.closed or task.costs is None:
        return False
    return TABLE.obstacle(task) is None or (bool(task.objectives) and task.costs.never_falls)


def confirmed_best(task: Task, budget: Budget) -> Path | None:
    """By the default engine, for an answer on which someone is about to be blamed."""
    return best_path(task, budget)


def second_opinion(task: Task, budget: Budget) -> Path | None:
    """A second opinion on `best`, by a method that it does not begin with."""
    if task.board.revisits:
        return best_path(task, budget, SEARCH)
    return best_path(task, budget, PLAIN if is_easy(task) else CPSAT)


def count(task: Task, budget: Budget) -> listing.Count:
    if TABLE.obstacle(task) is None:
        return listing.Count(TABLE.count(task, budget), TABLE.name)
    seconds = _SEARCH_SECONDS if GRAPHILLION.obstacle(task) else _SEARCH_SECONDS_BEFORE_GRAPHILLION
    return _quickly(task, lambda engine, part: listing.count(task, engine, part, is_quiet=True), budget, seconds)


def recount(task: Task, first: listing.Count, budget: Budget) -> int | None:
    """A second opinion on a count, by listing with an engine that had no part in it. None if that is hopeless."""
    if first.total > _MOST_LISTED:
        return None
    other = SEARCH if first.method == CPSAT.name or task.board.revisits else CPSAT
    return sum(1 for _ in (listing.best_paths(task, other, budget) if task.objectives else other.paths(task, budget)))


def walk_spelling(task: Task, digits: str, budget: Budget) -> Path | None:
    """A walk that spells exactly these digits and obeys every rule, divisibility aside."""
    if len(digits) > len(task.board.cells):
        return None
    rules = [rule for rule in task.rules if not isinstance(rule, DivisibleBy)]
    exactly = Bound(Length(), Range(min=len(digits), max=len(digits)))
    return best(Task(task.board, (*rules, exactly, Spells(digits.lstrip("0")))), budget)
