"""The tutorial's programs, against published answers and against trying every walk."""

import random
import runpy
import subprocess
import sys

import pytest
from running import DATA, ROOT

FIRST_PUZZLE = ROOT / "examples" / "biggest_multiple.py"


def by_every_walk(digits, side):
    def spellings(path):
        if path[-1] == side * side - 1:
            yield "".join(str(digits[cell]) for cell in path)
            return
        row, column = divmod(path[-1], side)
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if 0 <= r < side and 0 <= c < side and r * side + c not in path:
                yield from spellings([*path, r * side + c])

    multiples = [number for number in spellings([0]) if int(number) % 3 == 0 and int(number) > 0]
    return max(multiples, key=lambda number: (int(number), len(number)), default="0")


@pytest.mark.parametrize("name", ["matrix-example", "matrix-test"])
def test_the_first_puzzle_gives_the_published_answers(name):
    printed = subprocess.check_output([sys.executable, FIRST_PUZZLE], input=(DATA / f"{name}.in").read_bytes())
    assert printed.split() == (DATA / f"{name}.out").read_bytes().split()


def test_the_first_puzzle_with_zeros_in_the_corner():
    solve, rng = runpy.run_path(FIRST_PUZZLE)["biggest_multiple"], random.Random(0)
    for side in [1, 2, 3, 4] * 8:
        digits = [rng.choice([0, 0, 3]), *rng.choices([0, 0, 0, 1, 2, 7], k=side * side - 1)]
        assert solve(digits, side) == by_every_walk(digits, side), digits


def test_the_first_puzzle_is_short_and_stands_alone():
    source = FIRST_PUZZLE.read_text()
    assert len(source.splitlines()) <= 90 and "gridwalk" not in source


def test_each_formulation_finds_the_longest_path(capsys):
    runpy.run_path(ROOT / "examples" / "formulations.py")["main"](side=4, lowest=9, seconds=600)
    _, *rows, _ = capsys.readouterr().out.splitlines()
    assert [row.split()[2] for row in rows] == [str(15 * 9)] * 6  # by colours, one cell of the 16 is left out
