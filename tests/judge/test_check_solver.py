"""`check_solver`: judging a Python function."""

import heapq
import subprocess
import sys

import pytest

from gridwalk import InputError, Puzzle, check_solver

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def tour(n, m):
    return n * m == 2 or (min(n, m) > 1 and n * m % 2 == 0)


def cheapest(grid, start, end, cost):
    """The cost, the moves and the cells of a cheapest way, or None."""
    todo, seen = [(cost(grid[start[0]][start[1]]), "", [start])], set()
    while todo:
        spent, moves, cells = heapq.heappop(todo)
        if cells[-1] == end:
            return spent, moves, [(r + 1, c + 1) for r, c in cells]
        for move, (down, right) in STEPS.items() if cells[-1] not in seen else ():
            r, c = cells[-1][0] + down, cells[-1][1] + right
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] not in (0, "#"):
                heapq.heappush(todo, (spent + cost(grid[r][c]), moves + move, [*cells, (r, c)]))
        seen.add(cells[-1])
    return None


def way_out(grid):
    at = {mark: (r, c) for r, row in enumerate(grid) for c, mark in enumerate(row)}
    return cheapest(grid, at["S"], at["E"], lambda mark: mark != "S")


def fuel(grid):
    if grid[0][0] == 0:
        return -1
    return (cheapest(grid, (0, 0), (len(grid) - 1, len(grid[0]) - 1), int) or [-1])[0]


@pytest.mark.parametrize(
    ("problem", "function"),
    [
        ("hamilton", tour),
        ("hamilton", lambda n, m: "Yes" if tour(n, m) else "No"),
        ("fuel-problem", fuel),
        ("fuel-problem", lambda grid: None if fuel(grid) < 0 else float(fuel(grid))),
        *(
            ("maze-problem", lambda grid, part=part: (way := way_out(grid)) and way[part])
            for part in (0, 1, 2, slice(2))
        ),
        ("maze-problem", lambda grid: "{}\n{}".format(*way) if (way := way_out(grid)) else "trapped"),
    ],
)
def test_the_forms_of_a_right_answer(monkeypatch, problem, function):
    monkeypatch.setattr("gridwalk.judge.cases.hamilton.MOST_CASES", 10)
    report = check_solver(problem, function, cases=10)
    assert report.ok and report.with_path > 0 < report.without_path, report


def test_an_integer_needs_no_leading_zeros():
    def biggest(grid):
        (a, b), (c, d) = grid
        return max(number for number in (0, 100 * a + 10 * b + d, 100 * a + 10 * c + d) if number % 3 == 0)

    assert check_solver("matrix", biggest, size=2, cases=30).ok
    assert "zeros are dropped" in check_solver("matrix", lambda grid: str(biggest(grid)), size=2).cause


def test_what_else_the_input_carries_comes_as_keywords():
    exchange = {"input": "{rows} {columns}\n{start} {end}\n{grid}"}
    puzzle = Puzzle(grid="1 2\n3 4", start=[1, 1], end=[2, 2], objective="min-sum", exchange=exchange)

    def solver(grid, start, end):
        return cheapest(grid, (start[0] - 1, start[1] - 1), (end[0] - 1, end[1] - 1), int)[0]

    assert check_solver(puzzle, solver, cases=10).ok
    report = check_solver(puzzle, lambda grid, start, end: solver(grid, start, end) + (start[1] > end[1]))
    assert report.input == "1\n1 2\n1 2 1 1\n1 1\n"


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda n, m: tour(n % 2**32, m % 2**32), "a side is 2^32"),
        (lambda n, m: tour(n, m) and max(n, m) < 10**6, "a side is 1000000 or more"),
        (lambda n, m: tour(n, m) and n * m < 2**31, "the product of the sides is 2^31"),
        (lambda n, m: tour(n, m) or 1 // (max(n, m) < 2**31) > 1, "a side is 2^31"),
        (lambda n, m: n * m % 2 == 0, "a side is 1"),
    ],
)
def test_thresholds_are_searched_for(function, cause):
    assert cause in check_solver("hamilton", function).cause


def test_an_exception_is_a_runtime_error():
    report = check_solver("fuel-problem", lambda grid: fuel(grid) + 0 * grid[1][0])
    assert (report.ok, bool(report), report.verdict, report.input) == (False, False, "RE", "1\n1 1\n1\n")
    assert "IndexError" in report.reason and "grid[1][0]" in report.stderr
    assert check_solver("hamilton", lambda n, m: sys.exit()).verdict == "RE"


def test_a_function_that_never_returns():
    def stuck(grid):
        while True:
            try:
                fuel(grid)
            except Exception:
                continue

    assert check_solver("fuel-problem", stuck, run_limit=0.01).verdict == "TLE"


@pytest.mark.parametrize("returned", [True, 2.5, [], "what", {"value": 1}])
def test_what_is_no_answer(returned):
    assert check_solver("fuel-problem", lambda grid: returned).verdict == "PE"


@pytest.mark.parametrize("options", [{"cases": -1}, {"size": "big"}, {"values": []}, {"run_limit": "5"}, {"seed": 0.5}])
def test_bad_options(options):
    with pytest.raises(InputError):
        check_solver("fuel-problem", fuel, **options)


def test_pytest_prints_the_whole_report(file):
    test = "import gridwalk\ndef test():\n"
    test += "    report = gridwalk.check_solver('maze-problem', lambda grid: 1)\n    assert report.ok, report"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-p",
        "no:xdist",
        "-p",
        "no:hypothesispytest",
        file(test, "test_mine.py"),
    ]
    lines = subprocess.run(command, capture_output=True, text=True, cwd=command[-1].parent).stdout.splitlines()
    assert {"input:", "expected:", "got:"} <= {line[1:].strip() for line in lines if line.startswith("E")}
