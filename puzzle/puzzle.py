"""`Puzzle`: keys that have been validated. `boards` and `tasks` turn it into what the engines work on."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import ValidationError

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN, Meaning
from gridwalk.models.genres import GENRES
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.meaning import meaningless
from gridwalk.puzzle.text import values
from gridwalk.puzzle.text.rows import read_grid
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.puzzle.text.symbols import read_symbols


class Puzzle(Keys):
    """A grid, the rules that a path on it must obey, and what makes one path better than another."""

    def __init__(self, /, **written: Any) -> None:
        """Takes the keys of a puzzle file. Raises `InputError` if one is malformed or meaningless."""
        given: dict[str, Any] = values.known_keys(written, type(self).model_fields)
        given |= {name: value for name, value in implied_keys(given).items() if given.get(name) is None}
        try:
            if given.get("grid") is not None:
                given["grid"] = read_grid(given["grid"], layout_of(given))
        except PuzzleError as error:
            raise PuzzleError(f"grid: {error}", "grid", error.row) from None
        try:
            super().__init__(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as invalid:
            first = invalid.errors(include_url=False, include_input=False)[0]
            name, cause = str(first["loc"][0]), first.get("ctx", {}).get("error", first["msg"])
            raise PuzzleError(f"{name}: {cause}", name, getattr(cause, "row", None)) from None
        for name, cause in meaningless(self):
            raise PuzzleError(f"{name}: {cause}", name)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some keys set, or dropped by None. Unlike pydantic's own, it is validated."""
        kept, update = dict(self), update or {}
        if "genre" in update:  # what the old genre set, and what was left at its default, is the new one's to set
            implied = {name: field.default for name, field in type(self).model_fields.items()} | implied_keys(kept)
            kept = {name: value for name, value in kept.items() if value != implied[name]}
        return type(self)(**{**kept, **update})


def implied_keys(given: Mapping[str, object]) -> dict[str, object]:
    """The keys that a puzzle's genre sets. If that is malformed, it is reported later."""
    with suppress(PuzzleError):
        return dict(GENRES[values.one_word(given["genre"], GENRES)].keys) if given.get("genre") else {}
    return {}


def layout_of(given: Mapping[str, object]) -> Layout:
    """What a puzzle's other keys say about how to read its grid. If they are malformed, that is reported later."""
    packed, floors, symbols = given.get("packed"), given.get("floors"), dict[str, Meaning]()
    with suppress(PuzzleError):
        symbols = dict(read_symbols(given.get("symbols") or ()))
    return Layout(
        packed if isinstance(packed, bool) else None,
        frozenset(symbols),
        has_clues=given.get("genre") is not None,
        is_hex="hex" in quoted(given.get("moves"), 100).lower(),
        floors=floors if type(floors) is int and floors > 0 else 1,
    )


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
