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
from typing import TypeVar

from gridwalk.models.basics.errors import EngineFault
from gridwalk.solver.control import memory

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_JOBS_AHEAD = 16
_SECONDS_TO_CLEAN_UP = 1.5
_MOST_ON_WINDOWS = 61


def in_order(
    work: Callable[[Item], Outcome], jobs: Iterable[Item], workers: int, ahead: int = _JOBS_AHEAD
) -> Generator[Outcome, None, None]:
    """Only a few jobs a worker are read ahead, so memory does not grow with their number."""
    if workers == 1:
        yield from map(work, jobs)
        return
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    # A forked worker starts with OR-Tools loaded. Python 3.14 would no longer fork by itself.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(workers, context, initializer=_serve_parent, initargs=(workers,))
    try:
        waiting = deque[Future[Outcome]]()
        for job in jobs:
            waiting.append(pool.submit(work, job))
            while waiting and (waiting[0].done() or len(waiting) >= ahead * workers):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise EngineFault("a worker process died; it may have been killed for lack of memory") from None
    finally:
        own = set(multiprocessing.active_children()) - others
        for worker in own:
            worker.terminate()  # one that has started a program first ends that
        for worker in own:
            worker.join(_SECONDS_TO_CLEAN_UP)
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
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
