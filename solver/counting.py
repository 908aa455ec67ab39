"""Listing and counting paths, each by the quickest method that knows all the rules."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice

from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault
from gridwalk.models.result import Result, Status, measured
from gridwalk.models.task import Task
from gridwalk.solver import diagram, strip
from gridwalk.solver.budget import Budget
from gridwalk.solver.engines import TALLY, engine_for, every_path, second_opinion
from gridwalk.solver.solving import best_path
from gridwalk.solver.tally import Tally, can_tally


def paths(
    task: Task, engine: str, budget: Budget, optimal: bool, limit: int | None = None, cross_check: bool = False
) -> Iterator[Path]:
    """Every legal path, or every best one, up to the limit."""
    name = engine_for(task, engine)
    found = digest = 0
    for path in islice(_paths(task, name, budget, optimal), limit):
        if cross_check:
            found, digest = found + 1, digest + _fingerprint(task, path)
        yield path
    if cross_check:
        other, other_found = second_opinion(name), 0
        for path in islice(_paths(task, other, budget, optimal), limit):
            other_found, digest = other_found + 1, digest - _fingerprint(task, path)
        # Two lists that were cut short need not hold the same paths.
        if found != other_found or (digest and found != limit):
            raise EngineFault(f"the engines list different paths: {found} by {name}, {other_found} by {other}")


def results(
    task: Task, engine: str, budget: Budget, optimal: bool, limit: int | None, cross_check: bool
) -> Iterator[Result]:
    """As `paths`, with measures. A path is only `feasible` where there is an objective that it need not be best in."""
    status: Status = "optimal" if optimal or not task.objectives else "feasible"
    name = engine_for(task, engine)
    return (measured(task, path, status, name) for path in paths(task, engine, budget, optimal, limit, cross_check))


def in_decimal(number: int) -> str:
    """`str` refuses an integer of more than 4,300 digits, and a count can have more."""
    return str(Decimal(number))


def count(
    task: Task,
    engine: str,
    budget: Budget,
    optimal: bool,
    cross_check: bool = False,
    on_listing: Callable[[str], None] = lambda why: None,
) -> tuple[int, str]:
    """The number of legal paths, or of best ones, and the method that counted them."""
    name = engine_for(task, engine)
    total, method = _count(task, name, budget, optimal, on_listing)
    if cross_check:
        other = second_opinion(name)
        if (other_total := sum(1 for _ in _paths(task, other, budget, optimal))) != total:
            raise EngineFault(f"the engines disagree: {method} counts {total}, but {other} counts {other_total}")
    return total, method


def _count(task: Task, name: str, budget: Budget, optimal: bool, on_listing: Callable[[str], None]) -> tuple[int, str]:
    if not optimal:
        task = Task(task.board, task.rules)
    if name != "search" and can_tally(task):
        return Tally(task, budget).count, TALLY
    if (narrowed := _only_the_best(task, name, budget)) is None:
        return 0, name
    obstacle = "the search engine has no other way" if name == "search" else diagram.obstacle(narrowed)
    if obstacle is None:
        return diagram.count(narrowed, budget), "graphillion"
    if name != "search" and strip.obstacle(narrowed) is None:
        return strip.count(narrowed, budget), "strip"
    on_listing(obstacle)
    return sum(1 for _ in _paths(narrowed, name, budget, optimal=False)), name


def _paths(task: Task, name: str, budget: Budget, optimal: bool) -> Iterator[Path]:
    if name == TALLY:
        found = Tally(task, budget).paths() if optimal else every_path(task, name, budget)
        yield from (task.verified(path, name) for path in found)
        return
    # The first path is the one that `solve` finds, as listing can be far slower to get going.
    if (first := best_path(task if optimal else Task(task.board, task.rules), name, budget)) is None:
        return
    task = task.tied_with(first) if optimal else task
    yield (first := first if task.stands_for_its_loop(first) else (first[0], *first[:0:-1]))
    yield from (task.verified(path, name) for path in every_path(task, name, budget) if path != first)


def _only_the_best(task: Task, name: str, budget: Budget) -> Task | None:
    """The task with each objective held at its optimum, or None if it has no path."""
    if not task.objectives:
        return task
    best = best_path(task, name, budget)
    return task.tied_with(best) if best else None


def _fingerprint(task: Task, path: Path) -> int:
    """Summed over a list, this compares two lists in any order without holding either."""
    return hash(repr(task.identity(path)))
