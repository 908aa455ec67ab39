"""The functions that `import gridwalk` offers. The commands call these too, or the fuller forms beside them."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Any, Literal, get_args, overload

from gridwalk.judge.referees.checking import Finding, check_every_path, check_puzzle, hopeless
from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached, quoted, suggestion
from gridwalk.models.basics.grid import Cell, cell_name
from gridwalk.models.basics.limits import MAX_CASES, MAX_DIGITS, MAX_DRAWS, MAX_ON_A_PAGE
from gridwalk.models.custom import Custom
from gridwalk.models.hint import LEVELS, Advice, Hint, Level
from gridwalk.models.number.measure import in_decimal
from gridwalk.models.result import Result, Uniqueness, Verdict, measured
from gridwalk.models.task import ENDLESS, Task
from gridwalk.models.variables import Variables, variables_of
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions import counting as counts
from gridwalk.questions import listing, ranking, sampling, solving
from gridwalk.questions.explain import why_no_path
from gridwalk.questions.hints.levels import level_of
from gridwalk.questions.hints.rules import words_for_rules
from gridwalk.questions.setting import setter_of
from gridwalk.questions.uniqueness import up_to_two
from gridwalk.reading.files.text import Text
from gridwalk.reading.paths.attempts import attempt_as_text, read_attempt
from gridwalk.reading.sources import read_input
from gridwalk.showing.answers import NO_PATH
from gridwalk.showing.hints import as_hint
from gridwalk.showing.svg.page import page
from gridwalk.showing.svg.picture import Panel, picture
from gridwalk.solver.common.budget import Budget, require_whole
from gridwalk.solver.cpsat.stages import load_cpsat
from gridwalk.solver.engines import Engine, EngineName, engine_for, quickest_to_list, second_opinion

if TYPE_CHECKING:
    from gridwalk.judge.report import Report

Counted = Literal["paths", "ends", "cells"]
Attempt = str | Sequence[Sequence[Any]] | None
Parameters = Mapping[str, object] | None


def load(file: str | PathLike[str], **keys: object) -> Puzzle:
    """Reads a file that holds one puzzle, or the shipped example of that name.

    `keys` override the file's, and None drops a key. Raises `InputError` for a bad file.
    """
    source = read_input(str(file), changes=keys)
    if source.count != 1:
        raise InputError(f"{file}: load reads one puzzle, but this holds {source.count}")
    return next(source.puzzles())


def solve(
    puzzle: Puzzle,
    *,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    explain: bool = False,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
) -> Result:
    """The best path, or any path where there is no objective. Look at `status` before trusting it.

    With `explain`, a puzzle without a path gets a `reason`. Custom objectives follow the puzzle's own.
    """
    task, method, budget = _prepared(puzzle, engine, time_limit, workers, custom, shortcuts, parameters, cross_check)
    result = solving.solve(task, method, budget, cross_check)._on(puzzle)
    if explain and result.status == "infeasible":
        return result.model_copy(update={"reason": why_no_path(puzzle, method, budget, custom)})
    return result


def paths(
    puzzle: Puzzle,
    *,
    optimal: bool = False,
    limit: int | None = None,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
    ranked: bool = False,
    random: int | None = None,
    seed: int = 0,
) -> Iterator[Result]:
    """Streams every path, with `optimal` every best one, or with `ranked` every path, best first.

    With `random`, it draws so many instead, each uniformly. Raises `LimitReached` if the time runs out.
    """
    options: dict[str, Any] = {"engine": engine, "time_limit": time_limit, "workers": workers, "custom": custom}
    options |= {"shortcuts": shortcuts, "parameters": parameters}
    found = listing_of(puzzle, optimal, limit, ranked, random, seed, cross_check, **options)
    return (found.result(path)._on(puzzle) for path in found.paths)


def listing_of(
    puzzle: Puzzle,
    optimal: bool,
    limit: int | None,
    ranked: bool,
    random: int | None,
    seed: int,
    cross_check: bool,
    **options: Any,
) -> listing.Listing:
    if limit is not None:
        require_whole("the limit", limit, 0, sys.maxsize)
    task, method, budget = _prepared(puzzle, cross_check=cross_check, **options)
    parameters_as_text(options.get("parameters"), is_listing=method.name == "cpsat")
    if ranked and not task.objectives:
        raise InputError("a ranked list needs an objective")
    if random is not None:
        require_whole("the number of random paths", random, 0, MAX_DRAWS)
        require_whole("the seed", seed, -sys.maxsize, sys.maxsize)
        others = {"a limit": limit is not None, "a ranked list": ranked, "a cross-check": cross_check}
        others |= {"the search engine": method.name == "search", "no shortcuts": not options.get("shortcuts", True)}
        for other in filter(others.get, others):
            raise InputError(f"random paths cannot go with {other}")
        found, name = sampling.drawn(task if optimal else task.with_objectives(), method, random, seed, budget)
        return listing.Listing(task, (task.verified(task.as_listed(path), name) for path in found), name, optimal)
    lister = listing.best_paths if optimal else ranking.ranked if ranked else listing.every_path
    if not (ranked or (optimal and task.objectives) or budget.parameters):
        method = quickest_to_list(task, method)
    found = listing.listed(lister, task, method, budget, limit, cross_check)
    return listing.Listing(task, found, method.name, optimal, ranked)


def pareto(
    puzzle: Puzzle,
    *,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
) -> Iterator[Result]:
    """For two objectives, streams a path for each pair of `values` that no path beats, best in the first one first.

    Raises `LimitReached` if the time runs out.
    """
    task, method, budget = _prepared(puzzle, engine, time_limit, workers, custom, shortcuts, parameters, cross_check)
    if len(task.objectives) != 2:
        raise InputError(f"a Pareto front needs two different objectives, not {len(task.objectives)}")
    if all(objective.measure.is_spelled for objective in task.objectives):
        raise InputError("only one objective of a Pareto front can be the number")
    if task.is_endless and any((costs := each.costs(task.board)) and not costs.never_falls for each in task.objectives):
        raise InputError(ENDLESS)
    return (
        measured(task, path, "optimal", method.name)._on(puzzle)
        for path in ranking.front(task, method, budget, cross_check)
    )


def unique(
    puzzle: Puzzle,
    *,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
) -> Uniqueness:
    """The word "unique", "several" or "none", of the best paths. Only the first is true. Its `results` show why.

    Raises `LimitReached` if the time runs out.
    """
    task, method, budget = _prepared(puzzle, engine, time_limit, workers, custom, shortcuts, parameters, cross_check)
    found = up_to_two(task, method, budget)
    if cross_check and len(up_to_two(task, second_opinion(task, method), budget)) != len(found):
        raise EngineFault("the engines disagree on whether the solution is unique")
    return Uniqueness.of([measured(task, task.as_listed(path), "optimal", method.name)._on(puzzle) for path in found])


@overload
def hint(
    puzzle: Puzzle, attempt: Attempt = None, *, all: Literal[False] = False, time_limit: float | None = None
) -> Hint: ...
@overload
def hint(
    puzzle: Puzzle, attempt: Attempt = None, *, all: Literal[True], time_limit: float | None = None
) -> list[Hint]: ...
def hint(
    puzzle: Puzzle, attempt: Attempt = None, *, all: bool = False, time_limit: float | None = None
) -> Hint | list[Hint]:
    """The easiest next step, or the attempt's first mistake. With `all`, a list of every step to the end.

    The attempt is text as the command reads it, a list of pieces that are lists of cells, or a number puzzle's rows.
    """
    found = [each for each, _ in hints_with_advice(puzzle, attempt_as_text(attempt), all, Budget(time_limit))]
    return found if all else found[0]


def hints_with_advice(puzzle: Puzzle, attempt: Text, every: bool, budget: Budget) -> Iterator[tuple[Hint, Advice]]:
    words, task = words_for_rules(puzzle), task_with(puzzle, (), budget.check)
    marks = read_attempt(attempt, task, hopeless(Task(task.board), budget))
    load_cpsat(budget)
    from gridwalk.questions.hints.coach import advise

    for advice in advise(task, words, marks, budget, with_the_obvious=every):
        yield as_hint(puzzle, task.board, advice), advice
        if not every:
            return


def make(
    genre: str,
    size: int | Sequence[int] | None = None,
    seed: int = 0,
    *,
    level: Level | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Puzzle:
    """A new zip, hidato, numbrix, masyu, slitherlink, numberlink or flow, with exactly one solution.

    If the time runs out, its title says that clues may be spare. If there is no puzzle yet, or none of this level
    could be found, it raises `LimitReached`.
    """
    return make_with_proof(genre, size, seed, level, time_limit, workers)[0]


def make_with_proof(
    genre: str,
    size: int | Sequence[int] | None,
    seed: int,
    level: Level | None,
    time_limit: float | None,
    workers: int | None,
) -> tuple[Puzzle, bool]:
    require_whole("the seed", seed, -sys.maxsize, sys.maxsize)
    if level not in (None, *LEVELS):
        raise InputError(f"unknown level {quoted(level)}; {suggestion(str(level), LEVELS)}")
    setter = replace(setter_of(genre, size, Budget(time_limit, workers)), level=level)
    puzzle, is_least = setter.make(Random(str(seed)))
    parts = [f"{setter.genre.name} {setter.size[0]}x{setter.size[1]}", f"seed {seed}", level]
    title = ", ".join(filter(None, [*parts, None if is_least else "clues may be spare"]))
    return puzzle.model_copy(update={"title": title}), is_least


def draw(puzzle: Puzzle, result: Result | None = None) -> str:
    """The puzzle, with the result's path if one is given, as the text of an SVG picture."""
    return picture([Panel(puzzle, result)])


