"""Working through many puzzles on all cores, with the results in input order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

from gridwalk.models.basics.errors import EngineFault
from gridwalk.solver.common import memory

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_JOBS_AHEAD = 16
_MOST_ON_WINDOWS = 61


def in_order(work: Callable[[Job], Outcome], jobs: Iterable[Job], workers: int) -> Generator[Outcome, None, None]:
    """Only a few jobs a worker are read ahead, so memory does not grow with their number."""
    if workers == 1:
        yield from map(work, jobs)
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    jobs, others = iter(jobs), set(multiprocessing.active_children())
    # A forked worker starts with OR-Tools loaded. Python 3.14 would no longer fork by itself.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(workers, context, initializer=_serve_parent, initargs=(workers,))
    try:
        waiting: deque[Future[Outcome]] = deque(pool.submit(work, job) for job in islice(jobs, _JOBS_AHEAD * workers))
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(work, job) for job in islice(jobs, 1))
    except BrokenProcessPool:
        raise EngineFault("a worker process died; it may have been killed for lack of memory") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _serve_parent(workers: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it however that ends."""
    memory.workers_in_the_pool = workers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
