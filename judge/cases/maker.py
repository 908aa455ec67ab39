"""`Maker`: where a problem's cases come from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from gridwalk.puzzle.text.exchange import Case

Size = tuple[int, int]
Change = Callable[[], Case | None]
"""Makes a simpler case, or None if it does not apply. Few are ever tried, so they are made on demand."""


class Maker(ABC):
    default_cases = 200
    control_cases = 25
    batch_cases: int
    """How many random cases a run takes, at most."""

    @abstractmethod
    def random_cases(self, rng: Random) -> Iterator[Case]:
        """An endless stream."""

    def samples(self) -> list[Case]:
        return []

    def edge_cases(self) -> list[Case]:
        return []

    def full_input(self, rng: Random) -> list[Case]:
        """One input at the problem's limits."""
        return list(islice(self.random_cases(rng), self.batch_cases))

    def larger_cases(self, rng: Random) -> Iterator[Iterator[Case]]:
        """Where nobody has said how large a case may be: streams of ever larger ones."""
        return iter(())

    def every_input(self, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
        """All that there are, if they are so few. Otherwise all of the smallest sizes, and False."""
        return [], False

    def controls(self) -> list[Case]:
        """Cases on which to test a guess at what is wrong with a program."""
        return [*self.edge_cases(), *islice(self.random_cases(Random(0)), self.control_cases)]

    def seconds_for(self, case: Case) -> float:
        """The time that a program is allowed."""
        return 0.5 * _scale((case.rows, case.columns))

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
