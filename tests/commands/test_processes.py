"""The real program: signals, pipes, terminals, and what it leaves behind."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from running import ROOT, eventually, is_running, matrix_text, needs_graphillion, process, random_matrix

import gridwalk

ENDLESS = matrix_text([[3]], *(random_matrix(150, seed) for seed in range(3)))


def test_help_does_not_import_or_tools():
    out, imports = process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    assert "gridwalk solve masyu" in out and "typer" in imports and "ortools" not in imports


def test_version():
    assert process("--version").communicate() == (f"gridwalk {gridwalk.__version__}\n", "")


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_what_was_proved(file, workers):
    running = process("solve", file(ENDLESS), "--workers", workers)
    assert running.stdout.readline() == "3\n"
    children = running.children(recursive=True)
    running.send_signal(signal.SIGINT)
    assert (running.communicate(), running.returncode) == (("", ""), 130)
    assert len(children) == 2 * (workers - 1)
    assert eventually(lambda: not any(map(is_running, children)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", [pytest.param("count", marks=needs_graphillion), "judge"])
def test_a_signal_leaves_no_count_and_no_child(file, tmp_path, command, stop):
    unruly = [sys.executable, ROOT / "tests/helpers/submissions/unruly.py", "child-loops"]
    arguments = [file("size = [33, 33]")] if command == "count" else ["hamilton", "--run-limit", 60, "--", *unruly]
    running = process(command, *arguments, cwd=tmp_path)
    eventually(lambda: len(running.children(recursive=True)) > (command == "judge"))
    children = running.children(recursive=True)
    running.send_signal(stop)
    assert (running.communicate(), running.returncode) == (("", ""), 128 + stop)
    assert eventually(lambda: not any(map(is_running, children)))


def test_a_dead_worker_is_an_error(file):
    running = process("solve", file(ENDLESS), "--workers", 2)
    running.stdout.readline()
    running.children()[0].kill()
    assert "worker process died" in running.communicate()[1]
    assert running.returncode == 4


def test_workers_end_with_a_killed_parent(file):
    running = process("solve", file(ENDLESS), "--workers", 2)
    running.stdout.readline()
    children = running.children()
    running.kill()
    assert children and eventually(lambda: not any(map(is_running, children)))


@pytest.mark.parametrize("engine", ["cpsat", "search"])
def test_a_closed_pipe_ends_quietly(file, engine):
    running = process("list", file("size = [7, 7]"), "--engine", engine)
    assert running.stdout.readline()
    running.stdout.close()
    assert (running.stderr.read(), running.wait()) == ("", 0)


def test_an_ascii_terminal(file):
    puzzle = file('title = "Café"\ngrid = "1 2"\nstart = "left"\nend = "right"')
    out, err = process("solve", puzzle, "--show", env={"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}).communicate()
    assert "[1]>(2)" in out and out.isascii() and "\x1b" not in out and not err


def test_a_terminal_gets_the_rules_and_a_progress_bar(file):
    ours, theirs = pty.openpty()
    running = process("solve", file(ENDLESS), stderr=theirs, stdout=subprocess.PIPE)
    shown = b""
    while b"1/4" not in shown:
        shown += os.read(ours, 1000)
    running.send_signal(signal.SIGINT)
    assert b"matrix format; start top-left" in shown
    assert running.communicate()[0] == "3\n"


@needs_graphillion
@pytest.mark.parametrize("victim", ["parent", "child"])
def test_a_killed_count_leaves_nothing_running(file, victim):
    """The kernel kills a process that is out of memory, so a killed child is a limit, and listing takes over."""
    running = process("count", file("size = [33, 33]"), "--time-limit", 3)
    eventually(lambda: len(running.children()) == 2)
    children = running.children()
    (running if victim == "parent" else next(c for c in children if "-P" in c.cmdline())).kill()
    assert eventually(lambda: not any(map(is_running, children)))
    assert running.wait() == (-9 if victim == "parent" else 3)


def test_a_kept_iterator_does_not_keep_its_program_alive():
    script = "import gridwalk; kept = gridwalk.paths(gridwalk.Puzzle(size=[6, 6], visit_all=True))\n"
    script += "print([next(kept).length for _ in range(3)])"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "[36, 36, 36]\n", "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no full device")
@pytest.mark.parametrize(
    ("line", "code"),
    [
        *((f"check --protocol testlib in out out 2>{where}", 0) for where in ("&-", "/dev/full")),
        ("check in out 2>&-", 0),
        ("solve absent 2>/dev/full", 2),
        *((f"{command} >{where}", 2) for command in ("solve in", "--help") for where in ("&-", "/dev/full")),
    ],
)
def test_closed_and_full_streams(file, tmp_path, line, code):
    file("1\n20 20\n", "in"), file("Yes\n", "out")
    assert subprocess.run(f"'{sys.executable}' -m gridwalk {line}", shell=True, cwd=tmp_path).returncode == code
