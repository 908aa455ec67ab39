"""Every engine, counter and shortcut against a brute force that shares no code with them."""

import random
from itertools import combinations, pairwise

import pytest
from agreement import assert_every_engine_is_right, assert_solves
from brute import Brute
from draws import any_puzzle, number_puzzle
from running import ENGINES, seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.models.residues import can_leave
from gridwalk.models.rules.takes import Fact, Takes
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.optimising import decide
from gridwalk.solver.shortcuts.digits import sides

# These once shortened the witness on a board without colours.
PAST_FAILURES = [1171, 1240, 2160, 3529, 4976, 4980, 5024]


@pytest.mark.parametrize("seed", [*range(180), *PAST_FAILURES])
def test_any_puzzle(seed):
    assert_every_engine_is_right(any_puzzle(seed))


@pytest.mark.parametrize(
    "rule", [{"in_order": [(1, 1)]}, {"visit": [(1, 1)]}, {"numbered": True}, {"increasing": True}]
)
def test_a_board_of_one_cell_has_no_step_to_break_a_rule(rule):
    keys = {"grid": [[1]], "objective": ["min-sum"], **rule}
    assert gridwalk.solve(Puzzle(**keys)).path == [(1, 1)]
    assert_every_engine_is_right(keys)


@pytest.mark.parametrize(
    ("tied_cells", "long_run", "shortcuts"),
    [
        (tuning.TIED_CELLS, 6, {"rerouting", "skips"}),
        (20, 3, {"layers"}),
        (0, 2, {"runs"}),
        (0, 99, {"layers"}),
    ],
)
def test_number_objectives_with_each_shortcut(tied_cells, long_run, shortcuts, ran, tune):
    """Small grids never need the layers, the windows or the rerouting, so their thresholds are lowered."""
    tune(RADII=(0, 1), SMALL_PARTIAL=0, RUN_PATIENCE=0, LONG_RUN=long_run, TIED_CELLS=tied_cells)
    for keys in map(number_puzzle, seeds(10)):
        assert_solves(keys, Brute(keys), "cpsat")
    assert shortcuts <= ran().keys()


def test_windows_where_rerouting_fails(ran, tune):
    tune(RADII=(0, 1), NEAR_EXCHANGES=(), FAR_EXCHANGES=())
    for keys in map(number_puzzle, range(40)):
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["digit windows"]


def mostly_one_digit(rng):
    """With ends on the rim or inside it, and sometimes with blocked cells and a wall."""
    rows, columns = rng.choice([(4, 4), (4, 5), (3, 6), (5, 4), (2, 7)])
    common, blocked = rng.choice([0, 0, 1, 5, 9]), rng.choice([0, 0, 0.07])
    marks = [common] * 35 + [*range(10)]
    grid = [["#" if rng.random() < blocked else rng.choice(marks) for _ in range(columns)] for _ in range(rows)]
    anywhere = [[(rng.randint(1, rows), rng.randint(1, columns))] for _ in range(2)]
    start, end = rng.choice([("top-left", "bottom-right"), anywhere])
    keys = {"grid": grid, "start": start, "end": end, "divisible_by": rng.choice([3, 3, 1, 9, 7])}
    keys |= rng.choice([{}, {}, {"walls": [((2, 2), (2, 3))]}, {"one_way": [((1, 2), (2, 2))]}])
    return keys | {"objective": [rng.choice(["max-number"] * 4 + ["min-number"])]}


@pytest.mark.parametrize(("patience", "places", "slack"), [(10, 12, 10), (0, 12, 1), (10, 0, 10)])
def test_the_early_relaxation_and_the_sides_of_a_path(patience, places, slack, ran, tune):
    tune(RELAXATION_CELLS=0)
    tune(TIED_CELLS=0, OPENINGS_A_CELL=0, RUN_PATIENCE=patience, RELAXATION_PLACES=places, LONG_RUN=3, SLACK=slack)
    for seed in seeds(6):
        keys = mostly_one_digit(random.Random(f"{patience} {places} {seed}"))
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["late circuit"] and ran()["sides"] and bool(ran()["early relaxation"]) == bool(places)


@pytest.mark.parametrize("seed", seeds(6))
def test_no_early_part_of_any_path_is_ruled_out(seed):
    rng = random.Random(seed)
    brute = Brute(keys := {key: it for key, it in mostly_one_digit(rng).items() if key != "divisible_by"})
    task = task_of(Puzzle(**keys)).narrowed
    for path in rng.sample(brute.paths, min(8, len(brute.paths))):
        cells, place = list(map(task.board.index, path)), rng.randint(1, len(path))
        model = build(task.with_rules(Takes(tuple(Fact(*step) for step in pairwise(cells)))), Budget())
        early = {cell: model.true if cell in cells[:place] else model.false for cell in model.used}
        sides.keep_apart(model, early, {cell: ~used for cell, used in model.used.items()})
        assert list(decide(model)) == cells


