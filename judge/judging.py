"""Judging a solver: batches of cases until one fails, then the smallest input that shows the failure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice, takewhile
from random import Random

from gridwalk.judge.cases.maker import Size
from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.missing_promise import missing_promise
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.referee import Evidence
from gridwalk.judge.shrinking import Shrinker
from gridwalk.judge.solvers.solver import Solver, Trial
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
    passed: int = 0
    with_path: int = 0
    answers: set[str] = field(default_factory=set)
    """Up to two different answers among the cases that passed."""
    least: Size | None = None
    most: Size = (0, 0)
    """The fewest and the most rows and columns among them."""
    stage: str = ""
    stopped: str = ""
    """Why the cases grew no further, if that was for the program's sake."""
    paces: list[tuple[float, float]] = field(default_factory=list)
    """The work and the time of each batch that passed. Work is measured by the time that it is allowed."""
    hasty: bool = True
    """Whether a batch that is far slower than the last is stopped early. One false alarm turns this off."""

    def judge(self, seed: int, count: int, on_passed: Callable[[int], None] = lambda _: None) -> Trial | None:
        """The smallest failure that could be found, or None if every case passed."""
        if failure := self._first_failure(self._batches(rng := Random(seed), count), on_passed):
            return failure
        if count and (failure := self._larger(rng)):
            return failure
        is_one = self.problem.is_one_a_run  # a process for each case is far dearer
        every = self.problem.maker.every_input(*((count, count // 4) if is_one else (25 * count, count)))
        batches = (every[first : first + _BATCH_OF_EVERY] for first in range(0, len(every), _BATCH_OF_EVERY))
        if failure := self._first_failure((("every small input", batch) for batch in batches), on_passed):
            return failure
        if not self.with_path:
            raise InputError("no case has a path, so a pass would prove nothing; try other --size or --values")
        return None

    def _first_failure(
        self, batches: Iterable[tuple[str, list[Case]]], on_passed: Callable[[int], None]
    ) -> Trial | None:
        for self.stage, batch in batches:
            for cases in self._runs(batch):
                if failure := self._failure_in(cases):
                    return failure
                self._tally(cases)
                on_passed(len(cases) if self.stage == "random cases" else 0)
        return None

    def _larger(self, rng: Random) -> Trial | None:
        """Cases grow while their answers are quick. A right program may not be meant for them, so only WA counts."""
        self.stage, wanted = "cases larger than the file's", _LARGER_CASES // (1 + self.problem.is_one_a_run)
        for stream in self.problem.maker.larger_cases(rng):
            try:
                batch = list(takewhile(self.problem.referee.is_quick, islice(stream, wanted)))
            except InputError:  # the rules do not fit so large a grid
                return None
            for cases in self._runs(batch) if batch else ():
                seconds = min(self._allowance(cases), max(START_SECONDS, self._patience(cases)))
                if (trial := self.solver.attempt(self.problem, cases, seconds)).code not in ("AC", "WA"):
                    self.stopped = f"{trial.code} on {'x'.join(map(str, max(case[:2] for case in cases)))}"
                    return None
                if trial.code == "WA" and (failure := self._failure_in(cases)):
                    return failure
                self._tally(cases)
            if len(batch) < wanted:
                return None
        return None

    def _batches(self, rng: Random, count: int) -> Iterator[tuple[str, list[Case]]]:
        """One case goes first, to learn how long the program takes to start. Later batches grow."""
        maker, is_one = self.problem.maker, self.problem.is_one_a_run
        yield from ((_SAMPLES, cases) for cases in self.samples)
        built_in = {"samples": maker.samples(), "edge cases": maker.edge_cases()}
        fixed = [(stage, cases) for stage, cases in built_in.items() if cases]
        if fixed and len(fixed[0][1]) > 1 and not is_one:
            yield fixed[0][0], fixed[0][1][:1]
        yield from fixed
        stream, size = maker.random_cases(rng), _FIRST_RANDOM_BATCH if fixed else 1
        left = count
        while left > 0:
            yield "random cases", list(islice(stream, size := min(size, left, maker.batch_cases)))
            left, size = left - size, size * 4
        yield "the input at full limits", maker.full_input(rng)[: 2 if is_one else None]

    def _runs(self, cases: list[Case]) -> list[list[Case]]:
        return [[case] for case in cases] if self.problem.is_one_a_run else [cases]

    def _tally(self, cases: list[Case]) -> None:
        self.passed += len(cases)
        rows, columns = zip(self.least or cases[0][:2], *(case[:2] for case in cases), strict=True)
        self.least, self.most = (min(rows), min(columns)), (max(self.most[0], *rows), max(self.most[1], *columns))
        for case, answer in zip(cases, map(self.problem.referee.answer, cases), strict=True):
            self.with_path += answer.has_path
            if len(self.answers) < 2:
                self.answers.add(
                    " ".join(answer.fields.values()) or self.problem.outputs.write(answer, case, 1).strip()
                )

    def _failure_in(self, cases: list[Case]) -> Trial | None:
        trial = self._try(cases, hasty=self.hasty and bool(self.paces))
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
            return None
        if self.is_a_trial_run:
            return trial
        smallest = self._shrunk(trial)
        if smallest.run.failure is None:
            self.problem.referee.confirm(smallest.cases[smallest.marked.index])
        if not (smallest.repeats or self._repeats(smallest)):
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
        return trial_run.judge(0, _CASES_IN_A_TRIAL_RUN) is None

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
        trial = self.solver.attempt(self.problem, cases, seconds)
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
            return "the case passes when it is alone, so something is kept from an earlier case" * passes_alone
        evidence = Evidence(cache(self._controls), self._answers, self._passes)
        small = self.problem.referee.likely_cause(cases[0], marked.got, evidence)
        if first is smallest or smallest.code != "WA":
            return "; ".join(filter(None, [marked.cause, small]))
        large = self.problem.referee.likely_cause(first.cases[first.marked.index], first.marked.got, evidence)
        earlier = f"before shrinking, {large}" if large and large != small else None
        return "; ".join(filter(None, [small, earlier]))

    def _controls(self) -> list[Case]:
        maker = self.problem.maker
        return [
            *maker.edge_cases(),
            *islice(maker.random_cases(Random(0)), max(maker.batch_cases, _FIRST_RANDOM_BATCH)),
        ]

    def _answers(self, cases: list[Case]) -> list[Answer] | None:
        answers: list[Answer] = []
        for some in self._runs(cases):
            if (given := self.solver.answers(self.problem, some, self._allowance(some))) is None:
                return None
            answers += given
        return answers

    def _passes(self, cases: list[Case]) -> bool:
        return all(self._try(some).code == "AC" for some in self._runs(cases))
