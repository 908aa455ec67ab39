"""`Referee`: it knows the right answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.models.result import Verdict
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.exchange import Case
from gridwalk.solver.common.budget import Budget

_MOST_REMEMBERED = 5000


@dataclass(frozen=True)
class Evidence:
    """What can be learnt of a program beyond the case that it failed."""

    controls: Callable[[], list[Case]]
    """Other cases to ask about."""
    answers: Callable[[list[Case]], list[Answer] | None]
    """What it says about them, if that can be read."""
    passes: Callable[[list[Case]], bool]


class Referee(ABC):
    def __init__(self, budget: Callable[[], Budget]) -> None:
        self.budget = budget
        self.answer: Callable[[Case], Answer] = lru_cache(_MOST_REMEMBERED)(self.solve)

    @abstractmethod
    def solve(self, case: Case) -> Answer:
        """A right answer, by a quick exact method. `answer` is the same, remembered."""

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

    def is_quick(self, case: Case) -> bool:
        """Its answer takes little work, so it is fair to ask of a program too."""
        return True

    def drawing(self, case: Case, got: Answer | None) -> list[str]:
        """A right path on the case's grid, beside the one that was printed."""
        return []
