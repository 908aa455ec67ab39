"""`judge` and `generate`."""

import math
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json, Limits, PuzzleFlags
from gridwalk.commands.progress import progress
from gridwalk.judge.judging import SHRINK_SECONDS, Judge
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.problems.samples import read_samples
from gridwalk.judge.report import expected_in, failed_build, report_on
from gridwalk.judge.submissions.running import Program
from gridwalk.judge.submissions.sources import BuildFailed, solver_for
from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_CASES
from gridwalk.models.result import Report
from gridwalk.showing.saving import require_folder, write_case

_CASES_IN_AN_INPUT = 10

ProblemName = Annotated[str, Argument(metavar="PROBLEM", help="matrix, hamilton or a puzzle file.")]


@dataclass(frozen=True)
class Draws:
    job: ClassVar[str] = "Cases"
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same cases.")] = 0
    size: Annotated[str | None, Option(metavar="SIDES", help="A side, 4x6, or a range: 2..8, 2x3..9x9")] = None
    values: Annotated[str | None, Option(metavar="RANGE", help="For a puzzle file: 0..9, or a list.")] = None

    def problem(self, name: str, flags: PuzzleFlags, limits: Limits) -> Problem:
        problem = flags.problem(name, limits, self.size, self.values)
        _ = problem.maker  # sizes and values that do not fit are refused before any work
        return problem


def judge(
    name: ProblemName,
    command: Annotated[
        list[str],
        Argument(metavar="SOURCE | -- COMMAND...", help="A source file, or a command. It reads standard input."),
    ],
    draws: Draws,
    limits: Limits,
    flags: PuzzleFlags,
    samples: Annotated[
        str | None, Option(metavar="DIR", help="The contest's .in and .ans files. They test the problem file first.")
    ] = None,
    cases: Annotated[int | None, Option(min=0, max=MAX_CASES, metavar="N", help="How many random cases.")] = None,
    seconds: Annotated[float | None, Option(metavar="N", help="Keep trying for N seconds, or until one fails.")] = None,
    run_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="CPU time for one run. By default the file's, or by its cases.")
    ] = None,
    memory_limit: Annotated[
        int | None, Option(min=1, metavar="MB", help="Peak memory, with children. By default the file's, or 1024.")
    ] = None,
    output_limit: Annotated[int, Option(min=1, metavar="MB", help="Output in one run.")] = Program.output_mb,
    shrink_time: Annotated[float, Option(min=0, metavar="SECONDS", help="For shrinking a failure.")] = SHRINK_SECONDS,
    save: Annotated[str | None, Option(metavar="DIR", help="Keep a failing input as .in and .ans files.")] = None,
    json: Json = False,
) -> Exit:
    """Test a program, and print the smallest input on which it fails.

    \b
    gridwalk judge maze-problem solver.cpp
    gridwalk judge my-problem.toml solver.py --samples samples
    gridwalk judge my-problem.toml Main.java --size 2..8 --values 1..9
    gridwalk judge matrix --save failures -- ./a.out
    """
    for flag, given in (("--run-limit", run_limit), ("--seconds", seconds)):
        if given is not None and not given > 0:
            raise InputError(f"{flag} must be above 0 seconds, not {given}")
    if math.isnan(shrink_time):
        raise InputError("--shrink-time must be a number of seconds")
    problem = draws.problem(name, flags, limits)
    if save is not None:
        require_folder(Path(save))
    inputs = [] if samples is None else read_samples(problem, samples)
    saved = None
    try:
        program = Program(command, memory_limit or problem.memory_limit or Program.memory_mb, output_limit)
        with progress("judging", None if seconds else cases) as bar, solver_for(program) as solver:
            judging = Judge(problem, solver, run_limit, shrink_time, inputs, seconds=seconds, on_passed=bar.advance)
            failure = judging.judge(draws.seed, cases)
    except BuildFailed as error:
        return _print(failed_build(str(error), error.errors, draws.seed), json)
    try:
        if failure and save is not None:
            texts = problem.inputs.write(failure.cases), expected_in(judging, failure)
            saved = str(write_case(Path(save), "failure-", *texts))
    finally:  # the failure is reported even if it cannot be saved
        code = _print(report_on(judging, failure, draws.seed, saved), json)
    return code


def _print(report: Report, json: bool) -> Exit:
    if json:
        console.out_json(vars(report))
    else:
        console.show([report])
    return {"AC": Exit.ANSWERED, "UNDECIDED": Exit.STOPPED}.get(report.verdict, Exit.WRONG)


def generate(
    name: ProblemName,
    draws: Draws,
    limits: Limits,
    flags: PuzzleFlags,
    cases: Annotated[
        int | None, Option(min=1, max=10**6, metavar="N", help="Cases in an input: 10, if it can hold several.")
    ] = None,
    answers: Annotated[bool, Option("--answers", help="After the input print a blank line, then its answers.")] = False,
    out: Annotated[str | None, Option(metavar="DIR", help="Write numbered .in and .ans pairs here.")] = None,
    files: Annotated[int, Option(min=1, max=10**4, metavar="N", help="With --out, how many pairs.")] = 5,
) -> Exit:
    """Print seeded input for a problem, with its answers on request.

    \b
    gridwalk generate matrix --seed 7 --cases 100 > matrices.txt
    gridwalk generate maze-problem --size 5..30 --out tests --files 20
    """
    problem = draws.problem(name, flags, limits)
    if problem.is_one_a_run and cases not in (None, 1):
        raise InputError("this problem's input holds one case; for several, use --out DIR with --files N")
    stream = filter(problem.referee.fits, problem.maker.random_cases(Random(draws.seed)))
    cases = cases or (1 if problem.is_one_a_run else _CASES_IN_AN_INPUT)
    if out is None:
        with progress("generating"):
            drawn = list(islice(stream, cases))
            text = problem.inputs.write(drawn) + ("\n" + problem.expected(drawn) if answers else "")
        console.out(text.removesuffix("\n"))
        return Exit.ANSWERED
    require_folder(Path(out))
    with progress("generating", files) as bar:
        for bar.done in range(files):
            drawn = list(islice(stream, cases))
            console.out(str(write_case(Path(out), "", problem.inputs.write(drawn), problem.expected(drawn))))
    return Exit.ANSWERED
