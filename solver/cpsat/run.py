"""Running CP-SAT on a model: which settings, for how long, and how it is stopped."""

from __future__ import annotations

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Protocol

from gridwalk.models.basics.errors import EngineFault, LimitReached, Past64Bits
from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.board import Path
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.memory import require_memory
from gridwalk.solver.cpsat.circuit import Circuit

Help = Callable[[], bool]
"""Does a slice of other work. False says that it has none."""

Watcher = Callable[[Sequence["Attempt"]], bool]
"""Looks at the running attempts. True says that a better path is known than the one that they started from."""

NOT_IN_A_LISTING = ("interleave_search", "use_probing_search", "subsolvers", "extra_subsolvers", "ignore_subsolvers")
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.4
_EXACT_IN_A_FLOAT = 2**50
_BYTES_A_VARIABLE = 2000  # that a solver takes to load a model


class Solvable(Protocol):
    cp: cp_model.CpModel
    budget: Budget
    widest_domain: int

    def path(self, solution: Sequence[int]) -> Path: ...


def new_solver(
    budget: Budget, lp: bool, probing: bool = False, workers: int = 1, is_listing: bool = False
) -> cp_model.CpSolver:
    """Without the LP, CP-SAT is quick to find a path and slow to prove there is none. With it, the reverse."""
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = workers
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
    if budget.parameters:
        lines = budget.parameters.split("\n")  # a solve or a count may list along the way
        settings.merge_text_format(
            "\n".join(it for it in lines if not (is_listing and it.startswith(NOT_IN_A_LISTING)))
        )
        settings.log_to_stdout = False
        if settings.log_search_progress:
            solver.log_callback = lambda line: print(line, file=sys.stderr)
    if is_listing:
        settings.enumerate_all_solutions = True
        settings.num_workers = 1  # with two, CP-SAT lists some solutions twice
    elif settings.num_workers != 1:
        # With many workers CP-SAT adds subsolvers that presolve whatever the settings say, and a shared tree.
        settings.ignore_subsolvers.extend(["*shaving*", "shared_tree*"])
        settings.shared_tree_num_workers = 0
    return solver


def allow(solver: cp_model.CpSolver, work: float, budget: Budget) -> None:
    solver.parameters.max_deterministic_time = (
        max(0, min(work, budget.work_left)) / tuning.WORK_IN_A_DETERMINISTIC_SECOND
    )
    solver.parameters.max_time_in_seconds = max(0.0, budget.left)


class Attempt(threading.Thread):
    """One solve. It runs beside the main thread, which stays free to notice Ctrl-C and the deadline."""

    def __init__(
        self,
        model: Solvable,
        solver: cp_model.CpSolver,
        news: SimpleQueue[object],
        callback: cp_model.CpSolverSolutionCallback | None = None,
    ) -> None:
        super().__init__(daemon=callback is not None)  # a paused list must not keep its program from ending
        self.model = model
        self.solver = solver
        self.news = news
        self.callback = callback
        self.status: object = None
        self.bound = math.inf
        self.constant = model.cp.proto.objective.offset if model.cp.has_objective() else 0
        solver.best_bound_callback = lambda bound: setattr(self, "bound", bound)

    def run(self) -> None:
        try:
            self.status = self.solver.solve(self.model.cp, self.callback)
        except Exception as error:
            self.status = error
        self.solver.best_bound_callback = None  # or the solver and the model would stay until cycles are collected
        self.news.put(self)

    def stop(self) -> None:
        """CP-SAT can be slow to obey while it loads a big model. It is then left to end by itself."""
        give_up = time.monotonic() + _GRACE_SECONDS
        while self.is_alive() and self.status is None and time.monotonic() < give_up:
            self.solver.stop_search()
            self.join(0.01)

    def note_its_effort(self) -> None:
        """One that was left to end by itself has none to tell."""
        if self.status is not None and not isinstance(self.status, Exception):
            solver = self.solver
            self.model.budget.effort.update(solves=1, conflicts=solver.num_conflicts, branches=solver.num_branches)

    def check(self) -> None:
        if isinstance(self.status, MemoryError):
            raise LimitReached("the memory ran out")
        if isinstance(self.status, Exception) or self.status == cp_model.MODEL_INVALID:
            cause = self.model.cp.validate() or str(self.status)
            if "overflow" in cause or "int64" in cause:
                raise Past64Bits
            raise EngineFault(f"CP-SAT refused the model: {cause}")

    @property
    def is_decided(self) -> bool:
        return self.status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    @property
    def is_proof(self) -> bool:
        return self.is_decided and not _presolves(self.solver)

    @property
    def work(self) -> float:
        has_ended = self.status is not None
        return self.solver.deterministic_time * tuning.WORK_IN_A_DETERMINISTIC_SECOND if has_ended else 0

    def upper_bound(self) -> int | None:
        """What the goal is proved not to exceed.

        CP-SAT adds the goal's constant to its bound in floating point. That is exact only while both are small.
        """
        is_exact = max(abs(self.bound), abs(self.constant)) < _EXACT_IN_A_FLOAT
        return round(self.bound) if is_exact and not _presolves(self.solver) else None

    def path(self) -> Path | None:
        found = self.status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return self.model.path(list(self.solver.response_proto.solution)) if found else None


