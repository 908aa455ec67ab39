"""A Python function as a solver. It is called in this process, once for each case."""

import inspect
import signal
import threading
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.referees.checking import ACCEPTED, malformed
from gridwalk.judge.submissions.returns import as_answer
from gridwalk.judge.submissions.running import WAITING, Run, blocked, too_slow
from gridwalk.judge.submissions.solver import Job, Solver, Trial
from gridwalk.models.basics.errors import quoted
from gridwalk.models.result import Verdict
from gridwalk.puzzle.exchange.fields import Known
from gridwalk.puzzle.exchange.table import ENDS, Case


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

    def _call(self, case: Case, constants: Known) -> object:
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
