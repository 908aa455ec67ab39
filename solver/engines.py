"""The table of methods: what each can do, and what stops it from taking a task."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

from gridwalk.models.basics.errors import InputError, LimitReached, quoted, suggestion
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver import default, search
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.portfolio import first_to_finish
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat import revisits as plain
from gridwalk.solver.cpsat.stages import list_plainly, solve_plainly
from gridwalk.solver.search import revisits
from gridwalk.solver.shortcuts.counting import diagram, short_paths, strip
from gridwalk.solver.shortcuts.walks import best_walk, dp
from gridwalk.solver.unfolding.best import Walks

EngineName = Literal["cpsat", "search"]


@dataclass(frozen=True)
class Counter:
    name: str
    obstacle: Callable[[Task], str | None]
    """Why it cannot count this task's paths, or None."""
    count: Callable[[Task, Budget], int]
    takes_objectives: bool = False
    """It counts the best paths by itself. Others get the objectives as rules, held at their optima."""
    is_sure_to_be_quick: bool = False


@dataclass(frozen=True)
class Engine:
    """Each function raises `LimitReached` rather than return anything unproved."""

    name: str
    solve: Callable[[Task, BestSoFar, Budget], None]
    paths: Callable[[Task, Budget], Iterator[Path]]
    """Every legal path, once. A loop starts from its lowest cell."""
    counters: tuple[Counter, ...] = ()
    """The quicker ways to count than listing, in the order in which they are tried."""
    ties: Callable[[Task, Budget], Walks | None] = lambda task, budget: None
    """All the best paths at once, as a network of walks, where that can be had."""


GRAPHILLION = Counter("graphillion", diagram.obstacle, diagram.count)
SHORT_PATHS = Counter("search", short_paths.obstacle, short_paths.count, is_sure_to_be_quick=True)
STRIP = Counter("strip", strip.obstacle, strip.count)
SEARCH_TABLE = Counter("search", lambda task: None, revisits.count_best, takes_objectives=True)


def suits_cpsat(task: Task) -> bool:
    """It crawls where a rule has no encoding, and may where a state adds up huge values."""
    has_wide_states = task.may_grow and max(map(abs, task.board.values)) > tuning.NARROW_DOMAIN
    return not has_wide_states and all(rule.is_encoded for rule in task.rules)


def _solve_by_default(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    def by(engine: Engine, share: Budget) -> None:
        so_far.start_again()
        engine.solve(task, so_far, share)

    engines = [WITHOUT_SEARCH] if suits_cpsat(task) else [SEARCH, WITHOUT_SEARCH]
    first_to_finish([partial(by, engine) for engine in engines], budget)


CPSAT = Engine("cpsat", _solve_by_default, default.paths, (SHORT_PATHS, GRAPHILLION, STRIP), best_walk.ties)
WITHOUT_SEARCH = Engine("cpsat", default.solve, default.paths, (GRAPHILLION, STRIP), best_walk.ties)
"""The default engine in a cross-check. It gives the search no turn, or the search would confirm itself."""
PLAIN = Engine("cpsat", solve_plainly, list_plainly)
SEARCH = Engine("search", search.solve, search.paths)
DP = Engine("dp", dp.solve, dp.paths, ties=dp.walks_of)
WITH_REVISITS = {
    CPSAT: DP,
    WITHOUT_SEARCH: DP,
    PLAIN: Engine("cpsat", plain.solve, plain.paths),
    SEARCH: Engine("search", revisits.solve, revisits.paths, (SEARCH_TABLE,)),
}


def engine_for(task: Task, name: str = "cpsat", with_shortcuts: bool = True, is_checked: bool = False) -> Engine:
    if name not in get_args(EngineName):
        raise InputError(f"unknown engine {quoted(name)}; {suggestion(str(name), get_args(EngineName))}")
    if not with_shortcuts and name != "cpsat":
        raise InputError("turning the shortcuts off leaves the plain CP-SAT model, so it cannot go with another engine")
    if name == "search":
        engine = SEARCH
    elif with_shortcuts:
        engine = WITHOUT_SEARCH if is_checked else CPSAT
    else:
        engine = PLAIN
    return WITH_REVISITS[engine] if task.board.revisits else engine


def quickest_to_list(task: Task, engine: Engine) -> Engine:
    """The search, where it seldom meets a dead end: it looks ahead for every rule, and has little to choose from."""
    board = task.board
    if engine is not CPSAT or dp.applies(task.with_objectives()):
        return engine
    if task.beyond_demands:
        return SEARCH if len(board.cells) <= tuning.SEARCH_CELLS and not suits_cpsat(task) else engine
    sees_little = task.demands.limits_sum or task.demands.congruences
    most = tuning.LISTING_CELLS["sum" if sees_little else "cells" if task.rules or board.closed else "nothing"]
    return SEARCH if len(board.cells) <= most or not short_paths.obstacle(task) else engine


def second_opinion(task: Task, engine: Engine) -> Engine:
    """An engine that shares no method with this one."""
    assert engine is not CPSAT, "it may have let the search answer"
    return engine_for(task, "cpsat" if engine.name == "search" else "search", is_checked=True)


def ties_of(task: Task, engine: Engine, budget: Budget) -> Walks | None:
    """For a caller who can do without. With revisits there is nothing else to turn to."""
    with suppress(*() if task.board.revisits else [LimitReached]):
        return engine.ties(task, budget)
    return None