def next_news(news: SimpleQueue[object]) -> object | None:
    """Waits only briefly, so that the caller can look at the clock."""
    with suppress(Empty):
        return news.get(timeout=_POLL_SECONDS)
    return None


def _presolves(solver: cp_model.CpSolver) -> bool:
    return bool(solver.parameters.cp_model_presolve or solver.parameters.use_lns)


def without_presolve(solver: cp_model.CpSolver) -> None:
    solver.parameters.cp_model_presolve = solver.parameters.use_lns = False


def attempts(
    model: Circuit,
    rounds: int | None = None,
    before_each: Callable[[], None] = lambda: None,
    helper: Help | None = None,
    watcher: Watcher | None = None,
) -> Iterator[Attempt]:
    """Either setting alone can stall, so both are tried in rounds, each with three times the work of the last.

    If the user has turned presolve on, what it decides is decided again without it.
    """
    budget = model.budget
    is_confirming = False
    work = tuning.FIRST_ROUND + tuning.FIRST_ROUND_A_VARIABLE * len(model.cp.proto.variables)
    for turn in count() if rounds is None else range(rounds):
        # From the third round on, a helper with work takes the place of the setting without the LP three times in four.
        is_helpers_turn = turn >= 2 and turn % 4 != 1
        has_help = is_helpers_turn and helper is not None and helper()
        beside = helper if has_help else None
        without_lp, with_lp = _solvers_for(turn, budget)
        solvers = [with_lp] if beside else [without_lp, with_lp]
        side_by_side = turn > 0 and budget.workers > 1
        if beside and not side_by_side:
            own = budget.share(work)
            while own.work_left > 0 and beside():
                budget.check()
        for group in [solvers] if side_by_side else [[solver] for solver in solvers]:
            budget.check()
            before_each()
            has_overtime = beside and side_by_side and turn > 2
            for solver in group:
                allow(solver, work * tuning.OVERTIME if has_overtime else work, budget)
                if is_confirming:
                    without_presolve(solver)
            for attempt in race(model, group, beside if side_by_side else None, watcher, work):
                is_confirming |= attempt.is_decided
                yield attempt
        work *= 3


def _solvers_for(turn: int, budget: Budget) -> list[cp_model.CpSolver]:
    """Without the LP, and with it. Later rounds also probe, and give the LP all the spare cores."""
    is_probing = turn >= 2 and turn % 2 == 0
    cores = max(1, budget.workers - 1) if turn >= 3 else 1
    solvers = [new_solver(budget, False, is_probing), new_solver(budget, True, is_probing or cores > 1, cores)]
    for solver in solvers:
        solver.parameters.random_seed += turn
    return solvers


def race(
    model: Solvable,
    solvers: Sequence[cp_model.CpSolver],
    helper: Help | None = None,
    watcher: Watcher | None = None,
    fair_work: float = 0,
) -> list[Attempt]:
    """Runs the solvers until one decides, all have used their allowance, or the helper is done. The decider is first.

    A better path from the helper ends the race too, once the helper has done a fair share of work.
    """
    news: SimpleQueue[object] = SimpleQueue()
    budget = model.budget
    running = [Attempt(model, solver, news) for solver in solvers]
    is_brief = len(solvers) == 1 and not helper and _is_brief(model, solvers[0])
    fair_share = budget.share(fair_work)
    if not is_brief:  # CP-SAT cannot be stopped while it loads a model, and aborts if it is refused memory
        require_memory(more=len(solvers) * _BYTES_A_VARIABLE * len(model.cp.proto.variables))
    try:
        for each in running:
            if is_brief:
                each.run()
            else:
                each.start()
        while any(each.status is None for each in running):
            if any(each.is_decided for each in running):
                break
            if watcher and watcher(running) and fair_share.work_left <= 0:
                break
            require_memory()
            if helper:
                with suppress(LimitReached):  # what the solvers have found is still to be read
                    if helper() and budget.left > 0:
                        continue
                break
            if next_news(news) is None and budget.left <= 0:
                break
    finally:
        for each in running:
            each.stop()
    for each in running:
        each.check()
        each.note_its_effort()
    budget.spend(500 + max(each.work for each in running))  # no solve is free
    return sorted(running, key=lambda each: not each.is_decided)


def _is_brief(model: Solvable, solver: cp_model.CpSolver) -> bool:
    """It is sure to end in a moment, so Ctrl-C can wait for it. A thread would cost a quarter as much again."""
    settings = solver.parameters
    allowance = settings.max_deterministic_time * tuning.WORK_IN_A_DETERMINISTIC_SECOND
    only_propagates = settings.stop_after_root_propagation and not settings.cp_model_probing_level
    is_small = len(model.cp.proto.variables) <= tuning.FEW_VARIABLES and model.widest_domain <= tuning.NARROW_DOMAIN
    return is_small and (only_propagates or allowance <= tuning.BRIEF_ROUND)
