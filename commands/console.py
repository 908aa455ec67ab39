"""Results go to standard output. Notes and progress go to standard error, progress only on a terminal."""

import json
import os
import shutil
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import TextIO

from gridwalk.formats.drawing import SYMBOLS, TO_ASCII
from gridwalk.formats.text import printable

_QUIET_SECONDS = 0.7
_BAR_WIDTH = 24


class Exit(IntEnum):
    ANSWERED = 0
    WRONG = 1
    BAD_INPUT = 2
    STOPPED = 3
    FAULT = 4


@dataclass
class Progress:
    label: str
    total: int | None = None
    done: int = 0


class _StatusLine:
    """The terminal's last line, which is wiped before anything else is written."""

    def __init__(self) -> None:
        self.lock, self.width = threading.RLock(), 0

    def show(self, text: str) -> None:
        with self.lock, suppress(OSError):
            if text or self.width:
                os.write(2, f"\r{text.ljust(self.width)}\r".encode())
            self.width = len(text)


_status = _StatusLine()


def out(text: str, flush: bool = True) -> None:
    with _status.lock:
        if _status.width and sys.stdout.isatty():
            _status.show("")
        sys.stdout.write(text + "\n")
        if flush:
            sys.stdout.flush()


def flush() -> None:
    sys.stdout.flush()


def out_json(fields: Mapping[str, object]) -> None:
    out(json.dumps(fields))


def note(text: str) -> None:
    """A note that cannot be written is dropped: it must not change the exit code."""
    with _status.lock:
        _status.show("")
        try:
            sys.stderr.write(printable(text) + "\n")
            sys.stderr.flush()
        except OSError:
            discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Points a broken stream at nothing, or Python would fail on it again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def replace_closed_streams() -> None:
    """Python makes a closed stream None. Notes then go nowhere, and results fail as on any unwritable file."""
    if sys.stdout is None:
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115


def note_on_terminal(text: str) -> None:
    if sys.stderr.isatty():
        note(text)


def show(lines: Iterable[str], as_note: bool = False) -> None:
    """A drawing or a report. Beside JSON it is a note, so that standard output stays one object a line."""
    text = printable("\n".join(lines))
    try:
        SYMBOLS.encode((sys.stderr if as_note else sys.stdout).encoding or "ascii")
    except UnicodeError:
        text = text.translate(TO_ASCII)
    (note if as_note else out)(text)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Progress]:
    """Shows a bar if the work lasts. The caller counts in `done`."""
    state, finished, began = Progress(label, total), threading.Event(), time.monotonic()

    def redraw() -> None:
        finished.wait(_QUIET_SECONDS)
        while not finished.is_set():
            _status.show(_bar(state, time.monotonic() - began)[: shutil.get_terminal_size().columns - 1])
            finished.wait(0.1)

    painter = threading.Thread(target=redraw, daemon=True)
    if sys.stderr.isatty():
        painter.start()
    try:
        yield state
    finally:
        finished.set()
        if painter.is_alive():
            painter.join()
        _status.show("")


def _bar(state: Progress, seconds: float) -> str:
    if state.total and state.total > 1:
        filled, tally = "#" * (_BAR_WIDTH * state.done // state.total), f"{state.done:,}/{state.total:,} "
    else:
        filled, tally = " " * (int(seconds * 10) % (_BAR_WIDTH - 2)) + "###", f"{state.done:,} " * bool(state.done)
    return f"{state.label} [{filled:<{_BAR_WIDTH}}] {tally}{seconds:.0f} s"
