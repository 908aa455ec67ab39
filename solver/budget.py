"""What an engine may spend, and what it has to show when that runs out."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from numbers import Integral, Real

from gridwalk.models.board import Path
from gridwalk.models.errors import InputError, LimitReached, quoted
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task

MAX_WORKERS = 256


@cache
def available_cores() -> int:
    """The cores that this process may use, within a container's quota."""
    from loky import cpu_count

    return min(int(cpu_count()), MAX_WORKERS)


def require_whole(name: str, number: object, least: int, most: int) -> None:
    if isinstance(number, bool) or not isinstance(number, Integral) or not least <= int(number) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {quoted(number)}")


def _as_seconds(seconds: object) -> float:
    with suppress(OverflowError):
        if isinstance(seconds, Real | Decimal) and not isinstance(seconds, bool) and float(seconds) > 0:
            return float(seconds)
    raise InputError(f"the time limit must be a number above 0 seconds that fits a float, not {quoted(seconds)}")


class Budget:
    """A deadline and a number of cores. Long loops call `check`."""

    def __init__(self, seconds: float | None = None, workers: int | None = None) -> None:
        if workers is not None:
            require_whole("the number of workers", workers, 1, MAX_WORKERS)
        self.began = time.monotonic()
        self.deadline = math.inf if seconds is None else self.began + _as_seconds(seconds)
        self.workers = int(workers or available_cores())

    @property
    def spent(self) -> float:
        return time.monotonic() - self.began

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    def check(self) -> None:
        if time.monotonic() >= self.deadline:
            raise LimitReached("the time limit was reached")

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        pause = time.monotonic() - began
        self.began, self.deadline = self.began + pause, self.deadline + pause

    def at_most(self, seconds: float) -> "Budget":
        part = Budget(seconds, self.workers)
        part.deadline = min(part.deadline, self.deadline)
        return part


@dataclass
class Best:
    """The best legal path so far. Engines update it as they go, so that it survives a time limit."""

    path: Path | None = None
    proved_digits: int = 0

    def offer(self, task: Task, objective: Objective, path: Path | None) -> None:
        if path and (self.path is None or objective.prefers(task.board, path, self.path)):
            self.path = path
