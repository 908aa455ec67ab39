"""Paths drawn at random, each as likely as any other: by its place in a table or a diagram that counts them all."""

from collections.abc import Iterable
from random import Random

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_DRAWS
from gridwalk.models.board import Path
from gridwalk.models.task import ENDLESS, Task
from gridwalk.questions.counting import best_paths_only
from gridwalk.questions.question import Question
from gridwalk.solver.control.budget import require_seed, require_whole
from gridwalk.solver.engines import SEARCH
from gridwalk.solver.registry import COUNTERS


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
