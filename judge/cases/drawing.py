"""`Drawer`: one new case, of a given size and fill, that keeps the promises."""

from contextlib import suppress
from random import Random

from gridwalk.judge.cases.climbing import with_new_amounts
from gridwalk.judge.cases.fills import Fill, corridor
from gridwalk.judge.cases.maker import Size
from gridwalk.judge.cases.mending import mended, planted
from gridwalk.judge.cases.space import Space
from gridwalk.models.basics.errors import LimitReached, PuzzleError, quoted
from gridwalk.models.task import ENDLESS
from gridwalk.puzzle.exchange.table import Case

_WORK_A_CASE, _WORK_A_CELL = 300, 2
_MOST_PLANTED_CELLS = 20_000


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
            case = fill(self.space, self.space.blank(rng, size), rng)
            if fill is not planted:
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
