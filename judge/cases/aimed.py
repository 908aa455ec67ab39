"""Cases for any problem file. They vary in all that its input carries, and most are made for some aim."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, count
from random import Random

from gridwalk.judge.cases import simpler
from gridwalk.judge.cases.aims import Aim, aims_for, in_turn, without_a_path
from gridwalk.judge.cases.climbing import Rating, climb, with_new_amounts
from gridwalk.judge.cases.every_input import every_input
from gridwalk.judge.cases.fills import Fill, by_chance, crowded, patterns, two_kinds
from gridwalk.judge.cases.maker import Change, Maker, Size, batch_for
from gridwalk.judge.cases.mending import mended, planted
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.space import Space
from gridwalk.judge.mistakes.mistake import Mistake
from gridwalk.models.basics.errors import InputError, PuzzleError, quoted
from gridwalk.models.basics.grid import Entry
from gridwalk.models.basics.limits import MAX_CASES
from gridwalk.models.task import ENDLESS
from gridwalk.puzzle.text.exchange import Case

_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3), (3, 5), (5, 3), (6, 6)]
_MOST_TRIES, _TRIES_AT_A_SIZE = 60, 3
_TURN_WORK, _TURN_WORK_A_CELL = 8000, 120
_MOST_CLIMBED_CELLS = 1500
_CHOICE_CASES = 200
"""So many are the ends of climbs. After them a batch also takes the cases that were met on the way."""
_FAIR_SHARE = 0.3


class Aimed(Maker):
    def __init__(self, space: Space, sizes: Sizes, mistakes: Sequence[Mistake], has_own_values: bool) -> None:
        self.space, self.sizes, self.mistakes, self.has_own_values = space, sizes, mistakes, has_own_values
        self.referee, self.promises = space.referee, space.promises
        self.is_batched = space.inputs.frame != "one"
        self.is_cheap = self.is_batched and self.referee.graph(space.own_case()) is not None
        self.default_cases = 1000 if self.is_cheap and 16 <= math.prod(sizes.most) <= 100 else _CHOICE_CASES
        self.batch_cases = batch_for(sizes.most, 2000 if self.is_cheap else 50)
        self.patterns, self.misfit = patterns(space), ""
        self.planted = deque[Case](maxlen=30)
        """Where paths are rare, planting is dear, so climbs often start from these."""
        self.fitting: set[Size] = set()
        """The sizes at which some case has been validated."""
        for entry in space.alphabet.extremes()[:2] if not has_own_values else ():
            self._require_meaning(entry)

    def _require_meaning(self, entry: Entry) -> None:
        own = self.space.own_case()
        try:
            self.referee.puzzle(self.space.painted(own, dict.fromkeys(range(own.area), entry)))
        except PuzzleError as error:
            raise InputError(f"the puzzle's rules do not fit these --values: {error}") from None

    def samples(self) -> list[Case]:
        own = self.space.own_case()
        is_wanted = self.has_own_values and own[:2] in self.sizes and self.space.amounts.allows(own)
        return [own] if is_wanted and self.promises.allow(own) else []

    def edge_cases(self) -> list[Case]:
        """From small to large, so that the first failure is already a small one."""
        rng, most, rim = Random(0), self.sizes.most, 2 if "border" in self.promises.words else 0
        shapes = [self.sizes.nearest((rows + rim, columns + rim)) for rows, columns in _SHAPES]
        shapes = list(dict.fromkeys([*shapes, self.sizes.nearest((1, most[1])), self.sizes.nearest((most[0], 1))]))
        plan = [(shape, fill) for shape in shapes for fill in [*self.patterns[:2], planted, crowded]]
        plan += [(self.sizes.nearest(most), fill) for fill in [*self.patterns, planted, planted]]
        cases = (self._fresh(rng, size, fill) for size, fill in plan)
        return sorted(filter(self.promises.allow, dict.fromkeys(filter(None, cases))), key=lambda case: case.area)

    def random_cases(self, rng: Random) -> Iterator[Case]:
        return self._stream(rng, self.sizes)

    def full_input(self, rng: Random) -> list[Case]:
        sizes = self.sizes.largest
        cases = (self._any(rng, sizes, [by_chance, planted]) for _ in range(batch_for(sizes.most, 50)))
        with suppress(InputError):  # the rules may fit only some of the sizes
            return list(cases)
        return []

    def larger_cases(self, rng: Random) -> Iterator[Iterator[Case]]:
        for sizes in self.sizes.larger():
            fills = rng.sample(self.patterns, len(self.patterns))[:8]
            extremes = filter(
                None, (self._fresh(rng, sizes.nearest(sizes.most), fill, is_quick=True) for fill in fills)
            )
            yield chain(extremes, self._stream(rng, sizes, is_quick=True))

    def every_input(self, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
        return every_input(self.space, self.sizes, most_in_all, most_of_some)

    def _stream(self, rng: Random, sizes: Sizes, is_quick: bool = False) -> Iterator[Case]:
        """The aims take turns, between cases left to chance. A fair share have a path, and a fair share none."""
        aims, no_path = list(aims_for(self.referee, self.mistakes, is_brief=is_quick)), without_a_path(self.referee)
        rng.shuffle(aims)
        turns = in_turn(aims)
        seen, made, with_path = set[Case](), 0, 0
        for turn in count():
            if len(seen) > MAX_CASES // 10:
                seen.clear()
            met: list[Case] = []
            rounds, aim = next(turns) if turn % 3 else (turn // 50, None)
            is_short_of_none = with_path > (1 - _FAIR_SHARE) * made and not self.promises.need_a_path
            if is_short_of_none and turn % 2 and no_path.is_worth_a_turn(rounds):
                aim = no_path
            if aim:
                case = self._climbed(rng, sizes, aim, met, is_quick)
            elif with_path <= 2 * _FAIR_SHARE * made:
                case = self._with_a_path(rng, sizes, is_quick)
            else:
                case = self._any(rng, sizes, [by_chance, by_chance, two_kinds, rng.choice(self.patterns)], is_quick)
            takes_all = made >= _CHOICE_CASES and self.is_cheap
            by_the_way = [each for each in met if each not in seen] if takes_all else []
            seen.update(by_the_way)
            for each in dict.fromkeys([*by_the_way, case]):
                if each == case or self._has_path(each) or with_path > _FAIR_SHARE * made:
                    made, with_path = made + 1, with_path + self._has_path(each)
                    yield each

    def _climbed(self, rng: Random, sizes: Sizes, aim: Aim, met: list[Case], is_quick: bool) -> Case:
        def rate(case: Case) -> Rating | None:
            if case.area > _MOST_CLIMBED_CELLS or not (self.referee.is_quick(case) and self.space.admits(case)):
                return None
            met.append(case)
            return aim.rate(case)

        if aim.case is None and rng.random() < 0.3 * (aim.effort + bool(aim.in_vain)):  # a hard aim needs room
            sizes = sizes.largest
        planted_before = [case for case in self.planted if case[:2] in sizes]
        if aim.case is None and planted_before and rng.random() < 0.5:
            aim.case = rng.choice(planted_before)
        start = aim.case or self._with_a_path(rng, sizes, is_quick, is_planted=rng.random() < 0.4)
        work = min(_TURN_WORK, _TURN_WORK_A_CELL * start.area) / (2 if is_quick else 1)
        case, rating = climb(self.space, start, rate, rng, aim.effort * work)
        aim.reached(case, rating)
        return case

    def _has_path(self, case: Case) -> bool:
        """Where that would take long to tell, it is taken to have one."""
        return not self.referee.is_quick(case) or self.referee.answer(case).has_path

    def _with_a_path(self, rng: Random, sizes: Sizes, is_quick: bool, is_planted: bool = False) -> Case:
        """If one can be had."""
        case = self._any(rng, sizes, [planted] if is_planted else [by_chance, by_chance, two_kinds], is_quick)
        for fill in (by_chance, by_chance, planted, planted):
            if not self._has_path(case):
                case = self._any(rng, sizes, [fill], is_quick)
                if fill is planted and self._has_path(case):
                    self.planted.append(case)
        return case

    def _any(self, rng: Random, sizes: Sizes, fills: list[Fill], is_quick: bool = False) -> Case:
        """Where a size or a fill will not do, others are tried."""
        for tries in range(_MOST_TRIES):
            if tries >= _TRIES_AT_A_SIZE and not is_quick:
                sizes, fills = self.sizes, [*fills, planted]
            if case := self._fresh(rng, sizes.draw(rng), rng.choice(fills), is_quick):
                return case
            if is_quick and tries >= _TRIES_AT_A_SIZE:
                break
        raise InputError(self.misfit)

    def _fresh(self, rng: Random, size: Size, fill: Fill, is_quick: bool = False) -> Case | None:
        space = self.space
        try:
            case = fill(space, space.blank(rng, size), rng)
            if fill is not planted:
                case = mended(space, with_new_amounts(space, case, rng), rng)
            if size not in self.fitting and not self.referee.fits(case):
                self.referee.puzzle(case)  # it says why
                raise PuzzleError(ENDLESS)
            self.fitting.add(size)
            if is_quick and not self.referee.is_quick(case):
                return None
            if not space.admits(case):
                promise = quoted(self.promises.broken_by(case) or "of a start and an end", 200)
                self.misfit = f"no case of these sizes and values could be made that keeps the promise {promise}"
                return None
        except PuzzleError as error:
            self.misfit = self.misfit or f"the puzzle's rules do not fit this --size and --values: {error}"
            return None
        return case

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
