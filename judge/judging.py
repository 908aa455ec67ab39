"""Judging a solver: batches of cases until one fails, then the smallest input that shows the failure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, takewhile
from random import Random

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.missing_promise import missing_promise
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.referee import Evidence
from gridwalk.judge.shrinking import Shrinker
from gridwalk.judge.solvers.solver import Solver, Trial
from gridwalk.judge.tally import Tally
from gridwalk.models.basics.errors import InputError
from gridwalk.puzzle.text.exchange import Case
from gridwalk.solver.common.budget import Budget

START_SECONDS = 3.0
SHRINK_SECONDS = 8.0
_FIRST_RANDOM_BATCH = 25
_LARGER_CASES = 24
_BATCH_OF_EVERY = 500
_CASES_IN_A_TRIAL_RUN = 60
_SAMPLES = "the contest's samples"
_LARGER = "cases larger than the file's"
_FEW_INPUTS, _A_ROUND = 200, 200
_REPEATS = 12
_REPEATING_SECONDS = 1.5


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
    stage: str = ""
    stopped: str | None = None
    """A crash or a limit on a case that is larger than the problem's own."""
    paces: list[tuple[float, float]] = field(default_factory=list)
    """The work and the time of each batch that passed. Work is measured by the time that it is allowed."""
    hasty: bool = True
    """Whether a batch that is far slower than the last is stopped early. One false alarm turns this off."""

    def __post_init__(self) -> None:
        self.tally, self.clock = Tally(self.problem), Budget(self.seconds)

    def judge(self, seed: int, count: int | None = None) -> Trial | None:
        """The smallest failure that could be found, or None if every case passed."""
        count = self.problem.maker.default_cases if count is None else count
        for stage, batch in self._batches(Random(seed), count):
            self.stage = stage
            for cases in self._runs(batch):
                if failure := self._failure_in(cases):
                    return failure
                if self.clock.left <= 0:
                    return None
                if self.stopped and self.stage == _LARGER:
                    break
        return None

    def _batches(self, rng: Random, count: int) -> Iterator[tuple[str, list[Case]]]:
        """One case goes first, to learn how long the program takes to start. Later batches grow."""
        maker, is_one = self.problem.maker, self.problem.is_one_a_run
        yield from ((_SAMPLES, cases) for cases in self.samples)
        own, edges = maker.samples(), maker.edge_cases()
        for stage, cases in (("the problem's own cases", own), ("edge cases", edges)):
            if not (self.paces or is_one) and len(cases) > 1:
                yield stage, cases[:1]
            yield stage, cases
        stream = maker.random_cases(rng)
        yield from self._random(stream, count, first=_FIRST_RANDOM_BATCH if self.paces else 1)
        yield "the input at full limits", maker.full_input(rng)[: 2 if is_one else None]
        yield from self._larger(rng) if count else ()
        few = min(count, _FEW_INPUTS)  # a process for each case is far dearer
        every, are_all = maker.every_input(*((few, few // 4) if is_one else (25 * few, few)))
        for first in range(0, len(every), _BATCH_OF_EVERY):
            yield "every small input", every[first : first + _BATCH_OF_EVERY]
        self.tally.is_every_input = are_all
        while self.seconds and not are_all:
            yield from self._random(stream, _A_ROUND * (1 if is_one else 25), first=maker.batch_cases)
            yield from self._larger(rng)

    def _random(self, stream: Iterator[Case], count: int, first: int) -> Iterator[tuple[str, list[Case]]]:
        size, most = first, 1 if self.problem.is_one_a_run else self.problem.maker.batch_cases
        while count > 0:
            size = min(size, count, most)
            yield "random cases", list(self._in_time(stream, size))
            count, size = count - size, size * 4

    def _in_time(self, stream: Iterator[Case], count: int) -> Iterator[Case]:
        return takewhile(lambda _: self.clock.left > 0, islice(stream, count))

    def _larger(self, rng: Random) -> Iterator[tuple[str, list[Case]]]:
        """Cases grow while their answers are quick, and the program copes."""
        wanted = _LARGER_CASES // 2 if self.problem.is_one_a_run else _LARGER_CASES
        for stream in () if self.stopped else self.problem.maker.larger_cases(rng):
            batch: list[Case] = []
            with suppress(InputError):  # the rules do not fit so large a grid, or its answers are slow
                batch.extend(self._in_time(stream, wanted))
            yield _LARGER, batch
            if len(batch) < wanted or self.stopped:
                return

    def _runs(self, cases: list[Case]) -> list[list[Case]]:
        if cases and not self.problem.is_one_a_run:
            return [cases]
        return [[case] for case in cases]

    def _failure_in(self, cases: list[Case]) -> Trial | None:
        trial = self._try(cases, hasty=self.hasty and bool(self.paces))
        if trial.code != "AC" and not all(map(self.problem.referee.fits, cases)):
            valid = list(filter(self.problem.referee.fits, cases))  # nobody is blamed for a case that has no meaning
            return self._failure_in(valid) if valid else None
        if self.stage == _LARGER and trial.code not in ("AC", "WA", "PE"):  # it may not be meant for so large a case
            rows, columns = max(case[:2] for case in cases)
            self.stopped = f"{trial.code} on {rows}x{columns}"
            return None
        if trial.code == "TLE" and not self.paces:
            trial = self._try(cases)  # a first start may be slow, while caches fill or a scanner reads the program
        if trial.cut_short:
            # Far slower than before. If one case hangs, it is found much sooner than the batch's allowance ends.
            if self.is_a_trial_run:
                return trial
            if (small := self._shrunk(trial)) is not trial:
                return self._explained(small, trial)
            self.hasty = False
            trial = self._try(cases)
        if trial.code == "AC":
            self.paces.append((self._work(cases), trial.run.seconds))
            self.tally.add(cases)
            self.on_passed(len(cases) if self.stage == "random cases" or self.seconds else 0)
            return None
        if self.is_a_trial_run:
            return trial
        is_flaky = trial.code != "TLE" and self._passes(cases)  # shrinking would then only waste its time
        smallest = trial if is_flaky else self._shrunk(trial)
        if smallest.code in ("WA", "PE"):
            self.problem.referee.confirm(smallest.cases[smallest.marked.index])
        if is_flaky or not (smallest.repeats or self._repeats(smallest)):
            cause = "it fails only sometimes: it passed the same input when it was run again, so no input is to blame"
            return replace(smallest, marked=replace(smallest.marked, cause=cause), repeats=False)
        return self._explained(smallest, trial)

    def _explained(self, smallest: Trial, first: Trial) -> Trial:
        causes = [self._cause(smallest, first)]
        if self.stage != _SAMPLES and len(smallest.cases) == 1:
            known = [*self.problem.maker.samples(), *(case for cases in self.samples for case in cases)]
            causes.append(missing_promise(self.problem, smallest.cases[0], known, self._passes_on))
        cause = "; ".join(filter(None, causes)) or None
        return replace(smallest, marked=replace(smallest.marked, cause=cause), repeats=True)

    def _passes_on(self, problem: Problem) -> bool:
        trial_run = Judge(problem, self.solver, self.run_limit, is_a_trial_run=True)
        return trial_run.judge(0, _CASES_IN_A_TRIAL_RUN) is None and not trial_run.tally.sameness

    def _repeats(self, failure: Trial) -> bool:
        """Runs the input again, at least once, and more often if that is quick."""
        budget = Budget(_REPEATING_SECONDS)
        for _ in range(_REPEATS):
            if self._passes(failure.cases):
                return False
            if budget.left <= 0:
                break
        return True

    def _work(self, cases: list[Case]) -> float:
        return sum(map(self.problem.maker.seconds_for, cases))

    def _allowance(self, cases: list[Case]) -> float:
        return self.run_limit or START_SECONDS + self._work(cases)

    def _try(self, cases: list[Case], hasty: bool = False) -> Trial:
        allowance = self._allowance(cases)
        patience = self._patience(cases) if hasty else allowance
        seconds = patience if patience < allowance / 2 else allowance
        if self.stage == _LARGER:
            seconds = allowance = min(allowance, max(START_SECONDS, self._patience(cases)))
        trial = self.solver.attempt(self.problem, cases, seconds)
        if self.stage == _LARGER and trial.wrong_before:  # a crash is forgiven there, but a wrong answer is not
            return replace(trial, marked=trial.wrong_before)
        return replace(trial, cut_short=trial.code == "TLE" and seconds < allowance)

    def _patience(self, cases: list[Case]) -> float:
        """Several times what the batches so far suggest."""
        if not self.paces:
            return 0.5
        (_, start), (work, seconds) = self.paces[0], self.paces[-1]
        return 0.3 + 4 * (start + seconds * self._work(cases) / work)

    def _shrunk(self, failure: Trial) -> Trial:
        """A smaller input with the same verdict, or else `failure` itself."""
        if self.shrink_seconds <= 0:
            return failure
        smallest, is_slow = failure, failure.code == "TLE"

        def fails(cases: list[Case]) -> bool:
            nonlocal smallest
            trial = self._try(cases, hasty=bool(self.paces) or is_slow)
            smallest = trial if trial.code == failure.code else smallest
            return trial.code == failure.code

        shrinker, budget = Shrinker(failure.cases, fails), Budget(self.shrink_seconds)
        shrinker.fewer(failure.marked.index, budget)
        fewest = smallest
        shrinker.simpler(self.problem, budget.at_most(self.shrink_seconds / 2) if is_slow else budget)
        # A run that was cut short proves nothing, so it is run again in full before it is reported.
        for trial in [smallest] if smallest is fewest else [smallest, fewest]:
            if trial is not failure and trial.cut_short:
                trial = replace(self._try(trial.cases), repeats=True)
            if trial.code == failure.code:
                return trial
        return failure

    def _cause(self, smallest: Trial, first: Trial) -> str | None:
        """Shrinking can slide from one fault to another, so the first failure is examined as well."""
        cases, marked = smallest.cases, smallest.marked
        if smallest.code not in ("WA", "PE", "RE"):
            return None
        text = self.problem.inputs.write(cases)
        if smallest.code == "RE" and (crash := self.solver.why_it_crashed(text, self._allowance(cases))):
            return crash
        if marked.cause and (len(cases) > 1 or marked.got):
            return marked.cause
        if len(cases) > 1:
            passes_alone = self._passes([cases[marked.index]])
            return (
                "the case passes when it is alone, so something is kept from an earlier case" if passes_alone else None
            )
        evidence = Evidence(cache(self.problem.maker.controls), self._answers, self._passes)
        small = self.problem.likely_cause(cases[0], marked.got, evidence)
        if first is smallest or smallest.code != "WA":
            return "; ".join(filter(None, [marked.cause, small]))
        large = self.problem.likely_cause(first.cases[first.marked.index], first.marked.got, evidence)
        earlier = f"before shrinking, {large}" if large and large != small else None
        return "; ".join(filter(None, [small, earlier]))

    def _answers(self, cases: list[Case]) -> list[Answer] | None:
        answers: list[Answer] = []
        for some in self._runs(cases):
            if (given := self.solver.answers(self.problem, some, self._allowance(some))) is None:
                return None
            answers += given
        return answers

    def _passes(self, cases: list[Case]) -> bool:
        return all(self._try(some).code == "AC" for some in self._runs(cases))
