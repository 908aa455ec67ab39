"""A puzzle's task, with the rules and objectives that a Python program adds."""

from collections.abc import Callable, Sequence

from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.custom import Custom, CustomObjective, CustomRule, as_rule_or_objective
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of


def task_with(puzzle: Puzzle, custom: Sequence[Custom], check_clock: Callable[[int], None] = lambda work: None) -> Task:
    if custom and puzzle.revisits:
        raise InputError("a walk with revisits has no cell and arc variables, so it takes nothing custom")
    if legend_of(puzzle).has_pairs and not all(isinstance(hook, str) for hook in custom):
        raise InputError("a custom rule or objective is about one path, so it cannot go with pairs")
    more: list[Rule | Objective] = []
    for hook in custom:
        if isinstance(hook, CustomRule | CustomObjective):
            more.append(as_rule_or_objective(hook))
        elif isinstance(hook, str):  # the puzzle checks it as one of its own
            more += objectives_in(changed(puzzle, objective=hook))
        else:
            raise InputError(f"custom takes CustomRule and CustomObjective objects, and objectives, not {quoted(hook)}")
    return task_of(puzzle, more, check_clock)
