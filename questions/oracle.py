"""The judge's oracle: its own answers, and a second opinion on each.

A short search settles most small cases at once, and the default engine takes over where it does not.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.number.spells import Spells
from gridwalk.models.result import Counted
from gridwalk.models.rules.bound import Bound
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.counting import Count, count_cells, count_paths
from gridwalk.questions.divisors import require_divisors
from gridwalk.questions.listing import every_path
from gridwalk.questions.uniqueness import up_to_two
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget, first_to_finish
from gridwalk.solver.engines import PLAIN, SEARCH, WITHOUT_SEARCH, Engine, engine_for
from gridwalk.solver.registry import COUNTERS
from gridwalk.solver.search.state_graph import StateGraph
from gridwalk.solver.search.walker import depth_first, guide_for
from gridwalk.solver.shortest_paths.best import walks_are_paths

T = TypeVar("T")
_SEARCH_CELLS, _SEARCH_WORK = 49, 200_000  # so short a search settles most small cases before CP-SAT could start
_SEARCH_WORK_BEFORE_A_DIAGRAM = 20_000
_MOST_LISTED = 20_000
_BY_GRAPH = "state graph"


class Found(NamedTuple):
    path: Path | None
    proofs: frozenset[str]
    """What proved its stages."""


def _quickly(task: Task, ask: Callable[[Engine, Budget], T], budget: Budget, work: int = _SEARCH_WORK) -> T:
    if len(task.board.cells) <= _SEARCH_CELLS and not task.board.revisits:
        with budget.or_stand_aside():
            return ask(SEARCH, budget.share(work))
    return ask(engine_for(task), budget)


def best(task: Task, budget: Budget, graph: StateGraph | None = None) -> Found:
    path, is_proved = graph.best() if graph else (None, False)
    if is_proved:
        return Found(path, frozenset([SEARCH.name]))
    so_far = _quickly(task, lambda engine, share: engine.proof(task, share), budget)
    return Found(so_far.path, frozenset(stage.by for stage in so_far.stages))


def best_by_default(task: Task, budget: Budget) -> Path | None:
    return engine_for(task).best(task, budget)


def require_meaning(puzzle: Puzzle, task: Task, budget: Budget) -> None:
    if "/" in "".join([*puzzle.objective, *puzzle.require]):
        _quickly(task, partial(require_divisors, puzzle, task), budget)


def two_best(task: Task, budget: Budget) -> list[Path]:
    return _quickly(task, partial(up_to_two, task), budget)


def count(task: Task, budget: Budget, of: Counted = "paths", graph: StateGraph | None = None) -> Count:
    total = graph.count(of) if graph else None
    if total is not None:
        return Count(total, _BY_GRAPH)
    if of != "paths":
        return _quickly(task, partial(count_cells, task, only_ends=of == "ends"), budget)
    if walks_are_paths(task):
        return count_paths(task, engine_for(task), budget)
    has_a_counter = any(counter.obstacle(task.narrowed) is None for counter in COUNTERS)
    if has_a_counter and budget.work_left < 2 * tuning.FIRST_COUNT and not task.board.revisits:
        # A diagram's work is its CPU time, so whether it fits a small allowance would differ from run to run.
        return count_paths(task, SEARCH, budget)
    work = _SEARCH_WORK_BEFORE_A_DIAGRAM if has_a_counter else _SEARCH_WORK
    return _quickly(task, partial(count_paths, task), budget, work)


def each_path(task: Task, budget: Budget) -> Iterator[Path]:
    return every_path(task, engine_for(task), budget)


def random_path(task: Task, rng: Random, budget: Budget) -> Path | None:
    """By a search that tries the steps in a random order. None if its budget runs out first."""
    with suppress(LimitReached):
        guide = guide_for(task)
        rng.shuffle(guide.starts)
        guide.steps = [rng.sample(steps, len(steps)) for steps in guide.steps]
        return next(depth_first(guide, budget), None)
    return None


def is_easy(task: Task, is_counted: bool) -> bool:
    """A cheapest-path search or a table answers it, so that size costs little, to Gridwalk or to a contestant."""
    costs = [objective.costs(task.board) for objective in task.objectives]
    if task.rules or task.board.closed or None in costs:
        return False
    is_cheapest_path = bool(costs and costs[0] and costs[0].never_falls)
    return walks_are_paths(task) or (is_cheapest_path and not is_counted)


def best_again(task: Task, first: Found, budget: Budget) -> Path | None:
    """By a method that had no part in the first. Of a number, the plain model is another than the shortcuts' own."""
    is_number = any(objective.measure.is_spelled for objective in task.objectives)
    if "search" in first.proofs:
        engines = [WITHOUT_SEARCH]
    elif task.board.revisits or ("cpsat" in first.proofs and not is_number):
        engines = [SEARCH]
    else:
        engines = [PLAIN, SEARCH]
    return first_to_finish([partial(engine.best, task) for engine in engines], budget)


def recount(task: Task, first: Count, budget: Budget, of: Counted) -> int | None:
    """By an engine that had no part in the first count. None if that is hopeless."""
    engine = {_BY_GRAPH: WITHOUT_SEARCH, SEARCH.name: PLAIN}.get(first.method, SEARCH)
    if of != "paths":
        return count_cells(task, engine, budget, only_ends=of == "ends").total
    if first.total > _MOST_LISTED and not (task.board.revisits or engine.has_shortcuts):
        return None
    return count_paths(task, engine, budget).total


def walk_spelling(task: Task, digits: str, budget: Budget) -> Path | None:
    """A walk that spells exactly these digits and obeys every rule, divisibility aside."""
    if len(digits) > len(task.board.cells):
        return None
    rules = [rule for rule in task.rules if not isinstance(rule, NumberRemainder)]
    exactly = Bound(LENGTH, Range(min=len(digits), max=len(digits)))
    return best(Task(task.board, (*rules, exactly, Spells(digits.lstrip("0")))), budget).path
