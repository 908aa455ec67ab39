"""Results go to standard output, and notes to standard error."""

import json
import logging
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import TextIO

from gridwalk.commands import progress
from gridwalk.showing.colours import colours_of, on_a_terminal
from gridwalk.showing.safe_text import printable
from gridwalk.showing.terminal.drawing import SYMBOLS, TO_ASCII

_ARROWS = "[→←↓↑↖↗↙↘─│┌┐└┘]+"


class Exit(IntEnum):
    ANSWERED = 0
    WRONG = 1
    BAD_INPUT = 2
    STOPPED = 3
    FAULT = 4


class _Reporter(logging.Handler):
    """The solver reports through `logging`. A note is given once, however many puzzles it applies to."""

    def __init__(self) -> None:
        super().__init__()
        self.given: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.name == "gridwalk.progress":
            progress.current.news = message
        elif record.name == "gridwalk.trace":
            note(message)
        elif message not in self.given:
            self.given.add(message)
            note(message)


def listen() -> None:
    logging.getLogger("gridwalk").handlers = [_Reporter()]
    logging.getLogger("gridwalk").setLevel(logging.INFO)
    set_tracing(False)


def set_tracing(is_on: bool) -> None:
    logging.getLogger("gridwalk.trace").setLevel(logging.INFO if is_on else logging.WARNING)


def out(text: str, flush: bool = True) -> None:
    with progress.lock:
        if progress.is_shown() and sys.stdout.isatty():
            progress.wipe()
        sys.stdout.write(text + "\n")
        if flush:
            sys.stdout.flush()


def flush() -> None:
    sys.stdout.flush()


def out_json(fields: Mapping[str, object]) -> None:
    out(json.dumps(fields))


def note(text: str) -> None:
    """A note that cannot be written is dropped: it must not change the exit code."""
    with progress.lock:
        progress.wipe()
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
    lines = list(lines)
    text = plain = printable("\n".join(lines))
    try:
        SYMBOLS.encode((sys.stderr if as_note else sys.stdout).encoding or "ascii")
    except UnicodeError:
        text = text.translate(TO_ASCII)
    stream = sys.stderr if as_note else sys.stdout
    if stream.isatty() and (re.search(_ARROWS, plain) or any(map(colours_of, lines))):
        text = _coloured(text, plain, lines, stream)
        with progress.lock:
            progress.wipe()
            print(text, file=stream, flush=True)
    elif as_note:
        note(text)
    else:
        out(text)


def _coloured(text: str, plain: str, lines: Sequence[str], stream: TextIO) -> str:
    """The path stands out, if the terminal and NO_COLOR allow it. `plain` is the same text with its real arrows."""
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    terminal = Console(file=stream, soft_wrap=True)
    for found in re.finditer(_ARROWS, plain):
        styled.stylize("bright_red", *found.span())
    for found in re.finditer("[═║×{}]+", plain):
        styled.stylize("bold" if any(map(colours_of, lines)) else "bold bright_yellow", *found.span())
    for line, start in zip(lines, accumulate((len(printable(line)) + 1 for line in lines), initial=0), strict=False):
        for x, colour in colours_of(line).items():
            styled.stylize(on_a_terminal(colour), start + x, start + min(x + 1, len(line)))
    with terminal.capture() as captured:
        terminal.print(styled, end="")
    return captured.get()


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Plain columns, as wide as they need to be."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*map(Text, row))
    lines = Console(width=sys.maxsize >> 32).render_lines(grid, pad=False)
    return ["".join(piece.text for piece in line).rstrip() for line in lines]
