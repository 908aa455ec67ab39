"""A Python function as a solver. It is called in this process, once for each case."""

import inspect
import re
import signal
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from numbers import Real
from typing import Any

from gridwalk.judge.exchange.notation import Notation, line_text
from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.referees.checking import ACCEPTED, answer_lines, malformed
from gridwalk.judge.submissions.running import WAITING, Run, blocked, too_slow
from gridwalk.judge.submissions.solver import Job, Solver, Trial
from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.grid import is_pairs
from gridwalk.models.number.measure import in_base
from gridwalk.models.result import Verdict
from gridwalk.puzzle.exchange.fields import Field, FieldValues
from gridwalk.puzzle.exchange.table import ENDS, PATH_FORMS, Case
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.answers import NO_PATH


class _TimeIsUp(BaseException):
    """No `except Exception` in the function can swallow it."""


@dataclass(frozen=True)
class FunctionSolver(Solver):
    function: Callable[..., object]

    def attempt(self, problem: Problem, job: Job) -> Trial:
        cases = job.cases
        returned, ran = self._run(problem, cases, job.seconds)
        wrong = next(self._faults(problem, cases, returned), None) if job.is_checked else None
        answers = partial(self._answers, problem, cases, returned)
        if ran.failure is not None:
            return Trial(job, ran, Marked(ran.failure, min(len(returned), len(cases) - 1)), answers, wrong_before=wrong)
        return Trial(job, ran, wrong or Marked(ACCEPTED), answers)

    def _faults(self, problem: Problem, cases: list[Case], returned: list[object]) -> Iterator[Marked]:
        for index, (case, value) in enumerate(zip(cases, returned, strict=False)):
            got = as_answer(problem, case, value)
            marked = problem.mark_answer(case, got) if got else Marked(malformed(f"{quoted(value)} is not an answer"))
            if not marked.verdict.ok:
                yield marked.among(cases, index)

    def _answers(self, problem: Problem, cases: list[Case], returned: list[object]) -> list[Answer] | None:
        pairs = zip(cases, returned, strict=False)
        answers = [got for case, value in pairs if (got := as_answer(problem, case, value))]
        return answers if len(answers) == len(cases) else None

    def _run(self, problem: Problem, cases: list[Case], seconds: float) -> tuple[list[object], Run]:
        returned: list[object] = []
        constants = {name: value for name, value in problem.inputs.constants.items() if name in self._parameters}
        began = time.monotonic()
        cpu_began = time.process_time()
        errors = ""
        failure = None
        try:
            with _alarm("PROF", "SIGPROF", seconds), _alarm("REAL", "SIGALRM", WAITING * seconds):
                for case in cases:
                    returned.append(self._call(case, constants))
                    if time.process_time() - cpu_began > seconds:
                        raise _TimeIsUp
        except _TimeIsUp:
            failure = blocked(seconds) if time.monotonic() - began >= WAITING * seconds else too_slow(seconds)
        except (Exception, SystemExit) as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
            errors = "".join([*traceback.format_list(frames), *traceback.format_exception_only(error)])
            failure = Verdict(verdict="RE", reason=f"it raised {type(error).__name__}")
        output = "".join(f"{value if isinstance(value, str) else quoted(value, 10_000)}\n" for value in returned)
        return returned, Run(output, errors, time.monotonic() - began, failure, time.process_time() - cpu_began)

    @cached_property
    def _parameters(self) -> Collection[str]:
        with suppress(ValueError):  # a built-in function may not say
            return inspect.signature(self.function).parameters
        return ()

    def _call(self, case: Case, constants: FieldValues) -> object:
        """It gets lists of its own, which it may change. Whatever else the input carries comes as keywords."""
        more = {**constants, **{key: cell for key in ENDS if (cell := getattr(case, key))}, **dict(case.amounts)}
        if case.grid is None:
            return self.function(case.rows, case.columns, **more)
        return self.function([list(row) for row in case.grid], **more)


