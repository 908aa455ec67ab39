"""Ways to fill a blank case's grid at one stroke."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from random import Random

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.routes import fork, varied_route
from gridwalk.judge.cases.space import Space
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.basics.grid import Entry
from gridwalk.models.board import Path
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.formulas import objectives_in

Fill = Callable[[Space, Case, Random], Case]
_WALL_SHARES = (0, 0.05, 0.1, 0.2, 0.25, 0.3, 0.35, 0.45)
_BACKGROUND_SHARES = (0, 0, 0, 0.3, 0.6, 0.75, 0.9)
_SHARE_WITH_A_PATCH = 0.25
_MOST_KINDS = 2000
_MOST_WINDING_CELLS, _WINDING_WORK_A_CELL = 150, 40
_WORK_A_FORK = 7000


def by_chance(space: Space, case: Case, rng: Random, wall_share: float | None = None) -> Case:
    """Swarm testing: each case draws its own few features, as many faults show only where the others are absent."""
    entries = _from_a_palette(space, case.area, rng)
    if rng.random() < _SHARE_WITH_A_PATCH:
        patch = _round_a_corner(case, rng)
        for cell, entry in zip(patch, _from_a_palette(space, len(patch), rng), strict=True):
            entries[cell] = entry
    share = rng.choice(_WALL_SHARES) if wall_share is None else wall_share
    return space.filled(case, _mixed(entries, space.alphabet.walls, share, rng))


def uniform(space: Space, case: Case, rng: Random, wall_share: float = 0.1) -> Case:
    """Every value; and by default so few walls that there is mostly a path."""
    entries = _drawn(space.alphabet, case.area, rng)
    return space.filled(case, _mixed(entries, space.alphabet.walls, wall_share, rng))


def sparse(space: Space, case: Case, rng: Random) -> Case:
    """A few values among plain cells, such as digits among zeros."""
    entries = _drawn(space.alphabet, case.area, rng)
    return space.filled(case, _mixed(entries, [space.alphabet.plainest], rng.uniform(0.65, 0.8), rng))


def _from_a_palette(space: Space, count: int, rng: Random) -> list[Entry]:
    """All values, or two, or those of one remainder; and perhaps one that is far commoner than the rest."""
    values = space.alphabet.values
    stride = space.template.divisible_by or rng.randint(2, 3)
    two = sorted(rng.choices(values, k=2))
    of_one_remainder = values[rng.randrange(stride) :: stride]
    some = rng.choice([values, values, two, [values[0], values[-1]], of_one_remainder])
    entries = _drawn(replace(space.alphabet, values=some or values), count, rng)
    background = rng.choice([*notable_entries(space), entries[0]])
    return _mixed(entries, [background], rng.choice(_BACKGROUND_SHARES), rng)


def _drawn(alphabet: Alphabet, count: int, rng: Random) -> list[Entry]:
    kinds = [alphabet.drawn(rng) for _ in range(min(count, _MOST_KINDS))]
    return kinds if count <= _MOST_KINDS else rng.choices(kinds, k=count)


def _mixed(entries: list[Entry], others: Sequence[Entry], share: float, rng: Random) -> list[Entry]:
    """That share of the entries gives way to the others."""
    if not (others and share):
        return entries
    return [rng.choice(others) if rng.random() < share else entry for entry in entries]


def _round_a_corner(case: Case, rng: Random) -> list[int]:
    """The first cell or the last, and those within a few steps of it."""
    radius = rng.choice([0, rng.randint(1, 3)])
    rows, columns = range(min(case.rows, radius + 1)), range(min(case.columns, radius + 1))
    near = [row * case.columns + column for row in rows for column in columns if row + column <= radius]
    return rng.choice([near, [case.area - 1 - cell for cell in near]])


def crowded(space: Space, case: Case, rng: Random) -> Case:
    return by_chance(space, case, rng, wall_share=0.5)


def walls_among(space: Space, cells: Iterable[int], share: float, rng: Random) -> dict[int, Entry]:
    walls = space.alphabet.walls
    return {cell: rng.choice(walls) for cell in cells if rng.random() < share} if walls else {}


def all_alike(entry: Entry) -> Fill:
    """Everything ties, and totals and counts are at their extremes."""
    return lambda space, case, rng: space.filled(case, [entry] * case.area)


def ramp(down: int, right: int) -> Fill:
    """The values rise in one direction, and by each step if there are enough of them."""

    def fill(space: Space, case: Case, rng: Random) -> Case:
        heights = [down * row + right * column for row in range(case.rows) for column in range(case.columns)]
        return space.filled(case, ranked(space, heights, rng))

    return fill


def snake(space: Space, case: Case, rng: Random) -> Case:
    """They rise along each row in turn, there and back."""
    rows = [range(first, first + case.columns) for first in range(0, case.area, case.columns)]
    rows[1::2] = [row[::-1] for row in rows[1::2]]
    return space.filled(case, ranked(space, list(chain(*rows)), rng))


def corridor(is_upright: bool) -> Fill:
    """The longest way that a grid holds: along every second line, there and back, with the marks on its ends."""

    def fill(space: Space, case: Case, rng: Random) -> Case:
        route = _there_and_back(case, is_upright, margin=1 if space.rim(case[:2]) else 0)
        ends = (route[0], route[-1])
        marked = space.marked(case)
        others = [cell for cell in marked if cell not in ends]
        for end, other in zip((end for end in ends if end not in marked), others, strict=False):
            case = case.swapping(other, end)
        return space.filled(case, favouring(space, case, route, rng, is_walled=True))

    return fill


def winding(space: Space, case: Case, rng: Random) -> Case:
    """One good way among bad cells or walls. It needs even the steps that lead away from the end."""
    route: Path = ()
    if case.area <= _MOST_WINDING_CELLS:
        space.referee.meter.spend(_WINDING_WORK_A_CELL * case.area)
        with suppress(InputError):
            route = varied_route(space.referee.task(all_alike(space.alphabet.plainest)(space, case, rng)), rng)
    if not route:
        return by_chance(space, case, rng)
    return space.filled(case, favouring(space, case, route, rng, is_walled=True))


def forked(space: Space, case: Case, rng: Random) -> Case:
    """Two ways among walls, of which the shorter uses up what is needed later. Chance hardly ever gives that."""
    field = uniform(space, case, rng, wall_share=0)
    with suppress(InputError, LimitReached):
        if graph := space.referee.graph(field):
            space.referee.meter.spend(_WORK_A_FORK)
            if kept := fork(graph, rng):
                return space.painted(field, walls_among(space, sorted(set(range(case.area)) - kept), 1, rng))
    return case


def _there_and_back(case: Case, is_upright: bool, margin: int) -> list[int]:
    """The last line is whole, so that every corner is on the route."""
    rows, columns = range(margin, case.rows - margin), range(margin, case.columns - margin)
    if is_upright:
        lines = [
            range(column + rows.start * case.columns, rows.stop * case.columns, case.columns) for column in columns
        ]
    else:
        lines = [range(row * case.columns + columns.start, row * case.columns + columns.stop) for row in rows]
    route: list[int] = []
    for number, line in enumerate(lines):
        there = line if number % 4 < 2 else line[::-1]
        is_a_gap = number % 2 and line is not lines[-1]
        route += there[-1:] if is_a_gap else there
    return route


def favouring(space: Space, case: Case, route: Path, rng: Random, is_walled: bool = False) -> list[Entry]:
    """The best values on a route, and beside it the worst, or walls."""
    alphabet = space.alphabet
    good, bad = alphabet.values[0], alphabet.values[-1]
    objectives = objectives_in(space.template)
    if objectives and objectives[0].maximize:
        good, bad = bad, good
    entries = [rng.choice(alphabet.walls) if is_walled and alphabet.walls else alphabet.dressed(bad, rng)] * case.area
    on_route = alphabet.dressed(good, rng)
    for cell in route:
        entries[cell] = on_route
    return entries


def ranked(space: Space, heights: Sequence[int], rng: Random) -> list[Entry]:
    """Values in the order of the heights, spread over their whole range or over its lowest part."""
    values = space.alphabet.values
    lowest = min(heights)
    levels = max(heights) - lowest + 1
    used = rng.choice([len(values), min(levels, len(values))])
    by_level = [values[level * (used - 1) // max(1, levels - 1)] for level in range(levels)]
    dressed = {value: space.alphabet.dressed(value, rng) for value in by_level} if space.alphabet.meanings else {}
    entries = [dressed.get(value, value) for value in by_level]
    return [entries[height - lowest] for height in heights]


@lru_cache(maxsize=8)
def notable_entries(space: Space) -> list[Entry]:
    """The extreme values, those that a formula names, and a few of the symbols."""
    alphabet, puzzle = space.alphabet, space.template
    formulas = " ".join([*puzzle.require, *puzzle.objective, *(state.next for _, state in puzzle.state)])
    literals = map(int, re.findall(r"-?\b[0-9]{1,13}\b", formulas))
    named = [0, *literals, *(value for _, value in puzzle.let if isinstance(value, int))]
    values = [alphabet.values[0], alphabet.values[-1], *(value for value in named if value in alphabet.values)]
    valued = [alphabet.showing(value)[0] for value in values] if alphabet.blank_share < 1 else []
    return list(dict.fromkeys([*valued, *(alphabet.blanks if alphabet.blank_share else ())]))[:8]


def patterns(space: Space) -> list[Fill]:
    ramps = [ramp(1, 1), ramp(-1, -1), ramp(1, -1), ramp(0, 1), snake] if space.alphabet.values[1:] else []
    return [*map(all_alike, notable_entries(space)), *ramps, corridor(False), corridor(True)]


def extremes(space: Space) -> list[Fill]:
    """For the largest cases, the most telling first: the longest path, the most ties, the deepest rise, and chance."""
    alphabet = space.alphabet
    if not alphabet.values[1:]:
        return [corridor(False), all_alike(alphabet.plainest), uniform]
    highest = all_alike(alphabet.showing(alphabet.values[-1])[0])
    return [highest, ramp(1, 1), corridor(False), uniform, snake, all_alike(alphabet.plainest)]
