"""`Band`: the random cases of one range of sizes. Its aims take turns, between cases that are left to chance."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from gridwalk.judge.cases.aims import Aim, aims_for, in_turn, without_a_path
from gridwalk.judge.cases.climbing import Rating, climb, with_new_amounts
from gridwalk.judge.cases.fills import Fill, by_chance, corridor, patterns, winding
from gridwalk.judge.cases.mending import mended, planted
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.space import Space
from gridwalk.judge.mistakes.mistake import MOST_CELLS, Mistake
from gridwalk.models.basics.errors import LimitReached, PuzzleError, quoted
from gridwalk.models.basics.grid import Size
from gridwalk.models.task import ENDLESS
from gridwalk.puzzle.exchange.table import Case

_WORK_A_CASE, _WORK_A_CELL = 300, 2
_MOST_PLANTED_CELLS = 20_000

_TRIES = 4
_PATIENCE = 15
"""Turns in a row without a case, after which the rules are taken not to fit these sizes."""
_TURN_WORK, _TURN_WORK_A_CELL = 8000, 120
_TURN_WORK_ON_SOLVES = 20_000
_EASY_CLIMB = 3
"""The cases that it meets."""
_SHARE_OF_CHANCE = 0.4
"""Of the work."""
_SHARE_WINDING = 0.12
"""Of the cases that are left to chance."""
_FAIR_SHARE = 0.3
"""Of the cases, that should have a path; and as many should have none."""


class Drawer:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.referee, self.promises = space.referee, space.promises
        self.misfit = ""
        """Why the last case would not do, unless its answer was only slow."""
        self._fitting: set[Size] = set()
        """The sizes at which some case has been validated."""

    def drawn(self, rng: Random, size: Size, fill: Fill, work: float) -> Case | None:
        """None if it will not do, or its answer takes more than so much work."""
        self.referee.meter.spend(_WORK_A_CASE + _WORK_A_CELL * size[0] * size[1])
        if fill is planted and size[0] * size[1] > _MOST_PLANTED_CELLS:
            fill = corridor(is_upright=rng.random() < 0.5)
        try:
            case = self.space.blank(rng, size)
            if fill is winding:  # its route must suit the amounts
                case = with_new_amounts(self.space, case, rng)
            case = fill(self.space, case, rng)
            if fill is winding:
                case = mended(self.space, case, rng)
            elif fill is not planted:
                case = mended(self.space, with_new_amounts(self.space, case, rng), rng)
            self._require_meaning(case)
            if self.promises.broken_by_the_cells(case) is None and not self.referee.is_quick(case, work):
                return None
            if self.space.admits(case):
                return case
            promise = quoted(self.promises.broken_by(case) or "of a start and an end", 200)
            self.misfit = f"no case of these sizes and values could be made that keeps the promise {promise}"
        except PuzzleError as error:
            self.misfit = self.misfit or f"the puzzle's rules do not fit this --size and --values: {error}"
        except LimitReached:
            pass
        return None

    def extreme(self, rng: Random, size: Size, fill: Fill, place: int, work: float) -> Case | None:
        """With its ends far apart, and its constants at this place in their ranges. Its answer may not be known."""
        self.referee.meter.spend(size[0] * size[1] / 2)
        with suppress(PuzzleError, LimitReached):
            case = fill(self.space, self.space.blank(rng, size, is_stretched=True), rng)
            case = mended(self.space, case.saying(self.space.amounts.at(place)), rng)
            if self.promises.broken_by_the_cells(case):
                return None
            is_answered = self.referee.is_quick(case, work)
            may_go_unanswered = not self.promises.need_a_path
            if (is_answered or may_go_unanswered) and self.space.admits(case):
                return case
        return None

    def _require_meaning(self, case: Case) -> None:
        if case[:2] not in self._fitting and not self.referee.fits(case):
            self.referee.puzzle(case)  # it says why
            raise PuzzleError(ENDLESS)
        self._fitting.add(case[:2])


class Band:
    def __init__(self, drawer: Drawer, sizes: Sizes, mistakes: Sequence[Mistake], rng: Random, work: float) -> None:
        """A case's answer may take so much `work`."""
        self.drawer, self.rng = drawer, rng
        self.sizes, self.work = sizes, work
        self.space, self.referee = drawer.space, drawer.space.referee
        aims = list(aims_for(self.referee, mistakes))
        self._aims = in_turn(rng.sample(aims, len(aims)))
        self._no_path = without_a_path(self.referee)
        self._patterns = patterns(self.space)
        self._planted = deque[Case](maxlen=30)
        """Where paths are rare, planting is dear, so climbs often start from these."""
        self._mirrored: list[Case] = []
        """Mirror images of a case that was hard to find. They show the same slip in another direction."""
        self.spent = self._spent_on_chance = 0.0
        self.misses = self._made = self._with_path = 0

    @property
    def is_in_vain(self) -> bool:
        return self.misses >= _PATIENCE

    def take_a_turn(self) -> list[Case]:
        """The cases that it met on the way, and last the one that it made. None at all, if it could make none."""
        before = self.referee.meter.work
        met: list[Case] = []
        is_by_chance = self._spent_on_chance <= _SHARE_OF_CHANCE * self.spent
        case = self._by_chance() if is_by_chance else self._aimed(met)
        work = self.referee.meter.work - before + 1
        self.spent += work
        if is_by_chance:
            self._spent_on_chance += work
        self.misses = 0 if case else self.misses + 1
        if case is None:
            return []
        self._made += 1
        self._with_path += self._has_path(case)
        is_short_of_paths = sum(map(self._has_path, met)) < _FAIR_SHARE * len(met)
        others = [other for other in met if other != case]
        if is_short_of_paths:
            others = list(filter(self._has_path, others))
        return [*dict.fromkeys(others), case]

    def _by_chance(self) -> Case | None:
        if self.rng.random() < _SHARE_WINDING:
            return self._any(self.sizes, [winding])
        if self._with_path <= 2 * _FAIR_SHARE * self._made:
            return self._with_a_path(self.sizes)
        return self._any(self.sizes, [*[by_chance] * 6, planted, self.rng.choice(self._patterns)])

    def _aimed(self, met: list[Case]) -> Case | None:
        while self._mirrored:
            image = self._mirrored.pop()
            if self._will_do(image):
                return image
        rounds, aim = next(self._aims)
        is_short_of_none = self._with_path > (1 - _FAIR_SHARE) * self._made and not self.space.promises.need_a_path
        if is_short_of_none and self.rng.random() < 0.5 and self._no_path.is_worth_a_turn(rounds):
            aim = self._no_path
        if aim is None:
            return self._by_chance()
        start = aim.case or self._start_for(aim)
        return self._climbed(aim, start, met) if start else self._by_chance()

    def _start_for(self, aim: Aim) -> Case | None:
        if self._planted and self.rng.random() < 1 / max(2, aim.effort):  # a rare aim needs more room than those have
            return self.rng.choice(self._planted)
        needs_room = self.rng.random() < 0.3 * (aim.effort + bool(aim.in_vain))
        return self._with_a_path(self.sizes.roomy(self.rng) if needs_room else self.sizes, self.rng.random() < 0.4)

    def _climbed(self, aim: Aim, start: Case, met: list[Case]) -> Case:
        def rate(case: Case) -> Rating | None:
            if not self._will_do(case):
                return None
            met.append(case)
            return aim.rate(case)

        is_cheap = start.area <= MOST_CELLS and self.referee.graph(start) is not None
        work = min(_TURN_WORK, _TURN_WORK_A_CELL * start.area) if is_cheap else _TURN_WORK_ON_SOLVES
        case, rating = climb(self.space, start, rate, self.rng, aim.effort * work)
        if rating and rating.is_met and len(met) > _EASY_CLIMB:
            self._mirrored = [case.upside_down(), case.transposed()]
        aim.reached(case, rating)
        return case

    def _will_do(self, case: Case) -> bool:
        is_of_this_band = case.area <= MOST_CELLS and case[:2] in self.sizes
        return is_of_this_band and self.referee.is_quick(case) and self.space.admits(case)

    def _has_path(self, case: Case) -> bool:
        return self.referee.answer(case).has_path

    def _with_a_path(self, sizes: Sizes, is_planted: bool = False) -> Case | None:
        """If one can be had."""
        case = self._any(sizes, [planted if is_planted else by_chance])
        for fill in (by_chance, by_chance, planted, planted):
            if case is None or self._has_path(case):
                break
            case = self._any(sizes, [fill]) or case
            if fill is planted and self._has_path(case):
                self._planted.append(case)
        return case

    def _any(self, sizes: Sizes, fills: list[Fill]) -> Case | None:
        """Where a size or a fill will not do, others are tried."""
        for _ in range(_TRIES):
            if case := self.drawer.drawn(self.rng, sizes.draw(self.rng), self.rng.choice(fills), self.work):
                return case
            fills = [*fills, planted]
        return None
