"""Tori, hexagons, ice, jumps, portals and floors."""

import random
from xml.etree import ElementTree

import pytest
from agreement import WAYS, assert_every_engine_is_right, assert_right
from brute import Brute
from draws import SHAPES, any_board, puzzle_on
from formulas import formula, total
from running import seeds

import gridwalk
from gridwalk import Puzzle

SEEDS = seeds(4)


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


def test_a_slide_may_stop_behind_the_wall_that_it_left():
    puzzle = Puzzle(size=[1, 4], slide=True, wrap="columns", walls=[[[1, 2], [1, 3]]], start=[1, 2], end=[1, 3])
    assert gridwalk.solve(puzzle).path == [(1, 2), (1, 3)]  # leftwards, over the seam
