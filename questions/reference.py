"""The right answers. A short search settles most small cases at once, and CP-SAT takes over where it does not."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.number.divisible_by import DivisibleBy
from gridwalk.models.number.spells import Spells
from gridwalk.models.rules.bound import Bound
from gridwalk.models.task import Task
from gridwalk.questions import counting as counts
from gridwalk.questions import listing
from gridwalk.questions.solving import best_path
from gridwalk.questions.uniqueness import up_to_two
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.portfolio import first_to_finish
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.stages import objectives_of
from gridwalk.solver.engines import CPSAT, GRAPHILLION, PLAIN, Engine, engine_for
from gridwalk.solver.shortcuts.walks import best_walk, dp

T = TypeVar("T")
_MOST_LISTED = 20_000


class Found(NamedTuple):
    path: Path | None
    proofs: frozenset[str]
    """What proved its stages."""


def _quickly(task: Task, work: Callable[[Engine, Budget], T], budget: Budget, share: int = tuning.SEARCH_WORK) -> T:
    if len(task.board.cells) <= tuning.SEARCH_CELLS and not task.board.revisits:
        with suppress(LimitReached):
            return work(engine_for(task, "search"), budget.share(share))
    return work(engine_for(task), budget)


def best(task: Task, budget: Budget) -> Path | None:
    return best_with_proofs(task, budget).path


def best_with_proofs(task: Task, budget: Budget) -> Found:
    """The best walk is tried on a board of any size, as it often is a path."""

    def by(engine: Engine, share: Budget) -> BestSoFar:
        engine.solve(task, found := BestSoFar(task.board, share), share)
        return found

    so_far = BestSoFar(task.board, budget)
    if task.board.revisits or not best_walk.settles_all(task.narrowed, objectives_of(task), so_far, budget):
        so_far = _quickly(task, by, budget)
    return Found(so_far.path and task.verified(so_far.path, so_far.by), frozenset(each.by for each in so_far.stages))


def two_best(task: Task, budget: Budget) -> list[Path]:
    return _quickly(task, lambda engine, part: up_to_two(task, engine, part), budget)


def is_easy(task: Task) -> bool:
    """A cheapest-path search or a table answers it, so that size costs little, to Gridwalk or to a contestant."""
    costs = [objective.costs(task.board) for objective in task.objectives]
    if task.rules or task.board.closed or None in costs:
        return False
    return dp.applies(task) or bool(costs and costs[0] and costs[0].never_falls)


def confirmed_best(task: Task, budget: Budget) -> Path | None:
    """By the default engine, for an answer on which someone is about to be blamed."""
    return best_path(task, budget)


def second_opinion(task: Task, first: Found, budget: Budget) -> Path | None:
    """By a method that had no part in the first. Of a number, the plain model is another than the shortcuts' own."""
    is_number = any(objective.measure.is_spelled for objective in task.objectives)
    if "search" in first.proofs:
        engines = [engine_for(task, is_checked=True)]
    elif task.board.revisits or ("cpsat" in first.proofs and not is_number):
        engines = [engine_for(task, "search")]
    else:
        engines = [PLAIN, engine_for(task, "search")]
    return first_to_finish([partial(best_path, task, engine=engine) for engine in engines], budget)


def count(task: Task, budget: Budget) -> counts.Count:
    def by(engine: Engine, part: Budget) -> counts.Count:
        return counts.count(task, engine, part, is_quiet=True)

    if dp.applies(task):
        return by(engine_for(task), budget)
    share = tuning.SEARCH_WORK if GRAPHILLION.obstacle(task.narrowed) else tuning.SEARCH_WORK_BEFORE_A_DIAGRAM
    return _quickly(task, by, budget, share)


def recount(task: Task, first: counts.Count, budget: Budget) -> int | None:
    """A second opinion on a count, by an engine that had no part in it. None if that is hopeless."""
    if task.board.revisits:
        return counts.count(task, engine_for(task, "search"), budget).total
    if first.total > _MOST_LISTED:
        return None
    other = engine_for(task, "search") if first.method == CPSAT.name else PLAIN
    return sum(1 for _ in listing.best_paths(task, other, budget))


def walk_spelling(task: Task, digits: str, budget: Budget) -> Path | None:
    """A walk that spells exactly these digits and obeys every rule, divisibility aside."""
    if len(digits) > len(task.board.cells):
        return None
    rules = [rule for rule in task.rules if not isinstance(rule, DivisibleBy)]
    exactly = Bound(LENGTH, Range(min=len(digits), max=len(digits)))
    return best(Task(task.board, (*rules, exactly, Spells(digits.lstrip("0")))), budget)
