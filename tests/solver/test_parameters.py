"""CP-SAT's parameters and subsolvers, and bounds that must not pass from one task to another."""

import random
import re

import pytest
from agreement import assert_solves
from brute import Brute
from draws import digit_grid
from running import ENGINES

import gridwalk
from gridwalk import Puzzle


@pytest.mark.parametrize("options", [*({"engine": engine} for engine in ENGINES), {"shortcuts": False}])
def test_an_objective_that_comes_twice(options):
    puzzle = Puzzle(grid="1 9\n1 1", start="top-left", end="bottom-right", objective=["min steps", "max sum"])
    assert gridwalk.solve(puzzle, custom=["min steps"], **options).values == [2, 11, 2]


@pytest.mark.parametrize("seed", range(4))
def test_a_relaxed_task_is_not_given_the_strict_bound(seed):
    grid = [random.Random(seed * 8 + row).choices(range(10), k=8) for row in range(8)]
    puzzle = Puzzle(grid=grid, start="top-left", length={"max": 10}, divisible_by=997, objective="max-sum")
    assert gridwalk.solve(puzzle, workers=1).value == gridwalk.solve(puzzle, engine="search").value


def test_many_workers_bring_no_subsolver_that_presolves(cli):
    ran = cli("solve", "toll-road", "--no-shortcuts", "--param", "num_workers=32", "--param", "log_search_progress=1")
    running = re.findall(r"(?:full problem|first solution|interleaved) subsolvers: (.*)", ran.err)
    assert running and not re.search("shaving|shared_tree|lns", "".join(running))


@pytest.mark.parametrize(
    ("command", "parameter"),
    [
        ("solve", "num_search_workers=8"),
        ("solve", "check_drat_proof=true"),
        ("solve", "output_drat_proof=true"),
        ("solve", "use_objective_shaving_search=true"),
        ("solve", "filter_subsolvers=objective_shaving"),
        ("list", "interleave_search=true"),
        ("list", "subsolvers=no_lp"),
    ],
)
def test_a_parameter_that_cannot_work(cli, command, parameter):
    assert cli(command, "sum-path", "--no-shortcuts", "--param", parameter).is_refusal(parameter.partition("=")[0])


def test_a_count_lists_whatever_the_subsolvers():
    keys = {"grid": digit_grid(random.Random(1), 2, 3), "start": "left"}
    options = {"shortcuts": False, "parameters": {"interleave_search": True}}
    assert gridwalk.count(Puzzle(**keys), **options) == len(Brute(keys).paths)
    assert_solves(keys, Brute(keys), "cpsat", **options)
