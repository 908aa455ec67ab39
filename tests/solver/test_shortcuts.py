"""Each shortcut, forced on grids that are small enough for brute force."""

import random
from collections import Counter
from itertools import product

import pytest
from agreement import assert_every_engine_is_right, assert_solves, drawn, puzzle_of, signed
from brute import Brute
from draws import any_puzzle, digit_grid, number_puzzle
from formulas import FormulaBrute, term, total
from running import needs_graphillion, seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.puzzle.places import find
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions import counting
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.registry import SHORTCUTS
from gridwalk.solver.shortcuts.counting import diagram
from gridwalk.solver.shortcuts.digits import deduce
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath
from gridwalk.solver.shortcuts.heuristics import windows

SEEDS = seeds(30)


@pytest.fixture(autouse=True)
def forced(tune):
    tune(LARGE_CELLS=0, HEAD_START=10**9)


def proofs_of(puzzles):
    """Checks each against brute force, and counts what proved the stages."""
    proofs = Counter()
    for keys in puzzles:
        scores, result = FormulaBrute(keys).best_scores().values(), gridwalk.solve(puzzle_of(keys))
        assert result.proved and (signed(keys, result) == max(scores) if scores else result.path is None), keys
        proofs.update(stage.by for stage in result.stages)
    return proofs


def test_over_all_keys():
    proofs = set().union(
        *(assert_solves(keys, Brute(keys), "cpsat") for keys in map(any_puzzle, range(2 * len(SEEDS))))
    )
    assert proofs == {"cheapest walk", "dp", "walk table", "deduction", "cpsat"}


def capped(seed):
    rng, keys = random.Random(seed), drawn(seed)
    keys["grid"] = [[abs(entry) + 1 if type(entry) is int else entry for entry in row] for row in keys["grid"]]
    goal = total(rng).replace("first", "sum").replace("last", "turns") if keys.get("closed") else total(rng)
    caps = [{"length": {"max": rng.randint(1, 9)}}, {"length": rng.randint(1, 8)}, {"sum": rng.randint(5, 30)}]
    return keys | rng.choice(caps) | {"objective": [f"{rng.choice(['max', 'min'])} {goal}", "max turns"]}


def test_walk_tables():
    assert proofs_of(map(capped, SEEDS))["walk table"] > len(SEEDS) // 5


def test_multipliers(tune, ran):
    tune(SLICES_BEFORE_MULTIPLIERS=0, LAGRANGIAN_ROUNDS=15)
    proofs_of(capped(seed) for seed in SEEDS if not capped(seed).get("closed"))
    assert ran()["multipliers"]


def test_bottlenecks():
    def puzzle(seed):
        rng = random.Random(seed)
        keys = {key: value for key, value in drawn(seed).items() if key != "closed"} | {"start": "left", "end": "right"}
        return keys | {"objective": [f"{rng.choice(['min «max', 'max «min'])}:{term(rng, 1)}»", "min steps"]}

    assert proofs_of(map(puzzle, SEEDS))["bottleneck"] > len(SEEDS) // 5


def test_corridors(ran):
    def maze(seed):
        rng = random.Random(seed)
        grid = [
            ["#" if rng.random() < (0.9 if r % 2 and c % 2 else 0.08) else rng.randint(-3, 5) for c in range(5)]
            for r in range(5)
        ]
        keys = {**drawn(seed), "grid": grid, "moves": "orthogonal", "one_way": [((1, 1), (1, 2))] * (seed % 2)}
        return (
            keys if keys.get("closed") else keys | {"start": "top-left", "end": rng.choice(["bottom", "bottom-right"])}
        )

    assert proofs_of(map(maze, SEEDS[::3]))["cpsat"] > len(SEEDS) // 15 < ran()["corridors"]


