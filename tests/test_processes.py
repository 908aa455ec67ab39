"""The real program: signals, pipes, terminals, and what it leaves behind."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from conftest import ROOT, eventually, is_running, matrix_text, process
from test_commands import random_matrix

import gridwalk

ENDLESS = matrix_text([[3]], *(random_matrix(150, seed) for seed in range(3)))


def test_help_does_not_import_or_tools():
    out, imports = process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    assert "gridwalk solve sum-path" in out and "typer" in imports and "ortools" not in imports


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
@pytest.mark.parametrize("command", ["count", "judge"])
def test_a_signal_leaves_no_count_and_no_child(file, tmp_path, command, stop):
    unruly = [sys.executable, ROOT / "tests/solvers/unruly.py", "child-loops"]
    arguments = [file("size = [14, 14]")] if command == "count" else ["hamilton", "--run-limit", 60, "--", *unruly]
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
