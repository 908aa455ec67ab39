"""Every path, every best path, or every path best first. The last is a loop of solves with one more rule."""

from collections.abc import Iterator

from gridwalk.models.basics.errors import InputError
from gridwalk.models.board import Path
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import Engine


def every_path(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    if task.is_endless:
        raise InputError(ENDLESS)
    return best_paths(task.with_objectives(), engine, budget, task)


def best_paths(task: Task, engine: Engine, budget: Budget, shown: Task | None = None) -> Iterator[Path]:
    """`shown` is the same task with the objectives that choose a loop's direction."""
    if ties := engine.ties(task, budget):
        yield from (task.verified(path, engine.name) for path in ties.each())
    elif best := engine.best(task, budget):
        yield from _starting_with(best, shown or task.tied_with(best), engine, budget)


def best_first(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """A loop that comes round again in its worse direction is passed over."""
    return (path for path in _level_by_level(task, engine, budget) if task.as_listed(path) == path)


def _level_by_level(task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The paths that tie for best in the first objective, ranked by the others; then those that tie for second best."""
    (objective, *later), rest = task.objectives, task
    given: set[Path] = set()
    while best := engine.best(rest, budget):
        tied = task.with_rules(objective.held_at(task.board, best)).with_objectives(*later)
        for path in _level_by_level(tied, engine, budget) if later else _starting_with(best, tied, engine, budget):
            if objective.measure.is_spelled:  # no rule says "a worse number"
                given.add(path)
            yield path
        rest = task.with_rules(OtherThan(frozenset(given)) if given else objective.beaten_by(task.board, best))


def _starting_with(first: Path, task: Task, engine: Engine, budget: Budget) -> Iterator[Path]:
    """The first path is the one that `solve` finds, as listing can be far slower to get going."""
    given = [] if task.board.revisits else [task.as_listed(first)]  # walks may be without end, which must show first
    yield from given
    yield from (task.verified(path, engine.name) for path in engine.paths(task, budget) if path not in given)
