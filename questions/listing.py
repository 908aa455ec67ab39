"""A list of paths, which a second engine may confirm."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Unpack

from gridwalk.models.basics.errors import InputError, plural
from gridwalk.models.basics.limits import MAX_DRAWS
from gridwalk.models.board import Path
from gridwalk.models.result import Result
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.task import ENDLESS, Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.counting import best_paths_only
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.solver.control.budget import Budget, require_seed, require_whole
from gridwalk.solver.cpsat.parameters import refuse_in_a_listing
from gridwalk.solver.engines import SEARCH, Engine, quickest_to_list
from gridwalk.solver.registry import COUNTERS

Lister = Callable[[Task, Engine, Budget], Iterator[Path]]


@naming_the_options
def paths(
    puzzle: Puzzle,
    *,
    optimal: bool = False,
    limit: int | None = None,
    ranked: bool = False,
    random: int | None = None,
    seed: int = 0,
    **options: Unpack[Options],
) -> Iterator[Result]:
    """Streams every path, with `optimal` every best one, or with `ranked` every path, best first.

    With `random`, it draws so many instead, each uniformly. Raises `LimitReached` if the time runs out.
    """
    listing = Listing(Question(puzzle, **options), optimal, limit, ranked, random, seed)
    return map(listing.result, listing.paths)


class Listing:
    """Paths that have been checked. A long list is printed without the cost of a `Result` for each."""

    def __init__(
        self, question: Question, optimal: bool, limit: int | None, ranked: bool, random: int | None, seed: int
    ) -> None:
        self.question = question
        self.optimal = optimal
        self.limit = limit
        self.ranked = ranked
        self._best: list[int] | None = None
        task = question.task
        question.require_an_end()
        if limit is not None:
            require_whole("the limit", limit, 0, sys.maxsize)
        if ranked and not task.objectives:
            raise InputError("a ranked list needs an objective")
        if question.engine.name == "cpsat":
            refuse_in_a_listing(question.budget.parameters)
        if random is None:
            if not (ranked or (optimal and task.objectives) or question.budget.parameters):
                question.engine = quickest_to_list(task, question.engine)
            all_of_them = best_first if ranked else every_path
            self.paths = self._listed(best_paths if optimal else all_of_them)
        elif limit is not None or ranked:
            raise InputError(f"random paths cannot go with {'a ranked list' if ranked else 'a limit'}")
        else:
            found, method = drawn(question, task if optimal else task.with_objectives(), random, seed)
            question.engine = replace(question.engine, name=method)
            self.paths = (task.verified(task.as_listed(path), method) for path in found)

    def result(self, path: Path) -> Result:
        """It must be asked for the first path, if for any."""
        task = self.question.task
        if self.ranked and self._best is None:
            self._best = task.scores(path)
        is_best = self.optimal or not task.objectives or (self.ranked and task.scores(path) == self._best)
        return self.question.result(path, "optimal" if is_best else "feasible")

    def _listed(self, lister: Lister) -> Iterator[Path]:
        question = self.question

        def listed_by(engine: Engine, digest: _Digest) -> Iterator[Path]:
            for path in islice(lister(question.task, engine, question.budget), self.limit):
                if question.cross_check:
                    digest.add(question.task, path, is_ordered=lister is not every_path)
                yield path
            if digest.count == self.limit:  # two lists that were cut short need not hold the same paths
                digest.paths = 0

        def digest_of(engine: Engine) -> _Digest:
            theirs = _Digest()
            deque(listed_by(engine, theirs), maxlen=0)  # the paths themselves are not kept
            return theirs

        mine = _Digest()
        yield from listed_by(question.engine, mine)
        question.confirm(mine, digest_of)


@dataclass
class _Digest:
    """Enough to compare two lists without holding either: their paths in any order, and their values in order."""

    count: int = 0
    paths: int = 0
    values: int = 0

    def add(self, task: Task, path: Path, is_ordered: bool) -> None:
        self.count += 1
        self.paths += hash(repr(task.identity(path)))
        if is_ordered:
            parts = [part for score in task.scores(path) for part in score.as_integer_ratio()]
            self.values = hash((self.values, *map(hex, parts)))

    def __str__(self) -> str:
        return f"{plural(self.count, 'path')} with the checksum {hash((self.paths, self.values)) % 10**6}"


def every_path(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    if task.is_endless:
        raise InputError(ENDLESS)
    return best_paths(task.with_objectives(), engine, budget, task)


def best_paths(task: Task, engine: Engine, budget: Budget, shown: Task | None = None) -> Iterator[Path]:
    """`shown` is the same task with the objectives that choose a loop's direction."""
    if ties := engine.ties(task, budget):
        yield from (task.verified(path, engine.name) for path in ties.each())
    elif best := engine.best(task, budget):
        yield from _starting_with(best, shown or task.tied_with(best), engine, budget)


def best_first(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """A loop that comes round again in its worse direction is passed over."""
    return (path for path in _level_by_level(task, engine, budget) if task.as_listed(path) == path)


def _level_by_level(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The paths that tie for best in the first objective, ranked by the others; then those that tie for second best."""
    objective, *later = task.objectives
    rest = task
    given: set[Path] = set()
    while best := engine.best(rest, budget):
        tied = task.with_rules(objective.held_at(task.board, best)).with_objectives(*later)
        for path in _level_by_level(tied, engine, budget) if later else _starting_with(best, tied, engine, budget):
            if objective.measure.is_spelled:  # no rule says "a worse number"
                given.add(path)
            yield path
        rest = task.with_rules(OtherThan(frozenset(given)) if given else objective.beaten_by(task.board, best))


def _starting_with(first: Path, task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The first path is the one that `solve` finds, as listing can be far slower to get going."""
    given = [] if task.board.revisits else [task.as_listed(first)]  # walks may be without end, which must show first
    yield from given
    yield from (task.verified(path, engine.name) for path in engine.paths(task, budget) if path not in given)


def drawn(question: Question, task: Task, wanted: int, seed: int) -> tuple[Iterable[Path], str]:
    """Of the best paths, with the method's name. Each draw is on its own, so a path may come again."""
    engine, budget = question.engine, question.budget
    require_whole("the number of random paths", wanted, 0, MAX_DRAWS)
    require_seed(seed)
    if question.cross_check:
        raise InputError("random paths cannot go with a cross-check")
    if not engine.has_shortcuts:
        raise InputError(f"random paths cannot go with {'the search engine' if engine is SEARCH else 'no shortcuts'}")
    if task.is_endless and not task.objectives:
        raise InputError(ENDLESS)
    ties = engine.ties(task, budget)
    if ties and ties.are_all_counted:
        return ties.drawn(wanted, Random(str(seed))), "dp"
    tied = best_paths_only(task, engine, budget)
    if tied is None:
        return (), engine.name
    obstacle: str | None = "there is none"
    for counter in COUNTERS:
        if counter.draw:
            obstacle = counter.obstacle(tied)
            if obstacle is None:
                return counter.draw(tied, wanted, seed, budget), counter.name
    raise InputError(f"random paths need a table or a diagram that counts them all, but {obstacle}")
