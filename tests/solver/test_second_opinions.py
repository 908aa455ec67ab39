"""A fault is planted in each engine and counter, and the cross-check must catch it. Methods also give way in turn."""

from math import comb

import pytest
from brute import Brute
from running import needs_graphillion

import gridwalk
from gridwalk import CustomRule, EngineFault, InputError, LimitReached, Puzzle
from gridwalk.judge.problems.catalogue import Wishes, problem_of
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat import circuit
from gridwalk.solver.search import engine as search
from gridwalk.solver.search.transitions import Transitions
from gridwalk.solver.shortcuts.counting import diagram
from gridwalk.solver.shortcuts.digits.next_digit import Witness
from gridwalk.solver.shortcuts.sweep.order import Order
from gridwalk.solver.shortcuts.walks import subsets
from gridwalk.solver.shortest_paths import best

CORNERS = {"start": "top-left", "end": "bottom-right"}
SMALL = {"grid": [[1, 1, 1], [9, 9, 1], [9, 9, 1]], **CORNERS, "objective": "min-sum"}
WALK = {**SMALL, "revisits": True, "length": {"max": 5}}
SHORT = {"size": [10, 10], "length": {"max": 2}}
LOST = 1
"""The cell 1,2, which each faulty method overlooks."""


def plant(monkeypatch, method):
    depth_first, onward, product, run = search.depth_first, Transitions.onward, best.ProductGraph, diagram._run
    passages, reached = Order.passages, subsets._CellBits.reached
    faults = {
        "cpsat": (circuit, "count_colours", lambda model: model.cp.add(model.used.get(LOST, 0) == 0)),
        "search": (search, "depth_first", lambda *given: (path for path in depth_first(*given) if LOST not in path)),
        "table": (
            Transitions,
            "onward",
            lambda *given, **how: (it for it in onward(*given, **how) if it[0][0] != LOST),
        ),
        "dp": (best, "ProductGraph", lambda board, *more: product(board.keeping(set(board.cells) - {LOST}), *more)),
        "graphillion": (diagram, "_run", lambda *given: hex(int(run(*given), 16) - 1)),
        "sweep": (Order, "passages", lambda order, cell, *more: [()] if cell == LOST else passages(order, cell, *more)),
        "subsets": (subsets._CellBits, "reached", lambda *given: reached(*given) & ~(1 << LOST)),
    }
    monkeypatch.setattr(*faults[method])


QUESTIONS = {
    "solve": lambda puzzle, **way: gridwalk.solve(puzzle, **way).values,
    "count": gridwalk.count,
    "front": lambda puzzle, **way: [point.values for point in gridwalk.pareto(puzzle, **way)],
    "count best": lambda puzzle, **way: gridwalk.count(puzzle, optimal=True, **way),
    "list": lambda puzzle, **way: sorted(each.path for each in gridwalk.paths(puzzle, **way)),
}


