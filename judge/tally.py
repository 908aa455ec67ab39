"""`Tally`: what the cases that a program has passed were like, and so what a verdict may claim."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from operator import itemgetter

from gridwalk.judge.cases.maker import Size
from gridwalk.judge.mistakes.mistake import Mistake
from gridwalk.judge.problems.problem import Problem
from gridwalk.models.basics.errors import quoted
from gridwalk.puzzle.text.exchange import Case

_MOST_ANSWERS = 1000
_FEW_OTHERS, _ENOUGH_OTHERS = 0.05, 100
"""Cases with another answer than the commonest: as a share of all, and as a number."""
_WORK_A_MISTAKE = 300_000


@dataclass
class Tally:
    problem: Problem
    passed: int = 0
    with_path: int = 0
    answers: Counter[str] = field(default_factory=Counter)
    least: Size | None = None
    most: Size = (0, 0)
    """The fewest and the most rows and columns."""
    is_every_input: bool = False
    tested: set[str] = field(default_factory=set)
    """The usual mistakes that some case would have shown."""
    _spent: Counter[str] = field(default_factory=Counter)

    def add(self, cases: list[Case]) -> None:
        self.passed += len(cases)
        rows, columns = zip(self.least or cases[0][:2], *(case[:2] for case in cases), strict=True)
        self.least, self.most = (min(rows), min(columns)), (max(self.most[0], *rows), max(self.most[1], *columns))
        for answer in map(self.problem.referee.answer, cases):
            self.with_path += answer.has_path
            if len(self.answers) < _MOST_ANSWERS:
                self.answers[" ".join(answer.fields.values()) or ("a path" if answer.has_path else "no path")] += 1
        self.tested |= {mistake.words for mistake in self.untested if self._shows(mistake, cases)}

    def _shows(self, mistake: Mistake, cases: list[Case]) -> bool:
        """One that is dear to work out is looked for only for so long, and then only where it was aimed at."""
        if not mistake.shown_by.isdisjoint(cases):
            return True
        meter = mistake.referee.meter
        for case in takewhile(lambda _: self._spent[mistake.words] < _WORK_A_MISTAKE, cases):
            before = meter.work
            if mistake.shows_on(case):
                return True
            self._spent[mistake.words] += round(meter.work - before)
        return False

    @property
    def untested(self) -> list[Mistake]:
        mistakes = () if self.is_every_input else self.problem.mistakes
        return [mistake for mistake in mistakes if mistake.is_sure and mistake.words not in self.tested]

    @property
    def sameness(self) -> str | None:
        """In words, if nearly all the cases had one answer, so that passing them shows little."""
        answer, times = max(self.answers.items(), key=itemgetter(1), default=("", 0))
        others = self.passed - times
        if self.is_every_input or others >= _ENOUGH_OTHERS or others > _FEW_OTHERS * self.passed:
            return None
        return f"{times:,} of the {self.passed:,} cases had the same answer, {quoted(answer)}"