def sheet(puzzles: Sequence[Puzzle], *, solutions: bool = False, time_limit: float | None = None) -> str:
    """A page to print, as the text of an SVG picture: the puzzles with their levels, or their solutions."""
    if not 1 <= len(puzzles) <= MAX_ON_A_PAGE:
        raise InputError(f"a page holds from 1 to {MAX_ON_A_PAGE} puzzles, not {len(puzzles)}")
    panels = []
    for number, puzzle in enumerate(puzzles, 1):
        if not (answer := unique(puzzle, time_limit=time_limit)):
            raise InputError(f"puzzle {number} has {'several solutions' if answer.results else 'no solution'}")
        level = level_of(puzzle, answer.results[0]._cells or [], Budget(time_limit))
        panels.append(Panel(puzzle, answer.results[0] if solutions else None, f"{number}. {level}"))
    return page(panels, solutions)


def count(
    puzzle: Puzzle,
    *,
    optimal: bool = False,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
    mod: int | None = None,
    of: Counted = "paths",
) -> int:
    """The exact number of paths, or with `optimal` of best ones; or of the cells that they end on, or are on.

    Raises `LimitReached` if the time runs out.
    """
    options = {"engine": engine, "time_limit": time_limit, "workers": workers, "custom": custom}
    return count_with_method(
        puzzle, optimal, cross_check, mod, of, shortcuts=shortcuts, parameters=parameters, **options
    ).total


