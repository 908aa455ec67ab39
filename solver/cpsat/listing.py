"""Listing every path with CP-SAT, in bounded memory.

CP-SAT keeps a clause for each solution that it has listed. So one solve lists at most a batch. If there are more,
the paths are split by their next cell and each part is listed by a new solve.
"""

from __future__ import annotations

import atexit
import math
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import pairwise
from queue import Empty, SimpleQueue

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit, build
from gridwalk.solver.cpsat.optimising import decide
from gridwalk.solver.cpsat.run import Attempt, new_solver, next_news, without_presolve

_QUICK_SECONDS = 0.002
_MOST_AHEAD = 64


class _Collector:
    """Hands over what it has found, then waits until more is wanted. So a paused list uses no core.

    While paths come thick and fast it runs on a little, as each wait costs more than a path.
    """

    def __init__(self, model: Circuit, news: SimpleQueue[object]) -> None:
        self.model = model
        self.news = news
        self.found = 0
        self.wanted: SimpleQueue[bool] = SimpleQueue()
        self.is_cut_short = False
        self.unread: deque[Path] = deque()
        self.last_found = -math.inf

    def as_callback(self) -> cp_model.CpSolverSolutionCallback:
        collector = self

        class Callback(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                if not collector.is_cut_short:
                    collector.take(list(self.response_proto.solution))
                if collector.is_cut_short:
                    self.stop_search()

        return Callback()

    def take(self, solution: list[int]) -> None:
        is_quick = time.monotonic() - self.last_found < _QUICK_SECONDS
        self.unread.append(self.model.path(solution))
        self.found += 1
        may_run_on = is_quick and self.found % _MOST_AHEAD != 0
        self.is_cut_short = not (may_run_on or self._more_is_wanted())
        self.last_found = time.monotonic()

    def _more_is_wanted(self) -> bool:
        self.news.put(self)
        try:
            return self.wanted.get(timeout=min(max(0, self.model.budget.left), threading.TIMEOUT_MAX))
        except Empty:
            return False


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    board = task.board
    parts: list[tuple[Path, set[Path]]] = [((), set())]  # a prefix, and its paths that are listed already
    while parts:
        prefix, listed = parts.pop()
        if (yield from _list_part(task, prefix, listed, budget)):
            continue
        if prefix and prefix not in listed and task.fault(prefix) is None and task.as_listed(prefix) == prefix:
            yield prefix
        for cell in board.steps[prefix[-1]] if prefix else board.starts:
            if cell not in prefix:
                longer = (*prefix, cell)
                parts.append((longer, {path for path in listed if path[: len(longer)] == longer}))


def _list_part(task: Task, prefix: Path, listed: set[Path], budget: Budget) -> Generator[Path, None, bool]:
    """Lists up to a batch of the paths that start with the prefix, and says whether that was all of them."""
    model = build(task, budget)
    if prefix:
        _start_with(model, prefix)
    # The listing solver has no LP, so it could search for ever where the other setting proves at once that
    # there is nothing to list.
    if (first := decide(model)) is None:
        return True
    yield from _if_new(task, first, prefix, listed)
    with closing(solutions(model)) as found:
        for count, path in enumerate(found, 1):
            if model.allows(path):
                yield from _if_new(task, path, prefix, listed)
            if count == tuning.BATCH:
                return False
    return True


def solutions(model: Circuit) -> Generator[Path, None, None]:
    """Every solution of one solve. Raises `LimitReached` rather than end early."""
    budget = model.budget
    solver = new_solver(budget, lp=False, is_listing=True)
    without_presolve(solver)
    solver.parameters.max_time_in_seconds = max(0.0, budget.left)
    news: SimpleQueue[object] = SimpleQueue()
    collector = _Collector(model, news)
    run = Attempt(model, solver, news, collector.as_callback())

    def stop() -> None:
        collector.wanted.put(False)
        run.stop()

    atexit.register(stop)  # later than that, Python would tear down a thread that is inside CP-SAT
    try:
        run.start()
        sender = None
        while sender is not run:
            sender = next_news(news)
            silence = 50_000 if sender is None else 0  # a wait without news was work too
            budget.check(tuning.A_LISTED_PATH * len(collector.unread) + silence)
            while collector.unread:
                yield collector.unread.popleft()
            if sender is collector:
                collector.wanted.put(True)
    finally:
        atexit.unregister(stop)
        stop()
        run.note_its_effort()
    run.check()
    if collector.is_cut_short or not run.is_decided:
        raise LimitReached("the time limit was reached")


def _start_with(model: Circuit, prefix: Path) -> None:
    """Keeps only the paths with this prefix. A loop starts from its lowest cell."""
    if model.board.closed:
        model.cp.add_bool_and([~used for cell, used in model.used.items() if cell < prefix[0]])
    first = (model.used if model.board.closed else model.first)[prefix[0]]
    model.cp.add_bool_and([first, *(model.arcs[step] for step in pairwise(prefix))])


def _if_new(task: Task, path: Path, prefix: Path, listed: set[Path]) -> Iterator[Path]:
    """A loop is found in both directions, and is listed when the first of them is."""
    path = task.as_listed(path)
    if path not in listed and path[: len(prefix)] == prefix:
        listed.add(path)
        yield path
