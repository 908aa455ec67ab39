"""The hamilton problem, for judging."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from gridwalk.formats import contest
from gridwalk.formats.examples import example
from gridwalk.formats.text import Text
from gridwalk.judge.checking import check_word, malformed, wrong
from gridwalk.judge.problem import Problem
from gridwalk.models import classics
from gridwalk.models.classics import Shape
from gridwalk.models.errors import quoted
from gridwalk.models.result import Verdict
from gridwalk.solver.tours import compared_with_rule, model_tour, yes_or_no

LONGEST_SIDE = 10**18
MOST_CASES = 100_000
_CONFIRMED_CELLS = 900

# Each side of where 32-bit integers, doubles and the product in 64 bits give out, odd and even.
_LANDMARKS = [
    *range(1, 6),
    *(base + step for base in (46_340, 2**16, 2**31, 3_037_000_500, 2**32, 2**53) for step in (-1, 0, 1, 2, 3)),
    LONGEST_SIDE - 1,
    LONGEST_SIDE,
]
_SUSPECTS: list[tuple[str, Callable[[int, int], bool]]] = [
    ("it fails only when a side is 1", lambda n, m: min(n, m) == 1),
    ("it fails only beyond 53 bits, as if a side went through a double", lambda n, m: max(n, m) > 2**53),
    ("it fails only when the product of the sides overflows 64 bits", lambda n, m: n * m >= 2**63),
    ("it fails only when a side is beyond 32 bits", lambda n, m: max(n, m) >= 2**31),
    ("it fails only when the product of the sides is beyond 32 bits", lambda n, m: n * m >= 2**31),
]


class Hamilton(Problem[Shape]):
    default_cases = 2000
    batch_cases = 2000
    seconds_a_case = 3e-5
    no_path = "No"

    def read(self, text: Text) -> Iterable[Shape]:
        return contest.shapes(text)

    def write_case(self, case: Shape) -> str:
        return f"{case[0]} {case[1]}\n"

    def solve(self, case: Shape) -> str:
        return yes_or_no(classics.tour_rule(*case)[0])

    def confirm(self, case: Shape) -> None:
        if case[0] * case[1] <= _CONFIRMED_CELLS:
            compared_with_rule(model_tour(case, "cpsat", self.budget()))

    def mark_line(self, case: Shape, got: str) -> Verdict:
        exists, reason = classics.tour_rule(*case)
        if got.lower() not in ("yes", "no"):
            return malformed(f"{quoted(got)} is neither Yes nor No")
        if got.lower() == yes_or_no(exists).lower():
            return check_word(yes_or_no(exists), got)
        return wrong(f"{case[0]} by {case[1]} should be {yes_or_no(exists)}, not {got}: {reason}")

    def samples(self) -> list[Shape]:
        return list(self.read(example("hamilton")))

    def edge_cases(self) -> list[Shape]:
        return [(n, m) for sides in (range(1, 13), _LANDMARKS) for n in sides for m in sides]

    def random_cases(self, rng: Random) -> Iterator[Shape]:
        def side() -> int:
            return rng.randint(1, rng.choice([2, 10, 100, 10 ** rng.randint(3, 18), LONGEST_SIDE]))

        while True:
            yield side(), side()

    def full_input(self, rng: Random) -> list[Shape]:
        return list(islice(self.random_cases(rng), MOST_CASES))

    def simpler(self, case: Shape) -> list[Shape | None]:
        def smaller(side: int) -> list[int]:
            return [*_LANDMARKS, *(side - 2**bit for bit in reversed(range(LONGEST_SIDE.bit_length())))]

        n, m = case
        return [
            shape if 0 < side < old else None
            for rows, columns in zip(smaller(n), smaller(m), strict=True)
            for side, old, shape in ((rows, n, (rows, m)), (columns, m, (n, columns)))
        ]

    def likely_cause(self, case: Shape, got: str, passes: Callable[[list[Shape]], bool]) -> str | None:
        """The failing case is of some kind, and the program is right on every case that is not."""
        controls = [*self.edge_cases(), *islice(self.random_cases(Random(0)), self.batch_cases)]
        for cause, applies in _SUSPECTS:
            if applies(*case) and passes([shape for shape in controls if not applies(*shape)]):
                return cause
        return None
