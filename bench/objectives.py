"""Other objectives, beside a Dijkstra script and the plain model."""

import sys

from gridwalk.bench.measure import GRIDWALK, HERE, SOLVE, matrix, measure
from gridwalk.bench.pairings import puzzles
from gridwalk.bench.tables import agree, spread, target

PAIRING_CAP = 10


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
        ("the front of `min-length` and `max-sum`", "compare --pareto --objective min-length,max-sum", 6, 1),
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


def pairings() -> None:
    """Beside the plain model with CP-SAT's defaults. A number has many stages, so there it is `--no-shortcuts`."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "gridwalk"})
    figure, plots = pyplot.subplots(1, 2, figsize=(8, 3.5), sharey=True)
    for axes, side, wanted in zip(plots, (10, 20), (84, 74), strict=True):
        times: dict[str, list[float]] = {"Gridwalk": [], "plain CP-SAT": []}
        for name, text in puzzles(side):
            default = (
                [*SOLVE, "--no-shortcuts"] if "number" in name else [sys.executable, str(HERE / "default_cpsat.py")]
            )
            ours, theirs = (measure(command, text, cap=PAIRING_CAP) for command in (SOLVE, default))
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
            f"the pairings on {side}×{side}",
            f"{wanted} proved",
            f"{proved[0]}, against {proved[1]}",
            proved[0] >= wanted,
        )
        for name, seconds in times.items():
            axes.step(
                [0, *sorted(seconds), PAIRING_CAP], [*range(len(seconds) + 1), len(seconds)], where="post", label=name
            )
        axes.set(xlabel="seconds, whole process", title=f"{side}×{side}")
    plots[0].set(ylabel="puzzles proved, of 84")
    plots[0].legend(loc="lower right")
    figure.savefig(HERE.parent / "docs" / "proved-by-time.svg", bbox_inches="tight", metadata={"Date": None})