def test_windows_give_only_legal_and_better_paths(tune):
    tune(WINDOW_SIDE=2)
    improved = 0
    for seed in SEEDS[::2]:
        brute, task = FormulaBrute(keys := drawn(seed, objectives=1)), task_of(puzzle_of(keys))
        if brute.paths:
            record, worst = BestSoFar(task.board, Budget()), min(brute.paths, key=brute.score)
            record.path = find(task.board, worst)
            record.open(task.objectives[0])
            for _ in zip(range(4), windows.improve_in_windows(task, record), strict=False):
                path = tuple(task.board.cells_along(record.path))
                assert path in brute.paths and brute.score(path) == [record.score] >= brute.score(worst)
            improved += [record.score] > brute.score(worst)
    assert improved > len(SEEDS) // 20


def test_digits_by_table(ran):
    proofs = Counter()
    for seed in SEEDS:
        rng, keys = random.Random(seed), number_puzzle(seed, [(3, 4), (4, 4)])
        keys["sum"] = rng.choice([rng.randint(10, 45), {"max": rng.randint(10, 45)}, {"min": 30}])
        proofs.update(assert_solves(keys, Brute(keys), "cpsat"))
    assert proofs["walk table"] > len(SEEDS) // 10 and ran()["multipliers"]


def test_the_best_walk_of_a_short_number(ran):
    for seed in SEEDS:
        rng = random.Random(seed)
        keys = {
            "grid": [rng.choices(rng.sample(range(1, 10), 2), k=5) for _ in range(4)],
            "start": rng.choice(["top-left", "left"]),
            "end": rng.choice(["bottom-right", "right", "any"]),
            "moves": rng.choice(["orthogonal", ["right", "down"]]),
            "length": {"max": rng.randint(5, 9)},
            "divisible_by": rng.choice([1, 3, 7, 9]),
            "objective": [rng.choice(["max-number", "min-number"])],
        }
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["digit walk"] > len(SEEDS) // 4


@pytest.mark.parametrize("best", [max, min])
def test_a_number_right_and_down_against_a_table_of_remainders(best, ran):
    grid = [random.Random(row).choices([1, 2], k=24) for row in range(24)]
    numbers = {(0, -1): {0: 0}}
    for row, column in product(range(24), repeat=2):
        before = [*numbers.get((row - 1, column), {}).values(), *numbers.get((row, column - 1), {}).values()]
        here = numbers[row, column] = {}
        for number in (10 * each + grid[row][column] for each in before):
            here[number % 9] = best(number, here.get(number % 9, number))
    keys = {"start": "top-left", "end": "bottom-right", "moves": ["right", "down"], "divisible_by": 9}
    result = gridwalk.solve(Puzzle(grid=grid, objective=f"{best.__name__}-number", **keys))
    assert result.number == str(numbers[23, 23][0]) and ran()["digit walk"]


def test_a_remainder_is_mended_afterwards(tune, ran):
    """In the digit stages, by windows whose long division takes each chain in one step."""
    tune(SMALL_PARTIAL=0, MENDING_SIDES=(3, 4, 4))
    for seed in SEEDS[::5]:
        rng = random.Random(seed)
        keys = {
            "grid": digit_grid(rng, 4, 4 + (seed % 4 == 0)),
            "start": "top-left",
            "end": "bottom-right",
            "objective": ["max-number"],
        }
        keys["divisible_by"] = rng.choice([7, 7, 11, 14, 21])
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["mending"]


def test_a_relaxed_task_bounds_the_real_one(ran):
    for seed in SEEDS[::3]:
        rng = random.Random(seed)
        keys = {"grid": digit_grid(rng, 3, 4), "start": "left", "divisible_by": rng.choice([4, 7, 13, 997])}
        keys["objective"] = [rng.choice(["max-turns", "max-sum"]), "min-length"]
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["relaxation proved"] and ran()["relaxation bounded"]


def test_a_refuted_guess_at_a_skip_is_not_kept(monkeypatch):
    partial = PartialPath(task_of(Puzzle(size=[4, 4], start="top-left", end="bottom-right")), (0,), 14)
    cells, edges = len(partial.links), deduce.tighten(partial, {}, Budget())

    def refuting_every_skip(trial, near, budget):
        if len(trial.links) < cells:
            raise Contradiction
        return near

    monkeypatch.setattr(deduce, "tighten", refuting_every_skip)
    guess, _ = deduce.choose_skips(partial, edges, Budget())
    assert len(guess.links) == cells and guess is partial