def count_with_method(
    puzzle: Puzzle, optimal: bool, cross_check: bool, mod: int | None, of: Counted, **options: Any
) -> counts.Count:
    if mod is not None:
        require_whole("the modulus", mod, 1, 10**MAX_DIGITS)
    if of not in get_args(Counted):
        raise InputError(f"{quoted(of)} cannot be counted; {suggestion(str(of), get_args(Counted))}")
    task, method, budget = _prepared(puzzle, cross_check=cross_check, may_be_endless=of != "paths", **options)
    return counts.count(
        task if optimal else task.with_objectives(), method, budget, cross_check, modulus=mod and int(mod), of=of
    )


def explanation(puzzle: Puzzle, spent: float, cross_check: bool = False, **options: Any) -> str:
    """Why there is no path, for a caller who has already given that answer after `spent` seconds."""
    _, method, budget = _prepared(puzzle, may_be_endless=True, **options)
    budget.deadline -= spent
    return why_no_path(puzzle, method, budget)


def check(
    puzzle: Puzzle,
    answer: Result | Sequence[Cell] | Mapping[str, Sequence[Cell]] | int | str | None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
    custom: Sequence[Custom] = (),
) -> Verdict:
    """Is this answer right? It is a path or `paths`, the first objective's value, None, or text as `solve` prints.

    Raises `LimitReached` if the time runs out before the right answer is proved.
    """
    if isinstance(answer, Result):
        answer = answer.paths or answer.path
    if answer is None:
        answer = NO_PATH
    elif isinstance(answer, int):
        answer = in_decimal(answer)
    elif not isinstance(answer, str):
        several = answer.values() if isinstance(answer, Mapping) else [answer]
        answer = " / ".join(" ".join(map(cell_name, path)) for path in several)
    return check_with_path(puzzle, answer, time_limit=time_limit, workers=workers, custom=custom).verdict


