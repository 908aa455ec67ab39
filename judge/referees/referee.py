"""`Referee`: it knows the right answers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.models.result import Verdict
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.solver.control.budget import Budget

_MOST_REMEMBERED = 12_000

Said = list[tuple[Case, Answer]]
"""Cases, with what a program says about each."""


@dataclass(frozen=True)
class Evidence:
    """What is known of a program beyond the case that it failed."""

    controls: list[Case]
    """Other cases to ask about."""
    said: Said
    """Its answers to those, right or wrong."""
    passes: Callable[[list[Case]], bool]
    crashed_on: tuple[Case, ...] = ()
    """Those to which it gave no answer that could be read."""


class Referee(ABC):
    def __init__(self, new_budget: Callable[[], Budget]) -> None:
        self._new_budget, self._deadline = new_budget, math.inf
        self.answer: Callable[[Case], Answer] = lru_cache(_MOST_REMEMBERED)(self.solve)

    def budget(self) -> Budget:
        """For one answer."""
        budget = self._new_budget()
        budget.deadline = min(budget.deadline, self._deadline)
        return budget

    @contextmanager
    def within(self, clock: Budget) -> Iterator[None]:
        """Meanwhile no answer goes on past this clock."""
        before = self._deadline
        self._deadline = min(self._deadline, clock.deadline)
        try:
            yield
        finally:
            self._deadline = before

    @abstractmethod
    def solve(self, case: Case) -> Answer:
        """A right answer, by a quick exact method. `answer` is the same, cached."""

    @abstractmethod
    def confirm(self, case: Case) -> None:
        """Raises `EngineFault` unless a second method agrees with `solve`, where the size allows."""

    @abstractmethod
    def mark(self, case: Case, got: Answer) -> Verdict: ...

    def likely_cause(self, case: Case, got: Answer | None, evidence: Evidence) -> str | None:
        """A cause that the evidence shows. `got` is None if the program gave no answer."""
        return None

    @abstractmethod
    def puzzle(self, case: Case) -> Puzzle:
        """Raises `PuzzleError` if the problem's rules have no meaning on this case."""

    def keys(self, case: Case) -> Puzzle:
        """The same, perhaps without validation."""
        return self.puzzle(case)

    def fits(self, case: Case) -> bool:
        return True

    def is_quick(self, case: Case, work: float = 0) -> bool:
        """Its answer is known already, or takes no more than so much work."""
        return True

    def drawing(self, case: Case, got: Answer | None) -> list[str]:
        """A right path on the case's grid, beside the one that was printed."""
        return []
