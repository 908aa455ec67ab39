"""Large and tied matrices, long lists and a contest's maze: beside the BASELINE release, if given, and a peer."""

import os
import sys
from collections.abc import Sequence

from gridwalk.bench.contest import dfs
from gridwalk.bench.genres import outside_cases
from gridwalk.bench.measure import GRIDWALK, HERE, SOLVE, Measured, matrices, measure
from gridwalk.bench.tables import agree, target
from gridwalk.bench.walks import maze

_BASELINES = [os.environ["BASELINE"]] if os.environ.get("BASELINE") else []


def _beside(arguments: Sequence[str], text: str, cap: float) -> list[Measured]:
    return [measure([other, *arguments], text, cap, codes=(0, 2, 3)) for other in _BASELINES]


def _timed(run: Measured) -> str:
    return f"over {run.seconds:.0f} s" if run.lines is None else f"{run.seconds:.1f} s, {run.megabytes:.0f} MB"


def growth() -> None:
    runs = {}
    for side in (50, 100):
        runs[side] = measure(SOLVE, text := matrices("random", side, [0]))
        agree(runs[side], *(others := _beside(["solve", "-"], text, cap=60)))
        result = "; the baseline: ".join(map(_timed, [runs[side], *others]))
        target(
            f"a random {side}×{side}", "10 s, 300 MB", result, runs[side].seconds <= 10 and runs[side].megabytes < 300
        )
    times = runs[100].seconds / runs[50].seconds
    target("four times the cells", "6 times the time", f"{times:.1f} times", times <= 6)


def ties() -> None:
    families = ("four among ones", "eight among zeros", "a tenth among nines")
    texts = [case["files"]["m.in"] for case in outside_cases("ties.json")]
    texts = texts or [matrices(family, side, [0]) for side in (10, 14, 20) for family in families]
    for side in (10, 14, 20):
        proved = [0] * (2 + len(_BASELINES))
        for text in (some := [text for text in texts if len(text.splitlines()) == side + 1]):
            arguments = ["solve", "-", "--time-limit", "10"]
            runs = [measure([*GRIDWALK, *arguments], text, codes=(0, 3)), *_beside(arguments, text, 20)]
            # The pruned search cannot start on a zero.
            runs.append(
                measure([dfs(), "pruned", str(side)], text, cap=1) if text.split()[1] != "0" else Measured(0, 0, None)
            )
            agree(*(run for run in runs if run.lines != ["?"]))
            proved = [so_far + (run.lines not in (None, ["?"])) for so_far, run in zip(proved, runs, strict=True)]
        result = "; the baseline: ".join(map(str, proved[:-1])) + f"; `dfs pruned` in 1 s: {proved[-1]}"
        wanted = len(some) if side < 20 else 2 * len(some) // 3
        target(f"{len(some)} tied matrices of {side}×{side}", f"{wanted} proved in 10 s", result, proved[0] >= wanted)


def lists() -> None:
    def rate(run: Measured) -> float:
        return len(run.lines or ()) / run.seconds

    text = 'size = [6, 6]\nstart = "top-left"\nend = "bottom-right"'
    few, ours = (measure([*GRIDWALK, "list", "-", *limit], text) for limit in (["--limit", "100000"], []))
    theirs = measure([sys.executable, str(HERE / "plain_list.py")])
    if sorted(ours.lines or ()) != sorted(theirs.lines or ()):
        raise SystemExit("the lists differ")
    others = _beside(["list", "-", "--limit", "10000"], text, 60)
    result = "; the baseline: ".join(f"{rate(run):,.0f} a second" for run in [ours, *others])
    result += f"; plain Python: {rate(theirs):,.0f}; {ours.megabytes:.0f} MB, and {few.megabytes:.0f} MB for a twelfth"
    met = rate(ours) >= 25_000 and ours.megabytes < 1.2 * few.megabytes
    target("listing the corner paths of a 6×6", "25,000 a second, in flat memory", result, met)


def mazes() -> None:
    text = "\n".join(map("".join, maze(1001)))
    arguments = ["solve", "-", "--start", "top-left", "--end", "bottom-right", "--objective", "min steps"]
    ours, theirs = measure([*GRIDWALK, *arguments], text), measure([sys.executable, str(HERE / "plain_maze.py")], text)
    agree(ours, theirs)
    others = [_timed(run) if run.lines else "refused" for run in _beside(arguments, text, 60)]
    result = "; the baseline: ".join([_timed(ours), *others]) + f"; plain Python: {_timed(theirs)}"
    target(
        "the shortest way through a 1001×1001 maze", "3 s, 500 MB", result, ours.seconds <= 3 and ours.megabytes <= 500
    )
