"""The program as a whole: refusing input, judging, and its speed beside another release."""

import json
import os

from gridwalk.bench.measure import GRIDWALK, HERE, SOLVE, matrices, measure
from gridwalk.bench.tables import agree, spread, target


def refusals() -> None:
    inputs = ["size = [100000, 100000]", f"{10**12}\n2 2", "1\n2 " + "9" * 10**6, "[" * 10**5 + "]" * 10**5]
    runs = [measure(SOLVE, text, codes=[2]) for text in inputs]
    for line in ("1 " * 15 * 10**6, "." * 30 * 10**6, "1," * 15 * 10**6, "[[" + "1," * 15 * 10**6 + "1]]"):
        runs.append(measure([*SOLVE, "--objective", "min-sum"], line, codes=[2]))
    runs.append(measure([*SOLVE, "--problem", "maze-problem"], "1 " * 15 * 10**6, codes=[2]))
    runs.append(measure([*GRIDWALK, "hamilton", "1000000", "1000000", "--engine", "cpsat"], codes=[2]))
    met = all(run.seconds < 2 and run.megabytes < 300 for run in runs)
    target(f"refusing {len(runs)} inputs that are past a limit", "2 s and 300 MB", spread(runs), met)


def judging() -> None:
    for source in sorted((HERE.parent / "examples").glob("*_*.*")):
        problem, kind = source.stem.split("_")[:2]
        if kind in ("right", "faulty"):
            run = measure([*GRIDWALK, "judge", f"{problem}-problem", str(source)], codes=[int(kind == "faulty")])
            target(f"judging `{source.name}`", "30 s", f"{run.seconds:.1f} s", run.seconds <= 30)


def judging_at_size() -> None:
    """A right program in C++, with one case to a run."""
    source = str(HERE / "maze_steps.cpp")
    problem = {"grid": "S.#\n..E", "start": "S", "end": "E", "objective": "min steps"}
    text = json.dumps(problem | {"exchange": {"cases": "one", "input": "{rows} {columns}\n{map}", "none": "-1"}})
    for side in (10, 100, 1000):
        run = measure([*GRIDWALK, "judge", "-", source, "--size", f"1..{side}", "--json"], text)
        cases = json.loads((run.lines or ["{}"])[0]).get("cases", 0)
        measured = f"{run.seconds:.0f} s, {run.megabytes:.0f} MB, {cases:,} cases"
        is_met = run.seconds <= 30 and run.megabytes < 1500 and cases >= 2000
        target(f"judging mazes up to {side}×{side}", "30 s, 1.5 GB, 2,000 cases", measured, is_met)
    run = measure([*GRIDWALK, "judge", "-", source, "--size", "1..30", "--json", "--seconds", "20"], text)
    rate = json.loads((run.lines or ["{}"])[0]).get("cases", 0) / 20
    measured = f"{rate:.0f}, in {run.seconds:.0f} s"
    target("judging mazes up to 30×30, `--seconds 20`", "300 cases a second", measured, rate >= 300)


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
