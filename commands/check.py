"""`check`, on its own or as another judge's checker."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json, Limits, Optimal, Rules
from gridwalk.formats.drawing import draw
from gridwalk.formats.reading import Source, read_input
from gridwalk.formats.saving import require_writable, write_whole
from gridwalk.formats.text import decode, name_of, printable, read_bytes, read_text
from gridwalk.judge.catalogue import problem_named
from gridwalk.judge.checking import ACCEPTED, answer_lines, check_every_path, check_puzzle, wrong_line_count
from gridwalk.judge.problem import Problem
from gridwalk.models.errors import InputError
from gridwalk.models.result import Verdict, placed
from gridwalk.models.task import Task

Protocol = Literal["testlib", "kattis"]

JURY_FAULT = 3
_CODES: dict[Protocol | None, dict[str, int]] = {
    None: {"AC": Exit.ANSWERED, "WA": Exit.WRONG, "PE": Exit.WRONG},
    "testlib": {"AC": 0, "WA": 1, "PE": 2},
    "kattis": {"AC": 42, "WA": 43, "PE": 43},
}


@dataclass(frozen=True)
class Files:
    input: str
    output: str
    answer: str | None = None
    report: Path | None = None


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    cause: str | None = None
    drawing: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        first = f"{self.verdict.verdict}: {self.verdict.reason or 'the output is right'}"
        cause = [f"likely cause: {self.cause}"] if self.cause else []
        return [first, *cause, *(["a right path:", *self.drawing] if self.drawing else [])]


def check(
    files: Annotated[list[str], Argument(metavar="INPUT OUTPUT [ANSWER]")],
    rules: Rules,
    limits: Limits,
    problem: Annotated[
        str | None, Option(metavar="P", help="INPUT is as `generate P` writes it: matrix, hamilton or a puzzle file.")
    ] = None,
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
    gridwalk check --protocol testlib INPUT OUTPUT ANSWER [REPORT]
    gridwalk check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
    """
    named = _files(files, protocol)
    if named.report:
        require_writable(named.report)
    if optimal and not every:
        raise InputError("--optimal goes with --all")
    checker = _checker(named.input, rules, limits, problem, every, optimal)
    output = decode(read_bytes(named.output), "replace")
    with console.progress("checking"):
        if named.answer and not (jury := checker.report(decode(read_bytes(named.answer), "replace"))).verdict.ok:
            raise InputError(f"{name_of(named.answer)}: the jury's answer is itself wrong: {jury.verdict.reason}")
        report = checker.report(output)
    if named.report:
        write_whole(named.report, printable("\n".join(report.lines())) + "\n")
    if json:
        console.out_json({**report.verdict.model_dump(), "cause": report.cause})
    elif protocol != "kattis":
        console.show(report.lines(), as_note=protocol is not None)
    return _CODES[protocol][report.verdict.verdict]


def _files(files: list[str], protocol: Protocol | None) -> Files:
    if protocol == "kattis":
        if len(files) < 3:  # Kattis may add arguments of its own after these
            raise InputError("--protocol kattis takes INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
        named = Files(files[0], "-", files[1], Path(files[2]) / "judgemessage.txt")
    elif protocol == "testlib":
        if len(files) not in (3, 4):
            raise InputError("--protocol testlib takes INPUT OUTPUT ANSWER [REPORT]")
        named = Files(files[0], files[1], files[2], Path(files[3]) if files[3:] else None)
    elif len(files) in (2, 3):
        named = Files(files[0], files[1], files[2] if files[2:] else None)
    else:
        raise InputError("check takes INPUT OUTPUT [ANSWER]")
    if [named.input, named.output, named.answer].count("-") > 1:
        raise InputError("only one file can be standard input")
    return named


@dataclass(frozen=True)
class _CaseChecker:
    """For a problem's exchange: a line for each case."""

    problem: Problem[Any]
    cases: list[Any]

    def report(self, output: str) -> Report:
        marked = self.problem.mark(self.cases, output)
        if marked.verdict.verdict != "WA":
            return Report(marked.verdict, marked.cause)
        case = self.cases[marked.index]
        self.problem.confirm(case)
        cause = marked.cause or self.problem.likely_cause(case, answer_lines(output)[marked.index], lambda _: False)
        return Report(marked.verdict, cause, self.problem.drawing(case))


@dataclass(frozen=True)
class _PuzzleChecker:
    """For what `solve` or `list` prints."""

    source: Source
    limits: Limits
    every: bool
    optimal: bool

    def report(self, output: str) -> Report:
        several = self.source.count != 1
        answers = answer_lines(output) if several else [output]
        if len(answers) != self.source.count:
            return Report(wrong_line_count(self.source.count, len(answers)))
        for index, (puzzle, answer) in enumerate(zip(self.source.puzzles(), answers, strict=True), 1):
            budget, task = self.limits.budget(), Task.of(puzzle)
            if self.every:
                finding = check_every_path(task, answer, budget, self.optimal)
            else:
                finding = check_puzzle(task, answer, budget)
            if not finding.verdict.ok:
                drawing = draw(puzzle, task.board.cells_along(finding.better)) if finding.better else []
                return Report(placed(finding.verdict, f"case {index}") if several else finding.verdict, drawing=drawing)
        return Report(ACCEPTED)


def _checker(
    file: str, rules: Rules, limits: Limits, name: str | None, every: bool, optimal: bool
) -> _CaseChecker | _PuzzleChecker:
    if name is None:
        source = read_input(file, rules.format, rules.changes())
        if every and source.count != 1:
            raise InputError(f"--all checks the paths of one puzzle, but {source.text.name} holds {source.count}")
        if every or not source.has_contest_rules:
            return _PuzzleChecker(source, limits, every, optimal)
        problem = problem_named(source.format, limits.time_limit, limits.workers)
        return _CaseChecker(problem, list(source.matrices or source.shapes or ()))
    if every:
        raise InputError("--all does not go with --problem, whose answers are one line a case")
    problem = problem_named(name, limits.time_limit, limits.workers, rules.changes(), rules.format)
    return _CaseChecker(problem, list(problem.read(read_text(file))))
