"""`Tally`: what the cases that a program has passed were like, and so what a verdict may claim."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from gridwalk.judge.mistakes.mistake import MOST_CELLS, Mistake
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.submissions.solver import Trial
from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.grid import Size
from gridwalk.puzzle.exchange.table import Case

EVERY_INPUT = "every small input"
_MOST_ANSWERS = 1000
_MOST_KEPT = 1000
_FEW_OTHERS, _ENOUGH_OTHERS = 0.05, 100
"""Cases with another answer than the commonest: as a share of all, and as a number."""
_WORK_A_MISTAKE = 200_000


@dataclass
class Tally:
    problem: Problem
    passed: int = 0
    with_path: int = 0
    answers: Counter[str] = field(default_factory=Counter)
    least: Size | None = None
    most: Size = (0, 0)
    """The fewest and the most rows and columns."""
    unchecked: int = 0
    """The cases that were run only for time, memory and crashes."""
    slowest: Trial | None = None
    peak_bytes: int = 0
    inputs_in_all: int | None = None
    """How many different inputs there are, if they are few."""
    _of_every_input: int = 0
    _kept: list[Case] = field(default_factory=list)
    _tested: set[str] = field(default_factory=set)

    def add(self, trial: Trial) -> None:
        cases = trial.cases
        self.peak_bytes = max(self.peak_bytes, trial.run.peak_bytes)
        if self.slowest is None or trial.run.cpu_seconds > self.slowest.run.cpu_seconds:
            self.slowest = trial
        if not trial.job.is_checked:
            self.unchecked += len(cases)
            return
        self.passed += len(cases)
        if trial.job.stage == EVERY_INPUT:
            self._of_every_input += len(cases)
        rows, columns = zip(self.least or cases[0][:2], *(case[:2] for case in cases), strict=True)
        self.least = (min(rows), min(columns))
        self.most = (max(self.most[0], *rows), max(self.most[1], *columns))
        for answer in map(self.problem.referee.answer, cases):
            self.with_path += answer.has_path
            if len(self.answers) < _MOST_ANSWERS:
                self.answers[" ".join(answer.fields.values()) or ("a path" if answer.has_path else "no path")] += 1
        self._note_what_is_tested(cases)

    def _note_what_is_tested(self, cases: list[Case]) -> None:
        """A large case is quick to look at, as only a wrong number is worked out on it. Small ones wait for the end."""
        mistakes = [mistake for mistake in self.problem.mistakes if mistake.words not in self._tested]
        for case in cases:
            if case.area <= MOST_CELLS and len(self._kept) < _MOST_KEPT:
                self._kept.append(case)
            for mistake in mistakes:
                if case in mistake.shown_by or (case.area > MOST_CELLS and mistake.shows_on(case)):
                    self._tested.add(mistake.words)

    @property
    def is_every_input(self) -> bool:
        return self._of_every_input == self.inputs_in_all

    @cached_property
    def untested(self) -> list[str]:
        """The usual mistakes that no case would have shown."""
        mistakes = () if self.is_every_input else self.problem.mistakes
        doubted = [it for it in mistakes if it.is_sure and it.words not in self._tested]
        shown = {it.words for it in doubted if self._shows(it)}
        return list(dict.fromkeys(it.words for it in doubted if it.words not in shown))

    def _shows(self, mistake: Mistake) -> bool:
        """One that is dear to work out is looked for only for so long."""
        meter = mistake.referee.meter
        until = meter.work + _WORK_A_MISTAKE
        return any(mistake.shows_on(case) for case in self._kept if meter.work < until)

    @property
    def sameness(self) -> str | None:
        """In words, if nearly all the cases had one answer, so that passing them shows little."""
        answer, times = max(self.answers.items(), key=itemgetter(1), default=("", 0))
        others = self.passed - times
        if self.is_every_input or others >= _ENOUGH_OTHERS or others > _FEW_OTHERS * self.passed:
            return None
        return f"{times:,} of the {self.passed:,} cases had the same answer, {quoted(answer)}"
