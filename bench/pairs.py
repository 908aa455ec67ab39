"""Numberlink and Flow: published puzzles beside the plain model, without start-up, and `make`."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import gridwalk
from gridwalk.bench.contest import SCRATCH
from gridwalk.bench.genres import outside_cases
from gridwalk.bench.measure import GRIDWALK, measure
from gridwalk.bench.tables import spread, target

_PLAIN_CAP = 3


def published() -> Iterator[gridwalk.Puzzle]:
    cases = [case for case in outside_cases("pairs.json") if "source" in case and "files" in case]
    for text, genre in dict.fromkeys((case["files"]["p.txt"], case["args"][3]) for case in cases):
        (file := Path(SCRATCH.name, "pairs.txt")).write_text(text)
        yield gridwalk.load(file, genre=genre)


def seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    with suppress(gridwalk.LimitReached):
        work()
    return time.monotonic() - began


def pairs() -> None:
    runs = [measure([*GRIDWALK, "make", "flow", "--size", "8", "--seed", str(seed)]) for seed in range(4)]
    target("`make flow --size 8`", "15 s", spread(runs), max(run.seconds for run in runs) <= 15)
    puzzles = list(published()) or [gridwalk.make("numberlink", 10, seed) for seed in range(4)]
    gridwalk.solve(puzzles[0])  # loads OR-Tools
    ours = [seconds(partial(gridwalk.solve, puzzle, time_limit=20)) for puzzle in puzzles]
    plain = [seconds(partial(gridwalk.solve, puzzle, time_limit=_PLAIN_CAP, shortcuts=False)) for puzzle in puzzles]
    result = f"median {median(ours):.2f} s, worst {max(ours):.1f} s; the plain model: median {median(plain):.2f} s"
    result += f", {sum(each >= _PLAIN_CAP for each in plain)} over {_PLAIN_CAP} s"
    target(
        f"{len(puzzles)} puzzles of pairs", "median 0.1 s, worst 10 s", result, median(ours) <= 0.1 and max(ours) <= 10
    )
    small = [puzzle for puzzle in puzzles if puzzle.grid and max(len(puzzle.grid), len(puzzle.grid[0])) <= 15]
    ours = [seconds(partial(gridwalk.unique, puzzle, time_limit=30)) for puzzle in small]
    result = f"median {median(ours):.2f} s, worst {max(ours):.1f} s"
    target(f"`unique` on the {len(small)} up to 15×15", "20 s", result, max(ours) <= 20)
