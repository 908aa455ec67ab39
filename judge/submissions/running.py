"""Running someone's program once, within limits, and leaving nothing behind. This is not a sandbox."""

import os
import re
import selectors
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gridwalk.judge.submissions.family import MARKER, Family
from gridwalk.models.basics.errors import InputError
from gridwalk.models.result import Verdict
from gridwalk.reading.files.text import decode

WAITING = 4
"""A program that waits uses no CPU time, so it is stopped after this many times its limit on the wall clock."""
_POLL_SECONDS = 0.02
_STDERR_BYTES = 4000
_STDERR_LINES = 12
_STACK_BYTES = 256 * 2**20
_JVM_BYTES = _STACK_BYTES + 256 * 2**20
"""What a JVM may hold beside its heap, which gets the whole limit."""
_JVM_NOTICE = re.compile(r"(NOTE: )?Picked up \w+_OPTIONS")
_OUT_OF_MEMORY = re.compile(
    r'^(Exception in thread ".*" java.lang.OutOfMemoryError|MemoryError$|FATAL ERROR.*heap out of memory)', re.MULTILINE
)


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    memory_mb: int = 1024
    output_mb: int = 32
    folder: str | None = None
    """Where it runs, and keeps its temporary files. By default, where Gridwalk does."""


@dataclass(frozen=True)
class Feed:
    """What one run is given."""

    text: str
    seconds: float
    """Of CPU time, children included."""
    lines: int = 0
    """How many a complete output has."""
    is_measured: bool = False


@dataclass(frozen=True)
class Run:
    output: str
    errors: str
    """The first and the last few thousand bytes of standard error."""
    seconds: float
    failure: Verdict | None
    """A limit that was passed, or a crash. It outranks whatever the output says."""
    cpu_seconds: float
    peak_bytes: int = 0
    """0 if it is not known."""

    @property
    def excerpt(self) -> str:
        """A few lines from each end of standard error. Java names an exception first, and Python last."""
        lines = [line for line in self.errors.splitlines() if not _JVM_NOTICE.match(line)]
        if len(lines) > _STDERR_LINES:
            lines[_STDERR_LINES // 3 : -2 * _STDERR_LINES // 3] = ["..."]
        return "\n".join(lines)


def too_slow(seconds: float) -> Verdict:
    return Verdict(verdict="TLE", reason=f"it was still running after {seconds:.3g} s of CPU time")


def blocked(seconds: float) -> Verdict:
    return Verdict(verdict="TLE", reason=f"it was still running after {WAITING * seconds:.3g} s, mostly waiting")


def run(program: Program, feed: Feed) -> Run:
    if os.name != "posix":
        raise InputError("judge needs Linux, macOS or another POSIX system; on Windows, use WSL")
    # The input is a file, so the program meets its end, and neither side can block the other.
    with tempfile.TemporaryFile() as stdin, Family() as family:
        stdin.write(feed.text.encode())
        stdin.seek(0)
        family.leader = _start(program, stdin.fileno(), family, feed.is_measured)
        return _watch(family.leader, program, family, feed.seconds, feed.lines)


def _start(program: Program, stdin: int, family: Family, is_measured: bool) -> "subprocess.Popen[bytes]":
    # A server's collector lets one array fill the heap. The other keeps a third of it for young objects.
    heap = f"-Xmx{max(16, program.memory_mb)}m -XX:+IgnoreUnrecognizedVMOptions -XX:+AlwaysActAsServerClassMachine"
    environment = {
        "JAVA_TOOL_OPTIONS": heap,
        "JDK_JAVA_OPTIONS": f"-Xss{_STACK_BYTES >> 20}m",  # only the launcher's variable sets the main thread's stack
        "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1",
        **os.environ,
        **({"TMPDIR": program.folder, "ONLINE_JUDGE": "1"} if program.folder else {}),
        MARKER: family.marker,
    }
    command = list(program.command)
    if is_measured and (program.folder or shutil.which(command[0])):
        command = [sys.executable, "-IS", str(Path(__file__).with_name("launcher.py")), family.report(), *command]
    pipe = subprocess.PIPE
    try:
        with _deep_stack():
            return subprocess.Popen(
                command,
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


def _watch(process: "subprocess.Popen[bytes]", program: Program, family: Family, seconds: float, lines: int) -> Run:
    began = polled = time.monotonic()
    output, errors = bytearray(), bytearray()
    failure = None
    with selectors.DefaultSelector() as streams:
        for stream, buffer in ((process.stdout, output), (process.stderr, errors)):
            streams.register(stream or -1, selectors.EVENT_READ, buffer)
        while failure is None:
            status = family.status()
            if status is None and not streams.get_map():  # it has closed its output, so it is likely to end at once
                time.sleep(min(_POLL_SECONDS, (time.monotonic() - began) / 10))
            ready = streams.select(_POLL_SECONDS if streams.get_map() else 0)
            for key, _ in ready:
                if chunk := os.read(key.fd, 2**16):
                    key.data.extend(chunk)
                else:
                    streams.unregister(key.fileobj)
            del errors[_STDERR_BYTES:-_STDERR_BYTES]
            if time.monotonic() - polled >= _POLL_SECONDS:
                polled = time.monotonic()
                family.measure()
            failure = _past_a_limit(program, family, seconds, polled - began, len(output))
            # A child may outlive the program and hold its output open. It is waited for only while lines are owed.
            is_open = any(key.data is output for key in streams.get_map().values())
            has_printed = any(key.data is output for key, _ in ready)
            is_quiet = not ready if status else not has_printed
            if status is not None and is_quiet and (status or not is_open or len(output.splitlines()) >= lines):
                is_out_of_memory = _OUT_OF_MEMORY.search(decode(bytes(errors), "replace"))
                if failure is None:
                    failure = _too_large(program) if is_out_of_memory else _crash(status)
                break
    texts = decode(bytes(output), "replace"), decode(bytes(errors), "replace")
    return Run(*texts, time.monotonic() - began, failure, family.cpu_seconds, family.peak_bytes)


def _past_a_limit(program: Program, family: Family, seconds: float, waited: float, printed: int) -> Verdict | None:
    if printed > program.output_mb * 2**20:
        return Verdict(verdict="OLE", reason=f"it printed more than {program.output_mb} MB")
    overhead = _JVM_BYTES if family.has_jvm else 0
    if family.peak_bytes > program.memory_mb * 2**20 + overhead:
        return _too_large(program)
    if family.cpu_seconds > seconds:
        return too_slow(seconds)
    # On a busy machine a program may be ready to run for long, which is not its fault.
    return blocked(seconds) if waited > WAITING * seconds and not family.is_ready_to_run else None


def _too_large(program: Program) -> Verdict:
    return Verdict(verdict="MLE", reason=f"it needed more than {program.memory_mb} MB of memory")


def _crash(status: int) -> Verdict | None:
    if status >= 0:
        return Verdict(verdict="RE", reason=f"it ended with exit code {status}") if status else None
    name = next((known.name for known in signal.Signals if known == -status), "unnamed")
    return Verdict(verdict="RE", reason=f"it was killed by signal {-status} ({name})")
