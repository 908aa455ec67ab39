"""The guard on memory: work ends as a limit before the system would kill it, or refuse it more.

CP-SAT keeps each bound that it derives, so on wide domains it can grow without end.
"""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.limits import MAX_MEMORY_PERCENT

workers_in_the_pool = 1
"""A worker process shares the memory with so many, itself included."""

_SPARE_ADDRESSES = 64 * 2**20  # what a new thread takes
_GROUPS = Path("/sys/fs/cgroup")
_OWN_GROUPS = Path("/proc/self/cgroup")
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}
"""By the controller's name, which version 2 of Linux's control groups leaves empty."""


def require_memory(more: float = 0) -> None:
    """Raises `LimitReached` unless what is in use, and so many more bytes, are within the limits."""
    import psutil  # only now, as most solves have ended before

    own = psutil.Process().memory_info()
    share = MAX_MEMORY_PERCENT / 100
    most = share * physical_limit()
    is_past_its_part = own.rss + more > most / workers_in_the_pool
    if is_past_its_part and _held_by_the_pool(own.rss) + more > most:
        raise LimitReached(f"the work was past the limit of {MAX_MEMORY_PERCENT}% of the memory")
    next_growth = max(more, own.rss / 2)  # a large array doubles in one go
    if own.vms + next_growth + _SPARE_ADDRESSES > address_limit():
        raise LimitReached("the work was near the limit on virtual memory that ulimit -v has set")


def _held_by_the_pool(own: int) -> int:
    """One worker may have more than its part, while the others leave room."""
    import psutil

    if workers_in_the_pool == 1:
        return own
    held = 0
    for worker in psutil.Process(os.getppid()).children():
        with suppress(psutil.Error):
            held += worker.memory_info().rss
    return held


@cache
def physical_limit() -> int:
    """The machine's memory in bytes, or a container's if that is less."""
    import psutil

    return min([psutil.virtual_memory().total, *_limits_of_control_groups()])


def _limits_of_control_groups() -> list[int]:
    """Of this process's group, and of each group that holds it."""
    limits = []
    lines = _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else []
    for _, controller, name in (line.split(":", 2) for line in lines):
        if controller not in _LIMIT_FILES:
            continue
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents):
            with suppress(OSError, ValueError):  # a group without a limit says "max", or has no such file
                limits.append(int((_GROUPS / controller / each / _LIMIT_FILES[controller]).read_text()))
    return limits


def address_limit() -> float:
    """What `ulimit -v` allows, in bytes."""
    if os.name != "posix":
        return math.inf
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return math.inf if limit == resource.RLIM_INFINITY else limit
