"""Judging a solver: stage after stage of cases, until one fails or the work is done."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from random import Random

from gridwalk.judge.diagnosis import WRONG_OUTPUT, Diagnosis
from gridwalk.judge.missing_promise import promise_line
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.submissions.programs import ProgramSolver
from gridwalk.judge.submissions.solver import Job, Solver, Trial
from gridwalk.judge.tally import EVERY_INPUT, Tally
from gridwalk.judge.trials import Trials
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.result import Verdict
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

SHRINK_SECONDS = 8.0
USUAL_SECONDS = 26.0
"""The usual work takes less, unless the program is slow to start. It then sees only the first of the cases."""
LARGEST = "the largest cases"
BLOCKED_ENDS = "cases with a blocked end"
RANDOM = "random cases"
_SHARE_FOR_THE_LARGEST = 0.6
_OVERSIZE_SECONDS = 1.0
_FIRST_BATCH = 25
_FEW_CASES = 8
_RUNS_ALONE = 12
_CASES_IN_A_TRIAL_RUN = 300
_ALL_INPUTS, _SMALLEST_INPUTS = 2000, 200
"""Every input is tried if there are so few. Otherwise so many, from the smallest sizes."""


@dataclass
class Judge:
    problem: Problem
    solver: Solver
    run_limit: float | None = None
    shrink_seconds: float = SHRINK_SECONDS
    samples: Sequence[list[Case]] = ()
    """The contest's own inputs."""
    is_a_trial_run: bool = False
    """It only asks whether there is a failure."""
    seconds: float | None = None
    """Cases are made and run for so long, however many they are."""
    on_passed: Callable[[int], None] = lambda cases: None
    tally: Tally = field(init=False)
    stopped_by: Trial | None = None
    """A crash or a limit on the smallest case that is larger than anyone has said that a case may be."""
    doubt: Trial | None = None
    """A failure on a blocked end, of which nobody has said whether it can be."""
    is_hasty: bool = True
    """Whether a batch that is far slower than the last is stopped early. One false alarm turns this off."""

    def __post_init__(self) -> None:
        self.tally = Tally(self.problem)
        self.trials = Trials(self.problem, self.solver, self.run_limit or self.problem.run_limit)
        self.known = list(chain(*self.samples))
        self.diagnosis = Diagnosis(self.trials, self.shrink_seconds, self.known, self._passes_on)

    def judge(self, seed: int, count: int | None = None) -> Trial | None:
        """The smallest failure that could be found, or None if every case passed."""
        failure = self.first_failure(seed, count)
        if failure:
            return failure if failure.repeats else self.diagnosis.of(failure)
        return self.doubt and self._undecided(self.doubt)

    def first_failure(self, seed: int, count: int | None = None) -> Trial | None:
        """`count` is the number of random cases."""
        self.clock = Budget(self.seconds or (USUAL_SECONDS if count is None else None))
        return self._first_failure(self._in_time(self._jobs(seed, count), self.clock))

    def _jobs(self, seed: int, count: int | None) -> Iterator[Job]:
        """Small cases come first, so that a plain fault is found at once. The largest come next."""
        maker, trials = self.problem.maker, self.trials
        for cases in self.samples:
            yield from trials.jobs(cases, "the contest's samples")
        self.known[:0] = own = maker.samples()
        for job in self._batches(own, "the problem's own cases"):
            yield replace(job, is_measured=True)
        yield from self._batches(maker.edge_cases(), "edge cases", first=maker.batch_cases)
        if not self.is_a_trial_run:
            for case in maker.with_blocked_ends():
                yield from trials.jobs([case], BLOCKED_ENDS)
            yield from self._in_time(self._largest(seed), self.clock.at_most(_SHARE_FOR_THE_LARGEST * self.clock.left))
        few = _SMALLEST_INPUTS if count is None else min(count, _SMALLEST_INPUTS)
        every, are_all = maker.every_input(few * _ALL_INPUTS // _SMALLEST_INPUTS, few)
        yield from self._batches(every, EVERY_INPUT, first=maker.batch_cases)
        self.tally.inputs_in_all = len(every) if are_all else None
        if not are_all:
            stream = maker.trial_cases(Random(seed), is_endless=bool(self.seconds) or count is not None)
            yield from self._batches(islice(stream, None if self.seconds else count), RANDOM)

    def _largest(self, seed: int) -> Iterator[Job]:
        for cases in self.problem.maker.largest(Random(f"{seed} largest")):
            is_checked = all(self.problem.referee.is_quick(case, 0) for case in cases) or len(cases) > 1
            for job in self.trials.jobs(cases, LARGEST):
                yield replace(job, is_checked=is_checked, is_measured=True)

    def _batches(self, cases: Iterable[Case], stage: str, first: int = _FIRST_BATCH) -> Iterator[Job]:
        """The very first case goes alone, to learn how long the program takes to start. Later batches grow."""
        most = 1 if self.problem.is_one_a_run else self.problem.maker.batch_cases
        stream = iter(cases)
        size = first
        is_oversize = self.problem.maker.is_oversize
        while batch := self._next_batch(stream, min(size, most) if self.trials.paces else 1):
            size *= 4
            for job in self.trials.jobs([case for case in batch if not is_oversize(case)], stage):
                is_hasty = self.is_hasty and len(job.cases) > 1
                yield replace(job, seconds=self.trials.hasty_allowance(job.cases)) if is_hasty else job
            for job in self.trials.jobs([case for case in batch if is_oversize(case) and self._may_take(case)], stage):
                yield replace(job, seconds=min(job.seconds, _OVERSIZE_SECONDS + self.trials.hasty_allowance(job.cases)))

    def _next_batch(self, stream: Iterator[Case], size: int) -> list[Case]:
        """A batch is cut short in time to be run."""
        batch = []
        clock = self.clock.at_most(self.clock.left / 2)
        for case in islice(stream, size):
            batch.append(case)
            if clock.left <= 0:
                break
        return batch

    def _may_take(self, case: Case) -> bool:
        return self.stopped_by is None or max(case[:2]) < max(self.stopped_by.case[:2])

    def _in_time(self, jobs: Iterator[Job], clock: Budget) -> Iterator[Job]:
        """Making and answering cases is under the clock too."""
        while clock.left > 0:
            try:
                with self.problem.referee.within(clock):
                    job = next(jobs, None)
            except (InputError, LimitReached):
                if clock.left > 0:
                    raise
                return
            if job is None:
                return
            yield job

    def _first_failure(self, jobs: Iterator[Job]) -> Trial | None:
        with closing(self.trials.of_each(jobs, self.clock)) as trials:
            failures = map(self._failure_in, map(self.trials.marking_haste, trials))
            failure = next(filter(None, failures), None)
        if failure is None or not self._was_disturbed(failure):
            return failure
        self.trials.is_side_by_side = False
        return self._first_failure(jobs)

    def _was_disturbed(self, failure: Trial) -> bool:
        """Two runs at once may have shared a file. If the failure does not come back, the rest run one at a time."""
        was_beside_others = self.trials.workers > 1 and isinstance(self.solver, ProgramSolver)
        return was_beside_others and failure.code != "TLE" and self.trials.passes(failure.cases * _RUNS_ALONE)

    def _failure_in(self, trial: Trial) -> Trial | None:
        """The trial, if the program is to blame for it. A batch may come back as a part of itself."""
        if trial.code == "AC":
            self.trials.note_the_pace(trial)
            self.tally.add(trial)
            self.on_passed(len(trial.cases) if trial.job.stage == RANDOM else 0)
            return None
        valid = list(filter(self.problem.referee.fits, trial.cases))
        if len(valid) < len(trial.cases):  # nobody is blamed for a case that has no meaning
            return self._retried(trial, valid)
        if trial.job.stage == BLOCKED_ENDS and self._unsettled_ends(trial.case):
            self.doubt = self.doubt or trial
            return None
        if self.problem.maker.is_oversize(trial.case) and trial.case not in self.known:
            return self._on_an_oversize_case(trial)
        return self._too_slow(trial) if trial.code == "TLE" else trial

    def _retried(self, trial: Trial, cases: list[Case]) -> Trial | None:
        return self._failure_in(self.trials.again(trial.job, cases)) if cases else None

    def _on_an_oversize_case(self, trial: Trial) -> Trial | None:
        """Only wrong output counts there, and not even that if the program has run past the end of a table."""
        if trial.wrong_before:
            trial = replace(trial, marked=trial.wrong_before)
        if not self._may_take(trial.case):
            return None
        if trial.code in WRONG_OUTPUT and not self._overruns(trial):
            return trial
        self.stopped_by = trial
        return None

    def _overruns(self, trial: Trial) -> bool:
        report = self.solver.why_it_crashed(self.problem.inputs.write(trial.cases), trial.job.seconds) or ""
        return "out of bounds" in report or "buffer-overflow" in report

    def _too_slow(self, trial: Trial) -> Trial | None:
        cases, trials = trial.cases, self.trials
        if not trials.paces:  # a first start may be slow, while caches fill or a scanner reads the program
            trial = trials.again(trial.job)
            return trial if trial.code == "TLE" else self._failure_in(trial)
        if trials.run_limit and len(cases) > _FEW_CASES and not self.problem.contest:
            # The contest's limit is for the contest's number of cases, which nobody has stated.
            return self._retried(trial, cases[: len(cases) // 2]) or self._retried(trial, cases[len(cases) // 2 :])
        if not trial.cut_short or self.is_a_trial_run:
            return trial
        # Far slower than before. If one case hangs, it is found much sooner than the batch's allowance ends.
        small = self.diagnosis.shrunk(trial)
        if small is not trial:
            return self.diagnosis.explained(small, trial)
        self.is_hasty = False
        return self._retried(trial, cases)

    def _unsettled_ends(self, case: Case) -> list[str]:
        """For each end that is blocked here, but in no known case: the promise that it is open."""
        maker = self.problem.maker
        settled = {end for known in self.known for end in maker.blocked_ends(known)}
        return [promise for end, promise in maker.blocked_ends(case).items() if end not in settled]

    def _undecided(self, doubt: Trial) -> Trial:
        maker, promises = self.problem.maker, self.problem.promises
        needed = [promise for case in maker.with_blocked_ends() for promise in self._unsettled_ends(case)]
        stated = promises.texts if promises else ()
        line = promise_line(list(dict.fromkeys([*stated, *needed])))
        reason = (
            f"it fails only where an end is blocked ({doubt.code}: {doubt.marked.verdict.reason}). "
            f"If the contest allows that, the program is wrong; if not, [exchange] needs: {line}"
        )
        return replace(doubt, marked=Marked(Verdict(verdict="UNDECIDED", reason=reason)), repeats=True)

    def _passes_on(self, problem: Problem) -> bool:
        trial_run = Judge(problem, self.solver, self.run_limit, is_a_trial_run=True)
        return trial_run.first_failure(0, _CASES_IN_A_TRIAL_RUN) is None and not trial_run.tally.sameness
