"""`Variables`: the model as a user's own code sees it, with cells as (row, column)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gridwalk.models.basics.grid import Cell
from gridwalk.models.encodings.carrying import positions
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.encodings.turns import turn_flags


@dataclass(frozen=True)
class Variables:
    """What an `encode` function builds on, and what `build_model` gives. Variables are booleans, but for `position`."""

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
    _source: PathModel = field(init=False, repr=False, compare=False)

    @cached_property
    def edges(self) -> Mapping[tuple[Cell, Cell], Any]:
        """For each two cells with a step between them: the path takes it, either way. Either order looks it up."""
        source, whole = self._source, self._source.board.unchained
        pairs = [(a, b) for a in whole.cells for b in whole.links[a] if a < b]
        edges = {(a, b): source.edges[a, b] for a, b in pairs if (a, b) in source.steps or (b, a) in source.steps}
        return _EitherOrder({(whole.cell(a), whole.cell(b)): edges.get((a, b), source.false) for a, b in pairs})

    @cached_property
    def turns(self) -> Mapping[Cell, Any]:
        """For each open cell: the path turns there."""
        return _by_cell(self._source, turn_flags(self._source))

    @cached_property
    def position(self) -> Mapping[Cell, Any]:
        """For each open cell: its step number from 1, or 0 off the path. A loop starts on its first cell by rows."""
        return _by_cell(self._source, positions(self._source))


class _EitherOrder(dict[tuple[Cell, Cell], Any]):
    """Each edge is held once, so that adding them up counts it once."""

    def __missing__(self, pair: tuple[Cell, Cell]) -> Any:
        if pair[0] <= pair[1]:
            raise KeyError(pair)
        return self[pair[1], pair[0]]


def variables_of(model: PathModel) -> Variables:
    whole = model.board.unchained
    variables = Variables(
        model.cp,
        used=_by_cell(model, model.used),
        arcs={(whole.cell(a), whole.cell(b)): model.steps.get((a, b), model.false) for a, b in whole.each_step()},
        first=_by_cell(model, model.first),
        last=_by_cell(model, model.last),
        values={whole.cell(cell): whole.values[cell] for cell in whole.cells},
    )
    object.__setattr__(variables, "_source", model)
    return variables


def _by_cell(model: PathModel, variables: Mapping[int, Any]) -> dict[Cell, Any]:
    return {model.board.cell(cell): variables.get(cell, model.false) for cell in model.board.whole.cells}
