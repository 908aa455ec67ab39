"""`Problem`: where cases come from, who knows their answers, and how both are written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gridwalk.judge.cases.maker import Maker
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.judge.exchange.outputs import Answer, Outputs
from gridwalk.judge.mistakes.causes import likely_cause
from gridwalk.judge.mistakes.mistake import Mistake
from gridwalk.judge.mistakes.table import usual_mistakes
from gridwalk.judge.promises.keeping import Promises
from gridwalk.judge.referees.checking import ACCEPTED, answer_lines, malformed, wrong, wrong_line_count
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.referee import Evidence, Referee, Said
from gridwalk.models.basics.errors import PuzzleError, plural, quoted
from gridwalk.models.result import Verdict, placed
from gridwalk.puzzle.exchange.table import Case
from gridwalk.reading.files.text import Text
from gridwalk.reading.sources import Format, Source, read_source

_MISSING = "a missing line, or a missing line break"


@dataclass(frozen=True)
class Marked:
    verdict: Verdict
    index: int = 0
    """The first case whose answer is wrong or missing."""
    cause: str | None = None
    got: Answer | None = None
    """That answer, if it could be read."""

    def among(self, cases: Sequence[Case], index: int) -> "Marked":
        verdict = placed(self.verdict, f"case {index + 1}") if len(cases) > 1 else self.verdict
        return replace(self, verdict=verdict, index=index)


@dataclass(frozen=True)
class Problem:
    new_maker: Callable[[Sequence[Mistake]], Maker]
    referee: Referee
    inputs: Inputs
    outputs: Outputs
    promises: Promises | None = None
    narrower: "Callable[[Sequence[str], Sequence[int] | None], Problem] | None" = None
    """The same problem with more promises, or with only these values."""
    contest: Format | None = None
    """One of the two classics, whose files have readers of their own."""
    run_limit: float | None = None
    memory_limit: int | None = None
    """The contest's, where its file states them."""
    has_stated_values: bool = False

    @cached_property
    def maker(self) -> Maker:
        """Made on demand, as a problem whose cases cannot be made can still be solved and checked."""
        return self.new_maker(self.mistakes)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return usual_mistakes(self.referee) if isinstance(self.referee, GridReferee) else []

    def likely_cause(self, case: Case, got: Answer | None, evidence: Evidence) -> str | None:
        if not (got and isinstance(self.referee, GridReferee)):
            return self.referee.likely_cause(case, got, evidence)
        if evidence.crashed_on:  # no usual mistake explains that too
            return None
        failures = [(case, got), *self.wrong_among(evidence.said)]
        passes = [each for each in evidence.said if each not in failures]
        return likely_cause(self.referee, self.mistakes, failures, passes)

    def wrong_among(self, said: Said) -> Said:
        return [(case, got) for case, got in said if not self.mark_answer(case, got).verdict.ok]

    @property
    def is_one_a_run(self) -> bool:
        return self.inputs.frame == "one"

    def read(self, text: Text) -> list[Case]:
        if self.contest:
            return contest_cases(read_source(text, self.contest))
        cases = self.inputs.read(text)
        for line, case in cases:
            try:
                self.referee.puzzle(case)
            except PuzzleError as error:
                raise text.error(line, str(error)) from None
        return [case for _, case in cases]

    def fits(self, case: Case) -> bool:
        return self.promises.allow(case) if self.promises else self.referee.fits(case)

    def broken_promise(self, case: Case) -> str | None:
        return self.promises.broken_by(case) if self.promises else None

    def expected(self, cases: Sequence[Case]) -> str:
        return "".join(self.outputs.write(self.referee.answer(it), it, number) for number, it in enumerate(cases, 1))

    def answers_in(self, cases: Sequence[Case], output: str) -> list[Answer] | None:
        answers = [got for got, _ in self.outputs.read(answer_lines(output), cases, self._have_paths(cases)) if got]
        return answers if len(answers) == len(cases) else None

    def mark(self, cases: Sequence[Case], output: str) -> Marked:
        lines, right = answer_lines(output), answer_lines(self.expected(cases))
        if lines == right:
            return Marked(ACCEPTED)
        if self.outputs.is_one_line and len(lines) != len(cases):
            index = next(
                (i for i, (got, line) in enumerate(zip(lines, right, strict=False)) if got != line), len(lines)
            )
            cause = _MISSING if len(lines) < len(cases) else "an extra line"
            if not lines:
                cause = "it printed nothing"
            return Marked(wrong_line_count(len(cases), len(lines)), max(0, min(index, len(cases) - 1)), cause)
        read = 0
        for index, (got, read) in enumerate(self.outputs.read(lines, cases, self._have_paths(cases))):
            marked = self.mark_answer(cases[index], got) if got else self._unreadable(lines, read)
            if not marked.verdict.ok:
                return marked.among(cases, index)
        if read < len(lines):
            reason = f"the answers end after {plural(read, 'line')}, but the output goes on with {quoted(lines[read])}"
            return Marked(malformed(reason), max(0, len(cases) - 1), "an extra line")
        return Marked(ACCEPTED)

    def wrong_so_far(self, cases: Sequence[Case], output: str) -> Marked | None:
        """A wrong answer among the whole lines that a program printed before it crashed or was stopped."""
        lines = answer_lines(output[: output.rfind("\n") + 1])
        for index, (got, read) in enumerate(self.outputs.read(lines, cases, self._have_paths(cases))):
            may_go_on = read >= len(lines) and not self.outputs.is_one_line and self.outputs.prints_path
            marked = self.mark_answer(cases[index], got) if got and not may_go_on else None
            if marked and marked.verdict.verdict == "WA":
                return marked.among(cases, index)
        return None

    def mark_answer(self, case: Case, got: Answer) -> Marked:
        if got.stray:
            return Marked(wrong(got.stray))
        verdict = self.referee.mark(case, got)
        if verdict.ok and got.slip:
            return Marked(wrong(got.slip), cause="letter case" if got.is_letter_case else None, got=got)
        return Marked(verdict, got=got)

    def _unreadable(self, lines: Sequence[str], at: int) -> Marked:
        if at < len(lines):
            line = quoted(lines[at]) if self.outputs.is_one_line else f"with {quoted(lines[at])} on line {at + 1}, it"
            return Marked(malformed(f"{line} is not {self.outputs.describe()}"))
        cause = _MISSING if lines else "it printed nothing"
        return Marked(malformed(f"the output ends too soon; an answer is {self.outputs.describe()}"), cause=cause)

    def _have_paths(self, cases: Sequence[Case]) -> list[bool]:
        return [self.referee.answer(case).has_path for case in cases]


def contest_cases(source: Source) -> list[Case]:
    if source.shapes:
        return [Case(*shape) for shape in source.shapes]
    return [Case.of(grid) for grid in source.matrices or ()]
