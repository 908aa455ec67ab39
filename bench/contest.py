"""The three classic puzzles, beside the textbook model, a C++ search and Graphillion."""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from statistics import median

from gridwalk.bench.measure import GRIDWALK, HERE, SOLVE, Measured, matrices, measure
from gridwalk.bench.tables import agree, heading, row, spread, target

SCRATCH = tempfile.TemporaryDirectory()
TEXTBOOK = [sys.executable, str(HERE / "textbook.py")]
SIDES_CAP = 15


@cache
def dfs() -> str:
    subprocess.run(["g++", "-O2", "-o", program := f"{SCRATCH.name}/dfs", str(HERE / "dfs.cpp")], check=True)
    return program


def one_by_one(command: Sequence[str], family: str, side: int, count: int, cap: float = 120) -> list[Measured]:
    """It stops once most of the runs have met the cap, as the median is then known."""
    runs: list[Measured] = []
    while len(runs) < count and 2 * sum(run.lines is None for run in runs) <= count:
        runs.append(measure(command, matrices(family, side, [len(runs)]), cap))
    return runs


def sides() -> None:
    """Time against side. A method drops out once it is past the cap on most matrices."""
    from matplotlib import pyplot

    methods: dict[str, Callable[[int], list[str]]] = {
        "Gridwalk": lambda side: SOLVE,
        "Gridwalk, search": lambda side: [*SOLVE, "--engine", "search"],
        "textbook CP-SAT": lambda side: TEXTBOOK,
        "dfs plain": lambda side: [dfs(), "plain", str(side)],
        "dfs pruned": lambda side: [dfs(), "pruned", str(side)],
    }
    curves: dict[str, dict[int, float]] = {name: {} for name in methods}
    heading("side", *methods)
    for side in (5, 6, 7, 8, 10, 12, 20, 30, 40):
        running = [name for name, curve in curves.items() if SIDES_CAP not in curve.values()]
        runs = {name: one_by_one(methods[name](side), "nonzero corner", side, 3, SIDES_CAP) for name in running}
        for same_matrix in zip(*runs.values(), strict=False):
            agree(*same_matrix)
        cells = dict.fromkeys(methods, "")
        for name, each in runs.items():
            seconds = curves[name][side] = median(run.seconds for run in each)
            memory = max(run.megabytes for run in each)
            cells[name] = f"over {SIDES_CAP} s" if seconds == SIDES_CAP else f"{seconds:.3g} s, {memory:.0f} MB"
        row(side, *cells.values())

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridwalk"})
    figure, axes = pyplot.subplots(figsize=(7, 4))
    for name, curve in curves.items():
        axes.semilogy(list(curve), list(curve.values()), marker="o", label=name)
    axes.axhline(SIDES_CAP, color="grey", linestyle=":", label="stopped")
    axes.set(xlabel="side", ylabel="seconds, whole process", title="Proving the biggest multiple of 3")
    axes.legend()
    figure.savefig(HERE.parent / "docs" / "time-by-side.svg", bbox_inches="tight", metadata={"Date": None})


def small() -> None:
    ours = measure(SOLVE, matrices("nonzero corner", 5, range(200)))
    theirs = measure(TEXTBOOK, matrices("nonzero corner", 5, range(20)), cap=600)
    agree(ours, theirs)
    each, textbook = ours.seconds / 200, theirs.seconds / 20
    result = f"{1000 * each:.0f} ms against {textbook:.2f} s: {textbook / each:.0f} times"
    target("200 random 5×5", "30 times faster a matrix than the textbook model", result, textbook >= 30 * each)

    text = matrices("random", 5, range(1000))
    search, naive, pruned = (
        measure(command, text)
        for command in ([*SOLVE, "--engine", "search"], [dfs(), "plain", "5"], [dfs(), "pruned", "5"])
    )
    result = f"{search.seconds:.1f} s against {naive.seconds:.1f} s (`dfs pruned`: {pruned.seconds:.1f} s)"
    target("1,000 random 5×5, `--engine search`", "faster than `dfs plain`", result, search.seconds < naive.seconds)

    few, many = (measure(SOLVE, matrices("random", 5, range(count))) for count in (200, 2000))
    agree(search, naive, pruned, few, many)
    slower, larger = many.seconds / few.seconds, many.megabytes / few.megabytes
    result = f"{slower:.1f} times the time, {larger:.2f} times the memory"
    target(
        "2,000 matrices against 200",
        "at most 11 times the time, the same memory",
        result,
        slower <= 11 and larger < 1.2,
    )


