"""Wherever an integer passes into a float, NumPy, SciPy or OR-Tools, it is exact or stops at a named limit."""

import random

import pytest
from agreement import WAYS, puzzle_of, signed
from formulas import COMPARE, FormulaBrute, formula, term, total
from running import seeds
from scipy.sparse import csgraph

import gridwalk
from gridwalk import InputError, Puzzle

FACTORS = [1, 3, 10**4, 10**6, 10**7, 2**31, 2**53 + 1, 5 * 10**16, 2**59, 2**61, 2**62 - 1]
VALUES = [[0, 1, 2, 10**12], [10**12, 10**12 - 1, 10**12 - 3], [-(10**12), 10**12, 1, 0], [0, 1, 2, 3]]
STOPS = [*((1, column) for column in range(2, 7)), *((row, 6) for row in range(2, 6)), (2, 2), (3, 2), (4, 2)]


def huge_formula(rng, has_state):
    big, other = rng.choices(FACTORS, k=2)
    forms = [
        f"{big}*(length - {rng.randint(1, 9)}) + turns - 3",
        f"{big}*({total(rng)}) + turns",
        f"{big}*first",
        f"{big}*(«sum:next.value - value» + first - last) + turns",
        f"{big}*{formula(rng, 1, False)} - {other} + steps",
        f"({total(rng)})*({total(rng)})",
        f"«max:{big}*{term(rng, 1)}» + length",
        f"«sum:{big}*value - {other}»",
        f"({big}*(«sum:next.row - row» + first.row - last.row) + «max:row»)*{other}",
    ]
    with_state = [f"(last.s - {big})*{other} + turns", f"«sum:s - {big}»", "«max:s»"]
    return rng.choice(forms + with_state * 2 if has_state else forms)


def huge_puzzle(rng):
    """Drawn again until its formulas are within what a puzzle may state."""
    (rows, columns), pool = rng.choice([(2, 2), (2, 3), (3, 3)]), rng.choice(VALUES)
    keys = {"grid": [rng.choices(pool, k=columns) for _ in range(rows)], "start": rng.choice(["top-left", "left"])}
    keys |= rng.choice([{}, {"revisits": True, "length": {"max": 4}}, {"moves": ["right", "down"]}])
    keys |= rng.choice([{}, {}, {"visit": [(1, 2), (2, 1)]}])
    if has_state := rng.random() < 0.25:
        keys["state"] = {"s": {"first": str(rng.choice(FACTORS)), "next": rng.choice(["s + next.value", "s // 2"])}}
    keys["objective"] = [
        f"{way} {huge_formula(rng, has_state)}" for way in rng.sample(["max", "min"], rng.randint(1, 2))
    ]
    if rng.random() < 0.4:
        keys["require"] = [f"{huge_formula(rng, has_state)} {rng.choice(COMPARE)} {rng.choice(FACTORS)}"]
    try:
        puzzle_of(keys)
    except InputError as error:
        assert "64 bits" in str(error) or "cannot remember" in str(error)
        return huge_puzzle(rng)
    return keys


def test_huge_formulas_against_brute_force(tune):
    tune(LARGE_CELLS=0)
    some, proved = seeds(16), 0
    for keys in (huge_puzzle(random.Random(seed)) for seed in some):
        best = max(FormulaBrute(keys).best_scores().values(), default=None)
        for way in WAYS:
            result = gridwalk.solve(puzzle_of(keys), time_limit=10, **way)  # on a rare seed, CP-SAT alone stalls
            if result.proved:
                assert (result.path and signed(keys, result)) == best, (keys, way)
                proved += 1
            else:
                assert "64 bits" in result.reason or ("shortcuts" in way and "time limit" in result.reason)
    assert proved > 2 * len(some)


@pytest.mark.parametrize("way", WAYS)
def test_a_state_that_only_the_result_reads(way):
    state = {"s": {"first": str(2**62 - 1), "next": "s + next.value"}}
    result = gridwalk.solve(Puzzle(grid="1 2\n3 4", objective="max-sum", state=state), **way)
    assert result.status == "unknown" and "64 bits" in result.reason


def test_a_solve_that_fills_the_memory_is_stopped(monkeypatch):
    monkeypatch.setattr("gridwalk.solver.control.memory.physical_limit", lambda: 2**20)
    result = gridwalk.solve(Puzzle(size=[20, 20], objective="max-turns"), shortcuts=False, time_limit=60)
    assert not result.proved and "75% of the memory" in result.reason


def test_huge_terms_that_cancel():
    """The small twin has the same best paths, as no number of turns makes up for a cell."""
    huge, small = (Puzzle(size=[6, 6], objective=f"max {each}*(length-36) + turns - 30") for each in (10**17, 100))
    assert gridwalk.solve(huge).value == gridwalk.solve(small).value


@pytest.mark.parametrize(("start", "values"), [([[1, 1], [6, 6]], [10**14, 12]), ([1, 1], [10**16, 15])])
def test_huge_stages_on_a_tour(start, values):
    grid = [[0] * 6 for _ in range(6)]
    grid[0][0], grid[5][5] = 10**12, 10**10
    puzzle = Puzzle(grid=grid, start=start, visit=STOPS, revisits=True, objective=["min 10000*first", "min steps"])
    assert gridwalk.solve(puzzle).values == values


@pytest.mark.parametrize("way", WAYS)
def test_a_product_on_a_walk(way):
    keys = {"grid": "1 2\n3 4", "start": [1, 1], "end": [2, 2], "revisits": True, "length": {"max": 3}}
    assert gridwalk.solve(Puzzle(objective="max length*first", **keys), **way).value == 3


def test_scipy_gets_indices_of_32_bits(monkeypatch):
    """Before 1.15 it takes no others."""
    kinds, dijkstra = set(), csgraph.dijkstra
    monkeypatch.setattr(
        csgraph, "dijkstra", lambda graph, **more: kinds.add(graph.indices.itemsize) or dijkstra(graph, **more)
    )
    assert (
        gridwalk.solve(
            Puzzle(size=[30, 30], start="top", end="bottom", length={"max": 40}, objective="min steps")
        ).value
        == 29
    )
    assert kinds == {4}
