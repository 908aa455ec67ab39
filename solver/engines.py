"""The table of methods: what each can do, and what stops it from taking a task."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

from gridwalk.models.board import Path
from gridwalk.models.errors import InputError, quoted, suggestion
from gridwalk.models.task import Task
from gridwalk.solver import search, shortcuts
from gridwalk.solver.budget import Budget
from gridwalk.solver.counting import diagram, short_paths, strip, table
from gridwalk.solver.reach import within_reach
from gridwalk.solver.record import Record
from gridwalk.solver.stages import solve_in_stages, solve_plainly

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
    solve: Callable[[Task, Record, Budget], None]
    paths: Callable[[Task, Budget], Iterator[Path]]
    """Every legal path, once. A loop starts from its lowest cell."""
    counters: tuple[Counter, ...] = ()
    """The quicker ways to count than listing, in the order in which they are tried."""


def _solve_plainly(task: Task, record: Record, budget: Budget) -> None:
    shortcuts.load_cpsat(budget)
    solve_plainly(task, record, budget)


def _list_plainly(task: Task, budget: Budget) -> Iterator[Path]:
    shortcuts.load_cpsat(budget)
    from gridwalk.solver.cpsat import listing

    return listing.paths(task, budget)


def _list_within_reach(task: Task, budget: Budget) -> Iterator[Path]:
    return _list_plainly(within_reach(task), budget)


TABLE = Counter("dp", table.obstacle, table.count, takes_objectives=True)
GRAPHILLION = Counter("graphillion", diagram.obstacle, diagram.count)
SHORT_PATHS = Counter("search", short_paths.obstacle, short_paths.count, is_sure_to_be_quick=True)
STRIP = Counter("strip", strip.obstacle, strip.count)

CPSAT = Engine(
    "cpsat", partial(solve_in_stages, shortcuts.optimise), _list_within_reach, (TABLE, SHORT_PATHS, GRAPHILLION, STRIP)
)
PLAIN = Engine("cpsat", _solve_plainly, _list_plainly)
SEARCH = Engine("search", partial(solve_in_stages, search.optimise), search.paths)
DP = Engine("dp", table.solve, table.paths, (TABLE,))


def engine_for(task: Task, name: str = "cpsat", with_shortcuts: bool = True) -> Engine:
    """The engine that will really answer: a walk with revisits is no circuit."""
    if name not in get_args(EngineName):
        raise InputError(f"unknown engine {quoted(name)}; {suggestion(str(name), get_args(EngineName))}")
    if not with_shortcuts and name != "cpsat":
        raise InputError("turning the shortcuts off leaves the plain CP-SAT model, so it cannot go with another engine")
    if task.board.revisits:
        if not with_shortcuts:
            raise InputError("a walk with revisits is no circuit, so it has no plain CP-SAT model")
        return DP
    return SEARCH if name == "search" else CPSAT if with_shortcuts else PLAIN


def second_opinion(engine: Engine) -> Engine:
    return CPSAT if engine is SEARCH else SEARCH
