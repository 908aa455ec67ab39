"""CP-SAT, assisted: on the narrowed board, shortcuts first, then CP-SAT for whatever they leave open."""

from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat import plain
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.optimising import optimise
from gridwalk.solver.cpsat.stages import each_stage
from gridwalk.solver.registry import SHORTCUTS, Shortcut
from gridwalk.solver.shortest_paths.best import Walks


def shortcuts_for(task: Task) -> list[Shortcut]:
    is_large = len(task.board.whole.cells) >= tuning.LARGE_CELLS
    return [shortcut for shortcut in SHORTCUTS if is_large or not shortcut.is_for_large_boards]


def solve(task: Task, so_far: BestSoFar) -> None:
    """The staged loop. Unlike the plain one, it builds a new model for each stage."""
    task, shortcuts = task.narrowed, shortcuts_for(task)
    if any(shortcut.solve(task, so_far) for shortcut in shortcuts):
        return
    if task.board.revisits:
        plain.solve(task, so_far)
        return
    held: list[Rule] = []
    for objective in task.stage_objectives:
        task = task.with_rules(*held)
        if not any(shortcut.optimise(task, objective, so_far, settle) for shortcut in shortcuts):
            _optimise(task, objective, so_far)
        if so_far.path is None:
            return
        held = [objective.held_at(task.board, so_far.path)]


def _optimise(task: Task, objective: Objective, so_far: BestSoFar) -> None:
    held: list[Rule] = []
    for stage in each_stage([objective], so_far):
        so_far.open(stage)
        settle(task.with_rules(*held), so_far)
        so_far.close()
        if so_far.path:
            held += stage.handed_on(task.board, so_far.path)


def settle(task: Task, so_far: BestSoFar) -> None:
    """Proves the open stage, whose measure is an integer."""
    stage = OpenStage(task, so_far, settle)
    shortcuts = shortcuts_for(task)
    for shortcut in shortcuts:
        stage.task = shortcut.narrow(stage.task, so_far.budget)
        shortcut.start(stage)
        if so_far.is_proved:
            return
    smaller_models = (shortcut.build(stage.task, so_far.budget) for shortcut in shortcuts)
    model = next(filter(None, smaller_models), None) or build(stage.task, so_far.budget)
    if so_far.stage is not ANY_PATH:
        for shortcut in shortcuts:
            shortcut.tighten(model, stage.task, so_far.stage)
    optimise(model, stage.task, so_far, stage.help if stage.helpers else None)


def narrowed(task: Task, budget: Budget) -> Task:
    task = task.narrowed
    for shortcut in shortcuts_for(task):
        task = shortcut.narrow(task, budget)
    return task


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    lists = (shortcut.paths(task.narrowed, budget) for shortcut in shortcuts_for(task))
    return next(filter(None, lists), None) or plain.paths(narrowed(task, budget), budget)


def front(task: Task, budget: Budget) -> list[Path] | None:
    fronts = (shortcut.front(task.narrowed, budget) for shortcut in shortcuts_for(task))
    return next(filter(None, fronts), None)


def ties(task: Task, budget: Budget) -> Walks | None:
    networks = (shortcut.ties(task.narrowed, budget) for shortcut in shortcuts_for(task))
    return next(filter(None, networks), None)
