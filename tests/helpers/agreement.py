"""Asserting that the engines agree with brute force, on keys and on formulas."""

import random

from brute import Brute
from formulas import COMPARE, FormulaBrute, formula, term, typed
from running import ENGINES

import gridwalk
from gridwalk import Puzzle


def assert_solves(keys, brute, engine, **options):
    result = gridwalk.solve(Puzzle(**keys), engine=engine, **options)
    assert result.status == ("optimal" if brute.paths else "infeasible")
    if brute.paths:
        path = tuple(result.path)
        assert path in brute.winners()
        assert [result.sum, result.length, result.turns] == [brute.measure(m, path) for m in ("sum", "length", "turns")]
    return {stage.by for stage in result.stages}


def assert_every_engine_is_right(keys):
    puzzle, brute = Puzzle(**keys), Brute(keys)
    for optimal in {False, bool(keys["objective"])}:
        wanted = set(brute.identities(brute.tied_best() if optimal else brute.paths))
        assert gridwalk.count(puzzle, optimal=optimal) == len(wanted)
        for engine in ENGINES:
            listed = brute.identities(found.path for found in gridwalk.paths(puzzle, optimal=optimal, engine=engine))
            assert (len(listed), set(listed)) == (len(wanted), wanted)
    for engine in ENGINES:
        assert_solves(keys, brute, engine)
    assert assert_solves(keys, brute, "cpsat", shortcuts=False) == {"cpsat"}


WAYS = [{"engine": "cpsat"}, {"engine": "search"}, {"shortcuts": False}]


def puzzle_of(keys):
    return Puzzle(**{**keys, **{key: list(map(typed, keys.get(key, []))) for key in ("objective", "require")}})


def drawn(seed, objectives=None):
    rng = random.Random(seed)
    closed, moves = rng.random() < 0.35, rng.choice(["orthogonal"] * 4 + ["king", ["right", "down", "up"]])
    rows, columns = (2, 3) if moves == "king" else rng.choice([(3, 3), (3, 4)] if closed else [(1, 4), (2, 3), (3, 3)])
    grid = [[rng.choice(["#", ".", *[rng.randint(-4, 6)] * 20]) for _ in range(columns)] for _ in range(rows)]
    keys = {
        "grid": grid,
        "moves": moves,
        **({"closed": True} if closed else {"start": rng.choice(["top-left", "left"])}),
    }
    rules = [
        formula(rng, 2, closed),
        f"{formula(rng, 1, closed)} {rng.choice(COMPARE)} {rng.randint(-1, 5)}",
        f"«all:{term(rng, 1)} != 2» and not «any:{term(rng, 1)} == 3»",
        f"«{rng.choice(['max', 'min'])}:{term(rng, 1)}» {rng.choice(COMPARE)} {rng.randint(-1, 3)}",
        f"(steps + «sum:{term(rng, 1)}») % 3 == 1",
    ]
    keys["require"] = rng.sample(rules, rng.choice([0, 1, 1]))
    if rng.random() < 0.2:
        keys["straight"] = rng.choice([1, 2, {"max": 1}, {"min": 2}, {"min": 1, "max": 2}])
    stages = objectives or rng.choice([1, 1, 2])
    keys["objective"] = [f"{rng.choice(['max', 'min'])} {index} + {formula(rng, 2, closed)}" for index in range(stages)]
    return keys


def signed(keys, result):
    return [
        int(value) * (1 if name[:3] == "max" else -1)
        for name, value in zip(keys["objective"], result.values, strict=True)
    ]


def assert_right(keys, ways):
    puzzle, brute = puzzle_of(keys), FormulaBrute(keys)
    scores = brute.best_scores()
    ranking = sorted(scores.values(), reverse=True)
    for way in ways:
        result = gridwalk.solve(puzzle, **way)
        assert result.proved and signed(keys, result) == ranking[0] if ranking else result.status == "infeasible"
        assert gridwalk.count(puzzle, **way) == len(scores)
        assert gridwalk.count(puzzle, optimal=True, **way) == (ranking.count(ranking[0]) if ranking else 0)
    listed = list(gridwalk.paths(puzzle))
    assert (
        dict(zip(brute.identities(each.path for each in listed), (signed(keys, each) for each in listed), strict=True))
        == scores
    )
    assert [signed(keys, each) for each in gridwalk.paths(puzzle, ranked=True, limit=6, cross_check=True)] == ranking[
        :6
    ]
    assert gridwalk.check(puzzle, result.path and result.path[:: -1 if keys.get("closed") else 1])
