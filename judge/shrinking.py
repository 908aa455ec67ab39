"""Making a failing input as small as it can be while it fails in the same way."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic

from gridwalk.judge.problem import Case
from gridwalk.models.errors import LimitReached
from gridwalk.solver.budget import Budget


class Shrinker(Generic[Case]):
    """`cases` always holds the smallest input that is known to fail."""

    def __init__(self, cases: list[Case], fails: Callable[[list[Case]], bool]) -> None:
        self.cases, self.fails = cases, fails
        self.tried = {tuple(cases)}

    def fewer(self, suspect: int, budget: Budget) -> None:
        """Tries the suspect alone and with a neighbour, then drops ever smaller runs of cases."""
        with suppress(LimitReached):
            cases, before = self.cases, max(0, suspect - 1)
            for start, stop in ((suspect, 1), (before, 2), (suspect, 2), (0, suspect + 1)):
                if self._take(cases[start : start + stop], budget):
                    break
            run = len(self.cases)
            while run > 1:
                run, start = (run + 1) // 2, 0
                while start < len(self.cases):
                    if not self._take(self.cases[:start] + self.cases[start + run :], budget):
                        start += run
                    elif len(self.cases) <= run:
                        break

    def simpler(self, options: Callable[[Case], list[Case | None]], budget: Budget) -> None:
        """Goes round each case's list of changes until a whole round finds nothing."""
        with suppress(LimitReached):
            before = None
            while before != self.cases:
                before = self.cases
                for index in range(len(self.cases)):
                    self._simplify(index, options, budget)
            self.fewer(0, budget)

    def _simplify(self, index: int, options: Callable[[Case], list[Case | None]], budget: Budget) -> None:
        place, changes = 0, options(self.cases[index])
        while place < len(changes):
            case = changes[place]
            if case is not None and self._take([*self.cases[:index], case, *self.cases[index + 1 :]], budget):
                changes = options(case)
            else:
                place += 1

    def _take(self, cases: list[Case], budget: Budget) -> bool:
        if not cases or tuple(cases) in self.tried:
            return False
        budget.check()
        self.tried.add(tuple(cases))
        if failed := self.fails(cases):
            self.cases = cases
        return failed
