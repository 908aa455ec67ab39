"""Each shortcut, on a puzzle that it serves, with and without it. One that is not missed should be deleted."""

import json
import sys

import gridwalk
from gridwalk.bench.measure import matrices, measure
from gridwalk.bench.narrow import puzzle
from gridwalk.bench.pairings import puzzles
from gridwalk.bench.tables import agree, target
from gridwalk.bench.walks import maze, scattered

_CAP = 20
_WITHOUT = """
import sys, gridwalk.cli
from gridwalk.solver.control import tuning
from gridwalk.solver.registry import SHORTCUTS
from gridwalk.solver.shortcuts.digits import completion, deduce, sides
exec(sys.argv.pop())
gridwalk.cli.main()
"""
_PARTS = {
    "multipliers": "tuning.LAGRANGIAN_ENTRIES = 0",
    "digit table": "tuning.DIGIT_TABLE_ENTRIES = 0",
    "sides": "tuning.SIDES_CELLS = 10**9",
    "matching filter": "deduce.BMatching.filter_edges = lambda matching: None",
    "choice of skips": "completion.choose_skips = lambda partial, edges, budget: (partial, edges)",
    "digit windows": "tuning.RADII = (10**9,)",
    "ranking": "tuning.RANKED_CELLS = 0",
    "late circuit": "sides.late_part_as_a_circuit = lambda *given: None",
    "early relaxation": "tuning.RELAXATION_CELLS = 10**9",
}
"""How each part of a shortcut is turned off."""


def _without(name: str) -> str:
    return f"SHORTCUTS[:] = [each for each in SHORTCUTS if each.name != {name!r}]"


def shortcuts() -> None:
    small, large = dict(puzzles(10)), dict(puzzles(20))
    across, digits = {"start": "top-left", "end": "bottom-right"}, scattered(20, list(range(1, 10)), 1)
    stops, zero_to_nine = [[3, 17], [10, 4], [18, 12], [7, 9]], scattered(20, list(range(10)), 1)
    best_of_31 = {"length": 31, "objective": "max-sum", **across}
    on_a_budget = {"require": "all(total <= 25)", "objective": "max distinct(value)"}
    for name, text in {
        "best walk": json.dumps({"grid": scattered(60, list(range(10)), 1), "objective": "min-sum", **across}),
        "reach": json.dumps(
            {"size": [150, 150], "start": [70, 70], "length": 12, "objective": "max distinct(row * column % 7)"}
        ),
        "stops": json.dumps(
            {"grid": maze(41, "o" * 16), "visit": "o", "revisits": True, "objective": "min steps", **across}
        ),
        "dp": json.dumps({"grid": scattered(7, list(range(10)), 1), "revisits": True, **best_of_31}),
        "legal walks": json.dumps({"grid": scattered(30, list(range(10)), 1), "start": [15, 15], **on_a_budget}),
        "first paths": json.dumps({"size": [61, 61], "visit_all": True, **across}),
        "taut paths": gridwalk.make("numberlink", 16).model_dump_json(exclude_defaults=True),
        "corridors": json.dumps({"grid": maze(61), "objective": "max turns", **across}),
        "flows": json.dumps({"grid": digits, "visit": stops, "objective": "min-sum", **across}),
        "sweep": puzzle(12, 12, "by 3", "max turns"),
        "subsets": puzzle(6, 6, "by 3", "max sum(step * value)"),
        "longest": large["rocks max-length"],
        "relaxation": json.dumps({"grid": zero_to_nine, "divisible_by": 13, "objective": "max-sum", **across}),
        "walk table": large["exact sum min-turns"],
        "windows": dict(puzzles(30))["div3 max-sum"],
        "multipliers": large["short max-sum"],
        "digit table": small["exact sum max-number"],
        "sides": matrices("eight among zeros", 10, [0]),
        "digits": matrices("random", 50, [0]),
        "matching filter": matrices("random", 60, [1]),
        "choice of skips": matrices("random", 50, [1]),
        "digit windows": large["king max-number"],
        "ranking": json.dumps({"grid": zero_to_nine, "divisible_by": 7, "objective": "max-number", **across}),
        "late circuit": matrices("a tenth among nines", 10, [2]),
        "early relaxation": matrices("four among ones", 14, [4]),
    }.items():
        command = [sys.executable, "-c", _WITHOUT, "solve", "-"]
        on = measure([*command, ""], text, _CAP, (0, 3))
        off = measure([*command, _PARTS.get(name, _without(name))], text, _CAP, (0, 3))
        agree(*(run for run in (on, off) if run.lines != ["?"]))
        result = f"{on.seconds:.1f} s; without it {f'{off.seconds:.1f} s' if off.lines != ['?'] else 'no answer'}"
        target(f"the shortcut `{name}`", "missed", result, off.seconds > 1.2 * on.seconds or off.lines == ["?"])
