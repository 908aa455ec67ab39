"""`Keys`: the keys of a puzzle file, each with the rule that it stands for. `Puzzle` adds their validation."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict

from gridwalk.models.genres import GENRES
from gridwalk.models.measures.totals import LENGTH, SUM
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.cell_count import line_counts
from gridwalk.models.rules.distinct import Distinct
from gridwalk.models.rules.ends_adjacent import EndsAdjacent
from gridwalk.models.rules.in_order import InOrder
from gridwalk.models.rules.joins import Joins
from gridwalk.models.rules.numbered import Numbered
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.remembering import INCREASING
from gridwalk.models.rules.straight import Straight
from gridwalk.models.rules.u_turns import NoUTurns
from gridwalk.models.rules.visit import Visit
from gridwalk.puzzle.exchange.table import ExchangeKey
from gridwalk.puzzle.places import find
from gridwalk.puzzle.text import values
from gridwalk.puzzle.text.formulas import ObjectiveKey, RequireKey
from gridwalk.puzzle.text.names import LetKey, StateKey
from gridwalk.puzzle.traits import Traits, key

GenreKey = Annotated[str, values.one_of(GENRES)]
_SHAPE = Traits(role="board", with_revisits=True)


class Keys(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", title="Gridwalk puzzle", defer_build=True)

    title: values.TextKey | None = key(None, "A name for pictures and lists.", Traits(role="grid", form="text"))
    grid: values.GridKey | None = key(
        None, "Rows of integers, '.' (open, worth 0), '#' (blocked) and symbols.", Traits(role="grid", form="text")
    )
    size: values.SizeKey | None = key(
        None, "[rows, columns] of open cells, in place of a grid.", Traits(role="grid", form="size")
    )
    start: values.EndsKey = key(
        "any", "Where the path may start.", Traits(form="ends", on_loops=False, with_revisits=True)
    )
    end: values.EndsKey = key("any", "Where the path may end.", Traits(form="ends", on_loops=False, with_revisits=True))
    moves: values.MovesKey = key(
        "orthogonal", "The steps that the path may take.", Traits(role="setting", form="moves", with_revisits=True)
    )
    closed: values.SwitchKey = key(False, "The path is a loop of 3 cells or more.", Traits())
    walls: values.PairsKey = key(
        (), "Pairs of cells with no step between them.", Traits(form="pairs", with_revisits=True)
    )
    one_way: values.PairsKey = key(
        (), "Pairs [a, b]: the step from b to a is forbidden.", Traits(form="pairs", with_revisits=True)
    )
    sum: values.SumKey | None = key(
        None,
        "The total of the path's values.",
        Traits(lambda allowed, _: Bound(SUM, allowed), form="range", with_revisits=True, about_values=True),
    )
    length: values.LengthKey | None = key(
        None,
        "The number of cells on the path.",
        Traits(lambda allowed, _: Bound(LENGTH, allowed), form="range", with_revisits=True),
    )
    sum_mod: values.CongruenceKey | None = key(
        None,
        "The remainder of the path's sum.",
        Traits(lambda congruence, _: Remainder(SUM, congruence), with_revisits=True, about_values=True),
    )
    divisible_by: values.PositiveKey | None = key(
        None,
        "The spelled number is a multiple of this.",
        Traits(
            lambda divisor, _: NumberRemainder(divisor, 0, f"it is not divisible by {divisor}"),
            on_loops=False,
            about_values=True,
        ),
    )
    visit_all: values.SwitchKey = key(
        False, "Every open cell is on the path.", Traits(lambda _, board: Visit(tuple(board.cells)), with_revisits=True)
    )
    visit: values.CellsKey = key(
        (),
        "Cells that must be on the path.",
        Traits(lambda cells, board: Visit(find(board, cells)), form="cells", with_revisits=True),
    )
    in_order: values.CellsKey = key(
        (),
        "Cells that must be on the path, in this order.",
        Traits(lambda cells, board: InOrder(find(board, cells)), form="cells", on_loops=False, with_revisits=True),
    )
    numbered: values.SwitchKey = key(
        False,
        "Each value above 0 is its cell's step number.",
        Traits(lambda _, board: Numbered.by_values(board), on_loops=False, about_values=True),
    )
    distinct: values.SwitchKey = key(
        False, "No value is on the path twice.", Traits(lambda *_: Distinct(), about_values=True)
    )
    increasing: values.SwitchKey = key(
        False, "Each value is above the one before.", Traits(lambda *_: INCREASING, on_loops=False, about_values=True)
    )
    ends_adjacent: values.SwitchKey = key(
        False, "The last cell is one move from the first.", Traits(lambda *_: EndsAdjacent(), on_loops=False)
    )
    revisits: values.SwitchKey = key(
        False, "A cell may be entered again, and counts each time.", Traits(role="setting", with_revisits=True)
    )
    objective: ObjectiveKey = key(
        (),
        "What to make biggest or smallest, earlier ones first.",
        Traits(role="setting", form="formulas", with_revisits=True, about_values=True),
    )
    straight: values.LengthKey | None = key(
        None,
        "The number of steps in each straight stretch.",
        Traits(lambda allowed, _: Straight(allowed), form="range", with_revisits=True),
    )
    require: RequireKey = key(
        (), "Formulas that must all hold.", Traits(form="formulas", with_revisits=True, about_values=True)
    )
    symbols: values.SymbolsKey = key(
        (), "What a symbol stands for: an integer, open, blocked, up, down, left or right.", Traits(role="grid")
    )
    packed: values.SwitchKey | None = key(None, "The grid's text has one character a cell.", Traits(role="grid"))
    exchange: ExchangeKey | None = key(None, "How a contest writes this problem's cases.", Traits(role="grid"))
    genre: GenreKey | None = key(
        None,
        "The named puzzle whose rules the grid's clues follow.",
        Traits(lambda name, board: GENRES[name].rules(board, GENRES[name].clues(board)), role="setting"),
    )
    row_counts: values.CountsKey = key(
        (),
        "How many cells of each row are on the path.",
        Traits(lambda counts, board: line_counts(counts, board, "row")),
    )
    column_counts: values.CountsKey = key(
        (), "The same for each column.", Traits(lambda counts, board: line_counts(counts, board, "column"))
    )
    wrap: values.WrapKey = key(False, "After the last row comes the first; or column; or both.", _SHAPE)
    cut_corners: values.SwitchKey = key(True, "If false, a diagonal step needs both cells beside it open.", _SHAPE)
    slide: values.SwitchKey = key(False, "A step goes on until something stops it.", _SHAPE)
    jump: values.SwitchKey = key(False, "A step is as many moves long as the value that it leaves.", _SHAPE)
    portals: values.PartnersKey = key(
        (),
        "Pairs of cells with a step each way between them.",
        Traits(role="board", form="partners", with_revisits=True),
    )
    floors: values.PositiveKey = key(1, "The grid is this many floors, one under another.", _SHAPE)
    u_turns: values.SwitchKey = key(
        True, "If false, no step goes straight back.", Traits(lambda *_: NoUTurns(), with_revisits=True)
    )
    let: LetKey = key((), "Constants for any formula.", Traits(role="setting", form="names", with_revisits=True))
    state: StateKey = key(
        (),
        "Integers that the walk carries from step to step.",
        Traits(role="setting", form="names", on_loops=False, with_revisits=True, about_values=True),
    )

    pairs: values.PartnersKey = key(
        (),
        "A path for each of these pairs of cells. They share no cell.",
        Traits(lambda *_: Joins(), role="setting", form="partners"),
    )
    base: values.BaseKey = key(
        10,
        "The base in which a path spells its number.",
        Traits(role="setting", on_loops=False, with_revisits=True),
    )
