"""The key `exchange`: how a contest writes a problem's input and output."""

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from itertools import chain
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import Cell, Entry, Grid, in_rows
from gridwalk.puzzle.exchange.fields import FieldValues
from gridwalk.puzzle.exchange.templates import parse_template
from gridwalk.puzzle.text.values import known_keys, written_as

FRAMES = ("count", "one", "eof")
SIDES, ENDS = ("rows", "columns"), ("start", "end")
GRID_FORMS = ("grid", "map", "json")
AMOUNTS = ("sum", "length", "divisible_by", "floors")
PATH_FORMS = ("moves", "cells", "grid", "values")
COUNTS: dict[str, Literal["paths", "ends", "cells"]] = {"count": "paths", "count_ends": "ends", "count_cells": "cells"}
MEASURED = ("length", "steps", "sum", "turns")
_LARGEST_LIMIT = 10**9


class Case(NamedTuple):
    """All that an input says about one case. What is left out stays as the problem has it."""

    rows: int
    columns: int
    grid: Grid | None = None
    start: Cell | None = None
    end: Cell | None = None
    amounts: tuple[tuple[str, int | str], ...] = ()
    """Keys such as `sum`, and constants, in the order of their names."""

    @classmethod
    def of(cls, grid: Grid) -> "Case":
        return cls(len(grid), len(grid[0]), grid)

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def entries(self) -> list[Entry]:
        """Row by row, so that a cell has the same number as on a board."""
        return list(chain.from_iterable(self.grid or ()))

    @property
    def ends(self) -> dict[str, int]:
        """Those that are given by their places."""
        given = {key: getattr(self, key) for key in ENDS}
        return {key: (cell[0] - 1) * self.columns + cell[1] - 1 for key, cell in given.items() if cell}

    def ending(self, ends: Mapping[str, int]) -> "Case":
        places: dict[str, Any] = {
            key: (cell // self.columns + 1, cell % self.columns + 1) for key, cell in ends.items()
        }
        return self._replace(**places)

    def showing(self, new: Mapping[int, Entry]) -> "Case":
        if self.grid is None:
            return self
        entries = self.entries
        for cell, entry in new.items():
            entries[cell] = entry
        return self._replace(grid=in_rows(entries, self.columns))

    def transposed(self) -> "Case":
        grid = self.grid and tuple(zip(*self.grid, strict=True))
        start, end = (cell and cell[::-1] for cell in (self.start, self.end))
        return self._replace(rows=self.columns, columns=self.rows, grid=grid, start=start, end=end)

    def upside_down(self) -> "Case":
        start, end = (cell and (self.rows + 1 - cell[0], cell[1]) for cell in (self.start, self.end))
        return self._replace(grid=self.grid and self.grid[::-1], start=start, end=end)

    def swapping(self, a: int, b: int) -> "Case":
        """Two cells change places, with any end that is on them."""
        other = {a: b, b: a}
        entries = self.entries
        moved = self.ending({key: other.get(cell, cell) for key, cell in self.ends.items()})
        return moved.showing({a: entries[b], b: entries[a]}) if entries else moved

    def saying(self, amounts: FieldValues) -> "Case":
        return self._replace(amounts=tuple(sorted({**dict(self.amounts), **amounts}.items())))


def _as_it_is(forms: Any) -> BeforeValidator:
    """`_read` has tidied the value. This only tells the schema how it may be written."""
    return written_as(forms, lambda value: value)


class Exchange(BaseModel):
    """How a contest writes its cases and their answers."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    cases: str = Field(default="count", description="count, one, eof, or the line that closes the input.")
    input: str = Field(default="{rows} {columns}\n{grid}", description="One case.")
    output: str | None = Field(default=None, description="The answer to a case with a path.")
    none: str | None = Field(default=None, description="The answer to a case without a path.")
    promise: Annotated[tuple[str, ...], _as_it_is(str | list[str])] = Field(
        default=(), description="What the contest guarantees: path, unique, border, or a formula about the grid."
    )
    size: Annotated[str | None, _as_it_is(str | int | tuple[int, int])] = Field(default=None, description="As --size.")
    values: Annotated[str | None, _as_it_is(str | int | list[int])] = Field(default=None, description="As --values.")
    vary: Annotated[
        tuple[tuple[str, str], ...],
        _as_it_is(dict[str, str | int | list[int]]),
        PlainSerializer(lambda pairs: dict(pairs)),
    ] = Field(default=(), description="The range of each constant, or of a text's length.")
    cell: str | None = Field(default=None, description="How a cell is written in {start}, {end} and {cells}.")
    letters: str = Field(default="UDLR", description="How up, down, left and right are written in {moves}.")
    run_limit: float | None = Field(default=None, gt=0, description="As --run-limit, in seconds.")
    memory_limit: int | None = Field(default=None, gt=0, description="As --memory-limit, in MB.")


def _read(value: object) -> Exchange:
    if isinstance(value, Exchange):
        value = value.model_dump()
    if not isinstance(value, Mapping):
        raise PuzzleError(f"expected a table with cases, input, output and none, not {quoted(value)}")
    tidy: dict[str, Any] = {}
    for key, written in known_keys(value, Exchange.model_fields).items():
        if written is None:
            continue
        try:
            tidy[key] = _READERS.get(key, _text)(written)
        except PuzzleError as error:
            raise PuzzleError(f"{key}: {error}") from None
    return Exchange(**tidy)


def _text(written: object) -> str:
    if not isinstance(written, str):
        raise PuzzleError(f"expected text in quotes, not {quoted(written)}")
    return written.replace("\r\n", "\n")


def _numbers(written: object) -> str:
    """As a flag would give them."""
    items = written if isinstance(written, list | tuple) else [written]
    are_integers = all(type(item) is int for item in items)
    return ",".join(map(quoted, items)) if are_integers else _text(written)


def _frame(written: object) -> str:
    text = _text(written).strip()
    if text.lower() in FRAMES:
        return text.lower()
    if near := get_close_matches(text[:40].lower(), FRAMES, n=1, cutoff=0.75):
        raise PuzzleError(f"{quoted(text)} would be a closing line; did you mean '{near[0]}'?")
    if not (text and text.isprintable()):
        raise PuzzleError(f"expected count, one, eof or one closing line, not {quoted(written)}")
    return text


def _promises(written: object) -> tuple[str, ...]:
    items = written if isinstance(written, list | tuple) else [written]
    return tuple(" ".join(_text(item).split()) for item in items)


def _ranges(written: object) -> tuple[tuple[str, str], ...]:
    if not isinstance(written, Mapping):
        raise PuzzleError(f'expected a table such as {{k = "1..20"}}, not {quoted(written)}')
    return tuple((str(name).strip().lower(), _numbers(span)) for name, span in written.items())


def _letters(written: object) -> str:
    letters = "".join(_text(written).split())
    if len(letters) != 4 or len(set(letters)) != 4 or not letters.isprintable():
        raise PuzzleError(f"expected four different letters, for up, down, left and right, not {quoted(written)}")
    return letters


def _limit(unit: str, *kinds: type) -> Callable[[object], object]:
    def read(written: Any) -> object:
        if type(written) not in kinds or not 0 < written < _LARGEST_LIMIT:
            raise PuzzleError(f"expected a number of {unit} above 0, not {quoted(written)}")
        return written

    return read


_READERS: dict[str, Callable[[object], object]] = {
    "cases": _frame,
    "none": lambda written: str(written) if type(written) is int else _text(written),
    "promise": _promises,
    "size": _numbers,
    "values": _numbers,
    "vary": _ranges,
    "letters": _letters,
    "run_limit": _limit("seconds", int, float),
    "memory_limit": _limit("whole MB", int),
}


def template_faults(exchange: Exchange, constants: FieldValues) -> Iterator[str]:
    """Which fields there are depends on the puzzle's constants, and for an output on what the input carries."""
    key = "input"
    try:
        carried = parse_template(exchange.input).names
        echoed = [name for name in (*GRID_FORMS, *ENDS) if name in carried]
        always = ["case", *COUNTS, *SIDES, *(name for name in AMOUNTS if name in carried)]
        for key, names, numbers in (
            ("input", [*GRID_FORMS, *ENDS], [*SIDES, *AMOUNTS]),
            ("output", [*echoed, *PATH_FORMS], [*always, "value", *MEASURED]),
            ("none", echoed, always),
            ("cell", ["letter"], ["row", "column", *SIDES]),
        ):
            if (text := getattr(exchange, key)) is not None:
                _check(text, exchange.letters, names, numbers, {} if key == "cell" else constants)
    except PuzzleError as error:
        yield f"{key}: {error}"


def _check(text: str, letters: str, names: list[str], numbers: list[str], constants: FieldValues) -> None:
    template = parse_template(text, letters)
    if clashes := template.names.intersection(constants, [*names, *numbers]):
        raise PuzzleError(f"{{{min(clashes)}}} could be the field or the constant; give the constant another name")
    for field in template.fields:
        field.require_known(names, {**dict.fromkeys(numbers, 0), **constants})


ExchangeKey = Annotated[Exchange, BeforeValidator(_read, json_schema_input_type=Exchange)]
