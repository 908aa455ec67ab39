import gc
import io
import itertools
import json
import logging
import os
import shlex
import sys
from collections import Counter
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from gridwalk.commands.app import run
from gridwalk.judge.cases import aimed
from gridwalk.models.number import spelling
from gridwalk.solver import assisted
from gridwalk.solver.control import tuning
from gridwalk.solver.registry import SHORTCUTS

pytest.register_assert_rewrite("agreement", "files", "judging")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile Gridwalk again
gc.set_threshold(200_000, 20)  # as the program does; Python's default costs the tests a tenth of their time


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run what is marked as slow")


def pytest_collection_modifyitems(config, items):
    """A slow test is skipped, not dropped, so that the summary names it."""
    for item in items:
        if item.get_closest_marker("slow") and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason=f"{item.originalname} is slow; make test-all runs it"))


def pytest_terminal_summary(terminalreporter):
    if "GRIDWALK_SEEDS" not in os.environ:
        terminalreporter.line("The seeded tests ran their first few seeds; make test-all runs 100 of each.")


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def objects(self):
        return [json.loads(line) for line in self.lines]

    def is_refusal(self, *words):
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        code = run([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return call


@pytest.fixture(autouse=True)
def a_brief_judge(monkeypatch):
    """A fraction of its usual work, and no clock, so that a slow machine sees the same cases."""
    monkeypatch.setattr(aimed, "RANDOM_WORK", aimed.RANDOM_WORK // 15)
    monkeypatch.setattr(aimed.Aimed, "default_cases", 150)
    monkeypatch.setattr(aimed, "EDGE_WORK", aimed.EDGE_WORK // 3)
    monkeypatch.setattr(aimed, "_CONTROLS", 15)
    monkeypatch.setenv("PYTHON", shlex.join([sys.executable, "-S"]))  # it then starts in half the time
    monkeypatch.setattr("gridwalk.judge.diagnosis._REPEATS", 4)
    monkeypatch.setattr("gridwalk.judge.diagnosis._REPEATING_SECONDS", 0.1)
    monkeypatch.setattr("gridwalk.judge.judging.USUAL_SECONDS", 600)


@pytest.fixture
def tune(monkeypatch):
    """Forces thresholds, so that a grid that is small enough for brute force takes the route of a large one."""

    def force(**thresholds):
        for name, value in thresholds.items():
            monkeypatch.setattr(spelling if hasattr(spelling, name) else tuning, name, value)

    return force


@pytest.fixture
def ran(caplog):
    """How often each shortcut has recorded that it ran."""
    caplog.set_level(logging.DEBUG, logger="gridwalk.shortcuts")
    return lambda: Counter(caplog.messages)


@pytest.fixture
def without(monkeypatch):
    def take_out(*names):
        assert {*names} <= {shortcut.name for shortcut in SHORTCUTS}
        monkeypatch.setattr(assisted, "SHORTCUTS", [shortcut for shortcut in SHORTCUTS if shortcut.name not in names])

    return take_out


@pytest.fixture
def slow_clock(monkeypatch):
    """A clock that moves a millisecond each time that a budget looks at it, so a limit is hit on any machine."""
    ticks = itertools.count()
    monkeypatch.setattr("gridwalk.solver.control.budget.time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))


@pytest.fixture
def file(tmp_path):
    def write(content, name="input.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
