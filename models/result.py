"""What solving and checking give back."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, InstanceOf, PlainSerializer

from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Path
from gridwalk.models.formulas.plain import along
from gridwalk.models.number.measure import spelled
from gridwalk.models.task import Task

Status = Literal["optimal", "infeasible", "feasible", "unknown"]
VerdictCode = Literal["AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "UNDECIDED"]


def as_json(value: Any) -> Any:
    """A ratio is written as text, in lowest terms."""
    return str(value) if type(value) is Fraction else value


Value = Annotated[int | str | InstanceOf[Fraction], PlainSerializer(as_json)]
"""An objective's value."""
Counted = Literal["paths", "ends", "cells"]


class Stage(BaseModel):
    """One optimum that was proved, and then held while the later stages were solved."""

    model_config = ConfigDict(frozen=True)

    objective: str
    value: Value | None
    """None if there is no path, or no objective."""
    by: str
    """`cpsat`, or the shortcut or engine that gave the proof."""
    seconds: float
    conflicts: int | None = None
    branches: int | None = None
    """CP-SAT's, in all its solves for this stage. None where it took no part."""


class Result(BaseModel):
    """A path with its measures, or the lack of one. Only `optimal` and `infeasible` are proved."""

    model_config = ConfigDict(frozen=True)

    status: Status
    path: list[Cell] | None = None
    number: str | None = None
    """The digits along the path, leading zeros included. None where the cells are not digits."""
    sum: int | None = None
    length: int | None = None
    turns: int | None = None
    engine: str
    value: Value | None = None
    """The first objective's value."""
    proved_digits: int | None = None
    """In a number objective stopped early: how many digits, after the leading zeros, are proved."""
    reason: str | None = None
    """What stopped the proof, or, where that was asked for, why there is no path or no better one."""
    seconds: float = 0.0
    values: list[Value] = []
    """Every objective's value."""
    bound: int | None = None
    """In a solve that was stopped: what the open stage is proved unable to beat."""
    stages: list[Stage] = []
    state: dict[str, list[int]] | None = None
    """For each of the puzzle's states, its value on each cell of the path."""

    paths: dict[str, list[Cell]] | None = None
    """Where there are several, in place of `path`: the cells of each, by its pair's symbol or number."""

    @property
    def cells(self) -> list[Cell] | None:
        """Of its path, or of its several paths one after another."""
        return list(chain(*self.paths.values())) if self.paths else self.path

    @property
    def proved(self) -> bool:
        return self.status in ("optimal", "infeasible")

    def of(self, puzzle: object) -> Self:
        """Keeps the puzzle for a notebook's picture. It is no field, so it takes no part in JSON or in comparisons."""
        self.__dict__["_puzzle"] = puzzle
        return self


class Uniqueness(str):
    """`unique`, `several` or `none`. Only the first is true."""

    results: list[Result]
    """The solution, or two that differ."""

    _find_shared: Callable[[], list[tuple[Cell, Cell]]]

    @classmethod
    def of(cls, results: list[Result], find_shared: Callable[[], list[tuple[Cell, Cell]]]) -> Self:
        word = cls(("none", "unique", "several")[len(results)])
        word.results, word._find_shared = results, find_shared
        return word

    @cached_property
    def shared(self) -> list[tuple[Cell, Cell]] | None:
        """Of several solutions: the edges that all have. They take further solves, so they are found on demand."""
        return self._find_shared() if self == "several" else None

    def __getstate__(self) -> dict[str, object]:
        return {"results": self.results, "shared": self.shared}

    def __bool__(self) -> bool:
        return self == "unique"


class Verdict(BaseModel):
    """Whether an answer is right, and if not, why."""

    model_config = ConfigDict(frozen=True)

    verdict: VerdictCode
    reason: str = ""

    @property
    def ok(self) -> bool:
        return self.verdict == "AC"

    def __bool__(self) -> bool:
        return self.ok


class Report(str):
    """How a judging ended, in words and with the JSON's fields. It is text, as pytest cuts anything else short."""

    verdict: VerdictCode
    reason: str
    seed: int
    cases: int = 0
    with_path: int = 0
    without_path: int = 0
    input: str | None = None
    expected: str | None = None
    got: str | None = None
    cause: str | None = None
    stderr: str | None = None
    replay: str | None = None
    repeats: bool | None = None
    stage: str | None = None
    saved: str | None = None
    sizes: list[tuple[int, int]] | None = None
    untested: list[str] | None = None
    stopped: str | None = None
    slowest: dict[str, Any] | None = None
    memory: float | None = None
    unchecked: int = 0

    @property
    def ok(self) -> bool:
        return self.verdict == "AC"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return str(self)


def placed(verdict: Verdict, place: str) -> Verdict:
    return Verdict(verdict=verdict.verdict, reason=f"{place}: {verdict.reason}")


def measured(task: Task, path: Path, status: Status, engine: str, **more: Any) -> Result:
    """The result for a path, which is first checked against the rules: no path reaches a user another way."""
    board = task.board
    task.verified(path, engine)
    values = [objective.shown(board, path) for objective in task.objectives]
    parts = {name: board.cells_along(part) for name, part in zip(board.pairs, board.parts(path), strict=False)}
    return Result(
        status=status,
        path=None if board.pairs else board.cells_along(path),
        paths=parts or None,
        number=spelled(board, path) if board.has_digits and not board.pairs else None,
        sum=sum(map(board.values.__getitem__, path)),
        length=len(path),
        turns=sum(board.turns_along(path)),
        engine=engine,
        value=values[0] if values else None,
        values=values,
        state={state.name: along(state.now, board, path) for state in task.states} or None,
        **more,
    )
