"""Whatever is inside the limits gets an answer or an honest stop."""

import random
import threading
import tracemalloc
from decimal import Decimal

import pytest
from ortools.sat.python import cp_model
from running import eventually, matrix_text, needs_graphillion

import gridwalk
from gridwalk import CustomObjective, CustomRule, Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.engines import SEARCH
from gridwalk.solver.shortcuts.counting import diagram

CORNERS = {"start": "top-left", "end": "bottom-right"}


@pytest.mark.parametrize("side", [6, 10, 20])
@pytest.mark.parametrize("digits", [[], [1], [4, 4]])
def test_zeros_with_no_multiple_of_three(cli, side, digits):
    grid = [[0] * side for _ in range(side)]
    for place, digit in enumerate(digits, 2):
        grid[place][side - place] = digit
    ran = cli("solve", "-", "--time-limit", 100, stdin=matrix_text(grid))
    assert (ran.code, ran.out) == (0, "0\n")


def test_one_digit_among_zeros_comes_as_early_as_it_can(cli):
    grid = [[3 * ((r, c) == (6, 9)) for c in range(16)] for r in range(16)]
    assert cli("solve", "-", "--time-limit", 100, stdin=matrix_text(grid)).out == "0" * 15 + "3" + "0" * 239 + "\n"


def test_the_first_path_of_a_list_needs_no_listing(monkeypatch):
    monkeypatch.setattr("gridwalk.solver.cpsat.listing.paths", None)
    (tour,) = gridwalk.paths(Puzzle(size=[14, 14], closed=True, visit_all=True), limit=1)
    assert tour.length == 196


def test_a_paused_list_ends_with_its_time_limit(slow_clock):
    before, kept = set(threading.enumerate()), gridwalk.paths(Puzzle(size=[4, 4]), time_limit=1, shortcuts=False)
    with pytest.raises(gridwalk.LimitReached):
        for _ in range(5):
            next(kept)
        eventually(lambda: set(threading.enumerate()) <= before)
        list(kept)


def test_no_proof_rests_on_presolve(monkeypatch):
    presolved, solve = [], cp_model.CpSolver.solve

    def stall_at_first(solver, *arguments):
        presolved.append(solver.parameters.cp_model_presolve or solver.parameters.use_lns)
        status = solve(solver, *arguments)
        return status if len(presolved) > 10 else cp_model.UNKNOWN

    monkeypatch.setattr(cp_model.CpSolver, "solve", stall_at_first)
    assert gridwalk.solve(Puzzle(size=[3, 3], closed=True, visit_all=True), workers=4).status == "infeasible"
    assert len(presolved) > 10 and not any(presolved)


@pytest.mark.slow
def test_a_huge_divisor_on_a_large_grid_is_a_valid_model():
    rng = random.Random(0)
    puzzle = Puzzle(grid=[rng.choices(range(10), k=63) for _ in range(63)], divisible_by=10**100 - 3, **CORNERS)
    assert build(task_of(puzzle), Budget()).cp.validate() == ""


def test_a_model_past_64_bits_is_a_limit():
    wide = CustomRule("wide", encode=lambda v: [v.model.new_int_var(0, 2**61, "") for _ in range(9)], holds=bool)
    result = gridwalk.solve(Puzzle(size=[2, 2], closed=True), custom=[wide], shortcuts=False)
    assert (result.status, "64 bits" in result.reason) == ("unknown", True)


@pytest.mark.slow
def test_a_strip_too_long_for_a_diagram(cli):
    """In each column but the last the path changes rows or not."""
    ran = cli("count", "-", stdin='size = [2, 14000]\nstart = "top-left"\nend = "bottom-right"')
    assert Decimal(ran.out) == 2**13999


@needs_graphillion
@pytest.mark.slow
def test_a_count_past_pythons_limit_on_digits():
    puzzle = Puzzle(size=[2, 6400], moves="king", **CORNERS)
    assert gridwalk.count(puzzle) == diagram.count(task_of(puzzle), Budget()) > 10**4300


@pytest.mark.parametrize(
    "options",
    [
        *({"time_limit": seconds} for seconds in ("5", 10**400, True, [1], float("nan"))),
        *({"workers": workers} for workers in (1.5, "2", True, 10**400)),
        {"custom": [CustomObjective("half", encode=lambda v: 0.5 * sum(v.used.values()), value=lambda p: len(p) / 2)]},
        {"custom": [CustomRule("half", encode=lambda v: v.model.add(0.5 * v.used[1, 1] <= 1), holds=lambda p: False)]},
        {"custom": [CustomObjective("half", encode=lambda v: 0, value=lambda p: 0.5)], "engine": "search"},
    ],
)
def test_ill_typed_options(options):
    with pytest.raises(gridwalk.InputError):
        gridwalk.solve(Puzzle(size=[2, 2]), **options)


def test_the_default_workers_follow_the_quota(monkeypatch):
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 1)
    assert gridwalk.solver.control.budget.available_cores.__wrapped__() == 1


@pytest.mark.parametrize("keys", [{"slide": True}, {"moves": "knight"}, {"pairs": [[[1, 1], [9, 9]]]}])
def test_building_a_board_keeps_the_time_limit(slow_clock, keys):
    with pytest.raises(gridwalk.LimitReached):
        _ = task_of(Puzzle(size=[300, 300], **keys), check_clock=Budget(0.005).check).board.arcs


def test_the_cap_on_the_walks_memory_holds_with_many_states(monkeypatch):
    monkeypatch.setattr("gridwalk.models.formulas.product_graph.MAX_WALK_BYTES", cap := 2**26)
    states = {f"s{index}": f"s{index}*3 % 1000003 + next.row*{index} + next.column" for index in range(50)}
    never = [f"last.{name} < 0" for name in states]
    puzzle = Puzzle(size=[30, 30], revisits=True, objective="min steps", state=states, require=never, **CORNERS)
    tracemalloc.start()
    try:
        assert "64 MB" in gridwalk.solve(puzzle).reason
        assert tracemalloc.get_traced_memory()[1] < 1.5 * cap
    finally:
        tracemalloc.stop()


def test_each_listed_path_costs_work():
    """Kept endings give many paths for one step of the search, and an allowance must stop those too."""
    budget = Budget()
    listed = sum(1 for _ in SEARCH.paths(task_of(Puzzle(size=[4, 4])), budget))
    assert budget.work >= 10 * listed
