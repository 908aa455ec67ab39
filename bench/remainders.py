"""Other divisors, bases and ratios."""

import json
from random import Random

from gridwalk.bench.measure import SOLVE, Measured, measure
from gridwalk.bench.tables import spread, target

_DIVISORS = (4, 8, 16, 25, 100, 11, 33, 99, 44, 101, 1001)
_SECONDS = 10


def _solved(side: int, base: int = 10, **keys: object) -> Measured:
    """The last row ends in four zeros, so that every divisor has a multiple."""
    rng = Random(side)
    grid = [rng.choices(range(base), k=side) for _ in range(side)]
    grid[-1][-4:] = [0] * 4
    puzzle = {"grid": grid, "base": base, "start": "top-left", "end": "bottom-right", "objective": "max number", **keys}
    return measure(SOLVE, json.dumps(puzzle), _SECONDS)


def remainders() -> None:
    rows = {
        f"{side}×{side} by 11 divisors": [_solved(side, divisible_by=it) for it in _DIVISORS] for side in (9, 12, 20)
    }
    rows["20×20 in base 16, by 15"] = [_solved(20, 16, divisible_by=15)]
    rows["the best average on 10×10"] = [_solved(10, objective="max sum / length")]
    for work, runs in rows.items():
        target(work, f"{_SECONDS} s each", spread(runs), all(run.lines for run in runs))
