"""`Solver`: something that answers cases."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.submissions.running import Run
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget


@dataclass(frozen=True)
class Job:
    """One run."""

    cases: list[Case]
    seconds: float
    stage: str = ""
    is_checked: bool = True
    """If not, its answers are not known, and only a crash or a limit counts."""
    is_measured: bool = False
    """Its peak of memory is wanted, which makes its start slower."""


@dataclass(frozen=True)
class Trial:
    job: Job
    run: Run
    marked: Marked
    answers: Callable[[], list[Answer] | None]
    """What it says about each case, right or wrong, if that can be read."""
    cut_short: bool = False
    """It was stopped before its allowance was up, so its TLE is only a suspicion."""
    wrong_before: Marked | None = None
    """A wrong answer that it gave before it crashed or passed a limit."""
    repeats: bool | None = None
    """Whether the solver failed the same input when it was run again, once that is known."""

    @property
    def cases(self) -> list[Case]:
        return self.job.cases

    @property
    def case(self) -> Case:
        """The first that it got wrong."""
        return self.cases[self.marked.index]

    @property
    def code(self) -> str:
        return self.marked.verdict.verdict


class Solver(ABC):
    @abstractmethod
    def attempt(self, problem: Problem, job: Job) -> Trial: ...

    def attempts(
        self, problem: Problem, jobs: Iterable[Job], clock: Budget, workers: int
    ) -> Generator[Trial, None, None]:
        """In order, until the clock runs out. It may use so many cores."""
        for job in jobs:
            if clock.left <= 0:
                return
            yield self.attempt(problem, job)

    def why_it_crashed(self, input_text: str, seconds: float) -> str | None:
        return None

    def replay(self, feed: str, saved: str | None = None) -> str | None:
        """A shell command that runs it on what `feed` prints, or on the saved file."""
        return None
