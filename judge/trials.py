"""`Trials`: runs of a solver on a problem, and the time that each is allowed."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace

from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.submissions.solver import Job, Solver, Trial
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

_START_SECONDS = 3.0
_MOST_WORKERS = 4


@dataclass
class Trials:
    problem: Problem
    solver: Solver
    run_limit: float | None
    paces: list[tuple[float, float]] = field(default_factory=list)
    """The work and the time of the first run that passed, and of the last. Work is the time that it is allowed."""
    is_side_by_side: bool = True

    def allowance(self, cases: list[Case]) -> float:
        return self.run_limit or _START_SECONDS + self._work(cases)

    def jobs(self, cases: list[Case], stage: str = "") -> Iterator[Job]:
        """As many runs as the problem's input needs for these cases."""
        runs = [[case] for case in cases] if self.problem.is_one_a_run else [cases]
        return (Job(some, self.allowance(some), stage, is_measured=len(some) > 1) for some in runs if some)

    @property
    def workers(self) -> int:
        """With a process for each case, running costs as much as making, so it gets the other cores."""
        may_share = self.problem.is_one_a_run and self.is_side_by_side
        return min(self.problem.referee.budget().workers, _MOST_WORKERS) if may_share else 1

    def of_each(self, jobs: Iterable[Job], clock: Budget) -> Generator[Trial, None, None]:
        return self.solver.attempts(self.problem, jobs, clock, self.workers)

    def again(self, job: Job, cases: list[Case] | None = None, is_hasty: bool = False) -> Trial:
        """The job, or one like it with other cases. If hasty, it is stopped once it is far slower than the others."""
        cases = cases or job.cases
        seconds = self.hasty_allowance(cases) if is_hasty else self.allowance(cases)
        return self.marking_haste(self.solver.attempt(self.problem, replace(job, cases=cases, seconds=seconds)))

    def marking_haste(self, trial: Trial) -> Trial:
        return replace(trial, cut_short=trial.code == "TLE" and trial.job.seconds < self.allowance(trial.cases))

    def hasty_allowance(self, cases: list[Case]) -> float:
        """Several times what the runs so far suggest, if that saves much."""
        patience = 0.5
        allowance = self.allowance(cases)
        if self.paces:
            _, start = self.paces[0]
            work, seconds = self.paces[-1]
            patience = 0.3 + 4 * (start + seconds * self._work(cases) / work)
        return patience if patience < allowance / 2 else allowance

    def note_the_pace(self, trial: Trial) -> None:
        self.paces[1:] = [(self._work(trial.cases), trial.run.seconds)]

    def passes(self, cases: list[Case]) -> bool:
        return all(self.again(job).code == "AC" for job in self.jobs(cases))

    def _work(self, cases: list[Case]) -> float:
        return sum(map(self.problem.maker.seconds_for, cases))
