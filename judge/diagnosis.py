"""From a failure to what is reported: the smallest input that shows it, and a cause that explains all failures."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import filterfalse

from gridwalk.judge.missing_promise import missing_promise
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.referee import Evidence, Said
from gridwalk.judge.shrinking import Shrinker
from gridwalk.judge.submissions.solver import Trial
from gridwalk.judge.trials import Trials
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

WRONG_OUTPUT = ("WA", "PE")
_REPEATS = 12
_REPEATING_SECONDS = 1.5
_GATHERING_SECONDS = 5.0


@dataclass
class Diagnosis:
    trials: Trials
    shrink_seconds: float
    known: Sequence[Case]
    """The file's own case and the contest's samples."""
    passes_on: Callable[[Problem], bool]

    def of(self, failure: Trial) -> Trial:
        is_flaky = failure.code != "TLE" and self.trials.again(failure.job).code == "AC"
        smallest = failure if is_flaky else self.shrunk(failure)  # shrinking a flaky one would only waste its time
        if smallest.code in WRONG_OUTPUT:
            self.trials.problem.referee.confirm(smallest.case)
        if is_flaky or not (smallest.repeats or self._repeats(smallest)):
            cause = "it fails only sometimes: it passed the same input when it was run again, so no input is to blame"
            return replace(smallest, marked=replace(smallest.marked, cause=cause), repeats=False)
        return self.explained(smallest, failure)

    def _repeats(self, failure: Trial) -> bool:
        """Runs the input again, at least once, and more often if that is quick."""
        clock = Budget(_REPEATING_SECONDS)
        for _ in range(_REPEATS):
            if self.trials.again(failure.job).code == "AC":
                return False
            if clock.left <= 0:
                break
        return True

    def shrunk(self, failure: Trial) -> Trial:
        """A smaller input with the same verdict, or else `failure` itself."""
        if self.shrink_seconds <= 0:
            return failure
        problem = self.trials.problem
        smallest = failure
        is_slow = failure.code == "TLE"
        job = replace(failure.job, is_checked=failure.code in WRONG_OUTPUT, is_measured=failure.code == "MLE")

        def fails(cases: list[Case]) -> bool:
            nonlocal smallest
            trial = self.trials.again(job, cases, is_hasty=is_slow or len(cases) > 1)
            smallest = trial if trial.code == failure.code else smallest
            return trial.code == failure.code

        shrinker = Shrinker(failure.cases, fails)
        clock = Budget(self.shrink_seconds)
        with problem.referee.within(clock):
            shrinker.fewer(failure.marked.index, clock)
            fewest = smallest
            shrinker.simpler(problem, clock.at_most(self.shrink_seconds / 2) if is_slow else clock)
        # A run that was cut short proves nothing, so it is run again in full before it is reported.
        for trial in [smallest] if smallest is fewest else [smallest, fewest]:
            if trial is not failure and trial.cut_short:
                trial = replace(self.trials.again(trial.job), repeats=True)
            if trial.code == failure.code:
                return trial
        return replace(failure, repeats=True) if is_slow and not failure.cut_short and self.trials.paces else failure

    def explained(self, smallest: Trial, first: Trial) -> Trial:
        """A promise is advised only where no usual mistake explains the failures."""
        problem = self.trials.problem
        cause = None
        advice = None
        evidence = Evidence([], [], self.trials.passes)
        if smallest.code in (*WRONG_OUTPUT, "RE"):  # other runs that pass a limit would take too long
            evidence = self._evidence(smallest, first)
            cause = self._cause(smallest, evidence)
        failed = [smallest.case, first.case, *evidence.crashed_on]
        failed += [case for case, _ in problem.wrong_among(evidence.said)]
        is_explained = cause is not None and smallest.code == "WA"
        if not is_explained and len(smallest.cases) == 1 and first.case not in self.known:
            advice = missing_promise(problem, failed, self.known, self.passes_on)
        cause = "; ".join(filter(None, [cause, advice])) or None
        return replace(smallest, marked=replace(smallest.marked, cause=cause), repeats=True)

    def _evidence(self, smallest: Trial, first: Trial) -> Evidence:
        """Shrinking can slide from one fault to another, so the first failure and other cases are examined too."""
        problem = self.trials.problem
        clock = Budget(_GATHERING_SECONDS)
        controls: list[Case] = []
        with suppress(InputError, LimitReached), problem.referee.within(clock):
            controls += problem.maker.near(smallest.case)
            controls += problem.maker.near(first.case) if first.case != smallest.case else []
            controls += problem.maker.controls()
        said: Said = [(first.case, first.marked.got)] if first.marked.got else []
        crashed_on = []
        oversize = list(filter(problem.maker.is_oversize, controls))
        jobs = [*self.trials.jobs(list(filterfalse(problem.maker.is_oversize, controls))), *self.trials.jobs(oversize)]
        hasty = [replace(job, seconds=self.trials.hasty_allowance(job.cases)) for job in jobs]
        with closing(self.trials.of_each(hasty, Budget(_GATHERING_SECONDS))) as trials:
            for trial in trials:
                answers = trial.answers()
                said += zip(trial.cases, answers or (), strict=False)
                if answers is None and trial.code != "TLE" and not problem.maker.is_oversize(trial.case):
                    crashed_on.append(trial.case)
        return Evidence(controls, said, self.trials.passes, tuple(crashed_on))

    def _cause(self, smallest: Trial, evidence: Evidence) -> str | None:
        trials = self.trials
        cases = smallest.cases
        marked = smallest.marked
        if smallest.code == "RE":
            crash = trials.solver.why_it_crashed(trials.problem.inputs.write(cases), trials.allowance(cases))
            if crash:
                return crash
        if marked.cause and (len(cases) > 1 or marked.got):
            return marked.cause
        if len(cases) == 1:
            likely = trials.problem.likely_cause(cases[0], marked.got, evidence)
            return "; ".join(filter(None, [marked.cause, likely])) or None
        if trials.passes([smallest.case]):
            return "the case passes when it is alone, so something is kept from an earlier case"
        return None
