"""The named puzzles to time: those that `make` sets, and published ones if GRIDWALK_CASES names their folder."""

import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import gridwalk
from gridwalk.bench.measure import GRIDWALK, measure
from gridwalk.bench.tables import spread, target

SIDES = {"zip": 7, "hidato": 8, "numbrix": 9, "masyu": 10, "slitherlink": 10}


def outside_cases(name: str) -> list[dict[str, Any]]:
    file = Path(os.environ.get("GRIDWALK_CASES", "")) / name
    return list(json.loads(file.read_text())) if file.is_file() else []


def published() -> Iterator[gridwalk.Puzzle]:
    for case in outside_cases("genres.json"):
        if "edges" in case and "files" in case:
            yield gridwalk.Puzzle(**json.loads(case["files"]["p.json"]))


def timed(puzzle: gridwalk.Puzzle) -> tuple[float, float]:
    """The seconds that `solve` and `unique` take, without start-up."""

    def seconds(question: Callable[[gridwalk.Puzzle], object]) -> float:
        began = time.monotonic()
        if not question(puzzle):
            raise SystemExit(f"a {puzzle.genre} has no unique solution")
        return time.monotonic() - began

    return seconds(lambda puzzle: gridwalk.solve(puzzle).path), seconds(gridwalk.unique)


def genres() -> None:
    made = []
    for genre, side in SIDES.items():
        command = [*GRIDWALK, "make", genre, "--size", str(side), "--json", "--seed"]
        runs = [measure([*command, str(seed)]) for seed in range(4)]
        target(f"`make {genre} --size {side}`", "30 s", spread(runs), max(run.seconds for run in runs) <= 30)
        made += [gridwalk.Puzzle(**json.loads(run.lines[0])) for run in runs if run.lines]
    timed(made[0])  # loads OR-Tools
    for source, some in (("made", made), ("published", list(published()))):
        times = list(map(timed, some))
        for genre in dict.fromkeys(str(puzzle.genre) for puzzle in some):
            own = [pair for puzzle, pair in zip(some, times, strict=True) if puzzle.genre == genre]
            solving, proving = zip(*own, strict=True)
            result = f"median {median(solving):.2f} s, worst {max(solving):.2f} s; `unique` {median(proving):.2f} s"
            met = median(solving) < 0.15 and max(solving) <= 10 and all(b <= 3 * a + 1 for a, b in own)
            target(f"{len(own)} {source} {genre}", "median 0.15 s, worst 10 s; 3 times that, plus 1 s", result, met)
