"""`judge` and `generate`."""

import math
import shlex
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated, Any

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json, Limits, PuzzleFlags
from gridwalk.commands.progress import progress
from gridwalk.formats.flags import read_size, read_values
from gridwalk.formats.saving import require_folder, write_case
from gridwalk.judge.catalogue import problem_named
from gridwalk.judge.judging import SHRINK_SECONDS, Judge, Trial
from gridwalk.judge.problem import Problem
from gridwalk.judge.running import Program
from gridwalk.models.errors import InputError, plural, short
from gridwalk.models.limits import MAX_CASES

_MOST_LINES_SHOWN = 40
_MOST_OUTPUT_KEPT = 2**16

ProblemName = Annotated[str, Argument(metavar="PROBLEM", help="matrix, hamilton or a puzzle file.")]


@dataclass(frozen=True)
class Draws:
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same cases.")] = 0
    size: Annotated[str | None, Option(metavar="SIDES", help="A side, or 4x6. By default 5, or the file's.")] = None
    values: Annotated[str | None, Option(metavar="RANGE", help="For a puzzle file: 0..9, or a list.")] = None

    def problem(self, name: str, flags: PuzzleFlags, limits: Limits) -> Problem[Any]:
        size = None if self.size is None else read_size(self.size)
        values = None if self.values is None else read_values(self.values)
        return problem_named(
            name, limits.time_limit, limits.workers, flags.changes(), flags.format, size, values, flags.skip_lines
        )


def judge(
    name: ProblemName,
    command: Annotated[list[str], Argument(metavar="-- COMMAND...", help="It reads the input on standard input.")],
    draws: Draws,
    limits: Limits,
    flags: PuzzleFlags,
    cases: Annotated[int | None, Option(min=0, max=MAX_CASES, metavar="N", help="How many random cases.")] = None,
    run_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="For one run of the program. By default it grows with the batch.")
    ] = None,
    memory_limit: Annotated[
        int, Option(min=1, metavar="MB", help="Resident memory, with children.")
    ] = Program.memory_mb,
    output_limit: Annotated[int, Option(min=1, metavar="MB", help="Output in one run.")] = Program.output_mb,
    shrink_time: Annotated[float, Option(min=0, metavar="SECONDS", help="For shrinking a failure.")] = SHRINK_SECONDS,
    save: Annotated[str | None, Option(metavar="DIR", help="Keep a failing input as .in and .ans files.")] = None,
    json: Json = False,
) -> Exit:
    """Test a program, and print the smallest input on which it fails.

    \b
    gridwalk judge hamilton -- ./a.out
    gridwalk judge matrix --save failures -- python3 solver.py
    gridwalk judge my-puzzle.toml --size 4x4 --values 1..9 -- java Main
    """
    if run_limit is not None and not run_limit > 0:
        raise InputError(f"--run-limit must be above 0 seconds, not {run_limit}")
    if math.isnan(shrink_time):
        raise InputError("--shrink-time must be a number of seconds")
    problem = draws.problem(name, flags, limits)
    if save is not None:
        require_folder(Path(save))
    judging = Judge(problem, Program(command, memory_limit, output_limit), run_limit, shrink_time)
    count = problem.default_cases if cases is None else cases
    with progress("judging", count) as bar:
        failure = judging.judge(draws.seed, count, lambda done: setattr(bar, "done", bar.done + done))
    mix = {"cases": judging.passed, "with_path": judging.with_path, "without_path": judging.passed - judging.with_path}
    if failure is None:
        reason = (
            f"right on all {judging.passed:,} cases: {mix['with_path']:,} with a path, {mix['without_path']:,} without"
        )
        if len(judging.answers) == 1:
            (answer,) = judging.answers
            console.note(f"warning: every case had the same answer, {short(answer)}, so this run shows little")
        if json:
            console.out_json({"verdict": "AC", "reason": reason, "seed": draws.seed, **mix})
        else:
            console.out(f"AC: {reason} (seed {draws.seed})")
        return Exit.ANSWERED
    fields = _failure_fields(problem, failure, command)
    try:
        if save is not None:
            saved = write_case(Path(save), "failure-", fields["input"], fields["expected"])
            fields |= {"saved": str(saved), "replay": f"{shlex.join(command)} < {shlex.quote(str(saved))}"}
    finally:  # the failure is reported even if it cannot be saved
        if json:
            console.out_json({**fields, "stage": judging.stage, "seed": draws.seed, **mix})
        else:
            drawing = problem.drawing(failure.cases[failure.marked.index]) if failure.code == "WA" else []
            found = f"found in {judging.stage}, after {plural(judging.passed, 'right case')} (seed {draws.seed})"
            console.show(_failure_lines(fields, found, drawing))
    return Exit.WRONG


