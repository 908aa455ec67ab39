"""Hints on a 10×10 of each genre that `make` sets, and `make` at each level. Each is a whole process."""

from gridwalk.bench.measure import GRIDWALK, measure
from gridwalk.bench.tables import target

GENRES = ("zip", "hidato", "numbrix", "masyu", "slitherlink", "numberlink", "flow")


def _row(work: str, goal: int, seconds: list[float]) -> None:
    result = ", ".join(f"{genre} {each:.1f} s" for genre, each in zip(GENRES, seconds, strict=True))
    target(work, f"{goal} s", result, max(seconds) <= goal)


def hints() -> None:
    made = [measure([*GRIDWALK, "make", genre, "--size", "10", "--json"]).lines or [] for genre in GENRES]
    for work, goal, flags in (("one hint on a 10×10", 2, []), ("`hint --all`", 20, ["--all"])):
        _row(work, goal, [measure([*GRIDWALK, "hint", "-", *flags], "".join(lines)).seconds for lines in made])


def levels() -> None:
    for level in ("easy", "medium", "hard"):
        runs = [measure([*GRIDWALK, "make", genre, "--size", "8", "--level", level], cap=60) for genre in GENRES]
        _row(f"`make --size 8 --level {level}`", 20, [run.seconds for run in runs])
