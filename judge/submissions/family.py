"""`Family`: a program and all that it starts, even what leaves its process group or is orphaned."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

import psutil

MARKER = "GRIDWALK_RUN"
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _own_peak_bytes() -> int:
    """The peak that the system records for a child is never below its parent's."""
    import resource  # Windows has none, and every other command works there

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RSS_UNIT


class Family(ExitStack):
    """It counts what they use, and kills them all at the end."""

    def __init__(self) -> None:
        super().__init__()
        self.marker = uuid.uuid4().hex
        self.leader: subprocess.Popen[bytes] | None = None
        self.cpu_seconds, self.peak_bytes = 0.0, 0
        self.has_jvm = self.is_ready_to_run = False
        self._older = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}
        self._seconds_of: dict[int, float] = {}
        self._report: Path | None = None

    def __enter__(self) -> Self:
        self.callback(self._kill)
        return self

    def report(self) -> str:
        """The name of a file in which `launcher.py` can leave the program's status and peak."""
        self._report = Path(self.enter_context(tempfile.NamedTemporaryFile()).name)  # noqa: SIM115
        return str(self._report)

    def status(self) -> int | None:
        """The leader's exit status once it has ended. The system then tells what it and its children used."""
        if self.leader and self.leader.returncode is None:
            pid, status, used = os.wait4(self.leader.pid, os.WNOHANG)
            if pid:
                peak = used.ru_maxrss if used.ru_maxrss * _RSS_UNIT > _own_peak_bytes() else 0
                if self._report:
                    status, peak = map(int, self._report.read_text().split() or (status, 0))
                self.leader.returncode = os.waitstatus_to_exitcode(status)
                self.cpu_seconds = max(self.cpu_seconds, used.ru_utime + used.ru_stime)
                self.peak_bytes = max(self.peak_bytes, peak * _RSS_UNIT)
        return self.leader.returncode if self.leader else None

    def measure(self) -> None:
        """What they use while they run, so that a program which never ends is stopped too."""
        resident = 0
        with_children = 0.0
        self.is_ready_to_run = False
        for process in self._living():
            with suppress(psutil.Error), process.oneshot():
                times = process.cpu_times()
                self._seconds_of[process.pid] = times.user + times.system
                with_children += times.user + times.system + times.children_user + times.children_system
                resident += process.memory_info().rss
                self.has_jvm |= process.name() == "java"
                self.is_ready_to_run |= process.status() == psutil.STATUS_RUNNING
        self.cpu_seconds = max(self.cpu_seconds, with_children, sum(self._seconds_of.values()))
        self.peak_bytes = max(self.peak_bytes, resident)

    def _living(self) -> list[psutil.Process]:
        for pid in sorted(set(psutil.pids()) - self._older - self._members.keys()):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_kin = (self.leader and os.getsid(pid) == self.leader.pid) or process.ppid() in self._members
                if is_kin or process.environ().get(MARKER) == self.marker:
                    self._members[pid] = process
        self._members = {pid: process for pid, process in self._members.items() if _is_alive(process)}
        return list(self._members.values())

    def _kill(self) -> None:
        give_up = time.monotonic() + 1
        while (living := self._living()) and time.monotonic() < give_up:
            with suppress(OSError):
                if self.leader:
                    os.killpg(self.leader.pid, signal.SIGKILL)
            for process in living:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.002)
        if self.leader:
            self.leader.__exit__(None, None, None)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
