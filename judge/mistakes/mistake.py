"""`Mistake`: a usual fault, as the answers that a program with it would give."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.puzzle.exchange.table import Case

Mistaken = Callable[[Case], Answer]
GridKind = Literal["mixed", "winding", "sparse", "forked"]
MOST_CELLS = 1500
"""On a larger case, no mistake is worked out that needs a solve of its own."""
_MOST_KEPT = 100


class Nearness(NamedTuple):
    """How near a case is to showing a mistake."""

    height: tuple[float, ...] = ()
    focus: Sequence[int] = ()
    """Where a change may help."""
    good_ends: Sequence[int] = ()
    """The cells that a search with the mistake has wrong already."""
    likelier_on: GridKind = "mixed"


@dataclass
class Mistake:
    referee: GridReferee
    words: str
    """They follow "its answers are exactly those of"."""
    forms: Sequence[Mistaken]
    """The ways in which it is made. Cases are aimed at the first."""
    sign: Callable[[int, int], bool] | None = None
    """The right number and the printed one show it by themselves."""
    lead: Callable[[Case], Nearness] | None = None
    effort: int = 1
    """A rare one needs more."""
    is_sure: bool = True
    """By its nature it changes some answer. If not, it may be no mistake at all in this problem."""
    shown_by: dict[Case, None] = field(default_factory=dict)
    """Some cases on which it shows, in the order in which they were found."""

    def shows_on(self, case: Case) -> bool:
        with suppress(InputError, LimitReached):  # without a rule, a walk may have no end
            if self._gist(self.forms[0](case)) != self._gist(self.referee.answer(case)):
                if len(self.shown_by) < _MOST_KEPT and case.area <= MOST_CELLS:
                    self.shown_by[case] = None
                return True
        return False

    def nearness(self, case: Case) -> Nearness:
        """Without a lead of its own, a mistake is likelier to show where there is a path, and a long one."""
        if self.lead:
            return self.lead(case)
        solution = self.referee.solved(case)
        return Nearness((self.referee.answer(case).has_path, sum(solution.totals.values())), solution.path or ())

    def _gist(self, answer: Answer) -> tuple[object, ...]:
        headline = self.referee.outputs.headline
        return answer.has_path, answer.fields.get(headline) if headline else answer.worth
