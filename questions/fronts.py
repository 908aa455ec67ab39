"""A Pareto front: a loop of solves, each with the rule "better than the last in the second objective"."""

from collections.abc import Iterator
from typing import Unpack

from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.result import Result
from gridwalk.models.task import ENDLESS, Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.solver import assisted


@naming_the_options
def pareto(puzzle: Puzzle, **options: Unpack[Options]) -> Iterator[Result]:
    """For two objectives, streams a path for each pair of `values` that no path beats, best in the first one first.

    Raises `LimitReached` if the time runs out.
    """
    return front_of(Question(puzzle, **options))


def front_of(question: Question) -> Iterator[Result]:
    task, objectives = question.task, question.task.objectives
    if len(objectives) != 2:
        raise InputError(f"a Pareto front needs two different objectives, not {len(objectives)}")
    if all(objective.measure.is_spelled for objective in objectives):
        raise InputError("only one objective of a Pareto front can be the number")
    if task.is_endless and any(objective.may_gain(task.board) for objective in objectives):
        raise InputError(ENDLESS)
    front = _from_the_other_end(question) if objectives[1].measure.is_spelled else _front(question, task)
    return map(question.result, front)


def _front(question: Question, task: Task) -> Iterator[Path]:
    engine, budget = question.engine, question.budget
    whole = assisted.front(task, budget) if engine.has_shortcuts else None
    rest = task
    known = iter(whole or ())
    while True:
        best = next(known, None) if whole else engine.best(rest, budget)
        question.confirm_best(rest, best)
        if best is None:
            return
        yield best
        rest = task.with_rules(task.objectives[1].beating(task.board, best))


def _from_the_other_end(question: Question) -> Iterator[Path]:
    """No rule says "a better number"."""
    task = question.task
    found: list[Path] = []
    try:
        found.extend(_front(question, task.with_objectives(*task.objectives[::-1])))
    except LimitReached:
        yield from reversed(found)
        raise
    yield from reversed(found)
