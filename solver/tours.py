"""The hamilton problem: the circuit model and the closed-form rule, each a check on the other."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from gridwalk.models import classics
from gridwalk.models.board import Path
from gridwalk.models.classics import Shape
from gridwalk.models.errors import EngineFault, LimitReached
from gridwalk.models.grid import Cell
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.result import Result, measured
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.engines import load_engine

CHECKED_CELLS = 100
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
    return Task.of(Puzzle(**classics.hamilton_keys(shape)))


def model_tour(shape: Shape, engine: str, budget: Budget) -> Tour:
    """What an engine finds with no help from the rule."""
    task = tour_task(shape)
    find: Callable[[Task, Budget], Path | None] = load_engine(engine, budget).find
    if engine == "cpsat":
        from gridwalk.solver.cpsat import find_unaided

        find = find_unaided
    try:
        path = find(task, budget)
    except LimitReached as limit:
        return Tour(shape, None, (engine,), str(limit))
    if path is None:
        return Tour(shape, False, (engine,), f"the {engine} engine proved that no path covers the grid and returns")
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
    return "?" if exists is None else "Yes" if exists else "No"


class Tours:
    """Answers shapes. With no engine named, small ones go to both CP-SAT and the rule, and large ones to the rule."""

    def __init__(
        self, engine: str | None, seconds: float | None, workers: int | None, cross_check: bool = False
    ) -> None:
        self.engine, self.seconds, self.workers, self.cross_check = engine, seconds, workers, cross_check
        self.checked_cells = CHECKED_CELLS
        self._modelled = lru_cache(maxsize=2048)(self._model)

    def uses_model(self, shape: Shape) -> bool:
        if self.cross_check:
            return True
        return shape[0] * shape[1] <= self.checked_cells if self.engine is None else self.engine != RULE

    def answer(self, shape: Shape) -> Tour:
        if not self.uses_model(shape):
            exists, reason = classics.tour_rule(*shape)
            return Tour(shape, exists, (RULE,), reason)
        found = self._modelled(shape)
        return compared_with_rule(found) if self.engine is None or self.cross_check else found

    def _model(self, shape: Shape) -> Tour:
        return model_tour(shape, "search" if self.engine == "search" else "cpsat", Budget(self.seconds, self.workers))


def tour_result(tour: Tour) -> Result:
    engine = "+".join(tour.engines)
    if tour.path is None:
        status = "unknown" if tour.exists is None else "optimal" if tour.exists else "infeasible"
        return Result.model_validate({"status": status, "engine": engine, "reason": tour.reason})
    task = tour_task(tour.shape)
    found = measured(task, [task.board.index(cell) for cell in tour.path], "optimal", engine)
    return found.model_copy(update={"reason": tour.reason})
