import gc
import io
import itertools
import json
import logging
import os
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from gridwalk.commands.app import run
from gridwalk.judge.cases import aimed
from gridwalk.models.number import spelling
from gridwalk.solver import assisted
from gridwalk.solver.control import tuning
from gridwalk.solver.registry import SHORTCUTS

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile Gridwalk again
gc.set_threshold(200_000, 20)  # as the program does; Python's default costs the tests a tenth of their time

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
GRIDWALK = [sys.executable, "-m", "gridwalk"]
ENGINES = ["cpsat", "search"]
needs_graphillion = pytest.mark.skipif(not find_spec("graphillion"), reason="Graphillion is not installed")


def seeds(usual):
    """So many in the usual run. GRIDWALK_SEEDS makes a longer round."""
    return range(int(os.environ.get("GRIDWALK_SEEDS", usual)))


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run what is marked as slow")


def pytest_collection_modifyitems(config, items):
    """`slow` leaves a test out of the usual run, and `slow(keep_every=n)` all but each nth of its cases."""
    seen = Counter()

    def is_kept(item):
        mark = item.get_closest_marker("slow")
        if mark is None or config.getoption("--slow"):
            return True
        seen[item.function] += 1
        return "keep_every" in mark.kwargs and seen[item.function] % mark.kwargs["keep_every"] == 1

    items[:] = filter(is_kept, items)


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
    """A fifteenth of its usual work, and no clock, so that a slow machine sees the same cases."""
    monkeypatch.setattr(aimed, "RANDOM_WORK", aimed.RANDOM_WORK // 15)
    monkeypatch.setattr(aimed.Aimed, "default_cases", 150)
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


def process(*arguments, env=None, **options):
    """Starts the real program."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return psutil.Popen([*GRIDWALK, *map(str, arguments)], text=True, env={**os.environ, **(env or {})}, **pipes)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_running(child):
    try:
        return child.is_running() and child.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def outside_cases(name):
    """Cases that are not ours to ship. Their tests are skipped unless GRIDWALK_CASES names their folder."""
    path = Path(os.environ.get("GRIDWALK_CASES", "")) / name
    return json.loads(path.read_text()) if path.is_file() else []


def matrix_text(*grids):
    return f"{len(grids)}\n" + "".join(" ".join(map(str, row)) + "\n" for grid in grids for row in grid)
