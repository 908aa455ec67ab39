"""`Puzzle`: keys that have been validated. `boards` and `tasks` turn it into what the engines work on."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from string import ascii_letters
from typing import Any, Self

from pydantic import ValidationError

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN, Meaning
from gridwalk.models.genres import GENRES
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.meaning import meaningless
from gridwalk.puzzle.text import values
from gridwalk.puzzle.text.rows import RowsOrColumn, read_grid, with_drawn_walls
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.puzzle.text.symbols import read_symbols, symbols_named
from gridwalk.puzzle.traits import traits_of


class Puzzle(Keys):
    """A grid, the rules that a path on it must obey, and what makes one path better than another."""

    def __init__(self, /, **written: Any) -> None:
        """Takes the keys of a puzzle file. Raises `InputError` if one is malformed or meaningless."""
        given: dict[str, Any] = values.known_keys(written, type(self).model_fields)
        given |= {name: value for name, value in implied_keys(given).items() if given.get(name) is None}
        try:
            given = _with_the_grid_read(given)
        except PuzzleError as error:
            raise PuzzleError(f"grid: {error}", "grid", error.row) from None
        try:
            super().__init__(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as invalid:
            first = invalid.errors(include_url=False, include_input=False)[0]
            name = str(first["loc"][0])
            cause = first.get("ctx", {}).get("error", first["msg"])
            raise PuzzleError(f"{name}: {cause}", name, getattr(cause, "row", None)) from None
        if fault := next(meaningless(self), None):
            name, cause = fault
            raise PuzzleError(f"{name}: {cause}", name)

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        """Only the keys that are set."""
        return ((name, value) for name, value in self if value != type(self).model_fields[name].default)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some keys set, or dropped by None. Unlike pydantic's own, it is validated."""
        kept = dict(self)
        update = update or {}
        if "genre" in update:  # what the old genre set, and what was left at its default, is the new one's to set
            implied = {name: field.default for name, field in type(self).model_fields.items()} | implied_keys(kept)
            kept = {name: value for name, value in kept.items() if value != implied[name]}
        return type(self)(**{**kept, **update})


def _with_the_grid_read(given: dict[str, Any]) -> dict[str, Any]:
    written = given.get("grid")
    if written is None:
        return given
    layout = layout_of(given)
    try:
        return with_drawn_walls({**given, "grid": read_grid(written, layout)}, written, layout)
    except RowsOrColumn:
        valid = [packed for packed in (True, False) if _is_valid({**given, "packed": packed})]
        if len(valid) != 1:
            raise
        return _with_the_grid_read({**given, "packed": valid[0]})


def _is_valid(keys: Mapping[str, object]) -> bool:
    with suppress(PuzzleError):
        Puzzle(**keys)
        return True
    return False


def implied_keys(given: Mapping[str, object]) -> dict[str, object]:
    """The keys that a puzzle's genre sets. If that is malformed, it is reported later."""
    with suppress(PuzzleError):
        return dict(GENRES[values.one_word(given["genre"], GENRES)].keys) if given.get("genre") else {}
    return {}


def layout_of(given: Mapping[str, object]) -> Layout:
    """What a puzzle's other keys say about how to read its grid. If they are malformed, that is reported later."""
    packed = given.get("packed")
    floors = given.get("floors")
    base = given.get("base")
    symbols: dict[str, Meaning] = {}
    with suppress(PuzzleError):
        symbols = dict(read_symbols(given.get("symbols") or ()))
    letters = ascii_letters if type(base) is int and base > 10 else ""
    return Layout(
        packed if isinstance(packed, bool) else None,
        symbols=frozenset([*symbols, *letters]),
        walls=frozenset(symbol for symbol, meaning in {BLOCKED: "blocked", **symbols}.items() if meaning == "blocked"),
        marks=frozenset(_marks_in(given)),
        has_clues=given.get("genre") is not None,
        is_hex="hex" in quoted(given.get("moves"), 100).lower(),
        floors=floors if type(floors) is int and floors > 0 else 1,
    )


def _marks_in(given: Mapping[str, object]) -> Iterator[str]:
    """The symbols that keys name, from their values as they are written."""
    for name, traits in traits_of(Puzzle).items():
        value = given.get(name)
        if traits.form not in ("ends", "cells", "partners"):
            continue
        for item in value if isinstance(value, list | tuple) else [value]:
            if isinstance(item, str):
                with suppress(PuzzleError):
                    yield from symbols_named(item)


def changed(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def unchecked(puzzle: Puzzle, **keys: object) -> Puzzle:
    """Like `changed` and far quicker, for keys that are valid and in the form in which a puzzle holds them."""
    copy = Keys.model_copy(puzzle, update=keys)
    vars(copy).pop("_legend", None)
    return copy


def with_meanings_written(puzzle: Puzzle) -> Puzzle:
    """Each symbol then keeps its meaning when the grid changes, or the key that names it is dropped."""
    if puzzle.genre and legend_of(puzzle).has_pairs:  # there a symbol is a pair just because it has no other meaning
        return puzzle
    meant = {
        str(entry): it
        for entry, it in legend_of(puzzle).meanings.items()
        if it != entry and entry not in (OPEN, BLOCKED)
    }
    return changed(puzzle, symbols={**meant, **dict(puzzle.symbols)})
