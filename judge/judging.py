"""Judging a program: batches of cases until one fails, then the smallest input that shows the failure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Generic

from gridwalk.judge.checking import answer_lines
from gridwalk.judge.problem import Case, Marked, Problem
from gridwalk.judge.running import Program, Run, run
from gridwalk.judge.shrinking import Shrinker
from gridwalk.models.errors import InputError
from gridwalk.solver.budget import Budget

START_SECONDS = 3.0
SHRINK_SECONDS = 8.0
_FIRST_RANDOM_BATCH = 25
_REPEATS = 12
_REPEATING_SECONDS = 1.5


@dataclass(frozen=True)
class Trial(Generic[Case]):
    cases: list[Case]
    run: Run
    marked: Marked
    cut_short: bool = False
    """It was stopped before its allowance was up, so its TLE is only a suspicion."""
    repeats: bool = True
    """False if the program passed the same input when it was run again."""

    @property
    def code(self) -> str:
        return self.marked.verdict.verdict


@dataclass
class Judge(Generic[Case]):
    problem: Problem[Case]
    program: Program
    run_limit: float | None = None
    shrink_seconds: float = SHRINK_SECONDS
    passed: int = 0
    with_path: int = 0
    answers: set[str] = field(default_factory=set)
    """Up to two different answers among the cases that passed."""
    stage: str = ""
    paces: list[tuple[int, float]] = field(default_factory=list)
    """The size and the time of each batch that passed."""
    hasty: bool = True
    """Whether a batch that is far slower than the last is stopped early. One false alarm turns this off."""

    def judge(self, seed: int, count: int, on_passed: Callable[[int], None] = lambda _: None) -> Trial[Case] | None:
        """The smallest failure that could be found, or None if every case passed."""
        for stage, cases in self._batches(Random(seed), count):
            self.stage = stage
            if failure := self._failure_in(cases):
                self._confirm(failure)
                return failure
            self.passed += len(cases)
            self.with_path += sum(self.problem.answer(case) != self.problem.no_path for case in cases)
            self.answers = set(islice({*self.answers, *map(self.problem.answer, cases)}, 2))
            on_passed(len(cases) if self.stage == "random cases" else 0)
        if not self.with_path:
            raise InputError("no case has a path, so a pass would prove nothing; try other --size or --values")
        return None

    def _batches(self, rng: Random, count: int) -> Iterator[tuple[str, list[Case]]]:
        """One case goes first, to learn how long the program takes to start. Later batches grow."""
        problem = self.problem
        built_in = {"samples": problem.samples(), "edge cases": problem.edge_cases()}
        fixed = [(stage, cases) for stage, cases in built_in.items() if cases]
        if fixed and len(fixed[0][1]) > 1:
            yield fixed[0][0], fixed[0][1][:1]
        yield from fixed
        stream, size = problem.random_cases(rng), _FIRST_RANDOM_BATCH if fixed else 1
        while count > 0:
            yield "random cases", list(islice(stream, size := min(size, count, problem.batch_cases)))
            count, size = count - size, size * 4
        yield "the input at full limits", problem.full_input(rng)

    def _failure_in(self, cases: list[Case]) -> Trial[Case] | None:
        trial = self._try(cases, hasty=self.hasty and bool(self.paces))
        if trial.code == "TLE" and not self.paces:
            trial = self._try(cases)  # a first start may be slow, while caches fill or a scanner reads the program
        if trial.cut_short:
            # Far slower than before. If one case hangs, it is found much sooner than the batch's allowance ends.
            if (small := self._shrunk(trial)) is not trial:
                return small
            self.hasty = False
            trial = self._try(cases)
        if trial.code == "AC":
            self.paces.append((len(cases), trial.run.seconds))
            return None
        smallest = self._shrunk(trial)
        if not self._repeats(smallest):
            cause = "it fails only sometimes: it passed the same input when it was run again, so no input is to blame"
            return replace(smallest, marked=replace(smallest.marked, cause=cause), repeats=False)
        return self._with_cause(smallest, trial)

    def _repeats(self, failure: Trial[Case]) -> bool:
        """Runs the input again, at least once, and more often if that is quick."""
        budget = Budget(_REPEATING_SECONDS)
        for _ in range(_REPEATS):
            if self._passes(failure.cases):
                return False
            if budget.left <= 0:
                break
        return True

    def _try(self, cases: list[Case], hasty: bool = False) -> Trial[Case]:
        allowance = self.run_limit or START_SECONDS + self.problem.seconds_a_case * len(cases)
        patience = self._patience(len(cases)) if hasty else allowance
        seconds = patience if patience < allowance / 2 else allowance
        ran = run(self.program, self.problem.write(cases), seconds, len(cases))
        if ran.failure is None:
            return Trial(cases, ran, self.problem.mark(cases, ran.output))
        marked = Marked(ran.failure, min(ran.output.count("\n"), len(cases) - 1))
        return Trial(cases, ran, marked, cut_short=ran.failure.verdict == "TLE" and seconds < allowance)

    def _patience(self, count: int) -> float:
        """Several times what the batches so far suggest."""
        if not self.paces:
            return 0.5
        (_, start), (size, seconds) = self.paces[0], self.paces[-1]
        return 0.3 + 4 * (start + seconds * count / size)

    def _shrunk(self, failure: Trial[Case]) -> Trial[Case]:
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
        shrinker.simpler(self.problem.simpler, budget.at_most(self.shrink_seconds / 3) if is_slow else budget)
        # A run that was cut short proves nothing, so it is run again in full before it is reported.
        for trial in [smallest] if smallest is fewest else [smallest, fewest]:
            if trial is not failure and trial.cut_short:
                trial = self._try(trial.cases)
            if trial.code == failure.code:
                return trial
        return failure

    def _with_cause(self, smallest: Trial[Case], first: Trial[Case]) -> Trial[Case]:
        """Shrinking can slide from one fault to another, so the first failure is examined as well."""
        if smallest.marked.cause or smallest.code != "WA":
            return smallest
        if len(smallest.cases) > 1:
            passes_alone = self._passes([smallest.cases[smallest.marked.index]])
            cause = "the case passes when it is alone, so something is kept from an earlier case" * passes_alone
        else:
            small = self._cause_of(smallest)
            large = small if first is smallest else self._cause_of(first)
            earlier = f"before shrinking, {large}" if large and large != small else None
            cause = "; ".join(filter(None, [small, earlier]))
        return replace(smallest, marked=replace(smallest.marked, cause=cause or None))

    def _cause_of(self, trial: Trial[Case]) -> str | None:
        index = trial.marked.index
        return self.problem.likely_cause(trial.cases[index], answer_lines(trial.run.output)[index], self._passes)

    def _passes(self, cases: list[Case]) -> bool:
        return self._try(cases).code == "AC"

    def _confirm(self, failure: Trial[Case]) -> None:
        if failure.run.failure is None:
            self.problem.confirm(failure.cases[failure.marked.index])
