"""Gridwalk beside the textbook model and a C++ search, on the same seeded inputs, with answers compared.

    python bench/run.py [PART...]

With BASELINE set to another release's `gridwalk` program, the part `baseline` compares the two.
Prints Markdown tables. The part `sides` also writes docs/time-by-side.svg. It needs g++.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import gridwalk

if TYPE_CHECKING:
    from gridwalk.bench.genres import SIDES, published, timed
    from gridwalk.bench.measure import Measured, matrices, matrix, measure
    from gridwalk.bench.sweep import puzzles
else:
    from genres import SIDES, published, timed
    from measure import Measured, matrices, matrix, measure
    from sweep import puzzles

HERE = Path(__file__).parent
SCRATCH = tempfile.TemporaryDirectory()
DFS = f"{SCRATCH.name}/dfs"
GRIDWALK = [sys.executable, "-m", "gridwalk"]
SOLVE = [*GRIDWALK, "solve", "-"]
TEXTBOOK = [sys.executable, str(HERE / "textbook.py")]
SIDES_CAP = 15
SWEEP_CAP = 10


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def target(work: str, goal: str, result: str, met: bool) -> None:
    row(work, goal, result, "yes" if met else "**no**")


def agree(*runs: Measured) -> None:
    """A shorter run is compared with the start of a longer one."""
    for answers in zip(*(run.lines for run in runs if run.lines is not None), strict=False):
        if len(set(answers)) > 1:
            raise SystemExit(f"the answers differ: {answers}")


def one_by_one(command: Sequence[str], family: str, side: int, count: int, cap: float = 120) -> list[Measured]:
    """It stops once most of the runs have met the cap, as the median is then known."""
    runs: list[Measured] = []
    while len(runs) < count and 2 * sum(run.lines is None for run in runs) <= count:
        runs.append(measure(command, matrices(family, side, [len(runs)]), cap))
    return runs


def spread(runs: Sequence[Measured]) -> str:
    times = [run.seconds for run in runs]
    return f"median {median(times):.1f} s, worst {max(times):.1f} s, {max(run.megabytes for run in runs):.0f} MB"


def sides() -> None:
    """Time against side. A method drops out once it is past the cap on most matrices."""
    from matplotlib import pyplot

    methods: dict[str, Callable[[int], list[str]]] = {
        "Gridwalk": lambda side: SOLVE,
        "Gridwalk, search": lambda side: [*SOLVE, "--engine", "search"],
        "textbook CP-SAT": lambda side: TEXTBOOK,
        "dfs plain": lambda side: [DFS, "plain", str(side)],
        "dfs pruned": lambda side: [DFS, "pruned", str(side)],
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
        for command in ([*SOLVE, "--engine", "search"], [DFS, "plain", "5"], [DFS, "pruned", "5"])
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
        ("random", 50, 3, 15, 30),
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
    theirs = one_by_one([DFS, "pruned", "12"], "nonzero corner", 12, 4, cap=60)
    for pair in zip(ours, theirs, strict=False):
        agree(*pair)
    mine, pruned = (sum(run.seconds for run in runs) for runs in (ours, theirs))
    capped = sum(run.lines is None for run in theirs)
    result = f"{mine:.1f} s against {pruned:.0f} s ({capped} capped): {pruned / mine:.0f} times"
    target("12×12, 4 in total", "10 times faster than `dfs pruned` capped at 60 s", result, pruned >= 10 * mine)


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
    few, many = (measure([*GRIDWALK, "list", "-", "--limit", str(n)], "size = [6, 6]") for n in (10_000, 100_000))
    result = f"{many.megabytes:.0f} MB against {few.megabytes:.0f} MB; {100_000 / many.seconds:,.0f} paths a second"
    target("listing 100,000 paths against 10,000", "the same memory", result, many.megabytes < 1.2 * few.megabytes)


def refusals() -> None:
    inputs = ["size = [100000, 100000]", f"{10**12}\n2 2", "1\n2 " + "9" * 10**6, "[" * 10**5 + "]" * 10**5]
    runs = [measure(SOLVE, text, codes=[2]) for text in inputs]
    for line in ("1 " * 15 * 10**6, "." * 30 * 10**6, "1," * 15 * 10**6, "[[" + "1," * 15 * 10**6 + "1]]"):
        runs.append(measure([*SOLVE, "--objective", "min-sum"], line, codes=[2]))
    runs.append(measure([*SOLVE, "--problem", "maze-problem"], "1 " * 15 * 10**6, codes=[2]))
    runs.append(measure([*GRIDWALK, "hamilton", "1000000", "1000000", "--engine", "cpsat"], codes=[2]))
    met = all(run.seconds < 2 and run.megabytes < 300 for run in runs)
    target(f"refusing {len(runs)} inputs that are past a limit", "2 s and 300 MB", spread(runs), met)


def plain() -> None:
    for work, arguments, text, most in [
        ("`matrix-test`", ["matrix-test"], "", 5),
        ("a random 8×8", ["-"], matrices("random", 8, [0]), 10),
    ]:
        alone, helped = (measure([*GRIDWALK, "solve", *arguments, *flags], text) for flags in (["--no-shortcuts"], []))
        agree(alone, helped)
        result = f"{alone.seconds:.1f} s; with shortcuts {helped.seconds:.1f} s"
        target(f"{work}, `--no-shortcuts`", f"{most} s", result, alone.seconds <= most)


def formulas() -> None:
    corners = ["-", "--start", "top-left", "--end", "bottom-right"]
    for name, side in (("min-sum", 100), ("max-turns", 8)):
        command = [*GRIDWALK, "solve", *corners, "--objective"]
        named, formula = (
            measure([*command, each], matrix("random", side, 0)) for each in (name, name.replace("-", " "))
        )
        agree(named, formula)
        result = f"{formula.seconds:.2f} s against {named.seconds:.2f} s"
        target(f"`{name}` as a formula, {side}×{side}", "as fast", result, formula.seconds < 1.15 * named.seconds + 0.1)
    for work, arguments, side, most in [
        ("the 100 best by `min-sum`", "list --ranked --limit 100 --objective min-sum", 10, 10),
        ("the front of `min-length` and `max-sum`", "compare --pareto --objective min-length,max-sum", 6, 15),
    ]:
        runs = [measure([*GRIDWALK, *arguments.split(), *corners], matrix("random", side, seed)) for seed in range(3)]
        target(f"{work}, {side}×{side}", f"{most} s", spread(runs), max(run.seconds for run in runs) <= most)


def shortest() -> None:
    for side in (141, 500):
        text = matrix("random", side, 0).replace(" ", "")
        ours = measure([*SOLVE, "--start", "top-left", "--end", "bottom-right", "--objective", "min-sum"], text)
        theirs = measure([sys.executable, str(HERE / "dijkstra.py")], text)
        agree(ours, theirs)
        result = f"{ours.seconds:.1f} s, {ours.megabytes:.0f} MB against {theirs.seconds:.1f} s"
        met = ours.seconds <= 2 * theirs.seconds + 1 and ours.megabytes < 500
        target(f"`min-sum` on {side}×{side}", "twice a Dijkstra script, plus 1 s; 500 MB", result, met)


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


def judging() -> None:
    for source in sorted((HERE.parent / "examples").glob("*_*.*")):
        problem, kind = source.stem.split("_")[:2]
        if kind in ("right", "faulty"):
            run = measure([*GRIDWALK, "judge", f"{problem}-problem", str(source)], codes=[int(kind == "faulty")])
            target(f"judging `{source.name}`", "about 20 s", f"{run.seconds:.1f} s", run.seconds <= 20)


def sweep() -> None:
    """Beside the plain model with CP-SAT's defaults. A number has many stages, so there it is `--no-shortcuts`."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridwalk"})
    figure, plots = pyplot.subplots(1, 2, figsize=(8, 3.5), sharey=True)
    for axes, side, wanted in zip(plots, (10, 20), (84, 70), strict=True):
        times: dict[str, list[float]] = {"Gridwalk": [], "plain CP-SAT": []}
        for name, text in puzzles(side):
            default = (
                [*SOLVE, "--no-shortcuts"] if "number" in name else [sys.executable, str(HERE / "default_cpsat.py")]
            )
            ours, theirs = (measure(command, text, cap=SWEEP_CAP) for command in (SOLVE, default))
            agree(ours, theirs)
            print(f"{side} {name}: {ours.seconds:.1f} s against {theirs.seconds:.1f} s", file=sys.stderr)
            for seconds, run in zip(times.values(), (ours, theirs), strict=True):
                seconds += [run.seconds] * (run.lines is not None)
            if ours.seconds > 2 * theirs.seconds + 1:
                target(
                    f"{side}×{side} {name}",
                    "twice the plain model, plus 1 s",
                    f"{ours.seconds:.1f} s against {theirs.seconds:.1f} s",
                    False,
                )
        proved = [len(seconds) for seconds in times.values()]
        target(
            f"the sweep on {side}×{side}", f"{wanted} proved", f"{proved[0]}, against {proved[1]}", proved[0] >= wanted
        )
        for name, seconds in times.items():
            axes.step(
                [0, *sorted(seconds), SWEEP_CAP], [*range(len(seconds) + 1), len(seconds)], where="post", label=name
            )
        axes.set(xlabel="seconds, whole process", title=f"{side}×{side}")
    plots[0].set(ylabel="puzzles proved, of 84")
    plots[0].legend(loc="lower right")
    figure.savefig(HERE.parent / "docs" / "proved-by-time.svg", bbox_inches="tight", metadata={"Date": None})


