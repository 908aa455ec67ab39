"""A mutation test of `judge`: slips made by machine in right programs, beside a plain random tester.

The problems and their programs are model-written. A slip counts only if some input is known to show it.
"""

import ast
import signal
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple

from gridwalk.bench.tables import target
from gridwalk.judge.judging import Judge
from gridwalk.judge.problems.catalogue import Wishes, problem_of
from gridwalk.judge.submissions.functions import FunctionSolver
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.solver.control.budget import Budget

Function = Callable[..., object]
_MUTANTS_A_PROBLEM, _SIDE = 16, 20
_RANDOM_SECONDS, _RUN_SECONDS = 10, 1
_SEEDS = range(5)
_CORNERS = {"start": "top-left", "end": "bottom-right"}
_OTHER_OPERATOR: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OTHER_OPERATOR |= {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Eq: ast.GtE, ast.NotEq: ast.Gt}


class Problem(NamedTuple):
    name: str
    keys: dict[str, Any]
    entries: Sequence[Any]
    """For the random tester."""
    source: str


_DAMS = """
from collections import deque
def solve(grid, k):
    rows, columns = len(grid), len(grid[0])
    todo, seen = deque([(0, 0, grid[0][0], 0)]), set()
    while todo:
        r, c, dams, steps = todo.popleft()
        if dams > k or (r, c, dams) in seen:
            continue
        seen.add((r, c, dams))
        if r == rows - 1 and c == columns - 1:
            return steps
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= a < rows and 0 <= b < columns:
                todo.append((a, b, dams + grid[a][b], steps + 1))
"""
_HIKE = """
from heapq import heappop, heappush
def solve(grid):
    rows, columns = len(grid), len(grid[0])
    heap, least = [(0, 0, 0)], {}
    while heap:
        effort, r, c = heappop(heap)
        if least.setdefault((r, c), effort) < effort:
            continue
        for a, b in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if 0 <= a < rows and 0 <= b < columns and (a, b) not in least:
                total = effort + 1 + 2 * max(0, grid[a][b] - grid[r][c])
                if (total, a, b) not in heap:
                    heappush(heap, (total, a, b))
    return least[rows - 1, columns - 1]
"""
_CAMEL = """
def solve(grid):
    rows, columns = len(grid), len(grid[0])
    leaps = [(1, 3), (3, 1), (-1, 3), (3, -1), (1, -3), (-3, 1), (0, 1), (1, 0)]
    away, todo = {(0, 0): 0} if grid[0][0] != "#" else {}, [(0, 0)]
    for r, c in todo if away else []:
        for down, right in leaps:
            a, b = r + down, c + right
            if 0 <= a < rows and 0 <= b < columns and grid[a][b] != "#" and (a, b) not in away:
                away[a, b] = away[r, c] + 1
                todo.append((a, b))
    return away.get((rows - 1, columns - 1))
"""
_EVEN_WAYS = """
def solve(grid):
    ways = {}
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            for parity in range(2):
                before = (parity - value) % 2
                total = ways.get((r - 1, c, before), 0) + ways.get((r, c - 1, before), 0)
                ways[r, c, parity] = (total + (r + c + before == 0)) % 1009
    return ways[r, c, 0]
"""
_LEAPS = [(1, 3), (3, 1), (-1, 3), (3, -1), (1, -3), (-3, 1), (0, 1), (1, 0)]
_EFFORT = "min steps + 2*sum(max(0, next.value - value))"
PROBLEMS = [
    Problem(
        "dams",
        {"grid": "0 1\n1 0", "objective": "min steps", "require": "sum <= k", "let": {"k": 2}}
        | {"exchange": {"input": "{rows} {columns} {k}\n{grid}"}},
        [0, 0, 1],
        _DAMS,
    ),
    Problem("hike", {"grid": "0 9\n4 5", "objective": _EFFORT}, range(10), _HIKE),
    Problem("camel", {"grid": ".#\n..", "objective": "min steps", "moves": _LEAPS}, "..#", _CAMEL),
    Problem(
        "even ways",
        {"grid": "0 9\n4 5", "moves": ["right", "down"], "sum_mod": {"modulus": 2}}
        | {"exchange": {"output": "{count % 1009}"}},
        range(10),
        _EVEN_WAYS,
    ),
]


