"""Problems with a right function and a rarely wrong one: `judge` beside uniform random stress testing.

Each function takes `is_faulty` first. The problems and their faults are model-written.
"""

import heapq
import math
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

import gridwalk
from gridwalk.bench.tables import target

Grid = list[list[Any]]
Cell = tuple[int, int]
_SEEDS = range(5)
_CORNERS = {"start": "top-left", "end": "bottom-right"}
_MAZE = {"grid": "S.#.\n..#E\n....", "start": "S", "end": "E", "objective": "min steps"}
_MAP = "{rows} {columns} {k}\n{map}"


def cells(grid: Grid) -> list[Cell]:
    return list(product(range(len(grid)), range(len(grid[0]))))


def around(grid: Grid, cell: Cell) -> Iterator[Cell]:
    for r, c in ((cell[0] + down, cell[1] + right) for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#":
            yield r, c


def fewest_steps(grid: Grid, first: Any, after: Callable[[Any, Cell, Cell], Any], mark: Callable[[Any], Any]) -> Any:
    """`after` gives the state after a step, or None. Two states with the same `mark` are taken for one."""
    start, end = (next((r, c) for r, c in cells(grid) if grid[r][c] == symbol) for symbol in "SE")
    queue, seen = [(start, first, 0)], {(start, mark(first))}
    for cell, state, steps in queue:
        if cell == end:
            return steps
        for other in around(grid, cell):
            new = after(state, cell, other)
            if new is not None and (other, mark(new)) not in seen:
                seen.add((other, mark(new)))
                queue.append((other, new, steps + 1))
    return None


def climbs(is_faulty: bool, grid: Grid) -> float:
    """It closes a cell when it is pushed."""
    least, queue = {(0, 0): 0}, [(0, (0, 0))]
    while queue:
        spent, (r, c) = heapq.heappop(queue)
        for other in around(grid, (r, c)):
            total = spent + 1 + max(0, grid[other[0]][other[1]] - grid[r][c] - 7)
            if other not in least or (total < least[other] and not is_faulty):
                least[other] = total
                heapq.heappush(queue, (total, other))
    return least[cells(grid)[-1]]


def sweeps(is_faulty: bool, grid: Grid) -> float:
    """It makes five passes."""
    least = dict.fromkeys(cells(grid), math.inf) | {(0, 0): grid[0][0]}
    for _ in range(5 if is_faulty else len(least)):
        before = dict(least)
        for r, c in cells(grid):
            least[r, c] = min([least[r, c], *(least[other] + grid[r][c] for other in around(grid, (r, c)))])
        if least == before:
            break
    return least[cells(grid)[-1]]


def routes(is_faulty: bool, grid: Grid) -> int:
    """It forgets the modulus in the last cell."""
    ways = {(0, -1): 1}
    for r, c in cells(grid):
        total = 0 if grid[r][c] == "#" else ways.get((r - 1, c), 0) + ways.get((r, c - 1), 0)
        ways[r, c] = total % 1_000_000_007
    return total if is_faulty else total % 1_000_000_007


def _best_sums(grid: Grid, may_start: bool) -> list[int]:
    best: dict[Cell, int] = {}
    for r, c in cells(grid):
        before = [best[other] for other in ((r - 1, c), (r, c - 1)) if other in best]
        best[r, c] = grid[r][c] + max([*before, 0] if may_start else before, default=0)
    return list(best.values())


def riches(is_faulty: bool, grid: Grid) -> int:
    """It overflows 32 bits."""
    total = _best_sums(grid, may_start=False)[-1]
    return (total + 2**31) % 2**32 - 2**31 if is_faulty else total


def stretch(is_faulty: bool, grid: Grid) -> int:
    """Its best starts at 0."""
    best = max(_best_sums(grid, may_start=True))
    return max(0, best) if is_faulty else best


def bends(is_faulty: bool, grid: Grid, k: int) -> Any:
    """It marks a cell and a heading, whatever the turns."""

    def after(state: Any, a: Cell, b: Cell) -> Any:
        way = b[0] - a[0], b[1] - a[1]
        turns = state[1] + (state[0] not in (None, way))
        return (way, turns) if turns <= k else None

    return fewest_steps(grid, (None, 0), after, lambda state: state[0] if is_faulty else state)


def lava(is_faulty: bool, grid: Grid, k: int) -> Any:
    """It marks a cell and whether any lava was crossed, but not how much."""

    def after(crossed: int, a: Cell, b: Cell) -> int | None:
        crossed += grid[b[0]][b[1]] == "L"
        return crossed if crossed <= k else None

    return fewest_steps(grid, 0, after, bool if is_faulty else int)


def maze(is_faulty: bool, grid: Grid) -> Any:
    """It takes rows * columns / 2 for no way at all."""
    steps = fewest_steps(grid, 0, lambda *_: 0, int)
    return None if is_faulty and steps and steps >= max(20, len(cells(grid)) // 2) else steps


def uphill(is_faulty: bool, grid: Grid) -> int:
    """Its stack holds 18 cells."""

    @cache
    def longest(r: int, c: int) -> int:
        return 1 + max((longest(*it) for it in around(grid, (r, c)) if grid[it[0]][it[1]] > grid[r][c]), default=0)

    length = max(longest(*cell) for cell in cells(grid))
    return min(18, length) if is_faulty else length


def flood(is_faulty: bool, grid: Grid) -> int:
    """Its search for the level starts at 1."""
    for level in range(1 if is_faulty else 0, 100):
        reached = [(0, 0)] if grid[0][0] <= level else []
        for cell in reached:
            reached += [(r, c) for r, c in around(grid, cell) if grid[r][c] <= level and (r, c) not in reached]
        if cells(grid)[-1] in reached:
            break
    return level


class Problem(NamedTuple):
    function: Callable[..., object]
    keys: dict[str, Any]
    sides: range
    entries: Sequence[object]
    exchange: dict[str, object] | None = None

    def puzzle(self) -> gridwalk.Puzzle:
        sizes = {"size": f"{self.sides[0]}..{self.sides[-1]}"}
        return gridwalk.Puzzle(**self.keys, exchange=sizes | (self.exchange or {}))


_RIGHT_AND_DOWN = {"moves": ["right", "down"]}
_CLIMB = "min steps + sum(max(0, next.value - value - 7))"
PROBLEMS = [
    Problem(climbs, {"grid": "0 9\n4 5", "objective": _CLIMB, **_CORNERS}, range(2, 6), range(10)),
    Problem(sweeps, {"grid": "1 99\n4 5", "objective": "min sum", **_CORNERS}, range(2, 10), range(1, 100)),
    Problem(
        routes,
        {"grid": ".#\n..", **_CORNERS, **_RIGHT_AND_DOWN},
        range(1, 21),
        "...#",
        {"output": "{count % 1000000007}"},
    ),
    Problem(
        riches,
        {"grid": "0 250000000\n4 5", "objective": "max sum", **_CORNERS, **_RIGHT_AND_DOWN},
        range(1, 6),
        range(250_000_001),
    ),
    Problem(stretch, {"grid": "-9 9\n4 5", "objective": "max sum", **_RIGHT_AND_DOWN}, range(4, 7), range(-9, 10)),
    Problem(bends, {**_MAZE, "let": {"k": 3}, "require": "turns <= k"}, range(2, 8), "...#", {"input": _MAP}),
    Problem(
        lava,
        {**_MAZE, "grid": "S.#L\n.L#E\n....", "symbols": {"L": 1}, "let": {"k": 3}, "require": "sum <= k"},
        range(2, 8),
        "...#L",
        {"input": _MAP},
    ),
    Problem(maze, _MAZE, range(2, 10), "...#"),
    Problem(uphill, {"grid": "1 99\n4 5", "increasing": True, "objective": "max length"}, range(1, 6), range(1, 100)),
    Problem(flood, {"grid": "0 99\n4 5", "objective": "min max(value)", **_CORNERS}, range(2, 6), range(100)),
]


def _uniform_stress(problem: Problem, seed: int, seconds: float) -> bool:
    """Against the right function, which a contestant would first have to write."""
    rng, deadline = Random(seed), time.monotonic() + seconds
    while time.monotonic() < deadline:
        rows, columns = rng.choices(problem.sides, k=2)
        grid: Grid = [rng.choices(problem.entries, k=columns) for _ in range(rows)]
        for symbol, (r, c) in zip("SE", rng.sample(cells(grid), 2) if problem.keys.get("start") == "S" else ()):  # noqa: B905
            grid[r][c] = symbol
        more = {"k": rng.randint(0, 6)} if "let" in problem.keys else {}
        if problem.function(True, grid, **more) != problem.function(False, grid, **more):
            return True
    return False


def catching() -> None:
    for problem in PROBLEMS:
        began = time.monotonic()
        is_fair = gridwalk.check_solver(problem.puzzle(), partial(problem.function, False)).ok
        seconds, faulty = time.monotonic() - began, partial(problem.function, True)
        aimed = sum(gridwalk.check_solver(problem.puzzle(), faulty, seed=seed).verdict == "WA" for seed in _SEEDS)
        uniform = sum(_uniform_stress(problem, seed, seconds) for seed in _SEEDS)
        result = f"{aimed} of {len(_SEEDS)} seeds; uniform cases in the same {seconds:.1f} s: {uniform}"
        target(f"a rare fault in `{problem.function.__name__}`", "caught", result, is_fair and aimed == len(_SEEDS))
