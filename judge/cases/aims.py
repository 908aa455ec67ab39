"""What cases are made for. An aim rates a case that is allowed, and whose answer is quick."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise

from gridwalk.judge.cases.climbing import Rating
from gridwalk.judge.mistakes.mistake import Mistake
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.board import Path
from gridwalk.puzzle.exchange.table import Case

_PATIENCE = 8
"""Turns in vain, after which an aim that can be met is taken to be out of reach."""
_FRESH_START = 6
"""Turns without a gain, after which a climb begins anew."""


@dataclass
class Aim:
    rate: Callable[[Case], Rating]
    is_an_extreme: bool = False
    """It is never met, and the higher the better."""
    effort: int = 1
    case: Case | None = None
    """Where its climb stands."""
    height: tuple[float, ...] = ()
    stalled: int = 0
    in_vain: int = 0

    def is_worth_a_turn(self, rounds: int) -> bool:
        """In a long run, even one that seems out of reach gets a turn now and then."""
        return self.is_an_extreme or self.in_vain < _PATIENCE + self.effort + rounds // 5

    def reached(self, case: Case, rating: Rating | None) -> None:
        if rating and rating.is_met:
            self.case = None
            self.height = ()
            self.in_vain = 0
            return
        keeps_climbing = self.is_an_extreme or self.effort > 1
        has_gained = keeps_climbing and rating is not None and rating.height > self.height
        self.stalled = 0 if has_gained else self.stalled + 1
        self.in_vain += 1
        if rating and (rating.focus or self.is_an_extreme) and self.stalled < min(self.effort, _FRESH_START):
            self.case, self.height = case, rating.height
        else:
            self.case = None
            self.height = ()


def in_turn(aims: Sequence[Aim]) -> Iterator[tuple[int, Aim | None]]:
    """Round and round, with the number of the round. None ends each."""
    for rounds in count():
        yield from ((rounds, aim) for aim in aims if aim.is_worth_a_turn(rounds))
        yield rounds, None


def aims_for(referee: GridReferee, mistakes: Sequence[Mistake]) -> Iterator[Aim]:
    def extreme(measure: Callable[[Case, Path], float]) -> Aim:
        def rate(case: Case) -> Rating:
            has_path = referee.answer(case).has_path
            path = referee.solved(case).path or ()
            return Rating((has_path, measure(case, path) if has_path else 0), focus=path)

        return Aim(rate, is_an_extreme=True, effort=2)

    def size_of_answer(case: Case, path: Path) -> float:
        return sum(referee.solved(case).totals.values()) or referee.answer(case).worth or 0

    if referee.outputs.counts or referee.template.objective:
        yield extreme(size_of_answer)
        yield extreme(lambda case, path: -size_of_answer(case, path))
    if not referee.outputs.only_counts:
        yield extreme(lambda case, path: len(path))
        yield extreme(lambda case, path: sum(b < a for a, b in pairwise(path)))  # steps up and left
    for mistake in mistakes:
        yield Aim(partial(_showing, referee, mistake), effort=mistake.effort)


def without_a_path(referee: GridReferee) -> Aim:
    """From a case with one, so that it is a near miss."""

    def rate(case: Case) -> Rating:
        solution = referee.solved(case)
        has_none = not referee.answer(case).has_path
        path = solution.path or ()
        return Rating((has_none, -sum(solution.totals.values()), len(path)), is_met=has_none, focus=path)

    return Aim(rate)


def _showing(referee: GridReferee, mistake: Mistake, case: Case) -> Rating:
    if mistake.shows_on(case):
        return Rating((1,), is_met=True)
    near = mistake.nearness(case)
    shaking = 0.4 if near.focus else 0.8
    return Rating(
        (0, *near.height),
        focus=near.focus,
        shaking=shaking if mistake.lead else 0,
        good_ends=near.good_ends,
        shaken_into=near.likelier_on,
    )
