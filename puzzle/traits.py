"""What the rest of Gridwalk needs to know about each key. It is written once, beside the key in `Keys`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field

from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class Traits:
    rule: Callable[[Any, Board], Rule | list[Rule]] | None = None
    """Makes the key's rules from its value."""
    role: Literal["grid", "board", "setting", "constraint"] = "constraint"
    """Only a constraint can be blamed for there being no path."""
    form: (
        Literal["text", "size", "ends", "cells", "pairs", "partners", "range", "moves", "formulas", "names"] | None
    ) = None
    """How a flag may abbreviate the value, and whether the value names cells."""
    on_loops: bool = True
    with_revisits: bool = False
    about_values: bool = False
    """It looks at the cells' values, and not only at the path's shape."""


def key(default: object, description: str, traits: Traits) -> Any:
    field: Any = Field(default, description=description)
    field.metadata.append(traits)
    return field


@cache
def traits_of(model: type[BaseModel]) -> dict[str, Traits]:
    fields = model.model_fields.items()
    return {name: each for name, field in fields for each in field.metadata if isinstance(each, Traits)}


def keys_in_force(puzzle: BaseModel) -> dict[str, Traits]:
    """The keys that differ from their defaults, other than those that only give the grid."""
    defaults = _defaults(type(puzzle))
    return {
        name: traits
        for name, traits in traits_of(type(puzzle)).items()
        if traits.role != "grid" and (value := getattr(puzzle, name)) is not None and value != defaults[name]
    }


@cache
def _defaults(model: type[BaseModel]) -> dict[str, object]:
    return {name: field.default for name, field in model.model_fields.items()}


def cells_by_key(puzzle: BaseModel, *forms: str) -> Iterator[tuple[str, Cell | str]]:
    """Each cell or symbol that a key of one of these forms names."""
    for name, traits in keys_in_force(puzzle).items():
        value = getattr(puzzle, name)
        if traits.form in forms and not isinstance(value, str):
            for item in value:
                is_a_pair = traits.form in ("pairs", "partners") and not isinstance(item, str)
                yield from ((name, cell) for cell in (item if is_a_pair else [item]))
