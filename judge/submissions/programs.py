"""A program that reads standard input, as a solver."""

import os
import shlex
import signal
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.referees.checking import ACCEPTED, answer_lines
from gridwalk.judge.submissions.running import Feed, Program, Run, run
from gridwalk.judge.submissions.solver import Job, Solver, Trial
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.pool import in_order

_RUNS_A_PARCEL = 16
_PARCELS_AHEAD = 3


@dataclass(frozen=True)
class ProgramSolver(Solver):
    program: Program

    def attempt(self, problem: Problem, job: Job) -> Trial:
        return _trial(problem, job, run(self.program, _feed(problem, job)))

    def attempts(
        self, problem: Problem, jobs: Iterable[Job], clock: Budget, workers: int
    ) -> Generator[Trial, None, None]:
        """Other processes run the program, while this one makes the next cases."""
        if workers == 1:
            yield from super().attempts(problem, jobs, clock, workers)
            return
        sent = deque[list[Job]]()

        def feeds() -> Iterator[list[Feed]]:
            for parcel in _parcels(jobs):
                sent.append(parcel)
                yield [_feed(problem, job) for job in parcel]

        work = partial(_run_each, self.program, clock.deadline)
        with closing(in_order(work, feeds(), workers, _PARCELS_AHEAD)) as outcomes:
            for runs in outcomes:
                parcel = sent.popleft()
                yield from map(partial(_trial, problem), parcel, runs)
                yield from super().attempts(problem, parcel[len(runs) :], clock, workers)

    def replay(self, feed: str, saved: str | None = None) -> str:
        command = shlex.join(self.program.command)
        return f"{feed} | {command}" if saved is None else f"{command} < {shlex.quote(saved)}"


def _feed(problem: Problem, job: Job) -> Feed:
    lines = len(answer_lines(problem.expected(job.cases))) if job.is_checked else 0
    return Feed(problem.inputs.write(job.cases), job.seconds, lines, job.is_measured)


def _trial(problem: Problem, job: Job, ran: Run) -> Trial:
    cases = job.cases
    if ran.failure is None:
        marked = problem.mark(cases, ran.output) if job.is_checked else Marked(ACCEPTED)
        return Trial(job, ran, marked, partial(problem.answers_in, cases, ran.output))
    answered = ran.output.count("\n") // len(problem.outputs.output.lines)
    marked = Marked(ran.failure, min(answered, len(cases) - 1))
    wrong_before = problem.wrong_so_far(cases, ran.output) if job.is_checked else None
    return Trial(job, ran, marked, lambda: None, wrong_before=wrong_before)


def _parcels(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    """A small run takes less time than sending it to a worker does. A measured one is large, so it goes at once."""
    parcel: list[Job] = []
    for job in jobs:
        if parcel and job.stage != parcel[0].stage:
            yield parcel
            parcel = []
        parcel.append(job)
        if job.is_measured or len(parcel) == _RUNS_A_PARCEL:
            yield parcel
            parcel = []
    if parcel:
        yield parcel


def _run_each(program: Program, deadline: float, feeds: list[Feed]) -> list[Run]:
    """In a worker, up to the first crash or limit. Told to end, it first kills the program and all that it started."""
    runs: list[Run] = []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        for feed in feeds:
            if time.monotonic() >= deadline or (runs and runs[-1].failure is not None):
                break
            runs.append(run(program, feed))
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    except KeyboardInterrupt:
        os._exit(1)
    return runs
