"""`Question`: a puzzle, made ready for an engine under the options that every question shares."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, ParamSpec, TypedDict, TypeVar

from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached, short, suggestion
from gridwalk.models.board import Path
from gridwalk.models.custom import Custom
from gridwalk.models.result import Result, Status, measured
from gridwalk.models.task import ENDLESS, Task
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.divisors import require_divisors
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.parameters import parameters_as_text
from gridwalk.solver.engines import Engine, EngineName, engine_for, second_opinion

T = TypeVar("T")
P = ParamSpec("P")


class Options(TypedDict, total=False):
    engine: EngineName
    time_limit: float | None
    workers: int | None
    cross_check: bool
    custom: Sequence[Custom]
    shortcuts: bool
    parameters: Mapping[str, object] | None


def naming_the_options(function: Callable[P, T]) -> Callable[P, T]:
    """Puts each of the `Options` in place of `**options` in its signature, so that `help` shows them."""
    own = inspect.signature(function)
    shared = [it for it in inspect.signature(Question).parameters.values() if it.kind is it.KEYWORD_ONLY]
    whole = own.replace(parameters=[*(it for it in own.parameters.values() if it.kind is not it.VAR_KEYWORD), *shared])

    @wraps(function)
    def checked(*given: P.args, **named: P.kwargs) -> T:
        if unknown := named.keys() - whole.parameters.keys():
            name = min(unknown)
            cause = f"an unexpected keyword argument {name!r}; {suggestion(name, whole.parameters)}"
            raise TypeError(f"{function.__name__}() got {cause}")
        return function(*given, **named)

    checked.__dict__["__signature__"] = whole
    return checked


class Question:
    def __init__(
        self,
        puzzle: Puzzle,
        *,
        engine: EngineName = "cpsat",
        time_limit: float | None = None,
        workers: int | None = None,
        cross_check: bool = False,
        custom: Sequence[Custom] = (),
        shortcuts: bool = True,
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self.custom = custom
        self.cross_check = cross_check
        self.budget = Budget(time_limit, workers, parameters_as_text(parameters))
        self.task = task_with(puzzle, custom, self.budget.check)
        self.engine = engine_for(self.task, engine, shortcuts, cross_check)
        try:
            require_divisors(puzzle, self.task, self.engine, self.budget)
        except LimitReached:  # if the time is up, the engine reports that, with the status that goes with it
            if self.budget.left > 0:
                raise

    def require_an_end(self) -> None:
        """Most questions have no meaning for walks that nothing bounds, and no objective chooses among."""
        with suppress(LimitReached):  # the engine reports that, with the status that goes with it
            if not self.task.objectives and self.task.is_endless:
                raise InputError(f"revisits: {ENDLESS}, or ask for a minimum where no step costs less than 0")

    def result(self, path: Path, status: Status = "optimal", **more: Any) -> Result:
        return measured(self.task, path, status, self.engine.name, **more).of(self.puzzle)

    def confirm(self, found: T, ask: Callable[[Engine], T]) -> None:
        """In a cross-check, an engine that shares no method with the first must find the same."""
        if not self.cross_check:
            return
        other = second_opinion(self.task, self.engine)
        try:
            theirs = ask(other)
        except LimitReached as limit:
            raise LimitReached(f"{limit} before the {other.name} engine could confirm the answer") from None
        if found != theirs:
            both = f"{self.engine.name} finds {short(str(found))}, but {other.name} finds {short(str(theirs))}"
            raise EngineFault(f"the engines disagree: {both}")

    def confirm_best(self, task: Task, path: Path | None) -> None:
        self.confirm(worth(task, path), lambda other: worth(task, other.best(task, self.budget)))


def worth(task: Task, path: Path | None) -> str:
    """All that two best paths must have in common."""
    if path is None or not task.objectives:
        return "a path" if path else "no path"
    return ", ".join(str(objective.shown(task.board, path)) for objective in task.stage_objectives)
