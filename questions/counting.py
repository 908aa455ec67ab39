"""Counting paths, or the cells that they reach, by the quickest method that knows all the rules."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Unpack, get_args

from gridwalk.models.basics.errors import InputError, notes, quoted, suggestion
from gridwalk.models.basics.limits import MAX_DIGITS
from gridwalk.models.basics.ranges import Range
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import HERE
from gridwalk.models.measures.totals import Total
from gridwalk.models.result import Counted
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.task import ENDLESS, Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.solver import assisted
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget, require_whole
from gridwalk.solver.engines import SEARCH, Engine, has_only_short_paths, quickest_to_list
from gridwalk.solver.registry import COUNTERS, Counter
from gridwalk.solver.search.revisits import count_best


@dataclass(frozen=True)
class Count:
    total: int
    method: str
    has_path: bool = True
    """A count modulo a number may be 0 all the same."""


@naming_the_options
def count(
    puzzle: Puzzle, *, optimal: bool = False, mod: int | None = None, of: Counted = "paths", **options: Unpack[Options]
) -> int:
    """The exact number of paths, or with `optimal` of best ones; or of the cells that they end on, or are on.

    Raises `LimitReached` if the time runs out.
    """
    return count_for(Question(puzzle, **options), optimal, mod, of).total


def count_for(question: Question, optimal: bool, mod: int | None, of: Counted) -> Count:
    task = question.task if optimal else question.task.with_objectives()
    budget = question.budget
    if mod is not None:
        require_whole("the modulus", mod, 1, 10**MAX_DIGITS)
    if of not in get_args(Counted):
        raise InputError(f"{quoted(of)} cannot be counted; {suggestion(str(of), get_args(Counted))}")
    if of == "ends" and task.board.pairs:
        raise InputError("with pairs the ends are given, so they cannot be counted")
    modulus = mod and int(mod)

    def by(engine: Engine) -> Count:
        if of == "paths":
            found = count_paths(task, engine, budget, modulus, is_quiet=engine is not question.engine)
        else:
            found = count_cells(task, engine, budget, only_ends=of == "ends")
        has_path = bool(found.total or (modulus and engine.best(task.with_objectives(), budget)))
        return Count(found.total % modulus if modulus else found.total, found.method, has_path)

    counted = by(question.engine)
    question.confirm(Decimal(counted.total), lambda other: Decimal(by(other).total))  # an int may be too long to print
    return counted


def count_paths(task: Task, engine: Engine, budget: Budget, modulus: int | None = None, is_quiet: bool = True) -> Count:
    """Of the best paths: of all paths, where the task has no objective."""
    if task.is_endless and not task.objectives:
        raise InputError(ENDLESS)
    if ties := engine.ties(task, budget):
        return Count(ties.count(modulus), "dp")
    if engine is SEARCH and task.board.revisits:
        return Count(count_best(task, budget), engine.name)
    tied = best_paths_only(task, engine, budget)
    if tied is None:
        return Count(0, engine.name)
    if engine.may_search and has_only_short_paths(tied):
        return _by_listing(tied, SEARCH, budget)
    obstacles = []
    if engine.has_shortcuts and not task.board.revisits:
        for counter in COUNTERS:
            obstacle = counter.obstacle(tied)
            if obstacle is None:
                with budget.or_stand_aside():
                    return _by_the_cheaper(counter, tied, engine, budget)
            obstacles.append(obstacle or f"{counter.name} has met a limit")
    if not is_quiet:
        why = obstacles[-1] if obstacles else f"the {engine.name} engine has no other way"
        notes.info("counting by listing every path, because %s", why)
    return _by_listing(tied, quickest_to_list(tied, engine), budget)


def best_paths_only(task: Task, engine: Engine, budget: Budget) -> Task | None:
    """The objectives are held at their optima. None says that there is no path."""
    if task.objectives:
        best = engine.best(task, budget)
        if best is None:
            return None
        task = task.tied_with(best).with_objectives()
    if not engine.has_shortcuts:
        return task
    # Only cells are dropped, as a decision diagram needs each step to go both ways.
    return task.narrowed.on(task.narrowed.board.keeping(assisted.narrowed(task, budget).board.cells))


def _by_the_cheaper(counter: Counter, task: Task, engine: Engine, budget: Budget) -> Count:
    """A counter's cost does not fall with the number of paths, and listing's does. So each gets a short try first."""
    if len(task.board.cells) <= tuning.FEW_PATHS_CELLS:
        with budget.or_stand_aside():
            return Count(counter.count(task, budget.share(tuning.FIRST_COUNT)), counter.name)
        with budget.or_stand_aside():
            return _by_listing(task, engine, budget.share(tuning.FEW_PATHS_WORK))
    return Count(counter.count(task, budget), counter.name)


def _by_listing(task: Task, engine: Engine, budget: Budget) -> Count:
    if engine.may_search:
        with budget.or_stand_aside():
            return _by_search_while_it_keeps_pace(task, budget)
    return Count(sum(1 for path in engine.paths(task, budget) if task.verified(path, engine.name)), engine.name)


def _by_search_while_it_keeps_pace(task: Task, budget: Budget) -> Count:
    """Each path earns the search the work that CP-SAT would spend on it. So at worst the work is doubled."""
    share = budget.share(tuning.SEARCH_HEAD_START)
    total = 0
    for _ in SEARCH.paths(task, share):
        total += 1
        share.most_work = min(budget.most_work, share.most_work + tuning.A_LISTED_PATH)
        share.check()
    return Count(total, SEARCH.name)


def count_cells(task: Task, engine: Engine, budget: Budget, only_ends: bool) -> Count:
    """Without a network of them all, a path is sought again and again that reaches some cell which none has yet."""
    ties = engine.ties(task, budget)
    if ties and ties.are_all_counted:
        return Count(len(ties.reached(only_ends)), "dp")
    path = engine.best(task, budget)
    reached: set[int] = set()
    if path:
        task = task.tied_with(path).with_objectives()
    while path:
        reached.update(path[-1:] if only_ends else path)
        is_new = Table(~task.board.flagged(reached)).at(HERE)
        rule = Holds(Memory(at_the_end=is_new), "") if only_ends else Bound(Total(cell=is_new), Range(min=1))
        path = engine.best(task.with_rules(rule), budget)
    return Count(len(reached), engine.name)
