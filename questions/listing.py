"""Listing paths, and having a second engine confirm the list."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from gridwalk.models.basics.errors import EngineFault, InputError
from gridwalk.models.board import Path
from gridwalk.models.result import Result, measured
from gridwalk.models.task import ENDLESS, Task
from gridwalk.questions.solving import best_path
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine, second_opinion, ties_of

Lister = Callable[[Task, Engine, Budget], Iterator[Path]]


@dataclass
class Listing:
    """Paths that have been checked. A long list is printed without the cost of a `Result` for each."""

    task: Task
    paths: Iterator[Path]
    method: str
    are_best: bool
    is_ranked: bool = False
    _best: list[int] | None = None

    def result(self, path: Path) -> Result:
        """It must be asked for the first path, if for any."""
        task = self.task
        if self.is_ranked and self._best is None:
            self._best = task.scores(path)
        is_best = self.are_best or not task.objectives or (self.is_ranked and task.scores(path) == self._best)
        return measured(task, path, "optimal" if is_best else "feasible", self.method)


def every_path(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    if task.is_endless:
        raise InputError(ENDLESS)
    return best_paths(task.with_objectives(), engine, budget, task)


def best_paths(task: Task, engine: Engine, budget: Budget, shown: Task | None = None) -> Iterator[Path]:
    """`shown` is the same task with the objectives that choose a loop's direction."""
    if ties := ties_of(task, engine, budget):
        yield from (task.verified(path, engine.name) for path in ties.each())
    elif best := best_path(task, budget, engine):
        yield from starting_with(best, shown or task.tied_with(best), engine, budget)


def starting_with(first: Path, task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The first path is the one that `solve` finds, as listing can be far slower to get going."""
    given = [] if task.board.revisits else [task.as_listed(first)]  # walks may be without end, which must show first
    yield from given
    yield from (task.verified(path, engine.name) for path in engine.paths(task, budget) if path not in given)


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
        other = second_opinion(task, engine)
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
