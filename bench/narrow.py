"""Ordinary objectives on boards up to 12 wide, beside plain CP-SAT."""

import json
import random
import sys
from collections.abc import Iterator
from statistics import median

from gridwalk.bench.measure import HERE, SOLVE, measure
from gridwalk.bench.tables import agree, target

_CAP = 10
_CORNERS = {"start": "top-left", "end": "bottom-right"}
_RULES: dict[str, dict[str, object]] = {
    "corners": {**_CORNERS},
    "by 3": {"divisible_by": 3, **_CORNERS},
    "rocks": {**_CORNERS},
    "across": {"start": "left", "end": "right"},
    "free ends": {},
    "a loop": {"closed": True},
}
_TOTALS = ["max turns", "max sum + 4*turns - 7*length", "min 2*sum - 9*length"]
_MORE = ["max sum / length", "max count(next.value > value)"]
_IN_ORDER = ["max sum(step * value)", "min sum(step * (value - 5))"]


def puzzle(rows: int, columns: int, rules: str, objective: str) -> str:
    rng = random.Random(f"{rows} {columns} {rules} {objective}")
    grid: list[list[int | str]] = [[rng.randint(0, 9) for _ in range(columns)] for _ in range(rows)]
    if rules == "rocks":
        for _ in range(rows * columns // 12):
            grid[rng.randrange(1, rows - 1)][rng.randrange(1, columns - 1)] = "#"
    return json.dumps({"grid": grid, "objective": objective, **_RULES[rules]})


def _puzzles() -> Iterator[tuple[int, int, str, str]]:
    for rules in _RULES:
        yield from ((10, 10, rules, objective) for objective in _TOTALS)
    for rules in ("corners", "by 3", "rocks"):
        yield from ((10, 10, rules, objective) for objective in _MORE)
        yield from ((12, 12, rules, objective) for objective in _TOTALS + _MORE)
    yield from ((6, 100, "by 3", objective) for objective in _TOTALS)
    yield from ((6, 6, "by 3", objective) for objective in _IN_ORDER)


def narrow() -> None:
    small, unproved, unproved_by_cpsat, slowest = [], 0, 0, 0.0
    puzzles = list(_puzzles())
    for rows, columns, rules, objective in puzzles:
        text = puzzle(rows, columns, rules, objective)
        plain = [*SOLVE, "--no-shortcuts"] if "/" in objective else [sys.executable, str(HERE / "default_cpsat.py")]
        ours, theirs = measure(SOLVE, text, _CAP), measure(plain, text, _CAP)
        agree(ours, theirs)
        unproved += ours.lines is None
        unproved_by_cpsat += theirs.lines is None
        slowest = max(slowest, ours.seconds)
        if rows * columns <= 100:
            small.append((ours.seconds, theirs.seconds))
    our_times, their_times = zip(*small, strict=True)
    result = f"median {median(our_times):.1f} s, worst {max(our_times):.1f} s, against {median(their_times):.1f} s"
    is_met = median(our_times) < 1 and max(our_times) < _CAP
    target(f"{len(small)} objectives up to 10×10", "all proved, the median in 1 s", result, is_met)
    result = f"{unproved} unproved, against {unproved_by_cpsat}; the slowest {slowest:.1f} s"
    target(f"{len(puzzles)} objectives up to 12 wide", f"all but two in {_CAP} s", result, unproved <= 2)

    short, long = (measure(SOLVE, puzzle(8, columns, "by 3", "max turns")) for columns in (250, 1000))
    result = f"{long.seconds:.1f} s against {short.seconds:.1f} s"
    target("most turns on 8×1000, against 8×250", "4.5 times", result, long.seconds <= 4.5 * short.seconds)
