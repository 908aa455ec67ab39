"""Cases in which the rules matter. Few random ones do, so they are sought, and then bred from."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.slips import Slip, slips_of
from gridwalk.puzzle.text.exchange import Case

_TRIES = 10
_MOST_CELLS = 70
_MOST_FAILURES = 30
"""After so many searches without a find, a slip is taken to do no harm."""


class Teller:
    """A case tells of a slip, such as a dropped rule, if the slip changes its answer."""

    def __init__(
        self, referee: GridReferee, rng: Random, known: list[Case], retouched: Callable[[Case], Case | None]
    ) -> None:
        self.referee, self.rng, self.retouched = referee, rng, retouched
        self.known = known
        """Cases in which some rule matters. A small change to one often makes another rule matter."""
        self.finds: dict[Slip, list[Case]] = {slip: [] for slip in slips_of(referee)}
        self.failures = Counter[Slip]()

    def among(self, stream: Iterator[Case]) -> Iterator[Case]:
        """The stream, with a telling case after each of its own where one is found."""
        for case in stream:
            yield case
            if slips := [it for it, finds in self.finds.items() if finds or self.failures[it] < _MOST_FAILURES]:
                slip = min(slips, key=lambda it: len(self.finds[it]) + self.failures[it] / 3)
                yield from islice(self._telling(slip, stream, case), int(case.rows * case.columns <= _MOST_CELLS))

    def _telling(self, slip: Slip, stream: Iterator[Case], like: Case) -> Iterator[Case]:
        known = [case for case in self.known[-10:] if 2 * case.rows * case.columns >= like.rows * like.columns]
        for _ in range(_TRIES):
            parents = self.rng.choice([[], known, self.finds[slip] or known])
            case = self.retouched(self.rng.choice(parents)) if parents else next(stream, None)
            is_new = case and case.rows * case.columns <= _MOST_CELLS and case not in self.finds[slip]
            if case and is_new and self.referee.is_quick(case) and slip(case):
                self.finds[slip].append(case)
                self.known.append(case)
                yield case
        self.failures[slip] += 1