@contextmanager
def _alarm(clock_name: str, signal_name: str, seconds: float) -> Iterator[None]:
    """Breaks into a function that never returns. Only the main thread of a POSIX system can do that."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _TimeIsUp

    clock, number = getattr(signal, f"ITIMER_{clock_name}"), getattr(signal, signal_name)
    began = time.monotonic()
    handler = signal.signal(number, ring)
    earlier, interval = signal.setitimer(clock, min(seconds, 1e6))
    try:
        yield
    finally:  # a test runner may have an alarm of its own
        signal.setitimer(clock, 0)
        signal.signal(number, handler)
        signal.setitimer(clock, earlier and max(1e-3, earlier - (time.monotonic() - began)), interval)


def as_answer(problem: Problem, case: Case, value: Any) -> Answer | None:
    """None for no path; a number, a path, or a tuple of the output's fields; or the output's text."""
    outputs = problem.outputs
    if hasattr(value, "tolist"):
        value = value.tolist()
    fields = outputs.claims[True]
    if value is None or value is False or (isinstance(value, str) and value == NO_PATH and fields):
        return Answer(False)
    if value is True:
        return None if fields else Answer(True)
    if isinstance(value, str) and (answers := _as_output(problem, case, value)):
        return answers
    text_of = partial(_as_text, outputs.notation)
    if isinstance(value, tuple) and len(value) == len(fields) and not _is_cells(value):
        texts = [text_of(field, part) for field, part in zip(fields, value, strict=True)]
        return None if None in texts else Answer(True, dict(zip(fields, map(str, texts), strict=True)))
    if outputs.headline and (number := text_of(outputs.headline, value)):
        right = problem.referee.answer(case).fields.get(outputs.headline, "")
        if not isinstance(value, str) and outputs.headline.name == "value":
            number = _spelled_as(problem.referee.keys(case), value, number, right)
        says_none = number == "".join(map(line_text, outputs.none.lines)).split(":")[-1].strip()
        if (says_none or outputs.none == outputs.output) and not problem.referee.answer(case).has_path:
            return Answer(False, {} if says_none else {outputs.headline: number})
        return Answer(True, {outputs.headline: number}, also_says_none=says_none)
    if not outputs.counts and case.grid:
        for field in (Field("cells"), Field("moves")):
            if (text := text_of(field, value)) is not None:
                return Answer(True, {field: text})
    return None


def _spelled_as(puzzle: Puzzle, value: Any, decimal: str, right: str) -> str:
    """An integer has no base, and no way to keep a walk's leading zeros."""
    if not objectives_in(puzzle)[0].measure.is_spelled:
        return decimal
    digits = in_base(int(value), puzzle.base)
    return right if right.lstrip("0") == digits else digits


def _as_output(problem: Problem, case: Case, text: str) -> Answer | None:
    lines = answer_lines(text)
    got, read = next(problem.outputs.read(lines, [case], [problem.referee.answer(case).has_path]))
    return got if read == len(lines) else None


def _as_text(notation: Notation, field: Field, value: Any) -> str | None:
    """The value as the field is written, if it can be."""
    if field.name == "moves":
        is_moves = isinstance(value, str) and set(value) <= set(notation.letters)
        return value.translate(str.maketrans(notation.letters, "UDLR")) if is_moves else None
    if field.name == "cells":
        return " ".join(f"{row},{column}" for row, column in value) if _is_cells(value) else None
    if field.name in PATH_FORMS:
        rows = value if field.name == "grid" else [value]
        is_rows = isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows)
        if not (is_rows and all(rows)):
            return None
        return "\n".join(" ".join(map(str, row)) for row in rows)
    if isinstance(value, str):
        return value if re.fullmatch(notation.value if field.name == "value" else "-?[0-9]+", value) else None
    if field.name == "value" and isinstance(value, Fraction | float) and re.fullmatch(notation.value, "1/2"):
        return str(value) if isinstance(value, Fraction) else f"{value:.9f}"
    is_whole = isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0
    return in_base(int(value)) if is_whole else None


def _is_cells(value: Any) -> bool:
    return is_pairs(value) and bool(value)
