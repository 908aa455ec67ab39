"""Ways to fill a blank case's grid at one stroke."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from random import Random

from gridwalk.judge.cases.space import Space
from gridwalk.models.basics.grid import Entry
from gridwalk.models.board import Path
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.text.exchange import Case

Fill = Callable[[Space, Case, Random], Case]
_WALL_SHARES = (0, 0, 0.05, 0.1, 0.2, 0.3, 0.45)


def by_chance(space: Space, case: Case, rng: Random, wall_share: float | None = None) -> Case:
    entries = {cell: space.alphabet.drawn(rng) for cell in range(case.area)}
    share = rng.choice(_WALL_SHARES) if wall_share is None else wall_share
    return space.painted(case, entries | walls_among(space, range(case.area), share, rng))


def crowded(space: Space, case: Case, rng: Random) -> Case:
    return by_chance(space, case, rng, wall_share=0.5)


def walls_among(space: Space, cells: Iterable[int], share: float, rng: Random) -> dict[int, Entry]:
    walls = space.alphabet.walls
    return {cell: rng.choice(walls) for cell in cells if rng.random() < share} if walls else {}


def all_alike(entry: Entry) -> Fill:
    """Everything ties, and totals and counts are at their extremes."""
    return lambda space, case, rng: space.painted(case, dict.fromkeys(range(case.area), entry))


def two_kinds(space: Space, case: Case, rng: Random) -> Case:
    """Many paths tie, but not all."""
    kinds = [rng.choice(notable_entries(space)), space.alphabet.drawn(rng)]
    return space.painted(case, dict(enumerate(rng.choices(kinds, [rng.random(), 0.5], k=case.area))))


def ramp(down: int, right: int) -> Fill:
    """The values rise in one direction, and by each step if there are enough of them."""

    def fill(space: Space, case: Case, rng: Random) -> Case:
        heights = [down * row + right * column for row in range(case.rows) for column in range(case.columns)]
        return space.painted(case, ranked(space, dict(enumerate(heights)), rng))

    return fill


def snake(space: Space, case: Case, rng: Random) -> Case:
    """They rise along each row in turn, there and back."""
    rows = [range(first, first + case.columns) for first in range(0, case.area, case.columns)]
    rows[1::2] = [row[::-1] for row in rows[1::2]]
    return space.painted(case, ranked(space, {cell: place for place, cell in enumerate(chain(*rows))}, rng))


def corridor(is_upright: bool) -> Fill:
    """The longest way that a grid holds: along every second line, there and back, with the marks on its ends."""

    def fill(space: Space, case: Case, rng: Random) -> Case:
        lines: dict[int, list[int]] = {}
        for cell in space.free_cells(case[:2]):
            lines.setdefault(divmod(cell, case.columns)[is_upright], []).append(cell)
        route: list[int] = []
        for number, line in enumerate(lines.values()):
            there = line if number % 4 < 2 else line[::-1]
            route += there[-1:] if number % 2 else there
        for end in (route[0], route[-1]):
            marked = space.marked(case)
            others = [cell for cell in marked if cell not in (route[0], route[-1])]
            case = case.swapping(others[0], end) if others and end not in marked else case
        walls = walls_among(space, set(range(case.area)).difference(route), 1, rng)
        return space.painted(case, favouring(space, case, route, rng) | walls)

    return fill


def favouring(space: Space, case: Case, route: Path, rng: Random) -> dict[int, Entry]:
    """The best values on a route, and the worst beside it."""
    good, bad, on_route = space.alphabet.values[0], space.alphabet.values[-1], set(route)
    if any(objective.maximize for objective in objectives_in(space.template)[:1]):
        good, bad = bad, good
    return {cell: space.alphabet.dressed(good if cell in on_route else bad, rng) for cell in range(case.area)}


def ranked(space: Space, heights: Mapping[int, int], rng: Random) -> dict[int, Entry]:
    """Values in the order of the heights."""
    values, levels = space.alphabet.values, sorted(set(heights.values()))
    drawn = rng.sample(values, len(levels)) if len(levels) <= len(values) else rng.choices(values, k=len(levels))
    value_of = dict(zip(levels, sorted(drawn), strict=True))
    return {cell: space.alphabet.dressed(value_of[height], rng) for cell, height in heights.items()}


def notable_entries(space: Space) -> list[Entry]:
    """The extreme values, those that a formula names, and a few of the symbols."""
    alphabet, puzzle = space.alphabet, space.template
    formulas = " ".join([*puzzle.require, *puzzle.objective, *(state.next for _, state in puzzle.state)])
    named = [0, *map(int, re.findall(r"-?\b[0-9]{1,13}\b", formulas)), *(it for _, it in puzzle.let if type(it) is int)]
    values = [alphabet.values[0], alphabet.values[-1], *(value for value in named if value in alphabet.values)]
    valued = [alphabet.showing(value)[0] for value in values] if alphabet.blank_share < 1 else []
    return list(dict.fromkeys([*valued, *(alphabet.blanks if alphabet.blank_share else ())]))[:8]


def patterns(space: Space) -> list[Fill]:
    ramps = [ramp(1, 1), ramp(-1, -1), ramp(1, -1), ramp(0, 1), snake] if space.alphabet.values[1:] else []
    return [*map(all_alike, notable_entries(space)), *ramps, corridor(False), corridor(True)]
