"""Making a failing input as small as it can be while it fails in the same way."""

from collections.abc import Callable
from contextlib import suppress

from gridwalk.judge.cases.maker import Change
from gridwalk.judge.problems.problem import Problem
from gridwalk.models.basics.errors import LimitReached
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

_SHARE_FOR_DETAILS = 0.7


class Shrinker:
    """`cases` always holds the smallest input that is known to fail."""

    def __init__(self, cases: list[Case], fails: Callable[[list[Case]], bool]) -> None:
        self.cases, self.fails = cases, fails
        self.tried = {tuple(cases)}

    def fewer(self, suspect: int, budget: Budget) -> None:
        """Tries the suspect alone and with a neighbour, then drops ever smaller runs of cases."""
        with suppress(LimitReached):
            cases = self.cases
            before = max(0, suspect - 1)
            for start, stop in ((suspect, 1), (before, 2), (suspect, 2), (0, suspect + 1)):
                if self._take(cases[start : start + stop], budget):
                    break
            run = len(self.cases)
            while run > 1:
                run = (run + 1) // 2
                start = 0
                while start < len(self.cases):
                    if not self._take(self.cases[:start] + self.cases[start + run :], budget):
                        start += run
                    elif len(self.cases) <= run:
                        break

    def simpler(self, problem: Problem, budget: Budget) -> None:
        """Size comes first and last, so that no row or column is spare even if the details take too long."""
        with suppress(LimitReached):
            self._settle(problem, problem.maker.smaller, budget)
            details = budget.at_most(max(1e-3, _SHARE_FOR_DETAILS * budget.left))
            before = None
            while before != self.cases:
                before = self.cases
                with suppress(LimitReached):
                    self._go_round(problem, problem.maker.plainer, details)
                self._settle(problem, problem.maker.smaller, budget)
            self.fewer(0, budget)

    def _settle(self, problem: Problem, changes: Callable[[Case], list[Change]], budget: Budget) -> None:
        before = None
        while before != self.cases:
            before = self.cases
            self._go_round(problem, changes, budget)

    def _go_round(self, problem: Problem, changes: Callable[[Case], list[Change]], budget: Budget) -> None:
        """Tries each change once on each case. One that helps is tried again."""
        for index in range(len(self.cases)):
            place = 0
            listed = changes(self.cases[index])
            while place < len(listed):
                budget.check()
                case = listed[place]()
                cases = self.cases
                if (
                    case
                    and _may_stand_for(case, cases[index], problem)
                    and self._take([*cases[:index], case, *cases[index + 1 :]], budget)
                ):
                    listed = changes(case)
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


def _may_stand_for(simpler: Case, case: Case, problem: Problem) -> bool:
    """With a wall moved onto an end, it might fail for another reason."""
    return problem.maker.blocked_ends(simpler).keys() <= problem.maker.blocked_ends(case).keys() and problem.fits(
        simpler
    )
