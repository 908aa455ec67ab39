"""Printing results as Markdown tables, and comparing answers."""

from collections.abc import Sequence
from statistics import median

from gridwalk.bench.measure import Measured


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
            raise SystemExit(f"the answers differ: {[answer[:80] for answer in answers]}")


def spread(runs: Sequence[Measured]) -> str:
    times = [run.seconds for run in runs]
    return f"median {median(times):.1f} s, worst {max(times):.1f} s, {max(run.megabytes for run in runs):.0f} MB"
