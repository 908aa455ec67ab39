"""Walks that remember: random states against a literal evaluator, and then the parts one by one."""

import random

import pytest
from agreement import WAYS, assert_right, puzzle_of, signed
from draws import SHAPES, any_board
from formulas import COMPARE, FormulaBrute, term
from running import seeds

import gridwalk
from gridwalk import Puzzle

SEEDS = seeds(10)


def with_states(seed):
    rng = random.Random(seed)
    keys = any_board(rng, rng.choice(["plain"] * 8 + list(SHAPES)))
    keys |= {"start": rng.choice(["top-left", "left"]), "end": rng.choice(["any", "right"]), "let": {"k": 2}}
    keys["length"] = {"max": rng.randint(3, 5)}
    if rng.random() < 0.6:
        keys["revisits"] = True
        keys |= rng.choice([{}, {}, {"u_turns": False}, {"moves": ["right", "down", "wait"]}, {"visit": [(1, 2)]}])
    now = ["a", "b", "k", "step", "total"] * 2

    def state():
        after = rng.choice(["({}) % 4", "max(-3, min({}, 5))"]).format(term(rng, 2, now))
        return {"first": rng.choice(["0", "k", "value % 3", "row"]), "next": after}

    def inner():
        return term(rng, 1, [*now, "next.a", "next.b", "next.a", "next.step", "next.total"])

    rules = [
        f"«all:{inner()} != 1»",
        f"«any:{inner()} == 2»",
        f"«{rng.choice(['count', 'sum', 'max', 'min'])}:{inner()}» {rng.choice(COMPARE)} {rng.randint(0, 3)}",
        f"last.a {rng.choice(COMPARE)} first.b",
    ]
    goals = ["steps", "last.b", "last.a - turns", *(f"«{name}:{inner()}»" for name in ("sum", "count", "max", "min"))]
    return keys | {
        "state": {"a": state(), "b": state()},
        "require": rng.sample(rules, rng.choice([0, 1, 1, 2])),
        "objective": [f"{rng.choice(['max', 'min'])} {goal}" for goal in rng.sample(goals, rng.choice([1, 1, 2]))],
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_random_states_on_each_engine(seed, tune):
    tune(
        LARGE_CELLS=0, ARCS_FOR_SCIPY=0 if seed % 3 == 0 else 10**9, ARCS_FOR_LOADED_SCIPY=0 if seed % 3 == 0 else 10**9
    )
    keys = with_states(seed)
    assert_right(keys, WAYS)
    brute, puzzle = FormulaBrute(keys), puzzle_of(keys)
    if brute.paths:
        result, best = gridwalk.solve(puzzle), brute.tied_best()
        along = brute.facts_along(tuple(result.path))
        assert result.state == {name: [facts[name] for facts in along] for name in "ab"}
        for way in WAYS:
            assert gridwalk.count(puzzle, optimal=True, of="ends", **way) == len({path[-1] for path in best})
            assert gridwalk.count(puzzle, of="cells", **way) == len(set().union(*brute.paths))
        assert bool(gridwalk.unique(puzzle)) == (len(best) == 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortest_walk_needs_no_cap(seed):
    keys = with_states(seed) | {"revisits": True, "objective": ["min steps"]}
    keys["state"] = {name: {"first": "1", "next": f"({name} + value * row) % 3"} for name in "ab"}
    keys["require"] = ["last.a == 0", f"«all:{term(random.Random(seed), 1, ['a', 'next.b'])} != 2»"]
    scores = FormulaBrute(keys).best_scores().values()
    longest = keys.pop("length")["max"]
    for way in WAYS:
        result = gridwalk.solve(puzzle_of(keys), **way)
        assert signed(keys, result) == max(scores) if scores else result.path is None or result.length > longest


@pytest.mark.parametrize("seed", seeds(4))
def test_a_tour_of_the_stops_is_as_short_as_the_unfolded_walk(seed, tune):
    rng = random.Random(seed)
    grid = [[rng.choice(["#", *range(1, 6)]) for _ in range(6)] for _ in range(5)]
    stops = [(rng.randint(1, 5), rng.randint(1, 6)) for _ in range(4)]
    ends = {"start": rng.choice(["left", "any"]), "end": rng.choice(["right", "any"])}
    puzzle = Puzzle(grid=grid, visit=stops, revisits=True, objective=rng.choice(["min steps", "min sum"]), **ends)
    tune(STATES_BEFORE_A_TOUR=0)
    tour = gridwalk.solve(puzzle)
    assert tour.value == gridwalk.solve(puzzle, engine="search").value
    assert tour.path is None or tour.stages[0].by == "cpsat"


@pytest.mark.parametrize("scale", [1, 10**9, 10**17])
def test_states_that_lie_far_apart(scale):
    state = {"a": f"(a + {scale} * next.value) % {7 * scale}", "b": f"(b + {scale}) % {2 * scale}"}
    keys = {"grid": "1 2\n3 4", "start": "top-left", "revisits": True, "objective": "min steps", "state": state}
    puzzle = Puzzle(**keys, require=[f"last.a == {scale}", "last.b == 0"])
    assert gridwalk.solve(puzzle, cross_check=True).value == 4


TANK = """
grid = "S . . F . . E"
symbols = { F = "open" }
start = "S"
end = "E"
revisits = true
objective = "min steps"
require = "all(fuel >= 0)"
[let]
tank = 3
[state]
fuel = { first = "tank", next = "tank if next.symbol == 'F' else fuel - 1" }
"""


def test_the_state_is_shown(cli):
    assert cli("solve", "-", "--json", stdin=TANK).objects[0]["state"] == {"fuel": [3, 2, 1, 3, 2, 1, 0]}
    assert "step  cell  fuel\n0     1,1   3\n1     1,2   2\n" in cli("solve", "-", "--show", stdin=TANK).out


def test_a_constant_is_changed_by_a_flag(cli):
    assert cli("solve", "-", "--let", "tank=2", stdin=TANK).out == "none\n"


def test_a_failed_check_names_the_step_and_the_state(cli, file):
    ran = cli("check", file(TANK, "tank.toml"), file("RLRLRRRRRR"))
    assert ran.code == 1 and "step 5" in ran.out and "fuel = -1" in ran.out


def test_counts_modulo_a_number(cli):
    text = 'size = [30, 30]\nstart = "top-left"\nend = "bottom-right"\nobjective = "min steps"'
    assert cli("count", "-", "--optimal", "--mod", 1_000_003, stdin=text).out == f"{30067266499541040 % 1_000_003}\n"


@pytest.mark.parametrize("flags", [[], ["--engine", "search"], ["--no-shortcuts"]])
def test_a_state_that_grows_without_end_is_named(cli, flags):
    text = 'size = [1, 2]\nrevisits = true\nobjective = "min steps"\nrequire = "last.x == -1"\n[state]\nx = "x * 3 + 1"'
    ran = cli("solve", "-", *flags, stdin=text)
    assert ran.code == 3 and "state 'x'" in ran.err and "%" in ran.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[state]\nvalue = "1"', ["value", "taken"]),
        ('[let]\nk = 1\n[state]\nk = "1"', ["k", "taken"]),
        ('closed = true\n[state]\nk = "1"', ["state", "loop"]),
        ('objective = "max sum(1 << 99999999999)"', ["<<"]),
        ('moves = ["right", "wait"]', ["wait", "revisits"]),
        ("u_turns = false", ["u_turns", "revisits"]),
        ('[state]\nk = "__import__(1)"', ["__import__"]),
        ('revisits = true\nlength = 3\nobjective = "max distinct(value)"', ["revisits", "distinct"]),
    ],
)
def test_what_has_no_meaning(cli, text, words):
    assert cli("solve", "-", stdin="size = [2, 2]\n" + text).is_refusal(*words)


def test_the_time_limit_breaks_into_formulas(slow_clock):
    grid = [[(7 * r + c) % 10 for c in range(300)] for r in range(300)]
    puzzle = Puzzle(grid=grid, moves="king", start="top-left", objective="min sum(abs(value - next.value) * turn)")
    result = gridwalk.solve(puzzle, time_limit=0.003)
    assert result.status == "unknown" and result.seconds < 0.02
