"""Where things are, how many seeds to run, and the real program as a process."""

import json
import os
import random
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]


DATA = ROOT / "data"


GRIDWALK = [sys.executable, "-m", "gridwalk"]


ENGINES = ["cpsat", "search"]


needs_graphillion = pytest.mark.skipif(not find_spec("graphillion"), reason="Graphillion is not installed")


def seeds(usual):
    """So many in the usual run. GRIDWALK_SEEDS makes a longer round."""
    return range(int(os.environ.get("GRIDWALK_SEEDS", usual)))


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


def random_matrix(side, seed=0):
    rng = random.Random(seed)
    return [rng.choices(range(10), k=side) for _ in range(side)]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
