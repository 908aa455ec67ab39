"""What an engine may spend, and what it has to show when that runs out."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gridwalk.models.board import Path
from gridwalk.models.errors import InputError, LimitReached
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task

MAX_WORKERS = 256


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Budget:
    """A deadline and a number of cores. Long loops call `check`."""

    def __init__(self, seconds: float | None = None, workers: int | None = None) -> None:
        if seconds is not None and not seconds > 0:
            raise InputError(f"the time limit must be above 0 seconds, not {seconds}")
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise InputError(f"the number of workers must be from 1 to {MAX_WORKERS}, not {workers}")
        self.began = time.monotonic()
        self.deadline = math.inf if seconds is None else self.began + seconds
        self.workers = workers or available_cores()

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
