"""The hamilton problem: the circuit model and the closed-form rule, each a check on the other."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from gridwalk.models.basics.errors import EngineFault, LimitReached
from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Path
from gridwalk.models.result import Result, measured
from gridwalk.models.task import Task
from gridwalk.puzzle import classics
from gridwalk.puzzle.classics import Shape
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.optimising import decide
from gridwalk.solver.engines import SEARCH

CHECKED_CELLS = 100
_MOST_CELLS_ON_REQUEST = 2500
RULE = "rule"


@dataclass(frozen=True, slots=True)
class Tour:
    shape: Shape
    exists: bool | None
    """None where the time ran out."""
    engines: tuple[str, ...]
    reason: str
    path: list[Cell] | None = None


def tour_task(shape: Shape) -> Task:
    return task_of(Puzzle(**classics.hamilton_keys(shape)))


def _find_unaided(task: Task, budget: Budget) -> Path | None:
    """The model is told nothing about colours, so that it can test a rule which is argued from them."""
    model = Circuit(task.board, budget)
    for rule in task.rules:
        rule.encode(model)
    return decide(model)


def model_tour(shape: Shape, engine: str, budget: Budget) -> Tour:
    """What an engine finds with no help from the rule."""
    task = tour_task(shape)
    try:
        path = _find_unaided(task, budget) if engine == "cpsat" else SEARCH.best(task, budget)
    except LimitReached as limit:
        return Tour(shape, None, (engine,), str(limit))
    if path is None:
        return Tour(shape, False, (engine,), "it is proved that no path covers the grid and ends beside its start")
    return Tour(shape, True, (engine,), "a tour was found and checked", measured(task, path, "optimal", engine).path)


def compared_with_rule(found: Tour) -> Tour:
    if found.exists is None:
        return found
    exists, reason = classics.tour_rule(*found.shape)
    if exists != found.exists:
        rows, columns = found.shape
        raise EngineFault(
            f"the engines disagree on {rows}x{columns}: {found.engines[0]} says {yes_or_no(found.exists)}, "
            f"but the rule says {yes_or_no(exists)}"
        )
    return Tour(found.shape, exists, (*found.engines, RULE), reason, found.path)


def yes_or_no(exists: bool | None) -> str:
    return {True: "Yes", False: "No", None: "?"}[exists]


class Tours:
    """Answers shapes. Small ones go to both a model and the rule, and large ones to the rule, unless one is forced.

    The search engine only takes CP-SAT's place as the model.
    """

    def __init__(self, engine: str | None, new_budget: Callable[[], Budget], cross_check: bool, drawn: bool) -> None:
        self.engine, self.new_budget = engine, new_budget
        self.compares = cross_check or engine not in ("cpsat", RULE)
        self.most_cells = _MOST_CELLS_ON_REQUEST if cross_check or drawn else CHECKED_CELLS
        self._modelled = lru_cache(maxsize=2048)(self._model)

    def uses_model(self, shape: Shape) -> bool:
        return self.engine == "cpsat" or (self.compares and shape[0] * shape[1] <= self.most_cells)

    def answer(self, shape: Shape) -> Tour:
        if not self.uses_model(shape):
            exists, reason = classics.tour_rule(*shape)
            return Tour(shape, exists, (RULE,), reason)
        found = self._modelled((min(shape), max(shape)))
        if found.shape != shape:  # the same shape, turned over
            found = replace(found, shape=shape, path=found.path and [(column, row) for row, column in found.path])
        return compared_with_rule(found) if self.compares else found

    def _model(self, shape: Shape) -> Tour:
        return model_tour(shape, "search" if self.engine == "search" else "cpsat", self.new_budget())


def tour_result(tour: Tour) -> Result:
    engine = "+".join(tour.engines)
    if tour.path is None:
        status = {True: "optimal", False: "infeasible", None: "unknown"}[tour.exists]
        return Result.model_validate({"status": status, "engine": engine, "reason": tour.reason})
    task = tour_task(tour.shape)
    found = measured(task, [task.board.index(cell) for cell in tour.path], "optimal", engine)
    return found.model_copy(update={"reason": tour.reason})