@pytest.mark.parametrize("seed", seeds(40))
def test_number_objectives(seed):
    brute = Brute(keys := number_puzzle(seed))
    for engine in ENGINES:
        assert_solves(keys, brute, engine)


@pytest.mark.parametrize("seed", seeds(10))
def test_engines_agree_beyond_brute_force(seed):
    keys = number_puzzle(seed, shapes=[(5, 6), (6, 6)]) | {
        "divisible_by": 3,
        "start": "top-left",
        "end": "bottom-right",
    }
    assert gridwalk.solve(Puzzle(**keys), cross_check=True).proved


@pytest.mark.parametrize("keys", [{"start": "left"}, {"closed": True, "one_way": [((1, 1), (1, 2))]}])
def test_listing_split_into_batches(keys, tune):
    tune(BATCH=7)
    brute = Brute({"grid": [["."] * 4] * 3, **keys})
    listed = brute.identities(found.path for found in gridwalk.paths(Puzzle(**brute.keys)))
    assert (len(listed), set(listed)) == (len(set(brute.identities(brute.paths))), set(brute.identities(brute.paths)))


@pytest.mark.parametrize("seed", seeds(10))
def test_huge_values(seed):
    rng = random.Random(seed)
    top = rng.choice([10**9, 10**12])
    grid = [[rng.choice([-1, 1]) * (top - rng.randrange(5)) for _ in range(4)] for _ in range(3)]
    keys = {"grid": grid, "start": "left", "objective": [rng.choice(["max-sum", "min-sum"]), "min-turns"]}
    assert_solves(keys, Brute(keys), "cpsat")


@pytest.mark.parametrize("divisor", [7, 1_000_003, 987_654_321_987_654_321_987])
def test_divisors_of_numbers_beyond_64_bits(divisor):
    digits = str(divisor * (10**40 // divisor + 12345))
    for engine in ENGINES:
        for row, status in ((digits, "optimal"), (digits + "1", "infeasible")):
            puzzle = Puzzle(grid=[list(map(int, row))], start="left", end="right", divisible_by=divisor)
            assert gridwalk.solve(puzzle, engine=engine).status == status


@pytest.mark.parametrize("seed", seeds(13))
def test_remainders_are_never_ruled_out_wrongly(seed):
    rng = random.Random(seed)
    modulus = rng.randint(1, 6)
    cells = rng.choices(rng.sample(range(modulus), rng.randint(1, modulus)), k=rng.randint(0, 9))
    stock = tuple(cells.count(left) for left in range(modulus))
    for take in range(len(cells) + 2):
        possible = {sum(picked) % modulus for picked in combinations(cells, take)}
        assert {left for left in range(modulus) if can_leave(left, ((stock, take),))} == possible


@pytest.mark.parametrize("seed", seeds(33))
def test_a_conflict_has_no_spare_rule(seed):
    keys = any_puzzle(seed)
    result = gridwalk.solve(Puzzle(**keys), explain=True)
    assert bool(result.reason) == (not Brute(keys).paths)
    if result.reason and not keys.get("revisits") and "rule" in result.reason:
        named = [key for key in keys if key in result.reason.replace(",", "").split()]
        core = {key: keys[key] for key in ("grid", "moves", *named)}
        assert not Brute(core).paths
        assert all(Brute({key: core[key] for key in core if key != spare}).paths for spare in named)


def with_long_runs(seed):
    rng = random.Random(seed)
    digits = rng.sample(range(10), rng.choice([2, 2, 3]))
    weights = [rng.choice([1, 3, 6]) for _ in digits]
    rows, columns = rng.choice([(3, 4), (4, 4), (4, 5), (5, 5), (2, 8)])
    return Puzzle(
        grid=[rng.choices(digits, weights, k=columns) for _ in range(rows)],
        start=rng.choice(["top-left", "left"]),
        end=rng.choice(["bottom-right", "any"]),
        divisible_by=rng.choice([1, 3]),
        objective=rng.choice(["max-number", "max-number", "min-number"]),
        length={"min": rows * columns - 4},
    )


@pytest.mark.parametrize("long_run", [2, 3])
def test_long_runs_of_one_digit(long_run, ran, tune):
    """Seed 68 has a better digit that makes a run long, and the run goes on after it."""
    tune(TIED_CELLS=0, RUN_PATIENCE=0, SLACK=0, LONG_RUN=long_run)
    assert all(gridwalk.solve(with_long_runs(seed), cross_check=True).proved for seed in [68, *seeds(15)])
    assert ran()["runs"]


@pytest.mark.slow
def test_few_digits_among_zeros(ran, tune):
    tune(OPENINGS_A_CELL=0, TIED_CELLS=0)
    for seed in range(60):
        rng = random.Random(seed)
        rows, columns = rng.choice([(3, 4), (4, 4), (4, 5)])
        keys = number_puzzle(seed, [(rows, columns)]) | {"grid": [[0] * columns for _ in range(rows)]}
        for _ in range(rng.randint(0, 3)):
            rng.choice(keys["grid"])[rng.randrange(columns)] = rng.randint(1, 9)
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["only zeros"]
