"""`Puzzle`: the keys of a puzzle file, each with the rule that it stands for."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

import gridwalk
from gridwalk.models import keys
from gridwalk.models.errors import PuzzleError, notes
from gridwalk.models.exchange import ExchangeKey
from gridwalk.models.genres import GENRES
from gridwalk.models.genres.genre import Genre
from gridwalk.models.grid import BLOCKED, OPEN, Entry, Grid
from gridwalk.models.meaning import meaningless
from gridwalk.models.measures.totals import Length, Sum
from gridwalk.models.objectives import ObjectiveName, read_objective
from gridwalk.models.rows import Layout, read_grid
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.cell_count import line_counts
from gridwalk.models.rules.distinct import Distinct
from gridwalk.models.rules.divisible_by import DivisibleBy
from gridwalk.models.rules.ends_adjacent import EndsAdjacent
from gridwalk.models.rules.in_order import InOrder
from gridwalk.models.rules.increasing import Increasing
from gridwalk.models.rules.numbered import Numbered
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.require import as_requirement, rules_for
from gridwalk.models.rules.straight import Straight
from gridwalk.models.rules.visit import Visit
from gridwalk.models.symbols import Meaning, meanings_in, read_symbols
from gridwalk.models.traits import Traits, cells_by_key, key

_Objective = ObjectiveName | Annotated[str, Field(pattern="^(max|min) ")]
ObjectiveKey = Annotated[tuple[str, ...], keys.one_or_more(_Objective, lambda text: read_objective(text).name)]
GenreKey = Annotated[str, keys.one_of(GENRES)]
RequireKey = Annotated[tuple[str, ...], keys.one_or_more(str, as_requirement)]


class Puzzle(BaseModel):
    """A grid, the rules that a path on it must obey, and what makes one path better than another."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="Gridwalk puzzle")

    title: keys.TextKey | None = key(None, "A name for pictures and lists.", Traits(role="grid", form="text"))
    grid: keys.GridKey | None = key(
        None, "Rows of integers, '.' (open, worth 0), '#' (blocked) and symbols.", Traits(role="grid", form="text")
    )
    size: keys.SizeKey | None = key(
        None, "[rows, columns] of open cells, in place of a grid.", Traits(role="grid", form="size")
    )
    start: keys.EndsKey = key(
        "any", "Where the path may start.", Traits(form="ends", on_loops=False, with_revisits=True)
    )
    end: keys.EndsKey = key("any", "Where the path may end.", Traits(form="ends", on_loops=False, with_revisits=True))
    moves: keys.MovesKey = key(
        "orthogonal", "The steps that the path may take.", Traits(role="setting", form="moves", with_revisits=True)
    )
    closed: keys.SwitchKey = key(False, "The path is a loop of 3 cells or more.", Traits())
    walls: keys.PairsKey = key(
        (), "Pairs of cells with no step between them.", Traits(form="pairs", with_revisits=True)
    )
    one_way: keys.PairsKey = key(
        (), "Pairs [a, b]: the step from b to a is forbidden.", Traits(form="pairs", with_revisits=True)
    )
    sum: keys.SumKey | None = key(
        None,
        "The total of the path's values.",
        Traits(lambda allowed, _: Bound(Sum(), allowed), form="range", with_revisits=True, about_values=True),
    )
    length: keys.LengthKey | None = key(
        None,
        "The number of cells on the path.",
        Traits(lambda allowed, _: Bound(Length(), allowed), form="range", with_revisits=True),
    )
    sum_mod: keys.CongruenceKey | None = key(
        None,
        "The remainder of the path's sum.",
        Traits(lambda congruence, _: Remainder(Sum(), congruence), with_revisits=True, about_values=True),
    )
    divisible_by: keys.DivisorKey | None = key(
        None,
        "The spelled number is a multiple of this.",
        Traits(lambda divisor, _: DivisibleBy(divisor), on_loops=False, about_values=True),
    )
    visit_all: keys.SwitchKey = key(
        False, "Every open cell is on the path.", Traits(lambda _, board: Visit(tuple(board.cells)))
    )
    visit: keys.CellsKey = key(
        (),
        "Cells that must be on the path.",
        Traits(lambda cells, board: Visit(board.find(cells)), form="cells"),
    )
    in_order: keys.CellsKey = key(
        (),
        "Cells that must be on the path, in this order.",
        Traits(lambda cells, board: InOrder(board.find(cells)), form="cells", on_loops=False),
    )
    numbered: keys.SwitchKey = key(
        False,
        "Each value above 0 is its cell's step number.",
        Traits(lambda _, board: Numbered.by_values(board), on_loops=False, about_values=True),
    )
    distinct: keys.SwitchKey = key(
        False, "No value is on the path twice.", Traits(lambda *_: Distinct(), about_values=True)
    )
    increasing: keys.SwitchKey = key(
        False, "Each value is above the one before.", Traits(lambda *_: Increasing(), on_loops=False, about_values=True)
    )
    ends_adjacent: keys.SwitchKey = key(
        False, "The last cell is one move from the first.", Traits(lambda *_: EndsAdjacent(), on_loops=False)
    )
    revisits: keys.SwitchKey = key(
        False, "A cell may be entered again, and counts each time.", Traits(role="setting", with_revisits=True)
    )
    objective: ObjectiveKey = key(
        (),
        "What to make biggest or smallest, earlier ones first.",
        Traits(role="setting", form="formulas", with_revisits=True, about_values=True),
    )
    straight: keys.LengthKey | None = key(
        None,
        "The number of steps in each straight stretch.",
        Traits(lambda allowed, _: Straight(allowed), form="range", with_revisits=True),
    )
    require: RequireKey = key(
        (),
        "Formulas that must all hold.",
        Traits(
            lambda texts, _: [rule for text in texts for rule in rules_for(text)],
            form="formulas",
            with_revisits=True,
            about_values=True,
        ),
    )
    symbols: keys.SymbolsKey = key(
        (), "What a symbol stands for: an integer, open, blocked, up, down, left or right.", Traits(role="grid")
    )
    packed: keys.SwitchKey | None = key(None, "The grid's text has one character a cell.", Traits(role="grid"))
    exchange: ExchangeKey | None = key(None, "How a contest writes this problem's cases.", Traits(role="grid"))
    genre: GenreKey | None = key(
        None,
        "The named puzzle whose rules the grid's clues follow.",
        Traits(lambda name, board: GENRES[name].rules(board, GENRES[name].clues(board)), role="setting"),
    )
    row_counts: keys.CountsKey = key(
        (),
        "How many cells of each row are on the path.",
        Traits(lambda counts, board: line_counts(counts, board, "row")),
    )
    column_counts: keys.CountsKey = key(
        (), "The same for each column.", Traits(lambda counts, board: line_counts(counts, board, "column"))
    )

    def __init__(self, /, **written: Any) -> None:
        """Takes the keys of a puzzle file. Raises `InputError` if one is malformed or meaningless."""
        given = keys.known_keys(written, type(self).model_fields)
        given |= {name: value for name, value in implied_keys(given).items() if given.get(name) is None}
        layout = layout_of(given)
        try:
            if given.get("grid") is not None:
                given["grid"] = read_grid(given["grid"], layout)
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
        for doubt in layout.doubts:
            notes.warning("note: %s", doubt)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some keys set, or dropped by None. Unlike pydantic's own, it is validated."""
        kept, update = dict(self), update or {}
        if "genre" in update:  # what the old genre set, and what was left at its default, is the new one's to set
            implied = {name: field.default for name, field in type(self).model_fields.items()} | implied_keys(kept)
            kept = {name: value for name, value in kept.items() if value != implied[name]}
        return type(self)(**{**kept, **update})

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        return gridwalk.draw(self)

    def _genre(self) -> Genre | None:
        return GENRES.get(self.genre or "")

    def _is_on_corners(self) -> bool:
        return self.genre is not None and GENRES[self.genre].is_on_corners

    def _written(self) -> Grid:
        """The grid, written out in full where the puzzle gives only its size."""
        if self.size and not self.grid:
            return ((OPEN,) * self.size[1],) * self.size[0]
        return self.grid or ()

    def _rows(self) -> Grid:
        """The cells that the path runs on. They are the grid's, or else its corners."""
        grid = self._written()
        return ((OPEN,) * (len(grid[0]) + 1),) * (len(grid) + 1) if grid and self._is_on_corners() else grid

    def _meanings(self) -> dict[Entry, Meaning]:
        """What each different entry of the grid stands for."""
        named = [keys.symbol_named(item) for _, item in cells_by_key(self, "ends", "cells") if isinstance(item, str)]
        genre = self._genre()
        return meanings_in(self._written(), self.symbols, named, genre.meaning if genre else None)


def implied_keys(given: Mapping[str, object]) -> dict[str, object]:
    """The keys that a puzzle's genre sets. If that is malformed, it is reported later."""
    with suppress(PuzzleError):
        return dict(GENRES[keys.one_word(given["genre"], GENRES)].keys) if given.get("genre") else {}
    return {}


def layout_of(given: Mapping[str, object]) -> Layout:
    """What a puzzle's other keys say about how to read its grid. If they are malformed, that is reported later."""
    packed, symbols = given.get("packed"), dict[str, Meaning]()
    with suppress(PuzzleError):
        symbols = dict(read_symbols(given.get("symbols") or ()))
    return Layout(
        packed if isinstance(packed, bool) else None, frozenset(symbols), has_clues=given.get("genre") is not None
    )


def changed(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def with_meanings_written(puzzle: Puzzle) -> Puzzle:
    """Each symbol then keeps its meaning when the grid changes, or the key that names it is dropped."""
    meant = {str(entry): it for entry, it in puzzle._meanings().items() if it != entry and entry not in (OPEN, BLOCKED)}
    return changed(puzzle, symbols={**meant, **dict(puzzle.symbols)})