@pytest.mark.parametrize(
    ("method", "question", "keys", "way"),
    [
        *(("cpsat", question, SMALL, {"shortcuts": False}) for question in ("solve", "count", "list")),
        ("cpsat", "solve", SMALL, {}),
        *(("search", question, SMALL, {"engine": "search"}) for question in ("solve", "count", "list")),
        ("search", "count", SHORT, {}),
        ("search", "count", SHORT, {"engine": "search"}),
        ("search", "count", {**SMALL, "straight": {"max": 2}}, {}),
        ("search", "list", SMALL, {}),
        ("search", "solve", SMALL, {"custom": [CustomRule("any", holds=bool)]}),
        ("search", "solve", SMALL, {"custom": [CustomRule("any", holds=bool)], "engine": "search"}),
        *(("dp", question, WALK, {}) for question in ("solve", "count", "list")),
        ("dp", "count", {**SMALL, "moves": ["right", "down"]}, {}),
        *(("table", question, WALK, {"engine": "search"}) for question in ("solve", "count", "list")),
        pytest.param("graphillion", "count", SMALL, {}, marks=needs_graphillion),
        pytest.param("graphillion", "count best", SMALL, {}, marks=needs_graphillion),
        *(("sweep", question, SMALL, {}) for question in ("solve", "count")),
        ("sweep", "front", {**SMALL, "objective": ["min sum", "max turns"]}, {}),
        ("subsets", "solve", {**SMALL, "objective": "min sum(step * value)"}, {}),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, method, question, keys, way, tune):
    tune(SWEEP_CELLS=0, SWEEP_WIDTH=3 if method == "sweep" else 0)
    if method == "subsets":
        tune(SUBSET_CELLS=range(10))
    ask, puzzle = QUESTIONS[question], Puzzle(**keys)
    right = ask(puzzle, cross_check=True, **way)
    plant(monkeypatch, method)
    assert ask(puzzle, **way) != right
    with pytest.raises(EngineFault):
        ask(puzzle, cross_check=True, **way)


def test_the_judge_confirms_a_large_number_by_another_method(monkeypatch):
    grid = tuple(tuple((3 * row + 7 * column) % 9 + 1 for column in range(25)) for row in range(2))
    problem = problem_of(Puzzle(grid=grid, objective="max-number", start="left"), Budget, Wishes())
    monkeypatch.setattr(Witness, "offer_legal", lambda witness, path: None)
    monkeypatch.setattr("gridwalk.solver.shortcuts.digits.next_digit.Ties.settle", lambda ties, place: None)
    with pytest.raises(EngineFault, match="disagree"):
        problem.referee.confirm(Case.of(grid))


def test_a_counter_that_runs_out_of_memory_gives_way(monkeypatch, tune):
    def outgrow(*given):
        raise LimitReached("the decision diagram outgrew this machine's memory")

    monkeypatch.setattr(diagram, "_run", outgrow)
    tune(FEW_PATHS_WORK=0)
    assert gridwalk.count(Puzzle(size=[3, 3], **CORNERS)) == 12


def test_few_loops_on_a_wide_board():
    """Each hexagon is the left corner of two triangles."""
    assert gridwalk.count(Puzzle(size=[12, 8], wrap=True, closed=True, moves="hex", length={"max": 3})) == 2 * 96


def test_the_search_counts_while_it_keeps_pace(cli, tune):
    tune(SEARCH_HEAD_START=1000)
    grid = "\n".join(" ".join(str(7 * row + column + 1) for column in range(7)) for row in range(7))
    flags = ["--start", "1,1", "--end", "7,7", "--moves", "right,down", "--set", "distinct=true", "--json"]
    (counted,) = cli("count", "-", *flags, stdin=grid).objects
    assert (counted["count"], counted["engine"]) == (comb(12, 6), "search")
    (counted,) = cli("count", "-", *flags, "--require", "sum % 997 == 1", stdin=grid).objects
    assert (counted["count"], counted["engine"]) == (0, "cpsat")


def test_a_rule_without_an_encoding_goes_to_the_search():
    keys = {"grid": [[(row * 7 + column * 3) % 10 for column in range(5)] for row in range(5)], **CORNERS}
    brute, short = Brute({**keys, "length": {"max": 9}}), CustomRule("short", holds=lambda path: len(path) == 9)
    result = gridwalk.solve(Puzzle(objective="max-sum", **keys), custom=[short])
    assert result.value == max(brute.measure("sum", path) for path in brute.paths)
    assert [stage.by for stage in result.stages] == ["search"]
    assert gridwalk.count(Puzzle(**keys), custom=[short]) == len(brute.paths)


@pytest.mark.parametrize("way", [{}, {"engine": "search"}, {"shortcuts": False}])
def test_the_first_stage_bounds_the_second(way):
    keys = {"grid": "1 2\n3 4", **CORNERS, "revisits": True, "objective": ["min length", "max sum"]}
    assert gridwalk.solve(Puzzle(require="sum != 8", **keys), **way).values == [3, 7]
    assert gridwalk.solve(Puzzle(require="sum > 8 and sum != 14", **keys), **way).values == [5, 15]


@pytest.mark.parametrize("way", [{}, {"engine": "search"}, {"shortcuts": False}])
def test_the_ends_of_endless_walks(way):
    puzzle = Puzzle(grid="....\n.#..\n....", start=[1, 1], slide=True, revisits=True)
    assert gridwalk.count(puzzle, of="ends", **way) == gridwalk.count(puzzle, of="cells", **way) == 4
    for question in (gridwalk.count, gridwalk.solve, gridwalk.unique):
        with pytest.raises(InputError, match="for ever"):
            question(puzzle, **way)
