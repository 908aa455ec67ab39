"""Cases for any problem with a grid. They vary in all that its input carries, and most are made for some aim."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice, product
from random import Random

from gridwalk.judge.cases import simpler
from gridwalk.judge.cases.band import Band, Drawer
from gridwalk.judge.cases.climbing import Rating, climb
from gridwalk.judge.cases.every_input import every_input
from gridwalk.judge.cases.fills import all_alike, by_chance, crowded, extremes, patterns
from gridwalk.judge.cases.maker import Change, Maker
from gridwalk.judge.cases.mending import mended, planted
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.space import Space
from gridwalk.judge.mistakes.mistake import MOST_CELLS, Mistake
from gridwalk.judge.referees.grids import QUICK_CASE
from gridwalk.models.basics.errors import InputError, LimitReached, PuzzleError
from gridwalk.models.basics.grid import Entry, Size
from gridwalk.puzzle.exchange.table import Case

# Work is counted, not timed, so that a seed always gives the same cases. A million is about a second.
RANDOM_WORK = 12_000_000
LARGEST_WORK = 9_000_000
EDGE_WORK = 1_500_000
_WORK_A_RUN = 300
_WORK_A_LARGEST_CASE = 3_000_000
_WORK_A_CELL = 30
_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3), (3, 5), (5, 3), (6, 6)]
_EDGE_SIDE = 12
_COMMON_EFFORT = 2
_CONTROLS, _CONTROL_WORK = 100, 700_000
_ONE_IN_SO_MANY, _MOST_WAITING = 20, 6000
_SHARE_WAITED_FOR = 0.7
_NEIGHBOURS, _NEIGHBOUR_WORK = 30, 300_000


class Aimed(Maker):
    default_cases = 8000
    batch_cases = 250

    def __init__(self, space: Space, sizes: Sizes, mistakes: Sequence[Mistake], own_cases: Sequence[Case]) -> None:
        self.space, self.sizes = space, sizes
        self.mistakes, self.own_cases = mistakes, own_cases
        self.referee, self.promises = space.referee, space.promises
        self.drawer = Drawer(space)
        if not own_cases:
            for entry in space.alphabet.extremes()[:2]:
                self._require_meaning(entry)

    def _require_meaning(self, entry: Entry) -> None:
        try:
            self.referee.puzzle(all_alike(entry)(self.space, self.space.own_case(), Random(0)))
        except PuzzleError as error:
            raise InputError(f"the puzzle's rules do not fit these --values: {error}") from None

    def samples(self) -> list[Case]:
        wanted = (case for case in self.own_cases if case[:2] in self.sizes and self.space.amounts.allows(case))
        return [case for case in wanted if self.referee.is_quick(case, LARGEST_WORK) and self.promises.allow(case)]

    def edge_cases(self) -> list[Case]:
        """From small to large, so that the first failure is already a small one."""
        rng = Random(0)
        fills = patterns(self.space)
        rim = 2 if "border" in self.promises.words else 0
        shapes = [(rows + rim, columns + rim) for rows, columns in (*_SHAPES, (1, _EDGE_SIDE), (_EDGE_SIDE, 1))]
        sizes = dict.fromkeys(map(self.sizes.nearest, shapes))
        plan = [*product(sizes, [*fills[:2], planted, crowded])]
        top = self.sizes.most if self.sizes.own else (_EDGE_SIDE, _EDGE_SIDE)  # stated sizes have their largest cases
        plan += product([self.sizes.nearest(top)], [*fills, planted, planted])
        until = self.referee.meter.work + EDGE_WORK
        cases = []
        for size, fill in plan:
            if self.referee.meter.work < until:
                cases.append(self.drawer.drawn(rng, size, fill, _allowance(size)))
        return sorted(filter(self.promises.allow, dict.fromkeys(filter(None, cases))), key=lambda case: case.area)

    def largest(self, rng: Random) -> Iterator[list[Case]]:
        """Once their work is spent, the rest are made without an answer."""
        if self.sizes.own:
            return
        most = self.sizes.nearest(self.sizes.most)
        meter = self.referee.meter
        fills = extremes(self.space)
        thin = {self.sizes.nearest((1, most[1])), self.sizes.nearest((most[0], 1))} - {most}
        # Small constants keep the states few. The largest come last, as they ask most of a program's tables.
        plan = [(size, fill, 1) for size in sorted(thin) for fill in fills[:2]]
        plan += [(most, fill, turn % 2) for turn, fill in enumerate(fills)]
        if self.space.amounts.at(0):
            plan.append((most, all_alike(self.space.alphabet.plainest), -1))
        until = meter.work + LARGEST_WORK
        made: set[Case] = set()
        for size, fill, place in plan:
            case = self.drawer.extreme(rng, size, fill, place, min(_WORK_A_LARGEST_CASE, until - meter.work))
            if case and case not in made:
                made.add(case)
                yield [case]

    def with_blocked_ends(self) -> list[Case]:
        space = self.space
        rng = Random(0)
        cases = []
        for shape, fill in product([(3, 3), (4, 5), (1, 1)], [all_alike(space.alphabet.plainest), by_chance]):
            size = self.sizes.nearest(shape)
            if space.alphabet.walls and space.fixed_ends(size):
                case = self.drawer.drawn(rng, size, fill, _allowance(size))
                if case:
                    cases += [case.showing({end: space.alphabet.walls[0]}) for end in space.fixed_ends(size).values()]
        return [case for case in dict.fromkeys(cases) if self.promises.allow(case)]

    def blocked_ends(self, case: Case) -> dict[str, str]:
        entries, walls = case.entries, self.space.alphabet.walls
        promises = {}
        for key, cell in self.space.fixed_ends(case[:2]).items():
            if entries and entries[cell] in walls:
                name = "first" if key == "start" else "last"
                promises[key] = " and ".join(f"{name}.symbol != {str(wall)!r}" for wall in walls)
        return promises

    def is_oversize(self, case: Case) -> bool:
        own = self.sizes.own
        return own is not None and (case.rows > own[0] or case.columns > own[1])

    def every_input(self, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
        return every_input(self.space, self.sizes, most_in_all, most_of_some)

    def random_cases(self, rng: Random) -> Iterator[Case]:
        """For a reader, each band gives as many cases, and only those that it has made."""
        bands = self._bands(rng, list(dict.fromkeys([*self.sizes.bands(may_grow=False), self.sizes])))
        for turn in count():
            yield from self._turn_of(bands[turn % len(bands)], bands)[-1:]

    def trial_cases(self, rng: Random, is_endless: bool) -> Iterator[Case]:
        if is_endless:
            return self._for_so_much(rng, math.inf)
        return islice(self._for_so_much(rng, RANDOM_WORK), self.default_cases)

    def controls(self) -> list[Case]:
        """With cases on which a usual mistake shows, as a program that passes one does not make it."""
        drawn = list(islice(self._for_so_much(Random(0), _CONTROL_WORK), _CONTROLS))
        telling = [case for mistake in self.mistakes for case in list(mistake.shown_by)[-3:]]
        return list(dict.fromkeys([*telling, *self.edge_cases()[::-2], *drawn]))

    def near(self, case: Case) -> list[Case]:
        met: dict[Case, None] = {}

        def rate(other: Case) -> Rating | None:
            if self.referee.is_quick(other) and self.space.admits(other) and other != case:
                met[other] = None
            return Rating((other == case,), is_met=len(met) >= _NEIGHBOURS)  # so the climb stays where it is

        if case.area <= MOST_CELLS:
            climb(self.space, case, rate, Random(0), _NEIGHBOUR_WORK, patience=3 * _NEIGHBOURS)
        return list(met)

    def _for_so_much(self, rng: Random, work: float) -> Iterator[Case]:
        """Each band gets an equal share of the work.

        The cases that a climb meets are much alike, so most of them wait: a slow program should see the others first.
        """
        bands = self._bands(rng, self.sizes.bands(may_grow=True))
        waiting: dict[Case, None] = {}
        while sum(band.spent for band in bands) < work:
            band = min(bands, key=lambda each: each.spent)
            cases = self._turn_of(band, bands)
            band.spent += _WORK_A_RUN * len(cases)
            at_once = cases[::-_ONE_IN_SO_MANY]
            waiting |= {case: None for case in cases if case not in at_once}
            yield from at_once
            if len(waiting) > _MOST_WAITING or sum(band.spent for band in bands) > _SHARE_WAITED_FOR * work:
                yield from waiting
                waiting.clear()

    def _bands(self, rng: Random, ranges: list[Sizes]) -> list[Band]:
        """Where there are several, the lowest is left to the common mistakes, as a rare one needs room."""
        common = [mistake for mistake in self.mistakes if mistake.effort <= _COMMON_EFFORT]
        aimed_at = [self.mistakes] * len(ranges)
        if len(ranges) > 1:
            aimed_at[0] = common
        pairs = zip(ranges, aimed_at, strict=True)
        return [Band(self.drawer, sizes, mistakes, rng, _allowance(sizes.most)) for sizes, mistakes in pairs]

    def _turn_of(self, band: Band, bands: list[Band]) -> list[Case]:
        """A band that makes no case is dropped. The lowest is given ever more work for an answer before that."""
        self.referee.budget().check(0)
        cases = band.take_a_turn()
        if not cases and band is bands[0]:
            band.work *= 2
        if band.is_in_vain:
            bands.remove(band)
        if not bands and self.drawer.misfit:
            raise InputError(self.drawer.misfit)
        if not bands:
            raise LimitReached("no case of these sizes could be answered in time")
        return cases

    def smaller(self, case: Case) -> list[Change]:
        return self._mending(case, simpler.without_lines(case, self.sizes.for_shrinking(case[:2])))

    def plainer(self, case: Case) -> list[Change]:
        changes = simpler.nearer_marks(case, self.space.marked(case)) + self.space.amounts.lower(case)
        return changes + self._mending(case, simpler.plainer_cells(case, self.space.alphabet))

    def _mending(self, case: Case, changes: list[Change]) -> list[Change]:
        """Mending may undo a change, so what it gives must still be simpler."""

        def weight(case: Case) -> tuple[int, int]:
            return case.area, sum(entry != self.space.alphabet.plainest for entry in case.entries)

        def change_and_mend(change: Change) -> Case | None:
            plain = change()
            if plain is None or not self.referee.fits(plain):
                return None
            kept = mended(self.space, plain, Random(0))
            return kept if kept == plain or weight(kept) < weight(case) else None

        return [partial(change_and_mend, change) for change in changes] if self.promises.texts else changes


def _allowance(size: Size) -> float:
    """The work that the answer to a random case may take. A slower one is not fair to ask of a program either."""
    return QUICK_CASE + _WORK_A_CELL * math.prod(size)