def large() -> None:
    for family, side, count, typical, worst in [
        ("random", 10, 10, 5, 5),
        ("random", 12, 10, 5, 5),
        ("random", 15, 10, 10, 60),
        ("random", 20, 10, 60, 120),
        ("random", 30, 10, 60, 60),
        ("one digit", 10, 5, 30, 30),
        ("two digits", 10, 20, 30, 30),
        ("zeros", 10, 40, 30, 30),
    ]:
        runs = one_by_one(SOLVE, family, side, count)
        times = [run.seconds for run in runs]
        met = median(times) <= typical and max(times) < worst and max(run.megabytes for run in runs) < 1024
        goal = f"each within {worst} s" if typical == worst else f"median {typical} s, each within {worst} s"
        target(f"{side}×{side}, {family}, {count} one by one", goal + ", under 1 GB", spread(runs), met)

    (limited,) = one_by_one([*SOLVE, "--time-limit", "20", "--json"], "random", 30, 1)
    found = json.loads((limited.lines or ["{}"])[0])
    result = f"{found['status']}, {found['length']} cells, {limited.seconds:.1f} s"
    target("30×30, random, `--time-limit 20`", "a legal path of the best length", result, found["status"] == "optimal")


def against_search() -> None:
    ours = one_by_one(SOLVE, "nonzero corner", 12, 4)
    theirs = one_by_one([dfs(), "pruned", "12"], "nonzero corner", 12, 4, cap=SIDES_CAP)
    for pair in zip(ours, theirs, strict=False):
        agree(*pair)
    mine, pruned = (sum(run.seconds for run in runs) for runs in (ours, theirs))
    capped = sum(run.lines is None for run in theirs)
    result = f"{mine:.1f} s against {pruned:.0f} s ({capped} capped): {pruned / mine:.0f} times"
    target(
        "12×12, 4 in total", f"10 times faster than `dfs pruned` capped at {SIDES_CAP} s", result, pruned >= 10 * mine
    )


def tours() -> None:
    rng = random.Random(0)
    lines = "100000\n" + "".join(f"{rng.randint(1, 10**18)} {rng.randint(1, 10**18)}\n" for _ in range(100_000))
    for arguments, text, most in [
        ("solve -", lines, 2),
        ("crosscheck --up-to 20", "", 60),
        ("hamilton 50 50 --engine cpsat", "", 10),
        ("hamilton 49 49 --engine cpsat", "", 10),
    ]:
        run = measure([*GRIDWALK, *arguments.split()], text)
        work = "100,000 hamilton lines" if text else f"`{arguments}`"
        target(work, f"{most} s", f"{run.seconds:.1f} s, {run.megabytes:.0f} MB", run.seconds <= most)


def counts() -> None:
    script = (
        "from graphillion import GraphSet\n"
        "edges = [(v, v + 1) for v in range(81) if v % 9 < 8] + [(v, v + 9) for v in range(72)]\n"
        "GraphSet.set_universe(sorted(edges), traversal='as-is')\n"
        "print(GraphSet.paths(0, 80).len())"
    )
    theirs = measure([sys.executable, "-c", script])
    ours = measure([*GRIDWALK, "count", "-"], 'size = [9, 9]\nstart = "top-left"\nend = "bottom-right"')
    agree(ours, theirs)
    met = ours.seconds <= max(1.5 * theirs.seconds, theirs.seconds + 1)
    result = f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s"
    target("counting corner paths on 9×9", "1.5 times Graphillion's own time, or 1 s more", result, met)
    run = measure([*GRIDWALK, "count", "sum-path", "--set", "revisits=true"])
    target("counting Pickover's walks with revisits", "about 1 s", f"{run.seconds:.2f} s", run.seconds < 1.5)


def plain() -> None:
    for work, arguments, text, most in [
        ("`matrix-test`", ["matrix-test"], "", 5),
        ("a random 8×8", ["-"], matrices("random", 8, [0]), 10),
    ]:
        alone, helped = (measure([*GRIDWALK, "solve", *arguments, *flags], text) for flags in (["--no-shortcuts"], []))
        agree(alone, helped)
        result = f"{alone.seconds:.1f} s; with shortcuts {helped.seconds:.1f} s"
        target(f"{work}, `--no-shortcuts`", f"{most} s", result, alone.seconds <= most)