def _compiled(tree: ast.Module) -> Function:
    names: dict[str, Any] = {}
    exec(compile(ast.fix_missing_locations(tree), "mutant", "exec"), names)
    function: Function = names["solve"]
    return function


def slips(source: str) -> Iterator[Function]:
    """Each has one integer off by one, or one operator changed."""
    tree = ast.parse(source)
    for index, original in enumerate(ast.walk(tree)):
        for by in (1, -1) if isinstance(original, ast.Constant) else (1,):
            mutant = deepcopy(tree)
            node = list(ast.walk(mutant))[index]
            if isinstance(node, ast.Constant) and type(node.value) is int:
                node.value += by
            elif isinstance(node, ast.BinOp) and type(node.op) in _OTHER_OPERATOR:
                node.op = _OTHER_OPERATOR[type(node.op)]()
            elif isinstance(node, ast.Compare) and type(node.ops[0]) in _OTHER_OPERATOR:
                node.ops[0] = _OTHER_OPERATOR[type(node.ops[0])]()
            else:
                continue
            yield _compiled(mutant)


def _by_the_judge(problem: Problem, function: Function, seed: int = 0) -> float | None:
    """The seconds until it is blamed, without shrinking. None if it passes."""
    exchange = {"cases": "one", "size": f"1..{_SIDE}", **problem.keys.get("exchange", {})}
    began, puzzle = time.monotonic(), Puzzle(**{**_CORNERS, **problem.keys, "exchange": exchange})
    judge = Judge(problem_of(puzzle, Budget, Wishes()), FunctionSolver(function), _RUN_SECONDS)
    failure = judge.first_failure(seed) or judge.doubt
    return time.monotonic() - began if failure else None


def _by_chance(problem: Problem, function: Function, right: Function) -> float | None:
    """Uniform grids, against the right program, which a contestant would first have to write."""

    def ring(*_: object) -> None:
        raise TimeoutError

    rng, began = Random(0), time.monotonic()
    signal.signal(signal.SIGALRM, ring)
    while time.monotonic() - began < _RANDOM_SECONDS:
        rows, columns = rng.randint(1, _SIDE), rng.randint(1, _SIDE)
        grid = [rng.choices(problem.entries, k=columns) for _ in range(rows)]
        more = {"k": rng.randint(0, 4)} if "let" in problem.keys else {}
        expected = right(grid, **more)
        signal.alarm(_RUN_SECONDS)
        try:
            is_right = function(grid, **more) == expected
        except Exception:
            is_right = False
        signal.alarm(0)
        if not is_right:
            return time.monotonic() - began
    return None


def _caught(times: Sequence[float | None]) -> str:
    caught = [seconds for seconds in times if seconds is not None]
    return f"{len(caught)}, in a median of {statistics.median(caught):.2f} s and at most {max(caught):.1f} s"


def mutants() -> None:
    for problem in PROBLEMS:
        right = _compiled(ast.parse(problem.source))
        blamed = sum(_by_the_judge(problem, right, seed) is not None for seed in _SEEDS)
        chosen = Random(0).sample(list(slips(problem.source)), _MUTANTS_A_PROBLEM)
        both = [(_by_the_judge(problem, slip), _by_chance(problem, slip, right)) for slip in chosen]
        by_the_judge, by_chance = zip(*(pair for pair in both if pair != (None, None)), strict=True)
        result = f"of {len(by_chance)}, judge {_caught(by_the_judge)}; uniform cases {_caught(by_chance)}"
        is_met = None not in by_the_judge and not blamed
        goal = f"all that show; the right one passes {len(_SEEDS)} seeds"
        target(f"slips in `{problem.name}`", goal, f"{result}; the right one was blamed {blamed} times", is_met)
