"""`check`, on its own or as another judge's checker."""

from dataclasses import asdict, dataclass, field
from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.options import Json, Limits, Optimal, ProblemOption, PuzzleFlags
from gridwalk.commands.progress import progress
from gridwalk.commands.protocols import CODES, Files, Protocol, files_named
from gridwalk.judge.problems.catalogue import Wishes, problem_named
from gridwalk.judge.problems.problem import Problem, contest_cases
from gridwalk.judge.referees.checking import (
    ACCEPTED,
    answer_lines,
    check_output,
    malformed,
    split_answers,
    wrong_line_count,
)
from gridwalk.judge.referees.referee import Evidence
from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.result import Verdict, placed
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.exchange.table import Case
from gridwalk.questions.question import Question
from gridwalk.reading.files.text import decode, name_of, read_bytes, read_text
from gridwalk.reading.sources import Source
from gridwalk.showing.saving import require_writable
from gridwalk.showing.terminal.drawing import draw

_MOST_COMPARED = 200
"""Of an output's answers, with those of a usual mistake."""


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    cause: str | None = None
    drawing: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        first = f"{self.verdict.verdict}: {self.verdict.reason or 'the output is right'}"
        cause = [f"likely cause: {self.cause}"] if self.cause else []
        return [first, *cause, *self.drawing]


def check(
    files: Annotated[list[str], Argument(metavar="INPUT OUTPUT [ANSWER]")],
    flags: PuzzleFlags,
    limits: Limits,
    problem: ProblemOption = None,
    every: Annotated[bool, Option("--all", help="OUTPUT is every path, as `list` prints them.")] = False,
    optimal: Optimal = False,
    protocol: Annotated[
        Protocol | None, Option(case_sensitive=False, help="Use this protocol's arguments and exit codes.")
    ] = None,
    json: Json = False,
) -> int:
    """Is OUTPUT right for INPUT? Any tied optimum is. A jury's ANSWER is checked too.

    \b
    gridwalk check matrices.txt mine.txt
    ./my-solver | gridwalk check sum-path - --all
    gridwalk check --protocol testlib INPUT OUTPUT ANSWER [REPORT [-appes]]
    gridwalk check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
    """
    named = files_named(files, protocol)
    if named.report:  # the calling judge names it, so it may be any file but an input
        require_writable(named.report, None, [named.input, named.output, named.answer, problem])
    try:
        if optimal and not every:
            raise InputError("--optimal goes with --all")
        checker = _checker(named.input, flags, limits, problem, every, optimal)
        with progress("checking"):
            report = _examine(checker, named, protocol)
    except Exception as error:
        named.write_report("FAIL", [f"FAIL: {error}"])
        raise
    named.write_report(report.verdict.verdict, report.lines())
    if json:
        console.out_json({**report.verdict.model_dump(), "cause": report.cause})
    elif protocol != "kattis":
        console.show(report.lines(), as_note=protocol is not None)
    return CODES[protocol][report.verdict.verdict]


def _examine(checker: "_CaseChecker | _PuzzleChecker", named: Files, protocol: Protocol | None) -> Checked:
    if named.answer:
        answer = decode(read_bytes(named.answer), "replace")
        is_left_out = protocol == "kattis" and not answer.strip()
        jury = ACCEPTED if is_left_out else checker.report(answer).verdict
        if not jury.ok:
            raise InputError(f"{name_of(named.answer)}: the jury's answer is itself wrong: {jury.reason}")
    try:
        output = read_bytes(named.output)
    except InputError as error:
        if protocol is None:
            raise
        return Checked(malformed(str(error)))  # to a judge, a missing or oversized output is the contestant's fault
    return checker.report(decode(output, "replace"))


@dataclass(frozen=True)
class _CaseChecker:
    """For a problem's exchange."""

    problem: Problem
    cases: list[Case]

    def report(self, output: str) -> Checked:
        marked = self.problem.mark(self.cases, output)
        referee = self.problem.referee
        if not marked.verdict.ok and self.cases and (promise := self.problem.broken_promise(self.cases[marked.index])):
            raise InputError(f"case {marked.index + 1} breaks the promise {quoted(promise, 200)}, so nobody is blamed")
        if marked.verdict.verdict != "WA":
            return Checked(marked.verdict, marked.cause)
        case = self.cases[marked.index]
        referee.confirm(case)
        said = list(zip(self.cases, self.problem.answers_in(self.cases, output) or (), strict=False))
        evidence = Evidence(self.cases, said[:_MOST_COMPARED], passes=lambda _: False)
        cause = marked.cause or self.problem.likely_cause(case, marked.got, evidence)
        return Checked(marked.verdict, cause, referee.drawing(case, marked.got))


@dataclass(frozen=True)
class _PuzzleChecker:
    """For what `solve` or `list` prints."""

    source: Source
    limits: Limits
    every: bool
    optimal: bool

    def report(self, output: str) -> Checked:
        several = self.source.count != 1
        first = next(self.source.puzzles(), None)
        if first is None:
            answers = answer_lines(output)
        else:
            answers = split_answers(output, board_of(first)) if several else [output]
        if len(answers) != self.source.count:
            return Checked(wrong_line_count(self.source.count, len(answers)))
        for index, (puzzle, answer) in enumerate(zip(self.source.puzzles(), answers, strict=True), 1):
            finding = check_output(Question(puzzle, **asdict(self.limits)), answer, self.every, self.optimal)
            if not finding.verdict.ok:
                better = finding.better and board_of(puzzle).cells_along(finding.better)
                drawing = ["a right path:", *draw(puzzle, better)] if better else []
                return Checked(
                    placed(finding.verdict, f"case {index}") if several else finding.verdict, drawing=drawing
                )
        return Checked(ACCEPTED)


def _checker(
    file: str, flags: PuzzleFlags, limits: Limits, name: str | None, every: bool, optimal: bool
) -> _CaseChecker | _PuzzleChecker:
    if name is None:
        source = flags.read(file, is_quiet=True)
        if every and source.count != 1:
            raise InputError(f"--all checks the paths of one puzzle, but {source.text.name} holds {source.count}")
        if every or not source.has_contest_rules:
            return _PuzzleChecker(source, limits, every, optimal)
        return _CaseChecker(problem_named(source.format, limits.budget, Wishes()), contest_cases(source))
    if every:
        raise InputError("--all does not go with --problem, whose output is one answer a case")
    problem = flags.problem(name, limits)
    return _CaseChecker(problem, problem.read(read_text(file)))
