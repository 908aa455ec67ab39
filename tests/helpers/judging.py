"""Judging from the command line, and solvers as a contestant would write them."""

import sys
from collections import deque

from running import ROOT


def solver(name, *arguments):
    return ["--", sys.executable, "-S", ROOT / "tests" / "helpers" / "submissions" / f"{name}.py", *arguments]


def judged(cli, problem, *arguments):
    ran = cli("judge", problem, "--json", *arguments)
    (report,) = ran.objects
    assert ran.code == (report["verdict"] != "AC")
    return report


BREAKING = {"grid": "S.W.\n.WW.\nW..E", "symbols": {"W": 1}, "start": "S", "end": "E", "objective": "min steps"}


BREAKING |= {"let": {"k": 1}, "require": "sum <= k", "exchange": {"input": "{rows} {columns} {k}\n{map}"}}


def where(grid, symbol):
    return next((r, c) for r, row in enumerate(grid) for c, it in enumerate(row) if it == symbol)


def around(grid, r, c):
    near = ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))
    return [(r, c) for r, c in near if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def fewest_steps(grid, after=lambda state, symbol: None if symbol == "#" else 0, forgets=False, ends=None):
    """`after` gives the state on entering a cell, or None if that is forbidden."""
    start, end = ends or (where(grid, "S"), where(grid, "E"))
    queue, seen = deque([(start, 0, 0)]), {(start, 0)}
    while queue:
        cell, state, steps = queue.popleft()
        if cell == end:
            return steps
        for r, c in around(grid, *cell):
            if (new := after(state, grid[r][c])) is not None and (mark := ((r, c), new * (not forgets))) not in seen:
                seen.add(mark)
                queue.append(((r, c), new, steps + 1))
    return None


def breaking(grid, k, **options):
    return fewest_steps(grid, lambda n, it: n + (it == "W") if it != "#" and n + (it == "W") <= k else None, **options)
