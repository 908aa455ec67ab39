"""`Maker`: where a problem's cases come from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from gridwalk.models.basics.grid import Size
from gridwalk.puzzle.exchange.table import Case

_MOST_SECONDS_A_CASE = 5.0
_CONTROLS = 25
Change = Callable[[], Case | None]
"""Makes a simpler case, or None if it does not apply. Few are ever tried, so they are made on demand."""


class Maker(ABC):
    default_cases: int
    batch_cases: int
    """How many random cases a run takes, at most."""

    @abstractmethod
    def random_cases(self, rng: Random) -> Iterator[Case]:
        """An endless stream."""

    def trial_cases(self, rng: Random, is_endless: bool) -> Iterator[Case]:
        """Those for the judge, to which a case costs less than to a reader. Unless endless, as many as are due."""
        return islice(self.random_cases(rng), None if is_endless else self.default_cases)

    def samples(self) -> list[Case]:
        return []

    def edge_cases(self) -> list[Case]:
        return []

    def largest(self, rng: Random) -> Iterator[list[Case]]:
        """A few inputs at the problem's limits."""
        yield list(islice(self.random_cases(rng), self.batch_cases))

    def with_blocked_ends(self) -> list[Case]:
        """Cases in which an end that the rules fix is blocked. No others are like that."""
        return []

    def blocked_ends(self, case: Case) -> dict[str, str]:
        """Each such end, with the promise that it is open."""
        return {}

    def is_oversize(self, case: Case) -> bool:
        """Nobody has said that a case may be so large, so a right program may not be meant for it."""
        return False

    def every_input(self, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
        """All that there are, if they are so few. Otherwise all of the smallest sizes, and False."""
        return [], False

    def controls(self) -> list[Case]:
        """Cases on which to test a guess at what is wrong with a program."""
        return [*self.edge_cases(), *islice(self.random_cases(Random(0)), max(_CONTROLS, self.batch_cases))]

    def near(self, case: Case) -> list[Case]:
        """Cases that differ a little. Round a failure, they tell apart faults that agree on most others."""
        return []

    def seconds_for(self, case: Case) -> float:
        """The time that a program is allowed."""
        return min(_MOST_SECONDS_A_CASE, 0.5 * _scale((case.rows, case.columns)))

    def smaller(self, case: Case) -> list[Change]:
        """Changes to the size, boldest first."""
        return []

    def plainer(self, case: Case) -> list[Change]:
        """Changes that keep the size, boldest first."""
        return []


def batch_for(size: Size, cases_of_five_by_five: int) -> int:
    """Larger grids come in smaller numbers."""
    return max(2, round(cases_of_five_by_five / _scale(size)))


def _scale(size: Size) -> float:
    return max(1.0, size[0] * size[1] / 25)
