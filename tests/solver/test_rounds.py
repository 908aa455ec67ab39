"""A model that serves several stages, rounds or attempts keeps nothing of an earlier one.

Small boards are settled in one attempt, which would hide that. So here CP-SAT gets next to no work at first.
"""

import random
from fractions import Fraction
from itertools import pairwise

import pytest
from brute import Brute
from ortools.sat.python import cp_model
from running import seeds

import gridwalk
from gridwalk import CustomRule, Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat import optimising, run
from gridwalk.solver.cpsat.circuit import build

SEEDS = seeds(4)
RATIOS = {
    "max sum / (turns + 1)": lambda total, length, turns: Fraction(total, turns + 1),
    "min sum / (turns + 1)": lambda total, length, turns: -Fraction(total, turns + 1),
    "max (sum - 3 * turns) / length": lambda total, length, turns: Fraction(total - 3 * turns, length),
}


@pytest.fixture
def attempts(tune, monkeypatch):
    """The attempts that ended undecided."""
    tune(FIRST_ROUND=30, FIRST_ROUND_A_VARIABLE=0)
    undecided, race = [], run.race

    def counted(*arguments):
        ran = race(*arguments)
        undecided.extend(each for each in ran if not each.is_decided)
        return ran

    monkeypatch.setattr(run, "race", counted)
    return undecided


def a_puzzle(seed):
    rng = random.Random(seed)
    keys = {"grid": [rng.choices(range(1, 10), k=4) for _ in range(3)], "length": {"min": rng.randint(4, 8)}}
    brute = Brute(keys)
    measures = [[brute.measure(name, path) for name in ("sum", "length", "turns")] for path in brute.paths]
    return keys, brute, measures


def test_the_best_ratio_on_the_plain_model():
    puzzle = Puzzle(grid="9 4 5 5\n5 2 8 5\n8 7 7 2\n5 4 6 6", length={"min": 8}, objective="max sum / (turns + 1)")
    assert gridwalk.solve(puzzle, shortcuts=False).value == 19


@pytest.mark.parametrize("shortcuts", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_rounds_and_stages(attempts, seed, shortcuts):
    keys, _, measures = a_puzzle(seed)
    objective, score = [*RATIOS.items()][seed % len(RATIOS)]
    found = gridwalk.solve(Puzzle(**keys, objective=[objective, "max-length"]), shortcuts=shortcuts, workers=1)
    assert (score(found.sum, found.length, found.turns), found.length) == max((score(*it), it[1]) for it in measures)
    assert attempts or shortcuts


@pytest.mark.parametrize("seed", SEEDS)
def test_digits_under_a_rule_without_an_encoding(attempts, seed):
    keys, brute, _ = a_puzzle(seed)

    odd_start = CustomRule("odd", holds=lambda path: sum(path[1]) % 2 == 1)

    found = gridwalk.solve(Puzzle(**keys, objective="min-number"), shortcuts=False, custom=[odd_start], workers=1)
    assert int(found.number) == min(brute.measure("number", path) for path in brute.paths if sum(path[1]) % 2)
    assert attempts


@pytest.mark.parametrize("seed", SEEDS)
def test_an_exported_later_stage(attempts, seed):
    keys, _, measures = a_puzzle(seed)
    objective, score = [*RATIOS.items()][seed % len(RATIOS)]
    puzzle = Puzzle(**keys, objective=[objective, "max-length"])
    last_stages = []
    for stage in range(2, 12):  # the number of a ratio's rounds depends on the paths that they happen to find
        try:
            last_stages = [gridwalk.build_model(puzzle, stage=stage)]
        except gridwalk.InputError:
            break
    solver = cp_model.CpSolver()
    assert solver.solve(last_stages[0].model) == cp_model.OPTIMAL
    assert solver.objective_value in (max((score(*it), it[1]) for it in measures)[1], 0)
    assert attempts


@pytest.mark.parametrize("seed", SEEDS)
def test_a_question_leaves_the_model_as_it_was(attempts, seed):
    keys, brute, measures = a_puzzle(seed)
    task = task_of(Puzzle(**keys, objective="max-sum"))
    model = build(task, Budget(workers=1))
    before, so_far = str(model.cp.proto), BestSoFar(task.board, model.budget)
    so_far.open(task.objectives[0])
    optimising.optimise(model, task, so_far)
    rises = model.count(arc for (a, b), arc in model.arcs.items() if task.board.values[a] < task.board.values[b])
    most_rises = max(sum(brute.value[a] < brute.value[b] for a, b in pairwise(path)) for path in brute.paths)
    assert optimising.improve(model, rises, lambda path: None) == most_rises
    assert optimising.improve(model, -model.length, lambda path: None) == -keys["length"]["min"]
    assert (str(model.cp.proto), so_far.score) == (before, max(measures)[0])
    assert attempts
