"""The public hook: a rule or an objective of the user's own, in plain Python and for CP-SAT."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import Any

from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.measures.measure import Measure
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.rule import Rule
from gridwalk.models.variables import Variables, variables_of


@dataclass(frozen=True)
class CustomRule:
    """A constraint. `holds` says whether a path obeys it. `encode` adds it to a model, which is optional but faster."""

    name: str
    _: KW_ONLY
    encode: Callable[[Variables], object] | None = None
    holds: Callable[[list[Cell]], bool]


@dataclass(frozen=True)
class CustomObjective:
    """An objective stage. `encode` returns an integer expression, and `value` works it out for a path."""

    name: str
    _: KW_ONLY
    encode: Callable[[Variables], Any]
    value: Callable[[list[Cell]], int]
    maximize: bool = True


Custom = CustomRule | CustomObjective | str
"""A text is a built-in objective or a formula, so that it can follow a custom one."""


@dataclass(frozen=True, eq=False)
class UserRule(Rule):
    custom: CustomRule

    @property
    def is_encoded(self) -> bool:
        return self.custom.encode is not None

    def fault(self, board: Board, path: Path) -> str | None:
        holds = self.custom.holds(board.cells_along(path))
        return None if holds else f"it breaks the custom rule '{self.custom.name}'"

    def encode(self, model: PathModel) -> None:
        if self.custom.encode:
            _call(self.custom.name, self.custom.encode, model)
        else:
            board = model.board
            model.unstated.append(lambda path: self.fault(board, path) is None)


@dataclass(frozen=True, eq=False)
class UserMeasure(Measure):
    custom: CustomObjective

    def __str__(self) -> str:
        return self.custom.name

    def value(self, board: Board, path: Path) -> int:
        value: Any = self.custom.value(board.cells_along(path))
        if not isinstance(value, Real) or value % 1:
            raise _not_whole(self.custom.name)
        return int(value)  # type: ignore[call-overload, no-any-return]

    def encode(self, model: PathModel) -> Expression:
        expression: Expression = _call(self.custom.name, self.custom.encode, model)
        is_whole = isinstance(expression, Integral) if isinstance(expression, Real | int) else expression.is_integer()
        if not is_whole:
            raise _not_whole(self.custom.name)
        return expression


def _call(name: str, encode: Callable[[Variables], Any], model: PathModel) -> Any:
    try:
        return encode(variables_of(model))
    except TypeError as error:
        if "float" not in str(error).lower():
            raise
        raise _not_whole(name) from error


def _not_whole(name: str) -> InputError:
    return InputError(f"{quoted(name)} must work in integers; scale any fractions up to whole numbers")


def as_rule_or_objective(hook: CustomRule | CustomObjective) -> Rule | Objective:
    return UserRule(hook) if isinstance(hook, CustomRule) else Objective(UserMeasure(hook), hook.maximize, hook.name)
