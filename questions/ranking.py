"""Ranked lists and Pareto fronts. Each is a short loop of solves with one more rule."""

from collections.abc import Iterator

from gridwalk.models.basics.errors import EngineFault, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.task import Task
from gridwalk.questions.listing import starting_with
from gridwalk.questions.solving import best_path
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine, second_opinion


def ranked(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """Every path, best first. A loop that comes round again in its worse direction is passed over."""
    return (path for path in _level_by_level(task, engine, budget) if task.as_listed(path) == path)


def _level_by_level(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The paths that tie for best in the first objective, ranked by the others; then those that tie for second best."""
    (objective, *later), rest = task.objectives, task
    given: set[Path] = set()
    while best := best_path(rest, budget, engine):
        tied = task.with_rules(objective.held_at(task.board, best)).with_objectives(*later)
        for path in _level_by_level(tied, engine, budget) if later else starting_with(best, tied, engine, budget):
            given |= {path} if objective.measure.is_spelled else set()
            yield path
        rest = task.with_rules(OtherThan(frozenset(given)) if given else objective.beaten_by(task.board, best))


def front(task: Task, engine: Engine, budget: Budget, cross_check: bool) -> Iterator[Path]:
    """A path for each pair of values that no path beats in both, best in the first objective first."""
    if not task.objectives[1].measure.is_spelled:
        yield from _front(task, engine, budget, cross_check)
        return
    found: list[Path] = []  # no rule says "a better number", so this front is walked from its other end
    try:
        found.extend(_front(task.with_objectives(*task.objectives[::-1]), engine, budget, cross_check))
    except LimitReached:
        yield from reversed(found)
        raise
    yield from reversed(found)


def _front(task: Task, engine: Engine, budget: Budget, cross_check: bool) -> Iterator[Path]:
    rest = task
    while True:
        best = best_path(rest, budget, engine)
        if cross_check:
            other = best_path(rest, budget, second_opinion(task, engine))
            if (best and task.scores(best)) != (other and task.scores(other)):
                raise EngineFault("the engines disagree on the front")
        if best is None:
            return
        yield best
        rest = task.with_rules(task.objectives[1].beating(task.board, best))
