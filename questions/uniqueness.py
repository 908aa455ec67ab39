"""Is a solution the only one? That is one more solve, with the rule "not this path"."""

from itertools import islice

from gridwalk.models.board import Path
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.task import Task
from gridwalk.questions.solving import best_path
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine, ties_of


def up_to_two(task: Task, engine: Engine, budget: Budget) -> list[Path]:
    """Two different best paths, or all that there are."""
    if (ties := ties_of(task, engine, budget)) and ties.network.has_an_end:
        return [task.verified(path, engine.name) for path in islice(ties.each(), 2)]
    if (first := best_path(task, budget, engine, is_traced=True)) is None:
        return []
    second = another_than(first, task.tied_with(first), engine, budget)
    return [first, second] if second else [first]


def another_than(path: Path, task: Task, engine: Engine, budget: Budget) -> Path | None:
    return best_path(task.with_objectives().with_rules(OtherThan(frozenset([tuple(path)]))), budget, engine)
