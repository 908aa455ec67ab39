"""The plain model with names on its variables, for people to read, save and solve by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from gridwalk.models.custom import Custom
from gridwalk.models.encodings.colours import count_colours
from gridwalk.models.errors import InputError
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.task import Task
from gridwalk.models.traits import rules_by_key
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.graph import whole
from gridwalk.solver.engines import engine_for
from gridwalk.solver.stages import objectives_of


@dataclass(frozen=True)
class Part:
    name: str
    variables: int
    constraints: int


def first_stage(puzzle: Puzzle, custom: Sequence[Custom] = ()) -> tuple[Circuit, list[Part]]:
    """The model of the first stage, and what each part of the puzzle adds to it."""
    task = Task.of(puzzle, custom)
    engine_for(task, with_shortcuts=False)  # refuses a puzzle that is no circuit
    keys = [key for key, _ in rules_by_key(puzzle, task.board.whole)]
    model, parts = Circuit(task.board, whole(task.board), Budget(), named=True), list[Part]()

    def added(name: str) -> None:
        if parts and parts[-1].name == name:  # a key with many rules, such as a genre, is one part
            parts.pop()
        variables = len(model.cp.proto.variables) - sum(part.variables for part in parts)
        constraints = len(model.cp.proto.constraints) - sum(part.constraints for part in parts)
        parts.append(Part(name, variables, constraints))

    added("circuit")
    if task.board.colours:
        count_colours(model)
        added("colours")
    for name, rule in zip_longest(keys, task.rules, fillvalue=None):
        if rule:
            rule.encode(model)
            added(name or "custom")
    if model.unstated:
        raise InputError("a custom rule without encode cannot be part of a model")
    if (stage := next(objectives_of(task)[0].stages(task.board, tuple))) is not ANY_PATH:
        (model.cp.maximize if stage.maximize else model.cp.minimize)(stage.measure.encode(model))
        added(str(stage))
    return model, parts
