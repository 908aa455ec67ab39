"""Tori, hexagons, ice, jumps, portals and floors."""

import os
import random
from xml.etree import ElementTree

import pytest
from brute import Brute
from draws import SHAPES, any_board, puzzle_on
from formulas import formula, total
from test_brute_force import assert_every_engine_is_right
from test_formulas import WAYS, assert_right

import gridwalk
from gridwalk import Puzzle

SEEDS = range(int(os.environ.get("GRIDWALK_SEEDS", 7)))


@pytest.fixture
def forced(tune):
    tune(LARGE_CELLS=0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_rule_on_every_board(shape, seed, forced):
    assert_every_engine_is_right(puzzle_on(shape, seed))


@pytest.mark.parametrize("seed", SEEDS[::3])
@pytest.mark.parametrize("shape", SHAPES)
def test_formulas_on_every_board(shape, seed, forced):
    rng = random.Random(f"{shape} {seed}")
    keys = any_board(rng, shape) | {"start": "top-left", "length": {"max": 6}}
    goal = rng.choice([total(rng), formula(rng, 1, closed=False)])
    assert_right(keys | {"objective": [f"{rng.choice(['max', 'min'])} 0 + {goal}"]}, WAYS)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_board_is_drawn_checked_and_saved(shape, cli, file):
    for keys in (puzzle_on(shape, seed) for seed in range(6)):
        puzzle, brute = Puzzle(**keys), Brute(keys)
        saved = file(puzzle.model_dump_json(exclude_defaults=True), "puzzle.json")
        assert gridwalk.load(saved) == puzzle
        assert cli("solve", saved, "--show", "--draw", "page.svg").code == 0
        assert ElementTree.parse("page.svg").getroot().tag.endswith("svg")
        for path in brute.paths[:3]:
            assert gridwalk.check(puzzle, path).ok == (path in brute.tied_best())


@pytest.mark.parametrize(
    ("keys", "total"),
    [
        ({"size": [3, 3], "wrap": True}, 48),  # OEIS A222199
        ({"size": [4, 4], "wrap": True}, 1344),
        ({"size": [6, 2], "floors": 3}, 22),  # OEIS A003699
    ],
)
def test_published_counts_of_tours(keys, total):
    assert gridwalk.count(Puzzle(closed=True, visit_all=True, **keys), cross_check=True) == total


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size = [2, 2]\nportals = [[[1, 1], [1, 1]]]", ["portals", "itself"]),
        ("size = [5, 3]\nfloors = 2", ["floors", "5 rows"]),
        ('size = [3, 4]\nmoves = "hex"\nwrap = true', ["wrap", "even"]),
        ('grid = "1 2"\njump = true\nslide = true', ["jump", "slide"]),
        ('grid = "1 -2"\njump = true', ["jump", "-2"]),
        ('size = [2, 2]\nwrap = "round"', ["wrap", "rows"]),
        ('grid = "w . .\\n. . .\\n. . ."\ngenre = "masyu"\nwrap = true', ["wrap", "masyu"]),
    ],
)
def test_a_board_that_cannot_be(cli, text, words):
    assert cli("solve", "-", stdin=text).is_refusal(*words)


def test_a_slide_may_stop_behind_the_wall_that_it_left():
    puzzle = Puzzle(size=[1, 4], slide=True, wrap="columns", walls=[[[1, 2], [1, 3]]], start=[1, 2], end=[1, 3])
    assert gridwalk.solve(puzzle).path == [(1, 2), (1, 3)]  # leftwards, over the seam


def test_a_solver_that_forgets_the_seam_is_caught():
    def without_the_seam(grid):
        return len(grid) + len(grid[0]) - 2

    puzzle = Puzzle(grid="1 2 3\n4 5 6\n7 8 9", start="top-left", end="bottom-right", objective="min steps", wrap=True)
    assert gridwalk.check_solver(puzzle, lambda grid: (len(grid) > 1) + (len(grid[0]) > 1), size="1..3", cases=20).ok
    assert not gridwalk.check_solver(puzzle, without_the_seam, cases=20).ok
