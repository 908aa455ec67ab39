"""What an engine may spend, and how several methods share that."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from decimal import Decimal
from functools import cache
from numbers import Integral, Real
from typing import TypeVar

from gridwalk.models.basics.errors import InputError, LimitReached, quoted
from gridwalk.solver.control import tuning
from gridwalk.solver.control.memory import require_memory

MAX_WORKERS = 256
_SECONDS_BETWEEN_LOOKS = 0.05  # at the memory

T = TypeVar("T")


@cache
def available_cores() -> int:
    """The cores that this process may use, within a container's quota."""
    from loky import cpu_count

    return min(int(cpu_count()), MAX_WORKERS)


def require_whole(name: str, number: object, least: int, most: int) -> None:
    if isinstance(number, bool) or not isinstance(number, Integral) or not least <= int(number) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {quoted(number)}")


def require_seed(seed: object) -> None:
    require_whole("the seed", seed, -sys.maxsize, sys.maxsize)


def _as_seconds(seconds: object) -> float:
    with suppress(OverflowError):
        if isinstance(seconds, Real | Decimal) and not isinstance(seconds, bool) and float(seconds) > 0:
            return float(seconds)
    raise InputError(f"the time limit must be a number above 0 seconds that fits a float, not {quoted(seconds)}")


class Budget:
    """A deadline, a number of cores, and the user's CP-SAT parameters as text. Long loops call `check`."""

    def __init__(self, seconds: float | None = None, workers: int | None = None, parameters: str = "") -> None:
        if workers is not None:
            require_whole("the number of workers", workers, 1, MAX_WORKERS)
        self.parameters, self._workers = parameters, workers
        self.began = time.monotonic()
        self.deadline = math.inf if seconds is None else self.began + _as_seconds(seconds)
        self.most_work = math.inf
        self._next_look = self.began + _SECONDS_BETWEEN_LOOKS
        self._meter = [0.0]
        """The work done so far, which all the shares of a budget count together."""
        self.effort = Counter[str]()
        """CP-SAT's `solves`, `conflicts` and `branches` so far, which they count together too."""

    @property
    def workers(self) -> int:
        return int(self._workers or available_cores())

    @property
    def spent(self) -> float:
        return time.monotonic() - self.began

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    @property
    def work(self) -> float:
        return self._meter[0]

    @property
    def work_left(self) -> float:
        return self.most_work - self.work

    def spend(self, work: float) -> None:
        self._meter[0] += work

    def check(self, work: float = 10) -> None:
        self._meter[0] += work
        now = time.monotonic()
        if now >= self.deadline:
            raise LimitReached("the time limit was reached")
        if now >= self._next_look:
            require_memory()
            self._next_look = now + _SECONDS_BETWEEN_LOOKS
        if self._meter[0] > self.most_work:
            raise LimitReached("a shortcut has used up its share of the work")

    @contextmanager
    def or_stand_aside(self) -> Iterator[None]:
        """A method that meets a limit of its own gives way to the next, unless this budget has run out too."""
        try:
            yield
        except LimitReached:
            self.check(0)

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        pause = time.monotonic() - began
        self.began, self.deadline = self.began + pause, self.deadline + pause

    def share(self, work: float) -> "Budget":
        part = copy(self)
        part.most_work = min(self.most_work, self.work + work)
        return part

    def on_one_core(self) -> "Budget":
        """Without a race between threads, the path that is found and the work that it takes are always the same."""
        part = copy(self)
        part._workers = 1
        return part

    def at_most(self, seconds: float) -> "Budget":
        """For what a user waits for by the clock, such as an explanation. A shortcut takes a `share` instead."""
        part = copy(self)
        part.deadline = min(self.deadline, time.monotonic() + seconds)
        return part


def first_to_finish(methods: Sequence[Callable[[Budget], T]], budget: Budget) -> T:
    """Each starts afresh in each round, with a larger allowance. One that meets any other limit drops out."""
    waiting = [(method, tuning.FIRST_TURN) for method in methods]
    while len(waiting) > 1:
        method, work = waiting.pop(0)
        share = budget.share(work)
        with budget.or_stand_aside():
            return method(share)
        if share.work_left < 0:
            waiting.append((method, tuning.TURN_GROWTH * work))
    last, _ = waiting[0]
    return last(budget)
