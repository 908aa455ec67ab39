"""The judge takes every kind of puzzle."""

from fractions import Fraction

import genres
from brute import Brute
from brute_pairs import cells_of, solutions

import gridwalk
from gridwalk import Puzzle


def test_a_solver_of_a_genre_can_be_judged():
    puzzle = Puzzle(genre="slitherlink", grid="3 .\n. .")
    assert gridwalk.check_solver(
        puzzle, lambda grid: len(genres.solutions({"genre": "slitherlink", "grid": grid})), cases=6
    ).ok
    assert not gridwalk.check_solver("numbrix", lambda grid: 1, cases=6, size=3).ok


def test_a_solver_that_forgets_the_seam_is_caught():
    def without_the_seam(grid):
        return len(grid) + len(grid[0]) - 2

    puzzle = Puzzle(grid="1 2 3\n4 5 6\n7 8 9", start="top-left", end="bottom-right", objective="min steps", wrap=True)
    assert gridwalk.check_solver(puzzle, lambda grid: (len(grid) > 1) + (len(grid[0]) > 1), size="1..3", cases=20).ok
    assert not gridwalk.check_solver(puzzle, without_the_seam, cases=20).ok


def test_judge_takes_a_formula(cli, file):
    problem = file('grid = "1 2\\n3 4"\nstart = "top-left"\nobjective = "max 2*length"\nrequire = "all(value < 4)"')
    ran = cli("judge", problem, "--", "sh", "-c", "read n; for i in $(seq $n); do echo 6; done")
    assert ran.code == 1 and "WA" in ran.out


CORNERS = {"start": "top-left", "end": "bottom-right"}


AVERAGE = {"grid": "1 9 2\n4 1 7", **CORNERS, "objective": "max sum / length"}


def every_path(keys):
    return Brute({key: it for key, it in keys.items() if key in ("grid", "start", "end", "moves")} | {"objective": []})


def test_ratios_and_bases_are_judged():
    def best(measure, grid):
        return max(
            measure([grid[r - 1][c - 1] for r, c in path]) for path in every_path({"grid": grid, **CORNERS}).paths
        )

    def judged(keys, measure):
        return gridwalk.check_solver(Puzzle(**keys), lambda grid: best(measure, grid), cases=10, size="1..3").verdict

    assert judged(AVERAGE, lambda values: Fraction(sum(values), len(values))) == "AC"
    assert judged(AVERAGE, lambda values: sum(values) / len(values)) == "AC"
    assert judged(AVERAGE, lambda values: sum(values) // len(values)) == "WA"
    hexadecimal = AVERAGE | {"grid": "1 15\n4 9", "base": 16, "objective": "max number"}
    assert judged(hexadecimal, lambda values: int("".join(f"{it:x}" for it in values), 16)) == "AC"
    assert judged(hexadecimal, lambda values: int("".join(map(str, values)))) == "WA"
    assert gridwalk.check(Puzzle(**hexadecimal), 0x1F9) and gridwalk.check(Puzzle(**hexadecimal), "1f9")


TWO = "A . . B\n. . . .\nA . . B\n"


def test_a_solver_of_pairs_is_judged():
    def by_brute_force(grid):
        ends = {}
        for r, row in enumerate(grid, 1):
            for c, entry in enumerate(row, 1):
                ends.setdefault(entry, []).append((r, c))
        pairs = [cells for entry, cells in ends.items() if entry not in (".", "#", 0)]
        board = [["#" if entry == "#" else "." for entry in row] for row in grid]
        return min((len(cells_of(paths)) for paths in solutions({"grid": board, "pairs": pairs})), default=None)

    puzzle = Puzzle(genre="numberlink", grid=TWO, objective="min-length")
    assert gridwalk.check_solver(puzzle, by_brute_force, cases=12, size="3..4").ok
    assert not gridwalk.check_solver(puzzle, lambda grid: 4, cases=12, size="3..4").ok
