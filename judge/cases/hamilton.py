"""Cases for the hamilton problem."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from random import Random

from gridwalk.judge.cases.maker import Change, Maker
from gridwalk.models.basics.grid import Size
from gridwalk.puzzle.exchange.table import Case
from gridwalk.reading import contest
from gridwalk.reading.files.examples import example

LONGEST_SIDE = 10**18
MOST_CASES = 100_000

# Each side of where 32-bit integers, doubles and the product in 64 bits give out, odd and even.
_LANDMARKS = [
    *range(1, 6),
    *(base + step for base in (46_340, 2**16, 2**31, 3_037_000_500, 2**32, 2**53) for step in (-1, 0, 1, 2, 3)),
    LONGEST_SIDE - 1,
    LONGEST_SIDE,
]


class Shapes(Maker):
    default_cases = 2000
    batch_cases = 2000

    def __init__(self, least: Size = (1, 1), most: Size = (LONGEST_SIDE, LONGEST_SIDE)) -> None:
        self.least, self.most = least, most

    def samples(self) -> list[Case]:
        return [Case(*shape) for shape in contest.shapes(example("hamilton")) if self._fitting(*shape)]

    def edge_cases(self) -> list[Case]:
        shapes = [*product(range(1, 13), repeat=2), *product(_LANDMARKS, repeat=2)]
        return [Case(n, m) for n, m in dict.fromkeys([*shapes, self.least, self.most]) if self._fitting(n, m)]

    def random_cases(self, rng: Random) -> Iterator[Case]:
        def side(least: int, most: int) -> int:
            spread = rng.choice([2, 10, 100, 10 ** rng.randint(3, 18), LONGEST_SIDE])
            return rng.randint(least, min(most, least - 1 + spread))

        while True:
            yield Case(side(self.least[0], self.most[0]), side(self.least[1], self.most[1]))

    def largest(self, rng: Random) -> Iterator[list[Case]]:
        yield list(islice(self.random_cases(rng), MOST_CASES))

    def every_input(self, most_in_all: int, most_of_some: int) -> tuple[list[Case], bool]:
        rows, columns = (range(least, most + 1) for least, most in zip(self.least, self.most, strict=True))
        are_few = len(rows) * len(columns) <= most_in_all
        return [Case(*shape) for shape in product(rows, columns)] if are_few else [], are_few

    def seconds_for(self, case: Case) -> float:
        return 3e-5

    def smaller(self, case: Case) -> list[Change]:
        def below(side: int) -> list[int]:
            sides = [*_LANDMARKS, *(side - 2**bit for bit in reversed(range(LONGEST_SIDE.bit_length())))]
            return [each if each < side else 0 for each in sides]

        return [
            partial(self._fitting, *shape)
            for rows, columns in zip(below(case.rows), below(case.columns), strict=True)
            for shape in ((rows, case.columns), (case.rows, columns))
        ]

    def _fitting(self, rows: int, columns: int) -> Case | None:
        fits = self.least[0] <= rows <= self.most[0] and self.least[1] <= columns <= self.most[1]
        return Case(rows, columns) if fits else None
