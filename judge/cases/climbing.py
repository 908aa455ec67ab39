"""The one search for cases: hill climbing. Planting a path, keeping a promise and each aim are only its ratings."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from gridwalk.judge.cases.fills import by_chance, forked, sparse, uniform, winding
from gridwalk.judge.cases.space import Space
from gridwalk.judge.mistakes.mistake import GridKind
from gridwalk.puzzle.exchange.table import Case

_SHARE_OF_NEW_ENDS = 0.5
_SHARE_OF_FORKS = 0.2
"""One takes as long to seek as five other grids take to try."""


class Rating(NamedTuple):
    height: tuple[float, ...]
    is_met: bool = False
    """Nothing higher is needed."""
    focus: Sequence[int] = ()
    """The cells at which a change is likeliest to help."""
    shaking: float = 0
    """The share of changes that draw the whole grid anew, for an aim that small changes seldom bring nearer."""
    good_ends: Sequence[int] = ()
    """The aim would be met if the path ended on one of these."""
    shaken_into: GridKind = "mixed"


Rate = Callable[[Case], Rating | None]
"""None says that the case will not do at all."""


def climb(
    space: Space, case: Case, rate: Rate, rng: Random, work: float, patience: float = math.inf
) -> tuple[Case, Rating | None]:
    """Makes small changes, and keeps each that does no harm.

    It ends once the aim is met, so much work is done, or so many changes in a row have brought no gain.
    """
    meter = space.referee.meter
    edits = _edits_for(space, case)
    until = meter.work + work
    rating = rate(case)
    idle = 0
    while rating and not rating.is_met and meter.work < until and idle < patience:
        meter.spend(50)
        cells = rating.focus if rating.focus and rng.random() < 0.8 else space.free_cells(case[:2])
        edit = partial(_shake, rating.shaken_into) if rng.random() < rating.shaking else rng.choice(edits)
        if rating.good_ends and rng.random() < _SHARE_OF_NEW_ENDS:
            edit, cells = _end_there, rating.good_ends
        other = edit(space, case, cells, rng)
        if other == case:
            continue
        new = rate(other)
        idle = 0 if new and new.height > rating.height else idle + 1
        if new and new.height >= rating.height:
            case, rating = other, new
    return case, rating


Edit = Callable[[Space, Case, Sequence[int], Random], Case]


def _edits_for(space: Space, case: Case) -> list[Edit]:
    alphabet = space.alphabet
    has_a_choice = len(alphabet.values) > 1 or len(set(alphabet.blanks)) > 1 or 0 < alphabet.blank_share < 1
    is_varied = case.grid and has_a_choice
    table: list[tuple[Edit, object]] = [
        (_redraw, is_varied),
        (_redraw, is_varied),
        (_nudge, is_varied),
        (_toggle_walls, alphabet.walls),
        (_toggle_walls, alphabet.walls),
        (_move_a_mark, space.marked(case)),
        (_change_amounts, case.amounts),
        (_nudge_an_amount, space.amounts.at(0)),
    ]
    return [edit for edit, applies in table if applies] or [_redraw]


def _some(cells: Sequence[int], rng: Random) -> list[int]:
    return rng.choices(cells, k=rng.choice([1, 1, 1, 2, 2, 3, 1 + len(cells) // 4]))


def _shake(kind: GridKind, space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    if kind == "winding":
        return winding(space, with_new_amounts(space, case, rng), rng)
    if kind == "sparse":
        return sparse(space, case, rng)
    if kind == "forked" and space.alphabet.walls and rng.random() < _SHARE_OF_FORKS:
        return forked(space, with_new_amounts(space, case, rng), rng)
    fill = uniform if rng.random() < 0.6 else by_chance
    other = fill(space, case, rng, wall_share=rng.uniform(0.15, 0.3))  # so ways part and meet again most often
    return with_new_amounts(space, other, rng) if rng.random() < 0.2 else other


def _redraw(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    return space.painted(case, {cell: space.alphabet.drawn(rng) for cell in _some(cells, rng)})


def _nudge(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    """A cell becomes like the one beside it, or takes an extreme value or the next one."""
    alphabet, entries = space.alphabet, case.entries
    cell = rng.choice(cells)
    beside = entries[(cell + rng.choice([-1, 1, -case.columns, case.columns])) % case.area]
    worth = alphabet.worth(entries[cell]) or 0
    notable = alphabet.values[0], alphabet.values[-1], worth - 1, worth + 1
    values = [value for value in notable if value in alphabet.values]
    new = rng.choice([beside, alphabet.dressed(rng.choice(values), rng)])
    return case if new in alphabet.markers else space.painted(case, {cell: new})


def _toggle_walls(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    alphabet, entries = space.alphabet, case.entries
    chosen = rng.choices(cells, k=rng.randint(1, 2)) if entries else []
    new = {cell: alphabet.drawn(rng) if entries[cell] in alphabet.walls else alphabet.walls[0] for cell in chosen}
    return space.painted(case, new)


def _move_a_mark(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    marked = space.marked(case)
    free = space.free_cells(case[:2])
    cell = rng.choice(cells)
    other = rng.choice(free if cell in marked else marked)
    return case.swapping(cell, other) if cell in free else case


def _end_there(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    """An end that is fixed in the last corner gets there as the grid is cut off."""
    cell = rng.choice(cells)
    marked = space.marked(case)
    ends = space.referee.task(case).board.ends
    if marked:
        end = rng.choice([each for each in marked if each in ends] or marked)
        return case if cell in marked else case.swapping(cell, end)
    if case.grid is None or space.fixed_ends(case[:2]).get("end") != case.area - 1:
        return case
    last_row, last_column = divmod(cell, case.columns)
    grid = tuple(row[: last_column + 1] for row in case.grid[: last_row + 1])
    return case._replace(rows=last_row + 1, columns=last_column + 1, grid=grid)


def _change_amounts(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    return with_new_amounts(space, case, rng)


def _nudge_an_amount(space: Space, case: Case, cells: Sequence[int], rng: Random) -> Case:
    name = rng.choice(list(space.amounts.at(0)))
    nudged = case.saying({name: int(dict(case.amounts)[name]) + rng.choice([-1, 1])})
    return nudged if space.amounts.allows(nudged) else case


def with_new_amounts(space: Space, case: Case, rng: Random) -> Case:
    return case.saying(space.amounts.drawn(rng, lambda: space.referee.task(case).board)) if case.amounts else case