def check_with_path(puzzle: Puzzle, output: str, every: bool = False, optimal: bool = False, **options: Any) -> Finding:
    task, _, budget = _prepared(puzzle, **options)
    return check_every_path(task, output, budget, optimal) if every else check_puzzle(task, output, budget)


def check_solver(
    problem: Puzzle | str | PathLike[str],
    function: Callable[..., object],
    *,
    cases: int | None = None,
    seed: int = 0,
    size: int | str | None = None,
    values: Sequence[int] | str | None = None,
    samples: str | PathLike[str] | None = None,
    run_limit: float | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
) -> "Report":
    """Judges a function that takes a grid as a list of rows (for "hamilton", two sides) and returns the answer.

    The problem is "matrix", "hamilton", a puzzle or its file. In a test, write `assert report.ok, report`.
    """
    # Only now, as most programs never judge.
    from gridwalk.judge import catalogue, judging, report
    from gridwalk.judge.samples import read_samples
    from gridwalk.judge.solvers.functions import FunctionSolver

    if not callable(function):
        raise InputError(f"check_solver judges a function, not {quoted(function)}")
    require_whole("the number of cases", cases or 0, 0, MAX_CASES)
    require_whole("the seed", seed, -sys.maxsize, sys.maxsize)
    for seconds in (run_limit, time_limit):
        Budget(seconds, workers)
    wishes, budget = catalogue.Wishes.read(size, values), partial(Budget, time_limit, workers)
    if isinstance(problem, Puzzle):
        found = catalogue.problem_of(problem, budget, wishes)
    else:
        found = catalogue.problem_named(str(problem), budget, wishes)
    inputs = [] if samples is None else read_samples(found, str(samples))
    judge = judging.Judge(found, FunctionSolver(function), run_limit, samples=inputs)
    return report.report_on(judge, judge.judge(seed, found.maker.default_cases if cases is None else cases), seed)


def build_model(
    puzzle: Puzzle, *, custom: Sequence[Custom] = (), stage: int = 1, time_limit: float | None = None
) -> Variables:
    """The plain CP-SAT model, with this stage as its objective, for a `CpSolver` of your own."""
    from gridwalk.questions.export import stage_model

    require_whole("the stage", stage, 1, sys.maxsize)
    if puzzle.revisits:
        raise InputError("a walk with revisits has no cell and arc variables; the command model saves its circuit")
    return variables_of(stage_model(puzzle, custom, stage, Budget(time_limit)).model)


def parameters_as_text(parameters: Parameters, is_listing: bool = False) -> str:
    if not parameters:
        return ""
    from gridwalk.solver.cpsat.parameters import as_text

    return as_text(parameters, is_listing)


def _prepared(
    puzzle: Puzzle,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    custom: Sequence[Custom] = (),
    shortcuts: bool = True,
    parameters: Parameters = None,
    cross_check: bool = False,
    may_be_endless: bool = False,
) -> tuple[Task, Engine, Budget]:
    budget = Budget(time_limit, workers, parameters_as_text(parameters))
    task = task_with(puzzle, custom, budget.check)
    with suppress(LimitReached):  # the engine reports it, with the status that goes with that
        if task.is_endless and not (task.objectives or may_be_endless):
            raise InputError(f"revisits: {ENDLESS}, or ask for a minimum where no step costs less than 0")
    return task, engine_for(task, engine, shortcuts, cross_check), budget
