"""Running someone's program once, within limits, and leaving nothing behind. This is not a sandbox."""

import os
import re
import selectors
import signal
import subprocess
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from gridwalk.formats.text import decode
from gridwalk.models.errors import InputError
from gridwalk.models.result import Verdict

_POLL_SECONDS = 0.02
_STDERR_BYTES = 4000
_STDERR_LINES = 12
_STACK_BYTES = 256 * 2**20
_MARKER = "GRIDWALK_RUN"
_JVM_NOTICE = re.compile(r"(NOTE: )?Picked up \w+_OPTIONS")


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    memory_mb: int = 1024
    output_mb: int = 32
    folder: str | None = None
    """Where it runs, and keeps its temporary files. By default, where Gridwalk does."""


@dataclass(frozen=True)
class Run:
    output: str
    errors: str
    """The first and the last few thousand bytes of standard error."""
    seconds: float
    failure: Verdict | None
    """A limit that was passed, or a crash. It outranks whatever the output says."""

    @property
    def excerpt(self) -> str:
        """A few lines from each end of standard error. Java names an exception first, and Python last."""
        lines = [line for line in self.errors.splitlines() if not _JVM_NOTICE.match(line)]
        if len(lines) > _STDERR_LINES:
            lines[_STDERR_LINES // 3 : -2 * _STDERR_LINES // 3] = ["..."]
        return "\n".join(lines)


def run(program: Program, input_text: str, seconds: float, lines: int) -> Run:
    """`lines` is how many lines a complete output has."""
    if os.name != "posix":
        raise InputError("judge needs Linux, macOS or another POSIX system; on Windows, use WSL")
    family = _Family()
    # The input is a file, so the program meets its end, and neither side can block the other.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(input_text.encode())
        stdin.seek(0)
        process = None
        try:
            process = _start(program, stdin.fileno(), family.marker)
            family.leader = process.pid
            return _watch(process, program, family, seconds, lines)
        finally:
            family.kill()
            if process:
                process.__exit__(None, None, None)


def _start(program: Program, stdin: int, marker: str) -> "subprocess.Popen[bytes]":
    # A JVM sizes its heap by the machine, and would let garbage grow past the limit before collecting it.
    java = f"-XX:+IgnoreUnrecognizedVMOptions -XX:MaxRAM={max(64, program.memory_mb)}m -XX:MaxRAMPercentage=70"
    # It also gives its main thread a stack of its own, whose size only the launcher's variable can set.
    environment = {
        "JAVA_TOOL_OPTIONS": java,
        "JDK_JAVA_OPTIONS": f"-Xss{_STACK_BYTES >> 20}m",
        "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
        **os.environ,
        **({"TMPDIR": program.folder} if program.folder else {}),
        _MARKER: marker,
    }
    pipe = subprocess.PIPE
    try:
        with _deep_stack():
            return subprocess.Popen(
                program.command,
                stdin=stdin,
                stdout=pipe,
                stderr=pipe,
                cwd=program.folder,
                env=environment,
                start_new_session=True,
            )
    except OSError as error:
        name = program.command[0]
        hint = f"; to run the file here, write ./{name}" if os.path.isfile(name) and os.sep not in name else ""
        if os.path.isfile(name) and not os.access(name, os.X_OK):
            hint = "; it is not executable, and is no source file in C, C++, Java, Python, Rust, Go or JavaScript"
        raise InputError(f"cannot start {name}: {error.strerror}{hint}") from None


@contextmanager
def _deep_stack() -> Iterator[None]:
    """A child inherits our limit. Recursive solvers need more stack than the usual 8 MB."""
    import resource  # Windows has none, and every other command works there

    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if soft != resource.RLIM_INFINITY:
        with suppress(ValueError, OSError):
            wanted = max(soft, _STACK_BYTES if hard == resource.RLIM_INFINITY else min(hard, _STACK_BYTES))
            resource.setrlimit(resource.RLIMIT_STACK, (wanted, hard))
    try:
        yield
    finally:
        with suppress(ValueError, OSError):  # macOS refuses even the values that are in force
            resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))


def _watch(process: "subprocess.Popen[bytes]", program: Program, family: "_Family", seconds: float, lines: int) -> Run:
    began = polled = time.monotonic()
    output, errors = bytearray(), bytearray()
    failure = None
    with selectors.DefaultSelector() as streams:
        for stream, buffer in ((process.stdout, output), (process.stderr, errors)):
            streams.register(stream or -1, selectors.EVENT_READ, buffer)
        while failure is None:
            status = process.poll()
            ready = streams.select(_POLL_SECONDS if streams.get_map() else 0.0005)
            for key, _ in ready:
                if chunk := os.read(key.fd, 2**16):
                    key.data.extend(chunk)
                else:
                    streams.unregister(key.fileobj)
            del errors[_STDERR_BYTES:-_STDERR_BYTES]
            now = time.monotonic()
            # A child may outlive the program and hold its output open. It is waited for only while lines are owed.
            is_open = any(key.data is output for key in streams.get_map().values())
            is_quiet = not any(key.data is output for key, _ in ready) and not (status and ready)
            if status is not None and is_quiet and (status or not is_open or len(output.splitlines()) >= lines):
                failure = _crash(status)
                break
            if len(output) > program.output_mb * 2**20:
                failure = Verdict(verdict="OLE", reason=f"it printed more than {program.output_mb} MB")
            elif now - began > seconds:
                failure = Verdict(verdict="TLE", reason=f"it was still running after {seconds:.3g} s")
            elif now - polled >= _POLL_SECONDS:
                polled = now
                if family.resident_bytes() > program.memory_mb * 2**20:
                    failure = Verdict(verdict="MLE", reason=f"it used more than {program.memory_mb} MB of memory")
    return Run(decode(bytes(output), "replace"), decode(bytes(errors), "replace"), time.monotonic() - began, failure)


def _crash(status: int) -> Verdict | None:
    if status >= 0:
        return Verdict(verdict="RE", reason=f"it ended with exit code {status}") if status else None
    name = next((known.name for known in signal.Signals if known == -status), "unnamed")
    return Verdict(verdict="RE", reason=f"it was killed by signal {-status} ({name})")


class _Family:
    """The program and all that it starts, even what leaves its process group or is orphaned."""

    def __init__(self) -> None:
        self.marker = uuid.uuid4().hex
        self.leader: int | None = None
        self.older = set(psutil.pids())
        self.members: dict[int, psutil.Process] = {}

    def living(self) -> list[psutil.Process]:
        for pid in sorted(set(psutil.pids()) - self.older - self.members.keys()):
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_kin = os.getsid(pid) == self.leader or process.ppid() in self.members
                if is_kin or process.environ().get(_MARKER) == self.marker:
                    self.members[pid] = process
        self.members = {pid: process for pid, process in self.members.items() if _is_alive(process)}
        return list(self.members.values())

    def resident_bytes(self) -> int:
        total = 0
        for process in self.living():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def kill(self) -> None:
        give_up = time.monotonic() + 1
        while (living := self.living()) and time.monotonic() < give_up:
            with suppress(OSError):
                if self.leader:
                    os.killpg(self.leader, signal.SIGKILL)
            for process in living:
                with suppress(psutil.Error):
                    process.kill()
            time.sleep(0.002)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
