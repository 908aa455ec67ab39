"""`Problem`: all that checking, judging and generating need to know about one kind of input."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from gridwalk.formats.text import Text
from gridwalk.judge.checking import ACCEPTED, answer_lines, wrong_line_count
from gridwalk.models.result import Verdict, placed
from gridwalk.solver.budget import Budget

Case = TypeVar("Case")

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Marked:
    verdict: Verdict
    index: int = 0
    """The first case whose line is wrong or missing."""
    cause: str | None = None


class Problem(ABC, Generic[Case]):
    default_cases: int
    batch_cases: int
    seconds_a_case: float
    no_path: str
    """The answer to a case without a path."""

    def __init__(self, seconds: float | None, workers: int | None) -> None:
        self.seconds, self.workers = seconds, workers
        self._answers: dict[Case, str] = {}

    def budget(self) -> Budget:
        return Budget(self.seconds, self.workers)

    @abstractmethod
    def read(self, text: Text) -> Iterable[Case]: ...

    @abstractmethod
    def write_case(self, case: Case) -> str: ...

    @abstractmethod
    def solve(self, case: Case) -> str:
        """The right line, by a quick exact method."""

    @abstractmethod
    def confirm(self, case: Case) -> None:
        """Raises `EngineFault` unless CP-SAT agrees with `solve`, where the size allows."""

    @abstractmethod
    def mark_line(self, case: Case, got: str) -> Verdict: ...

    @abstractmethod
    def samples(self) -> list[Case]: ...

    @abstractmethod
    def edge_cases(self) -> list[Case]: ...

    @abstractmethod
    def random_cases(self, rng: Random) -> Iterator[Case]:
        """An endless stream."""

    @abstractmethod
    def full_input(self, rng: Random) -> list[Case]:
        """One input at the problem's limits."""

    @abstractmethod
    def simpler(self, case: Case) -> list[Case | None]:
        """Simpler cases, boldest first. None keeps the place of a change that does not apply to this case."""

    @abstractmethod
    def likely_cause(self, case: Case, got: str, passes: Callable[[list[Case]], bool]) -> str | None:
        """A cause that the evidence shows. `passes` runs the program on other cases, to gather more."""

    def drawing(self, case: Case) -> list[str]:
        """The right answer on the case's grid."""
        return []

    def write(self, cases: Sequence[Case]) -> str:
        return f"{len(cases)}\n" + "".join(map(self.write_case, cases))

    def answer(self, case: Case) -> str:
        if case not in self._answers:
            if len(self._answers) > _MOST_REMEMBERED:
                self._answers.clear()
            self._answers[case] = self.solve(case)
        return self._answers[case]

    def answers(self, cases: Sequence[Case]) -> str:
        return "".join(f"{self.answer(case)}\n" for case in cases)

    def mark(self, cases: Sequence[Case], output: str) -> Marked:
        lines = answer_lines(output)
        if len(lines) != len(cases):
            pairs = enumerate(zip(cases, lines, strict=False))
            index = next((i for i, (case, got) in pairs if got != self.answer(case)), len(lines))
            cause: str | None = (
                "a missing line, or a missing line break" if len(lines) < len(cases) else "an extra line"
            )
            cause = cause if lines else "it printed nothing"
            return Marked(wrong_line_count(len(cases), len(lines)), max(0, min(index, len(cases) - 1)), cause)
        for index, (case, got) in enumerate(zip(cases, lines, strict=True)):
            if got != self.answer(case) and not (verdict := self.mark_line(case, got)).ok:
                cause = "letter case" if got.lower() == self.answer(case).lower() else None
                return Marked(placed(verdict, f"case {index + 1}") if len(cases) > 1 else verdict, index, cause)
        return Marked(ACCEPTED)
