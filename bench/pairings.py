"""Every pairing of eleven ordinary sets of rules with the eight named objectives, on seeded grids."""

import json
import random
from collections.abc import Iterator

_CORNERS = {"start": "top-left", "end": "bottom-right"}


def puzzles(side: int) -> Iterator[tuple[str, str]]:
    """Each pairing's name, and its puzzle file."""
    rng = random.Random(side)
    digits, positive, signed = ([rng.choices(range(low, 10), k=side) for _ in range(side)] for low in (0, 1, -9))
    near_a_corner = {(r, c) for k in (0, 1, side - 2, side - 1) for r, c in ((k, k), (k, k ^ 1))}
    rocks = [
        ["#" if rng.random() < 0.15 and (r, c) not in near_a_corner else digit for c, digit in enumerate(row)]
        for r, row in enumerate(digits)
    ]
    rule_sets: dict[str, dict[str, object]] = {
        "corners": {"grid": digits, **_CORNERS},
        "div3": {"grid": digits, "divisible_by": 3, **_CORNERS},
        "div7": {"grid": digits, "divisible_by": 7, **_CORNERS},
        "free ends": {"grid": digits},
        "rocks": {"grid": rocks, **_CORNERS},
        "king": {"grid": digits, "moves": "king", **_CORNERS},
        "right-down": {"grid": digits, "moves": ["right", "down"], "divisible_by": 3, **_CORNERS},
        "short": {"grid": digits, "length": {"max": 3 * side}, **_CORNERS},
        "exact sum": {"grid": positive, "start": "left", "end": "right", "sum": 12 * side},
        "signed": {"grid": signed, **_CORNERS},
        "loop": {"grid": signed, "closed": True, "length": {"max": 2 * side}},
    }
    for name, keys in rule_sets.items():
        for measure in ("number", "sum", "length", "turns")[keys["grid"] is signed :]:
            for objective in (f"max-{measure}", f"min-{measure}"):
                yield f"{name} {objective}", json.dumps({**keys, "objective": objective})
