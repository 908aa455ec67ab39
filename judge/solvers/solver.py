"""`Solver`: something that answers cases."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.solvers.running import Run
from gridwalk.puzzle.text.exchange import Case


@dataclass(frozen=True)
class Trial:
    cases: list[Case]
    run: Run
    marked: Marked
    cut_short: bool = False
    """It was stopped before its allowance was up, so its TLE is only a suspicion."""
    wrong_before: Marked | None = None
    """A wrong answer that it gave before it crashed or passed a limit."""
    repeats: bool | None = None
    """Whether the solver failed the same input when it was run again, once that is known."""

    @property
    def code(self) -> str:
        return self.marked.verdict.verdict


class Solver(ABC):
    @abstractmethod
    def attempt(self, problem: Problem, cases: list[Case], seconds: float) -> Trial: ...

    @abstractmethod
    def answers(self, problem: Problem, cases: list[Case], seconds: float) -> list[Answer] | None:
        """What it says about each case, right or wrong, if that can be read."""

    def why_it_crashed(self, input_text: str, seconds: float) -> str | None:
        return None

    def replay(self, feed: str, saved: str | None = None) -> str | None:
        """A shell command that runs it on what `feed` prints, or on the saved file."""
        return None
