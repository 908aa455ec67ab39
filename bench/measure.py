"""Seeded inputs, and the time and peak memory of one whole process."""

import random
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

HERE = Path(__file__).parent
GRIDWALK = [sys.executable, "-m", "gridwalk"]
SOLVE = [*GRIDWALK, "solve", "-"]
_FEW_AMONG = {"four among ones": (1, 4), "eight among zeros": (0, 8), "a tenth among nines": (9, 0)}


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    """The peak of resident memory, summed over the process and its children."""
    lines: list[str] | None
    """None if it was stopped at its cap."""


def matrix(family: str, side: int, seed: int) -> str:
    """`random` digits; the same with a `nonzero corner`; `one digit`; `two digits`; 80% `zeros`; or a few among one."""
    rng = random.Random(f"{family} {side} {seed}")
    pool = {
        "one digit": [rng.randint(1, 9)],
        "two digits": rng.sample(range(10), 2),
        "zeros": [0] * 36 + list(range(1, 10)),
    }.get(family, list(range(10)))
    rows = [rng.choices(pool, k=side) for _ in range(side)]
    if family in _FEW_AMONG:
        common, count = _FEW_AMONG[family]
        rows = [[common] * side for _ in range(side)]
        for cell in rng.sample(range(side**2), count or side**2 // 10):
            rows[cell // side][cell % side] = rng.randint(0, 9)
    rows[0][0] = {"zeros": 0, "nonzero corner": rng.randint(1, 9)}.get(family, rows[0][0])
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def matrices(family: str, side: int, seeds: Sequence[int]) -> str:
    return f"{len(seeds)}\n" + "".join(matrix(family, side, seed) for seed in seeds)


def measure(command: Sequence[str], text: str = "", cap: float = 120, codes: Sequence[int] = (0,)) -> Measured:
    with tempfile.TemporaryFile("w+") as stdin, tempfile.TemporaryFile("w+") as stdout:
        stdin.write(text)
        stdin.seek(0)
        began, peak = time.monotonic(), 0
        process = psutil.Popen(command, stdin=stdin, stdout=stdout)
        while process.poll() is None and time.monotonic() - began < cap:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)
        seconds = time.monotonic() - began
        if process.poll() is None:
            process.kill()
            process.wait()
            return Measured(cap, peak / 2**20, None)
        if process.returncode not in codes:
            raise SystemExit(f"{' '.join(command)} ended with exit code {process.returncode}")
        stdout.seek(0)
        return Measured(seconds, peak / 2**20, stdout.read().splitlines())
