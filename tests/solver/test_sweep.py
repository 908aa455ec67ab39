"""The frontier sweep and the program over sets of cells, against brute force, CP-SAT and published counts."""

import random
from collections import Counter

import pytest
from agreement import drawn, puzzle_of, signed
from brute import Brute
from draws import SHAPES, any_puzzle, puzzle_on
from formulas import FormulaBrute
from running import seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.registry import SHORTCUTS
from gridwalk.solver.shortcuts.sweep import passes
from gridwalk.solver.shortcuts.sweep import shortcut as sweep
from gridwalk.solver.shortcuts.sweep.plan import Plan

SEEDS = seeds(20)
CORNERS = {"start": "top-left", "end": "bottom-right"}
ENDS = [CORNERS, {"start": "left", "end": "right"}, {}, {"closed": True}, {"start": [3, 3], "end": "top"}]


@pytest.fixture
def only(without, tune):
    tune(SWEEP_CELLS=0, SUBSET_CELLS=range(50), SWEEP_AT_ONCE=10**9)
    return lambda name: without(*(shortcut.name for shortcut in SHORTCUTS if shortcut.name != name))


def digits(seed, rows, columns, rocks=0):
    rng = random.Random(seed)
    return [["#" if rng.random() < rocks else rng.randint(0, 9) for _ in range(columns)] for _ in range(rows)]


def last_proof(result):
    return result.stages[-1].by


def any_keys(seed):
    return puzzle_on(sorted(SHAPES)[seed // 2 % len(SHAPES)], seed) if seed % 2 else any_puzzle(seed)


def test_optima_and_counts_on_every_board(only):
    only("sweep")
    proofs = Counter()
    for keys in map(any_keys, range(4 * len(SEEDS))):
        if keys.get("revisits"):
            continue
        keys["objective"] = [name for name in keys["objective"] if "number" not in name]
        brute, puzzle = Brute(keys), Puzzle(**keys)
        result = gridwalk.solve(puzzle)
        assert result.proved and (tuple(result.path) in brute.tied_best() if brute.paths else not result.path), keys
        proofs.update(stage.by for stage in result.stages)
        task = task_of(puzzle).narrowed
        if sweep.obstacle(task) is None:
            assert sweep.count(task, Budget()) == len(set(brute.identities(brute.paths))), keys
            proofs["count"] += 1
    assert proofs["sweep"] > len(SEEDS) < proofs["count"]


def test_formulas(only):
    only("sweep")
    proofs = Counter()
    for keys in map(drawn, range(2 * len(SEEDS))):
        scores, result = FormulaBrute(keys).best_scores().values(), gridwalk.solve(puzzle_of(keys))
        assert result.proved and (signed(keys, result) == max(scores) if scores else result.path is None), keys
        proofs.update(stage.by for stage in result.stages)
    assert proofs["sweep"] > len(SEEDS) // 5


@pytest.mark.parametrize("ends", ENDS, ids=str)
@pytest.mark.parametrize(
    "objective",
    [
        ["max count(next.value > value) - count(turn and next.row > row)", "min sum"],
        ["max (sum + 3) / (turns + 1)", "max length"],
        ["min 2*sum - 9*length", "max turns", "min count(value == 3)"],
    ],
    ids=["directed", "a ratio", "three stages"],
)
def test_against_cpsat(only, ends, objective):
    only("sweep")
    grid = digits(str(ends), 4, 5)
    puzzle = Puzzle(grid=grid, objective=objective, require="sum % 4 == 1", visit=[[2, 2]], **ends)
    result = gridwalk.solve(puzzle)
    assert (result.values, last_proof(result)) == (gridwalk.solve(puzzle, shortcuts=False).values, "sweep")


@pytest.mark.parametrize("ends", ENDS, ids=str)
@pytest.mark.parametrize("objective", ["max turns", "max count(next.value > value)"])
@pytest.mark.parametrize("board", [{}, {"wrap": "rows"}], ids=str)
def test_the_states_are_bounded_beforehand(ends, objective, board):
    task = task_of(Puzzle(grid=digits(1, 5, 6 if board else 7, rocks=0.05), objective=objective, **ends, **board))
    plan = Plan(task, [task.objectives[0].costs(task.board)])
    sizes = [layer.size for layer in passes._layers(plan, 10**9, Budget())]
    assert all(size <= most for size, most in zip(sizes, plan.order.most_states, strict=True))
    assert board or 4 * max(sizes) > max(plan.order.most_states)


def test_published_counts():
    """OEIS A007764, A140517, A003763 and A096969."""
    for keys, paths in [
        ({"size": [9, 9], **CORNERS}, 3266598486981642),
        ({"size": [7, 7], "closed": True}, 487150371),
        ({"size": [8, 8], "closed": True, "visit_all": True}, 4638576),
        ({"size": [6, 6], "visit_all": True}, 458696),
    ]:
        assert sweep.count(task_of(Puzzle(**keys)), Budget()) == paths


@pytest.mark.parametrize("objective", [["min length", "max sum"], ["max sum", "min count(next.value > value)"]])
@pytest.mark.parametrize("ends", ENDS, ids=str)
def test_a_front_in_one_sweep(only, ends, objective):
    only("sweep")
    puzzle = Puzzle(grid=digits(2, 3, 4), objective=objective, require="sum % 2 == 0", **ends)
    front = [point.values for point in gridwalk.pareto(puzzle)]
    assert front == [point.values for point in gridwalk.pareto(puzzle, engine="search")]
    assert len(sweep.front(task_of(puzzle), Budget())) == len(front) > 1


def test_it_stands_aside(only, tune):
    only("sweep")
    huge = Puzzle(grid=[[10**12] * 3] * 3, objective=["max sum", "min sum - turns"], **CORNERS)
    result = gridwalk.solve(huge)
    assert (result.values, [stage.by for stage in result.stages]) == ([9 * 10**12, 9 * 10**12 - 4], ["sweep", "cpsat"])
    tune(SWEEP_BYTES=100)
    result = gridwalk.solve(Puzzle(size=[4, 4], objective="max turns", **CORNERS), cross_check=True)
    assert last_proof(result) == "cpsat"


def test_it_works_beside_cpsat(tune):
    tune(SWEEP_AT_ONCE=0)
    result = gridwalk.solve(Puzzle(size=[9, 9], objective="max turns", **CORNERS), workers=1)
    assert last_proof(result) == "sweep"
    assert result.stages[0].conflicts > 0


def test_it_keeps_the_time_limit(slow_clock):
    result = gridwalk.solve(Puzzle(size=[6, 200], objective="max turns", **CORNERS), time_limit=0.5)
    assert not result.proved


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_totals_that_depend_on_the_order(only, seed):
    only("subsets")
    rng = random.Random(seed)
    term, sign = rng.choice([("step * (value - 4)", -1), ("step * value", 1), ("step % 3 * (value - 5)", 1)])
    keys = {"grid": digits(seed, 3, 4, rocks=0.1), "moves": rng.choice(["orthogonal", [(1, 1), "left", "up", "right"]])}
    keys |= rng.choice(ENDS[:3]) | rng.choice([{}, {"divisible_by": 3}, {"length": {"max": 6}}, {"visit": [(2, 2)]}])
    brute = Brute(keys)
    totals = [
        sum(eval(term, {"step": step, "value": brute.value[cell]}) for step, cell in enumerate(path))
        for path in brute.paths
    ]
    result = gridwalk.solve(Puzzle(objective=f"{'max' if sign > 0 else 'min'} sum({term})", **keys))
    assert result.value == max(totals, key=lambda total: sign * total, default=None)
    assert not totals or last_proof(result) == "dp"