def baseline() -> None:
    """The two programs take turns, and each keeps its best of three."""
    if not (other := os.environ.get("BASELINE")):
        return
    for work, arguments, text in [
        ("200 random 5×5", "solve -", matrices("random", 5, range(200))),
        ("1,000 random 5×5 on `search`", "solve - --engine search", matrices("random", 5, range(1000))),
        ("a random 12×12", "solve -", matrices("random", 12, [0])),
        ("a random 30×30", "solve -", matrices("random", 30, [0])),
        ("10 of 10×10, two digits", "solve -", matrices("two digits", 10, range(10))),
        ("20 of 10×10, zeros", "solve -", matrices("zeros", 10, range(20))),
        ("`min-sum`, 80×80", "solve - --unset divisible_by --objective min-sum", matrices("random", 80, [0])),
        ("`max-sum`, 20×20", "solve - --objective max-sum", matrices("random", 20, [0])),
        ("`hamilton 49 49`", "hamilton 49 49 --engine cpsat", ""),
        ("`crosscheck`", "crosscheck --up-to 12", ""),
        ("counting walks", "count sum-path --set revisits=true", ""),
        ("listing 5,000 paths", "list - --limit 5000", "size = [6, 6]"),
    ]:
        runs = [measure([*program, *arguments.split()], text) for _ in range(3) for program in (GRIDWALK, [other])]
        if not arguments.startswith("list"):
            agree(*runs)
        now, then = (min(run.seconds for run in runs[turn::2]) for turn in (0, 1))
        target(work, "at most 15% slower than the baseline", f"{now:.2f} s against {then:.2f} s", now <= 1.15 * then)


_WITH_TARGETS = (
    small,
    large,
    against_search,
    tours,
    counts,
    refusals,
    plain,
    formulas,
    shortest,
    genres,
    judging,
    sweep,
    baseline,
)
PARTS = {part.__name__: part for part in (*_WITH_TARGETS, sides)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"unknown part {min(unknown)}; choose from {', '.join(PARTS)}")
    subprocess.run(["g++", "-O2", "-o", DFS, str(HERE / "dfs.cpp")], check=True)
    if not sys.argv[1:] or set(sys.argv[1:]) - {"sides"}:
        heading("work", "target", "measured", "met")
    for name, part in PARTS.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            part()