def generate(
    name: ProblemName,
    draws: Draws,
    limits: Limits,
    flags: PuzzleFlags,
    cases: Annotated[int, Option(min=1, max=10**6, metavar="N", help="Cases in an input.")] = 10,
    answers: Annotated[bool, Option("--answers", help="After the input print a blank line, then its answers.")] = False,
    out: Annotated[str | None, Option(metavar="DIR", help="Write numbered .in and .ans pairs here.")] = None,
    files: Annotated[int, Option(min=1, max=10**4, metavar="N", help="With --out, how many pairs.")] = 5,
) -> Exit:
    """Print seeded input for a problem, with its answers on request.

    \b
    gridwalk generate matrix --seed 7 --cases 100 > matrices.txt
    gridwalk generate hamilton --seed 7 --out tests
    """
    problem = draws.problem(name, flags, limits)
    stream = problem.random_cases(Random(draws.seed))
    if out is None:
        with progress("generating"):
            drawn = list(islice(stream, cases))
            text = problem.write(drawn) + ("\n" + problem.answers(drawn) if answers else "")
        console.out(text.removesuffix("\n"))
        return Exit.ANSWERED
    require_folder(Path(out))
    with progress("generating", files) as bar:
        for bar.done in range(files):
            drawn = list(islice(stream, cases))
            console.out(str(write_case(Path(out), "", problem.write(drawn), problem.answers(drawn))))
    return Exit.ANSWERED


def _failure_fields(problem: Problem[Any], failure: Trial[Any], command: list[str]) -> dict[str, Any]:
    text = problem.write(failure.cases)
    lines = text.splitlines()
    replay = f"printf '%s\\n' {shlex.join(lines)} | {shlex.join(command)}" if len(lines) <= _MOST_LINES_SHOWN else None
    return {
        **failure.marked.verdict.model_dump(),
        "input": text,
        "expected": problem.answers(failure.cases),
        "got": failure.run.output[:_MOST_OUTPUT_KEPT],
        "cause": failure.marked.cause,
        "stderr": failure.run.errors,
        "replay": replay,
        "repeats": failure.repeats,
    } | ({"reason": _with_last_words(failure)} if failure.code == "RE" else {})


def _with_last_words(failure: Trial[Any]) -> str:
    lines = failure.run.errors.strip().split("\n")
    last = next((line for line in lines if line.startswith("Exception in thread")), lines[-1])
    return failure.marked.verdict.reason + (f", after writing: {short(last, 200)}" if last else "")


def _failure_lines(fields: dict[str, Any], found: str, drawing: list[str]) -> list[str]:
    def block(heading: str, text: str) -> list[str]:
        lines = text.split("\n", _MOST_LINES_SHOWN)
        more = ["..."] if lines[_MOST_LINES_SHOWN:] and lines[-1] else []
        shown = [short(line, 500) for line in lines[:_MOST_LINES_SHOWN]] + more
        return [f"{heading}:", *("  " + line for line in "\n".join(shown).rstrip("\n").split("\n"))]

    lines = [f"{fields['verdict']}: {fields['reason']}"]
    lines += [f"likely cause: {fields['cause']}"] if fields["cause"] else []
    if not fields["repeats"]:
        return [*lines, found, *(block("its standard error", fields["stderr"]) if fields["stderr"] else [])]
    lines += [found, *block("input", fields["input"]), *block("expected", fields["expected"])]
    lines += block("got", fields["got"] or "(nothing)")
    lines += block("a right path", "\n".join(drawing)) if drawing else []
    lines += block("its standard error", fields["stderr"]) if fields["stderr"] else []
    return [*lines, f"replay: {fields['replay'] or 'the input is long; keep it with --save DIR'}"]