def test_rerouting(ran):
    for seed in SEEDS[::4]:
        grid = digit_grid(random.Random(seed), 6, 6)
        puzzle = Puzzle(
            grid=[[7, *grid[0][1:]], *grid[1:]], start="top-left", end="bottom-right", objective="max-number"
        )
        assert gridwalk.solve(puzzle, cross_check=True).proved
    assert ran()["rerouting"] and ran()["rerouting refutes"]


def test_one_digit_among_zeros_is_no_multiple_of_seven():
    grid = [[int((r, c) == (4, 5)) for c in range(10)] for r in range(10)]
    puzzle = Puzzle(grid=grid, start="top-left", end="bottom-right", divisible_by=7, objective="max-number")
    result = gridwalk.solve(puzzle, time_limit=100)
    assert (result.status, result.value, result.stages[0].by) == ("optimal", "0", "deduction")


@needs_graphillion
def test_count_lists_a_few_paths_if_the_counter_is_slow(cli, monkeypatch, tune):
    tune(FIRST_COUNT=0)
    monkeypatch.setattr(diagram, "_run", lambda request, budget: budget.check(1))
    assert cli("count", "sum-path", "--json").objects == [{"count": 39, "status": "optimal", "engine": "search"}]


def test_every_question_is_answered_without_any_shortcut(without, monkeypatch):
    without(*(shortcut.name for shortcut in SHORTCUTS))
    monkeypatch.setattr(counting, "COUNTERS", [])
    for seed in SEEDS[::4]:
        assert_every_engine_is_right(any_puzzle(seed))


def test_past_the_size_of_a_model_only_a_shortcut_answers(cli):
    text = 'size = [210, 210]\nstart = "top-left"\nend = "bottom-right"'
    assert cli("solve", "-", "--objective", "min steps", stdin=text).out == "418\n"
    ran = cli("solve", "-", "--objective", "min steps", "--no-shortcuts", stdin=text)
    assert (ran.code, ran.out) == (3, "?\n") and "limit of 40,000" in ran.err


def test_flows_to_the_cells_that_must_be_visited(without, ran):
    without("best walk", "legal walks", "first paths", "walk table")
    proofs_of(drawn(seed) | {"visit": [(1, 1 + seed % 3), (1, 2)]} for seed in SEEDS[::2])
    for seed in SEEDS[::4]:
        keys = number_puzzle(seed, [(4, 4)]) | {"visit": [(1, 4), (4, 1)], "objective": ["min-number"]}
        assert_solves(keys, Brute(keys), "cpsat")
    assert ran()["flows"] > len(SEEDS) // 4


def test_short_walks_on_a_wide_board_are_counted_by_search(cli):
    """OEIS A001411 has 2,172 self-avoiding walks of 7 steps."""
    ran = cli("count", "-", "--json", stdin="size = [21, 21]\nstart = [11, 11]\nlength = 8")
    assert ran.objects == [{"count": 2172, "status": "optimal", "engine": "search"}]


def test_the_longest_path_length_by_length(without):
    without("best walk", "legal walks", "first paths", "walk table")
    proofs = Counter()
    for seed in SEEDS:
        keys = number_puzzle(seed, [(3, 4), (4, 4)]) | {"objective": ["max-length"]}
        proofs.update(assert_solves(keys, Brute(keys), "cpsat"))
    assert proofs["deduction"] > len(SEEDS) // 5


def test_a_loop_along_one_line_has_two_turns():
    puzzle = Puzzle(size=[3, 4], moves=["up", "down", "left", [0, 2]], closed=True, objective="min-turns")
    assert gridwalk.solve(puzzle).value == 2


def test_a_walk_that_crosses_itself_to_meet_a_divisor_is_still_settled_without_a_model():
    """The crossings multiply the remainders, so their states outgrow any allowance that counts only cells."""
    rng = random.Random(3)
    grid = [rng.choices(range(10), k=20) for _ in range(20)]
    puzzle = gridwalk.Puzzle(grid=grid, start="top-left", end="bottom-right", divisible_by=7, objective="min-sum")
    result = gridwalk.solve(puzzle)
    assert (result.value, result.stages[0].by) == (97, "cheapest walk")
