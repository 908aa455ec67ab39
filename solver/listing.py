"""Listing and counting paths, each by the quickest method that knows all the rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault, InputError, LimitReached, notes
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.engines import Counter, Engine, second_opinion
from gridwalk.solver.reach import within_reach
from gridwalk.solver.solving import best_path

Lister = Callable[[Task, Engine, Budget], Iterator[Path]]

_FIRST_TRY_SECONDS = 0.6
_LISTING_SECONDS = 3.0
_FEW_PATHS = 100
_MOST_CELLS_TO_TRY_LISTING = 1000


@dataclass(frozen=True)
class Count:
    total: int
    method: str


def every_path(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    if task.is_endless:
        raise InputError(ENDLESS)
    return starting_with(best_path(task.with_objectives(), budget, engine), task, engine, budget)


def best_paths(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    best = best_path(task, budget, engine)
    return starting_with(best, task.tied_with(best) if best else task, engine, budget)


def starting_with(first: Path | None, task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The first path is the one that `solve` finds, as listing can be far slower to get going."""
    if first:
        yield (first := task.as_listed(first))
        yield from (task.verified(path, engine.name) for path in engine.paths(task, budget) if path != first)


def listed(
    lister: Lister, task: Task, engine: Engine, budget: Budget, limit: int | None, cross_check: bool
) -> Iterator[Path]:
    """Up to the limit of what the lister gives. With `cross_check`, a second engine must then give the same."""
    if limit == 0:
        return
    mine, theirs = (
        _Digest(task, is_ordered=lister is not every_path),
        _Digest(task, is_ordered=lister is not every_path),
    )
    for path in islice(lister(task, engine, budget), limit):
        if cross_check:
            mine.add(path)
        yield path
    if cross_check:
        other = second_opinion(engine)
        for path in islice(lister(task, other, budget), limit):
            theirs.add(path)
        # Two lists that were cut short need not hold the same paths.
        if (mine.count, mine.values) != (theirs.count, theirs.values) or (
            mine.paths != theirs.paths and mine.count != limit
        ):
            counts = f"{mine.count} by {engine.name}, {theirs.count} by {other.name}"
            raise EngineFault(f"the engines list different paths: {counts}")


@dataclass
class _Digest:
    """Enough to compare two lists without holding either: their paths in any order, and their values in order."""

    task: Task
    is_ordered: bool
    count: int = 0
    paths: int = 0
    values: int = 0

    def add(self, path: Path) -> None:
        self.count += 1
        self.paths += hash(repr(self.task.identity(path)))
        if self.is_ordered:
            self.values = hash((self.values, *map(hex, self.task.scores(path))))


def count(task: Task, engine: Engine, budget: Budget, cross_check: bool = False, is_quiet: bool = False) -> Count:
    """The number of best paths: of all paths, where the task has no objective."""
    if task.is_endless and not task.objectives:
        raise InputError(ENDLESS)
    counted = _count(task, engine, budget, is_quiet)
    if cross_check:
        other = second_opinion(engine)
        if (total := sum(1 for _ in best_paths(task, other, budget))) != counted.total:
            counts = f"{counted.method} counts {counted.total}, but {other.name} counts {total}"
            raise EngineFault(f"the engines disagree: {counts}")
    return counted


def _by_the_cheaper(counter: Counter, task: Task, engine: Engine, budget: Budget) -> Count:
    """A counter's cost does not fall with the number of paths, and listing's does. So each gets a short try first."""
    if not counter.is_sure_to_be_quick and len(task.board.cells) <= _MOST_CELLS_TO_TRY_LISTING:
        first_try = budget.at_most(_FIRST_TRY_SECONDS)
        try:
            return Count(counter.count(task, first_try), counter.name)
        except LimitReached:
            if first_try.left > 0:  # it was the memory, which would run out again
                raise
        with suppress(LimitReached):
            few = islice(engine.paths(task, budget.at_most(_LISTING_SECONDS)), _FEW_PATHS)
            if (total := sum(1 for path in few if task.verified(path, engine.name))) < _FEW_PATHS:
                return Count(total, engine.name)
    return Count(counter.count(task, budget), counter.name)


def _count(task: Task, engine: Engine, budget: Budget, is_quiet: bool) -> Count:
    for counter in engine.counters:
        if counter.takes_objectives and counter.obstacle(task) is None:
            return Count(counter.count(task, budget), counter.name)
    if task.objectives:
        if (best := best_path(task, budget, engine)) is None:
            return Count(0, engine.name)
        task = task.tied_with(best).with_objectives()
    if engine.counters:  # only cells are dropped, as a decision diagram needs each step to go both ways
        in_reach = set(within_reach(task).board.cells)
        task = Task(task.board.keeping(in_reach.__contains__), task.rules)
    obstacles = []
    for counter in (counter for counter in engine.counters if not counter.takes_objectives):
        if (obstacle := counter.obstacle(task)) is None:
            return _by_the_cheaper(counter, task, engine, budget)
        obstacles += [obstacle] * (not counter.is_sure_to_be_quick)
    if not is_quiet:
        why = obstacles[0] if obstacles else f"the {engine.name} engine has no other way"
        notes.info("counting by listing every path, because %s", why)
    return Count(sum(1 for path in engine.paths(task, budget) if task.verified(path, engine.name)), engine.name)
