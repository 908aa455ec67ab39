"""The engines, and which of them takes a task."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar, get_args

from gridwalk.models.basics.errors import InputError, Past64Bits, quoted, suggestion
from gridwalk.models.board import Path
from gridwalk.models.formulas.spans import state_spans
from gridwalk.models.task import Task
from gridwalk.solver import assisted
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget, first_to_finish
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat import plain
from gridwalk.solver.search import engine as search
from gridwalk.solver.shortest_paths.best import Walks, walks_are_paths

EngineName = Literal["cpsat", "search"]
T = TypeVar("T")


@dataclass(frozen=True)
class Engine:
    """Each function raises `LimitReached` rather than give anything unproved."""

    name: str
    solve: Callable[[Task, BestSoFar], None]
    paths: Callable[[Task, Budget], Iterator[Path]]
    """Every legal path, once. A loop starts from its lowest cell."""
    has_shortcuts: bool = False
    may_search: bool = False
    """It lets the search take a turn, where that is likely to be quicker."""

    def best(self, task: Task, budget: Budget) -> Path | None:
        """A proved best path, or None if there is no path."""
        return self.proof(task, budget).path

    def proof(self, task: Task, budget: Budget, is_traced: bool = False) -> BestSoFar:
        so_far = BestSoFar(task.board, budget, is_traced)
        self.solve(task, so_far)
        if so_far.path:
            task.verified(so_far.path, self.name)
        return so_far

    def ties(self, task: Task, budget: Budget) -> Walks | None:
        """All the best paths at once, where that can be had. With revisits there is nothing else to turn to."""
        if not self.has_shortcuts:
            return None
        with nullcontext() if task.board.revisits else budget.or_stand_aside():
            return assisted.ties(task, _for_a_product_graph(task, budget))
        return None


def widest_state(task: Task) -> int:
    """The size of the widest domain that a state has in the model."""
    board = task.board
    steps = min(len(board.cells) - 1, tuning.STEPS_FOR_A_WIDTH)

    def find() -> int:
        return max(high - low for low, high in state_spans(task.carried, board, steps).values())

    return board.cached((task.carried, "widest"), find) if task.carried else 0


def suits_cpsat(task: Task) -> bool:
    """It crawls where a rule has no encoding, and may where a state has a wide domain."""
    return widest_state(task) <= tuning.WIDE_STATE and all(rule.is_encoded for rule in task.rules)


def _by_the_fitting_engine(task: Task, ask: Callable[[Engine, Budget], T], budget: Budget) -> T:
    """The default engine's one choice, for a solve and for a list: CP-SAT with its shortcuts, or the search."""
    if task.board.revisits:
        return ask(WITHOUT_SEARCH, budget)
    engines = [WITHOUT_SEARCH] if suits_cpsat(task) else [SEARCH, WITHOUT_SEARCH]
    try:
        return first_to_finish([partial(ask, engine) for engine in engines], budget)
    except Past64Bits:
        return ask(SEARCH, budget)


def _for_a_product_graph(task: Task, budget: Budget) -> Budget:
    """A wide state gives walks that go round and round ever new values, which no path has. So their work is capped."""
    if widest_state(task) <= tuning.WIDE_STATE or task.board.revisits or walks_are_paths(task):
        return budget
    return budget.share(tuning.WALK_STATES_A_CELL * len(task.board.cells))


def _solve_by_default(task: Task, so_far: BestSoFar) -> None:
    def solve(engine: Engine, share: Budget) -> None:
        so_far.start_again(share)
        engine.solve(task, so_far)

    _by_the_fitting_engine(task, solve, so_far.budget)


def _paths_by_default(task: Task, budget: Budget) -> Iterator[Path]:
    """The engine that is first to find a path lists them all."""

    def begun(engine: Engine, share: Budget) -> tuple[Iterator[Path], Path | None]:
        paths = engine.paths(task, share)
        first = next(paths, None)
        share.most_work = budget.most_work  # its turn is over, and it goes on alone
        return paths, first

    paths, first = _by_the_fitting_engine(task, begun, budget)
    if first is not None:
        yield first
        yield from paths


PLAIN = Engine("cpsat", plain.solve, plain.paths)
SEARCH = Engine("search", search.solve, search.paths)
DEFAULT = Engine("cpsat", _solve_by_default, _paths_by_default, has_shortcuts=True, may_search=True)
WITHOUT_SEARCH = replace(DEFAULT, solve=assisted.solve, paths=assisted.paths, may_search=False)
"""The default engine in a cross-check, where the search must not confirm itself."""


def engine_for(task: Task, name: str = "cpsat", with_shortcuts: bool = True, is_checked: bool = False) -> Engine:
    if name not in get_args(EngineName):
        raise InputError(f"unknown engine {quoted(name)}; {suggestion(str(name), get_args(EngineName))}")
    if not with_shortcuts and name != "cpsat":
        raise InputError("turning the shortcuts off leaves the plain CP-SAT model, so it cannot go with another engine")
    if name == "search":
        return SEARCH
    if not with_shortcuts:
        return PLAIN
    if task.board.revisits:
        return replace(WITHOUT_SEARCH, name="dp")
    return WITHOUT_SEARCH if is_checked else DEFAULT


def second_opinion(task: Task, engine: Engine) -> Engine:
    """An engine that shares no method with this one."""
    assert not engine.may_search, "the search may have answered already"
    return engine_for(task, is_checked=True) if engine is SEARCH else SEARCH


def quickest_to_list(task: Task, engine: Engine) -> Engine:
    """The search, where it seldom meets a dead end: it looks ahead for every rule, and has little to choose from."""
    cells = len(task.board.cells)
    if not engine.may_search or walks_are_paths(task.with_objectives()):
        return engine
    if not suits_cpsat(task):
        is_quick = cells <= tuning.LISTING_CELLS_UNFIT_FOR_CPSAT
    elif task.beyond_demands:
        is_quick = False
    elif task.demands.limits_sum or task.demands.congruences:
        is_quick = cells <= tuning.LISTING_CELLS_WITH_A_SUM
    elif task.rules or task.board.closed:
        is_quick = cells <= tuning.LISTING_CELLS_WITH_RULES
    else:
        is_quick = cells <= tuning.LISTING_CELLS
    return SEARCH if is_quick or has_only_short_paths(task) else engine


def has_only_short_paths(task: Task) -> bool:
    """On a large board, so short that there cannot be very many."""
    board, longest = task.board, task.demands.longest
    if len(board.cells) < tuning.SHORT_WALKS_CELLS or longest > tuning.SHORT_WALKS.bit_length() * 2:
        return False
    choices = max(2, *map(len, board.steps)) - 1
    return bool(len(board.starts) * choices**longest <= tuning.SHORT_WALKS)
