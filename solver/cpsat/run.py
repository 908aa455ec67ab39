"""Running CP-SAT on a model: which settings, for how long, and how it is stopped."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault, LimitReached
from gridwalk.solver.cpsat.model import Expression, PathModel

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.4
_DECIDED = (cp_model.OPTIMAL, cp_model.INFEASIBLE)


class Undecided(Exception):
    """The rounds allowed for a question ran out."""


def new_solver(lp: bool, probing: bool = False) -> CpSolver:
    """Without the LP, CP-SAT is quick to find a path and slow to prove there is none. With it, the reverse."""
    solver = CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.linearization_level = 2 if lp else 0
    settings.add_lp_constraints_lazily = False
    settings.root_lp_iterations = 100_000  # a large grid is often refuted by the first LP, if it may finish
    settings.catch_sigint_signal = False  # or Ctrl-C would pass for an ordinary stop
    settings.absolute_gap_limit = 0  # the gap is worked out in floating point
    settings.cp_model_presolve = False  # it can call a solvable model infeasible
    settings.use_lns = False  # its neighbourhoods are presolved
    settings.symmetry_level = 0
    if not probing:
        settings.cp_model_probing_level = 0
    return solver


class Run(threading.Thread):
    """One solve. It runs beside the main thread, which stays free to notice Ctrl-C and the deadline."""

    def __init__(
        self,
        model: PathModel,
        solver: CpSolver,
        news: "SimpleQueue[object]",
        callback: CpSolverSolutionCallback | None = None,
    ) -> None:
        super().__init__(daemon=callback is not None)  # a paused list must not keep its program from ending
        self.model, self.solver, self.news, self.callback = model, solver, news, callback
        self.status: object = None
        self.start()

    def run(self) -> None:
        try:
            self.status = self.solver.solve(self.model.cp, self.callback)
        except Exception as error:
            self.status = error
        self.news.put(self)

    def stop(self) -> None:
        """CP-SAT can be slow to obey while it loads a big model. It is then left to end by itself."""
        give_up = time.monotonic() + _GRACE_SECONDS
        while self.status is None and time.monotonic() < give_up:
            self.solver.stop_search()
            self.join(0.01)

    def check(self) -> None:
        if isinstance(self.status, MemoryError):
            raise LimitReached("the memory ran out")
        if isinstance(self.status, Exception) or self.status == cp_model.MODEL_INVALID:
            cause = self.model.cp.validate() or str(self.status)
            if "overflow" in cause or "int64" in cause:
                raise LimitReached("the model's numbers are past CP-SAT's limit of 64 bits")
            raise EngineFault(f"CP-SAT refused the model: {cause}")

    def path(self) -> Path | None:
        found = self.status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return self.model.path(list(self.solver.response_proto.solution)) if found else None


def next_news(news: "SimpleQueue[object]") -> object | None:
    """Waits only briefly, so that the caller can look at the clock."""
    with suppress(Empty):
        return news.get(timeout=_POLL_SECONDS)
    return None


def decide(model: PathModel, rounds: int | None = None) -> Path | None:
    """A path, or None if it is proved that there is none."""
    for run in _attempts(model, rounds):
        if run.status == cp_model.INFEASIBLE:
            return None
        if path := run.path():
            return path
    raise Undecided


def improve(model: PathModel, goal: Expression, maximize: bool, offer: Callable[[Path, int], None]) -> int | None:
    """Offers ever better paths with their goal values. Returns the proved optimum, or None if there is no path."""
    sign, record = 1 if maximize else -1, None
    model.cp.maximize(sign * goal)
    for run in _attempts(model):
        if run.status == cp_model.INFEASIBLE and record is not None:
            raise EngineFault("CP-SAT found a path, then proved that there is none")
        if path := run.path():
            value = run.solver.value(goal)  # objective_value is a float, and would round
            if record is None or sign * value > sign * record:
                record = value
                offer(path, value)
                # A solver that is slow to stop may still be reading the model, so change it only for a next round.
                if run.status not in _DECIDED and model.budget.left > 0:
                    model.cp.add(sign * goal >= sign * value)
                    model.hint(path)
        if run.status in _DECIDED:
            break
    return record


def _attempts(model: PathModel, rounds: int | None = None) -> Iterator[Run]:
    """Either setting alone can stall, so both are tried with growing allowances, side by side if cores allow."""
    budget = model.budget
    seconds = 0.03 + 5e-5 * len(model.cp.proto.variables)
    for turn in count() if rounds is None else range(rounds):
        solvers = [new_solver(lp, probing=turn >= 2 and turn % 2 == 0) for lp in (False, True)]
        if turn >= 3 and budget.workers > 2:
            solvers[1] = new_solver(lp=True, probing=True)
            solvers[1].parameters.num_workers = budget.workers - 1
        side_by_side = budget.workers > 1 and turn > 0
        for group in [solvers] if side_by_side else [[solver] for solver in solvers]:
            budget.check()
            for solver in group:
                solver.parameters.random_seed = turn + 1
                solver.parameters.max_time_in_seconds = max(0.0, min(seconds, budget.left))
            yield from _race(model, group)
        seconds *= 3


def _race(model: PathModel, solvers: Sequence[CpSolver]) -> list[Run]:
    """Runs the solvers until one decides or all are out of time. The one that decided comes first."""
    news: SimpleQueue[object] = SimpleQueue()
    runs: list[Run] = []
    try:
        runs += (Run(model, solver, news) for solver in solvers)
        while any(run.status is None for run in runs) and not any(run.status in _DECIDED for run in runs):
            if next_news(news) is None and model.budget.left <= 0:
                break
    finally:
        for run in runs:
            run.stop()
    for run in runs:
        run.check()
    return sorted(runs, key=lambda run: run.status not in _DECIDED)
