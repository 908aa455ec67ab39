"""The named puzzles to time: those that `make` sets, and published ones if GRIDWALK_CASES names their folder."""

import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import gridwalk

SIDES = {"zip": 7, "hidato": 8, "numbrix": 9, "masyu": 10, "slitherlink": 10}


def published() -> Iterator[gridwalk.Puzzle]:
    file = Path(os.environ.get("GRIDWALK_CASES", "")) / "genres.json"
    for case in json.loads(file.read_text()) if file.is_file() else ():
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
