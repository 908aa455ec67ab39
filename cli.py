"""The `gridwalk` program. It takes charge of signals first, then runs a command from `commands`."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from gridwalk import __version__

_CLEAN_UP_SECONDS = 1.5


def main() -> NoReturn:
    gc.set_threshold(200_000, 20)  # solving makes millions of small tuples, and hardly any cycles to collect
    caught: list[int] = []

    def interrupt(number: int, _: object) -> None:
        if not caught:  # a second Ctrl-C must not break off the clean-up
            caught.append(number)
            failsafe = threading.Timer(_CLEAN_UP_SECONDS, _leave_now, [128 + number])
            failsafe.daemon = True
            failsafe.start()
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), interrupt)
    try:
        from gridwalk.commands.app import run

        code = run(sys.argv[1:], __version__)
    except BaseException:
        if not caught:  # an interrupted import can surface as any error
            raise
    if caught:
        _leave_now(128 + caught[0])
    if threading.active_count() > 1:  # a solver that was told to stop may take its time
        _leave_now(code)
    gc.freeze()  # or Python would spend a tenth of a second on its way out
    sys.exit(code)


def _leave_now(code: int) -> NoReturn:
    if psutil := sys.modules.get("psutil"):  # whatever starts a process has imported it
        with suppress(Exception):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    # Flushing can block on a full pipe, so it gets only a moment.
    flush = threading.Thread(target=_flush, daemon=True)
    flush.start()
    flush.join(0.3)
    os._exit(code)


def _flush() -> None:
    with suppress(OSError, ValueError):
        sys.stdout.flush()
