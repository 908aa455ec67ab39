"""`Mistake`: a usual fault, as the answers that a program with it would give."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.puzzle.text.exchange import Case

Mistaken = Callable[[Case], Answer]
Nearness = tuple[tuple[float, ...], Sequence[int]]
_MOST_KEPT = 100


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
    shown_by: set[Case] = field(default_factory=set)

    def shows_on(self, case: Case) -> bool:
        with suppress(InputError, LimitReached):  # without a rule, a walk may have no end
            if self._gist(self.forms[0](case)) != self._gist(self.referee.answer(case)):
                if len(self.shown_by) < _MOST_KEPT:
                    self.shown_by.add(case)
                return True
        return False

    def nearness(self, case: Case) -> Nearness:
        """Without a lead of its own, a mistake is likelier to show where there is a path, and a long one."""
        if self.lead:
            return self.lead(case)
        solution = self.referee.solved(case)
        return (self.referee.answer(case).has_path, sum(solution.totals.values())), solution.path or ()

    def _gist(self, answer: Answer) -> tuple[object, ...]:
        headline = self.referee.outputs.headline
        return answer.has_path, answer.fields.get(headline) if headline else answer.worth
