"""The plain model with names on its variables and constraints, for people to read, save and solve by themselves."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from gridwalk.models.basics.errors import InputError, plural
from gridwalk.models.board import Board
from gridwalk.models.custom import Custom
from gridwalk.models.encodings.colours import count_colours
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.variables import Variables, variables_of
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import rules_by_key
from gridwalk.questions.divisors import require_divisors
from gridwalk.solver.control.budget import Budget, require_whole
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import Circuit, build
from gridwalk.solver.cpsat.optimising import optimise
from gridwalk.solver.cpsat.revisits import on_the_product_graph
from gridwalk.solver.cpsat.stages import each_stage
from gridwalk.solver.engines import PLAIN


@dataclass(frozen=True)
class Part:
    name: str
    variables: int
    constraints: int


@dataclass
class Exported:
    model: Circuit
    parts: list[Part] = field(default_factory=list)
    is_alone: bool = True
    """The puzzle has no other stage."""
    stage: str = ""
    is_negated: bool = False
    """The model's objective is minus the stage's value, as a walk's costs are where it is to gain most."""
    labels: dict[int, str] = field(default_factory=dict)
    """How each node of the circuit is written in a path. With revisits, a node is a cell with a memory."""

    def added(self, name: str) -> None:
        """All that is new in the model belongs to this part. A key with many rules, such as a genre, is one part."""
        proto = self.model.cp.proto
        for index in range(sum(part.constraints for part in self.parts), len(proto.constraints)):
            proto.constraints[index].name = name
        if self.parts and self.parts[-1].name == name:
            self.parts.pop()
        variables = len(proto.variables) - sum(part.variables for part in self.parts)
        self.parts.append(Part(name, variables, len(proto.constraints) - sum(part.constraints for part in self.parts)))


def build_model(
    puzzle: Puzzle, *, custom: Sequence[Custom] = (), stage: int = 1, time_limit: float | None = None
) -> Variables:
    """The plain CP-SAT model, with this stage as its objective, for a `CpSolver` of your own."""
    require_whole("the stage", stage, 1, sys.maxsize)
    if puzzle.revisits:
        raise InputError("a walk with revisits has no cell and arc variables; the command model saves its circuit")
    return variables_of(stage_model(puzzle, custom, stage, Budget(time_limit)).model)


def _labels(board: Board) -> dict[int, str]:
    last_end = list(board.pairs.values())[-1][1] if board.pairs else None
    return {cell: board.name(cell) + " /" * (cell in board.pair_ends and cell != last_end) for cell in board.cells}


def stage_model(puzzle: Puzzle, custom: Sequence[Custom], wanted: int, budget: Budget) -> Exported:
    """The model of one stage. Those before it are solved first, and held at their optima."""
    task = task_with(puzzle, custom, budget.check)
    require_divisors(puzzle, task, PLAIN, budget)
    keys = [key for key, _ in rules_by_key(puzzle, task.board)]
    labels = _labels(task.board)
    objectives = task.objectives
    if puzzle.revisits:  # its rules are in the product graph
        task, walks, _ = next(on_the_product_graph(task, budget, list(objectives), is_whole=True))
        keys = []
        labels = {node: labels.get(cell, "") for node, cell in enumerate(walks.cells.tolist())}
    model = Circuit(task.board, budget, named=True)
    exported = Exported(model, labels=labels)
    exported.added("circuit")
    if task.board.colours:
        count_colours(model)
        exported.added("colours")
    for name, rule in zip_longest(keys, task.rules):
        rule.encode(model)
        exported.added(name or "custom")
    if model.unstated:
        raise InputError("a custom rule without encode cannot be part of a model")
    so_far = BestSoFar(task.board, budget)
    number = 0
    solved = build(task, budget) if wanted > 1 else model  # an earlier objective's variables are not to be exported
    for number, stage in enumerate(each_stage(task.stage_objectives, so_far), 1):
        if number == wanted:
            exported.is_alone = [stage] == task.stage_objectives
            exported.stage = str(stage)
            exported.is_negated = puzzle.revisits and any(it.maximize for it in objectives[number - 1 : number])
            _aim(exported, stage)
            return exported
        so_far.open(stage)
        optimise(solved, task, so_far)
        if so_far.path is None:
            raise InputError(f"there is no path, so there is no stage after stage {number}")
        for rule in stage.handed_on(task.board, so_far.path):
            rule.encode(solved)
            rule.encode(model)
            exported.added(f"{stage} = {stage.shown(task.board, so_far.path)}")
    raise InputError(f"this puzzle has {plural(number, 'stage')}, so there is no stage {wanted}")


def _aim(exported: Exported, stage: Objective) -> None:
    if stage is not ANY_PATH:
        model = exported.model
        aim_at = model.cp.maximize if stage.maximize else model.cp.minimize
        aim_at(stage.measure.encode(model))
        exported.added(str(stage))
