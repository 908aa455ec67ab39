"""Counting paths, or the cells that they reach, by the quickest method that knows all the rules."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import EngineFault, InputError, notes
from gridwalk.models.basics.ranges import Range
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import HERE
from gridwalk.models.measures.totals import Total
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.task import ENDLESS, Task
from gridwalk.questions.solving import best_path
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import CPSAT, SEARCH, Counter, Engine, quickest_to_list, second_opinion, ties_of
from gridwalk.solver.shortcuts.walks.reach import within_reach


@dataclass(frozen=True)
class Count:
    total: int
    method: str
    has_path: bool = True
    """A count modulo a number may be 0 all the same."""


def count(
    task: Task,
    engine: Engine,
    budget: Budget,
    cross_check: bool = False,
    is_quiet: bool = False,
    modulus: int | None = None,
    of: str = "paths",
) -> Count:
    """Of the best paths: of all paths, where the task has no objective. `of` may also be `ends` or `cells`."""
    if task.is_endless and not task.objectives and of == "paths":
        raise InputError(ENDLESS)
    if of == "ends" and task.board.pairs:
        raise InputError("with pairs the ends are given, so they cannot be counted")

    def by(engine: Engine, is_quiet: bool) -> Count:
        found = (
            _paths(task, engine, budget, is_quiet, modulus)
            if of == "paths"
            else _cells(task, engine, budget, of == "ends")
        )
        has_path = bool(found.total or (modulus and best_path(task.with_objectives(), budget, engine)))
        return Count(found.total % modulus if modulus else found.total, found.method, has_path)

    counted = by(engine, is_quiet)
    if cross_check and (second := by(other := second_opinion(task, engine), is_quiet=True)).total != counted.total:
        counts = f"{counted.method} counts {counted.total}, but {other.name} counts {second.total}"
        raise EngineFault(f"the engines disagree: {counts}")
    return counted


def _paths(task: Task, engine: Engine, budget: Budget, is_quiet: bool, modulus: int | None) -> Count:
    if ties := engine.ties(task, budget):
        return Count(ties.count(modulus), "dp")
    for counter in engine.counters:
        if counter.takes_objectives:
            return Count(counter.count(task, budget), counter.name)
    if (plain := for_counters(task, engine, budget)) is None:
        return Count(0, engine.name)
    task = plain
    obstacles = []
    for counter in engine.counters:
        if (obstacle := counter.obstacle(task)) is None:
            with budget.or_stand_aside():
                return _by_the_cheaper(counter, task, engine, budget)
            obstacles.insert(0, f"{counter.name} has met a limit")
        elif not counter.is_sure_to_be_quick:
            obstacles.append(obstacle)
    if not is_quiet:
        why = obstacles[0] if obstacles else f"the {engine.name} engine has no other way"
        notes.info("counting by listing every path, because %s", why)
    return _by_listing(task, quickest_to_list(task, engine), budget)


def for_counters(task: Task, engine: Engine, budget: Budget) -> Task | None:
    """The objectives are held at their optima. None says that there is no path."""
    if task.objectives:
        if (best := best_path(task, budget, engine)) is None:
            return None
        task = task.tied_with(best).with_objectives()
    if not engine.counters:
        return task
    # Only cells are dropped for reach, as a decision diagram needs each step to go both ways.
    return task.narrowed.on(task.narrowed.board.keeping(within_reach(task.narrowed, budget).board.cells))


def _by_the_cheaper(counter: Counter, task: Task, engine: Engine, budget: Budget) -> Count:
    """A counter's cost does not fall with the number of paths, and listing's does. So each gets a short try first."""
    if not counter.is_sure_to_be_quick and len(task.board.cells) <= tuning.FEW_PATHS_CELLS:
        with budget.or_stand_aside():
            return Count(counter.count(task, budget.share(tuning.FIRST_COUNT)), counter.name)
        with budget.or_stand_aside():
            return _by_listing(task, engine, budget.share(tuning.FEW_PATHS_WORK))
    return Count(counter.count(task, budget), counter.name)


def _by_listing(task: Task, engine: Engine, budget: Budget) -> Count:
    if engine is CPSAT:
        with budget.or_stand_aside():
            return _by_search_while_it_keeps_pace(task, budget)
    return Count(sum(1 for path in engine.paths(task, budget) if task.verified(path, engine.name)), engine.name)


def _by_search_while_it_keeps_pace(task: Task, budget: Budget) -> Count:
    """Each path earns the search the work that CP-SAT would spend on it. So at worst the work is doubled."""
    share, total = budget.share(tuning.SEARCH_HEAD_START), 0
    for _ in SEARCH.paths(task, share):
        total += 1
        share.most_work = min(budget.most_work, share.most_work + tuning.A_LISTED_PATH)
        share.check()
    return Count(total, SEARCH.name)


def _cells(task: Task, engine: Engine, budget: Budget, only_ends: bool) -> Count:
    """Without a network of them all, a path is sought again and again that reaches some cell which none has yet."""
    if (ties := ties_of(task, engine, budget)) and ties.are_all_counted:
        return Count(len(ties.reached(only_ends)), "dp")
    path, reached = best_path(task, budget, engine), set[int]()
    task = task.tied_with(path).with_objectives() if path else task
    while path:
        reached.update(path[-1:] if only_ends else path)
        is_new = Table(~task.board.flagged(reached)).at(HERE)
        rule = Holds(Memory(at_the_end=is_new), "") if only_ends else Bound(Total(cell=is_new), Range(min=1))
        path = best_path(task.with_rules(rule), budget, engine)
    return Count(len(reached), engine.name)
