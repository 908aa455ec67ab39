"""The public hook: a rule or an objective of the user's own, given once for CP-SAT and once in plain Python."""

import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any

from gridwalk.models.board import Board, Path
from gridwalk.models.errors import InputError, quoted
from gridwalk.models.grid import Cell
from gridwalk.models.objectives import Objective
from gridwalk.models.rules import Rule


@dataclass(frozen=True)
class Variables:
    """What an `encode` function builds on. Every variable is a CP-SAT boolean."""

    model: Any
    """The `CpModel`, for new variables and constraints."""
    used: Mapping[Cell, Any]
    """For each open cell: it is on the path."""
    arcs: Mapping[tuple[Cell, Cell], Any]
    """For each legal step: the path takes it, in this direction."""
    first: Mapping[Cell, Any]
    """For each open cell: the path starts there. Never true on a loop."""
    last: Mapping[Cell, Any]
    """For each open cell: the path ends there. Never true on a loop."""
    values: Mapping[Cell, int]
    """Each open cell's value, as a plain integer."""


@dataclass(frozen=True)
class CustomRule:
    """A constraint. `encode` adds it to a model, and `holds` says whether a path obeys it."""

    name: str
    _: KW_ONLY
    encode: Callable[[Variables], object]
    holds: Callable[[list[Cell]], bool]


@dataclass(frozen=True)
class CustomObjective:
    """An objective stage. `encode` returns an integer expression, and `value` works it out for a path."""

    name: str
    _: KW_ONLY
    encode: Callable[[Variables], Any]
    value: Callable[[list[Cell]], int]
    maximize: bool = True


Custom = CustomRule | CustomObjective


def not_whole(hook: Custom) -> InputError:
    return InputError(f"{quoted(hook.name)} must work in integers; scale any fractions up to whole numbers")


@dataclass(frozen=True)
class UserRule(Rule):
    custom: CustomRule
    remembers_route = True

    def fault(self, board: Board, path: Path) -> str | None:
        holds = self.custom.holds(board.cells_along(path))
        return None if holds else f"it breaks the custom rule '{self.custom.name}'"


@dataclass(frozen=True)
class UserObjective(Objective):
    custom: CustomObjective

    def value(self, board: Board, path: Path) -> int:
        value: object = self.custom.value(board.cells_along(path))
        if not isinstance(value, Real) or value % 1:
            raise not_whole(self.custom)
        return int(math.floor(value))  # noqa: RUF046

    def held_at(self, board: Board, path: Path) -> Rule:
        custom, best = self.custom, self.value(board, path)
        return UserRule(
            CustomRule(
                f"{custom.name} is {best}",
                encode=lambda variables: variables.model.add(custom.encode(variables) == best),
                holds=lambda cells: custom.value(cells) == best,
            )
        )
