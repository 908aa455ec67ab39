"""The key `exchange`: how a contest writes a problem's input and output."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from gridwalk.formats.keys.templates import parse_template
from gridwalk.formats.keys.values import known_keys
from gridwalk.models.errors import PuzzleError, quoted
from gridwalk.models.grid import Cell, Grid

FRAMES = ("count", "one", "eof")
GRID_FORMS = ("grid", "map", "json")
AMOUNTS = ("sum", "length", "divisible_by")
PATH_FORMS = ("moves", "cells", "grid", "values")
MEASURED = ("length", "steps", "sum", "turns")

FIELDS = {
    "input": ("rows", "columns", *GRID_FORMS, "start", "end", *AMOUNTS),
    "output": ("case", "value", "count", *PATH_FORMS, *MEASURED),
    "none": ("case", "count"),
}


class Case(NamedTuple):
    """All that an input says about one case. What is None stays as the problem has it."""

    rows: int
    columns: int
    grid: Grid | None = None
    start: Cell | None = None
    end: Cell | None = None
    sum: int | None = None
    length: int | None = None
    divisible_by: int | None = None

    @classmethod
    def of(cls, grid: Grid) -> "Case":
        return cls(len(grid), len(grid[0]), grid)


class Exchange(BaseModel):
    """How a contest writes its cases and their answers."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    cases: str = Field(default="count", description="count, one, eof, or the line that closes the input.")
    input: str = Field(default="{rows} {columns}\n{grid}", description="One case.")
    output: str | None = Field(default=None, description="The answer to a case with a path.")
    none: str | None = Field(default=None, description="The answer to a case without a path.")


def _read(value: object) -> Exchange:
    if isinstance(value, Exchange):
        value = value.model_dump()
    if not isinstance(value, Mapping):
        raise PuzzleError(f"expected a table with cases, input, output and none, not {quoted(value)}")
    texts: dict[str, str] = {}
    for key, text in known_keys(value, Exchange.model_fields).items():
        try:
            texts |= {} if text is None else {key: _checked(key, text)}
        except PuzzleError as error:
            raise PuzzleError(f"{key}: {error}") from None
    return Exchange(**texts)


def _checked(key: str, text: object) -> str:
    if key == "none" and type(text) is int:
        text = str(text)
    if not isinstance(text, str):
        raise PuzzleError(f"expected text in quotes, not {quoted(text)}")
    text = text.replace("\r\n", "\n")
    if key != "cases":
        parse_template(text, FIELDS[key])
        return text
    if (word := text.strip().lower()) in FRAMES:
        return word
    if near := get_close_matches(word[:40], FRAMES, n=1, cutoff=0.75):
        raise PuzzleError(f"{quoted(text)} would be a closing line; did you mean '{near[0]}'?")
    if not (word and text.strip().isprintable()):
        raise PuzzleError(f"expected count, one, eof or one closing line, not {quoted(text)}")
    return text.strip()


ExchangeKey = Annotated[Exchange, BeforeValidator(_read, json_schema_input_type=Exchange)]
