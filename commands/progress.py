"""The progress line. It appears only on a terminal, and only if the work lasts."""

import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")
_QUIET_SECONDS = 0.7

lock = threading.RLock()
_shown: list[Any] = []


@dataclass
class Progress:
    label: str
    total: int | None = None
    done: int = 0
    news: str = ""

    def advance(self, done: int) -> None:
        self.done += done


current = Progress("")


def is_shown() -> bool:
    return bool(_shown)


def wipe() -> None:
    """Clears the line before anything else is written. It comes back by itself."""
    with lock, suppress(OSError):
        while _shown:
            _shown.pop().stop()


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Progress]:
    """The caller counts in `done`."""
    global current
    current = Progress(label, total)
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(current, finished), daemon=True)
    if sys.stderr.isatty():
        painter.start()
    try:
        yield current
    finally:
        finished.set()
        if painter.is_alive():
            painter.join()
        wipe()


def counted(label: str, items: Generator[T, None, None], total: int) -> Iterator[T]:
    with progress(label, total) as bar, closing(items):
        for item in items:
            bar.done += 1
            yield item


def _paint(state: Progress, finished: threading.Event) -> None:
    began = monotonic()
    if finished.wait(_QUIET_SECONDS):
        return
    from rich import console, progress

    class Terminal(console.Console):
        def show_cursor(self, show: bool = True) -> bool:
            return False  # a hidden cursor would stay hidden if we were killed

    columns = (
        progress.TextColumn(state.label),
        progress.BarColumn(24),
        progress.TextColumn("{task.description}", markup=False),
    )
    bar = progress.Progress(
        *columns,
        console=Terminal(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    total = state.total if state.total and state.total > 1 else None
    line = bar.add_task("", total=total)
    while not finished.is_set():
        tally = f"{state.done:,} " if state.done else ""
        if total:
            tally = f"{state.done:,}/{total:,} "
        bar.update(line, completed=state.done, description=f"{tally}{monotonic() - began:.0f} s  {state.news}")
        with lock, suppress(OSError):
            if not _shown:
                _shown.append(bar)
                bar.start()
            bar.refresh()
        finished.wait(0.1)
