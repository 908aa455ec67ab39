"""From a failure to what is reported: the smallest input that shows it, and a cause that explains all failures."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import filterfalse

from gridwalk.judge.cases.maker import Change
from gridwalk.judge.missing_promise import missing_promise
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.referee import Evidence, Said
from gridwalk.judge.submissions.solver import Trial
from gridwalk.judge.trials import Trials
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

WRONG_OUTPUT = ("WA", "PE")
_REPEATS = 12
_REPEATING_SECONDS = 1.5
_GATHERING_SECONDS = 5.0
_SHARE_FOR_DETAILS = 0.7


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
            if trial.code != failure.code:
                return False
            smallest = trial
            return True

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
            if first.case != smallest.case:
                controls += problem.maker.near(first.case)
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


class Shrinker:
    """`cases` always holds the smallest input that is known to fail."""

    def __init__(self, cases: list[Case], fails: Callable[[list[Case]], bool]) -> None:
        self.cases, self.fails = cases, fails
        self.tried = {tuple(cases)}

    def fewer(self, suspect: int, budget: Budget) -> None:
        """Tries the suspect alone and with a neighbour, then drops ever smaller runs of cases."""
        with suppress(LimitReached):
            cases = self.cases
            before = max(0, suspect - 1)
            for start, stop in ((suspect, 1), (before, 2), (suspect, 2), (0, suspect + 1)):
                if self._take(cases[start : start + stop], budget):
                    break
            run = len(self.cases)
            while run > 1:
                run = (run + 1) // 2
                start = 0
                while start < len(self.cases):
                    if not self._take(self.cases[:start] + self.cases[start + run :], budget):
                        start += run
                    elif len(self.cases) <= run:
                        break

    def simpler(self, problem: Problem, budget: Budget) -> None:
        """Size comes first and last, so that no row or column is spare even if the details take too long."""
        with suppress(LimitReached):
            self._settle(problem, problem.maker.smaller, budget)
            details = budget.at_most(max(1e-3, _SHARE_FOR_DETAILS * budget.left))
            before = None
            while before != self.cases:
                before = self.cases
                with suppress(LimitReached):
                    self._go_round(problem, problem.maker.plainer, details)
                self._settle(problem, problem.maker.smaller, budget)
            self.fewer(0, budget)

    def _settle(self, problem: Problem, changes: Callable[[Case], list[Change]], budget: Budget) -> None:
        before = None
        while before != self.cases:
            before = self.cases
            self._go_round(problem, changes, budget)

    def _go_round(self, problem: Problem, changes: Callable[[Case], list[Change]], budget: Budget) -> None:
        """Tries each change once on each case. One that helps is tried again."""
        for index in range(len(self.cases)):
            place = 0
            listed = changes(self.cases[index])
            while place < len(listed):
                budget.check()
                case = listed[place]()
                cases = self.cases
                is_fit = case is not None and _may_stand_for(case, cases[index], problem)
                if case and is_fit and self._take([*cases[:index], case, *cases[index + 1 :]], budget):
                    listed = changes(case)
                else:
                    place += 1

    def _take(self, cases: list[Case], budget: Budget) -> bool:
        if not cases or tuple(cases) in self.tried:
            return False
        budget.check()
        self.tried.add(tuple(cases))
        if failed := self.fails(cases):
            self.cases = cases
        return failed


def _may_stand_for(simpler: Case, case: Case, problem: Problem) -> bool:
    """With a wall moved onto an end, it might fail for another reason."""
    blocked_ends = problem.maker.blocked_ends
    return blocked_ends(simpler).keys() <= blocked_ends(case).keys() and problem.fits(simpler)
