"""Any base, any modulus and exact ratios, against Python's own arithmetic on every path."""

import json
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from agreement import WAYS
from brute import Brute
from running import seeds

import gridwalk
from gridwalk import InputError, Puzzle
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.puzzle.boards import board_of

SEEDS = seeds(10)
CORNERS = {"start": "top-left", "end": "bottom-right"}
AVERAGE = {"grid": "1 9 2\n4 1 7", **CORNERS, "objective": "max sum / length"}


def drawn(rng, base=10, sizes=((3, 4), (4, 3), (2, 5))):
    rows, columns = rng.choice(sizes)
    keys = {"grid": [[rng.choice([0, *range(base)]) for _ in range(columns)] for _ in range(rows)]}
    keys |= rng.choice([CORNERS, CORNERS, {"start": "top-left", "end": "right"}, {"start": "left", "end": "bottom"}])
    return keys | ({"moves": ["right", "down", "up", (1, 1)]} if rng.random() < 0.2 else {})


def every_path(keys):
    return Brute({key: it for key, it in keys.items() if key in ("grid", "start", "end", "moves")} | {"objective": []})


def number(keys, path):
    digits = [keys["grid"][r - 1][c - 1] for r, c in path]
    return sum(digit * keys["base"] ** place for place, digit in enumerate(reversed(digits)))


def modulus_for(rng, base):
    parts = [base ** rng.randint(0, 3), rng.choice([1, 2, 4, 8]), rng.choice([1, base - 1]), rng.choice([1, base + 1])]
    return max(2, rng.choice(parts) * rng.choice([*parts, 1, 7, 13, 9]))


@pytest.mark.parametrize("seed", SEEDS)
def test_remainders_in_any_base(seed):
    rng = Random(seed)
    keys = drawn(rng, base := rng.choice([2, 3, 7, 10, 10, 16, 36])) | {"base": base}
    numbers = [number(keys, path) for path in every_path(keys).paths]
    modulus = rng.choice([modulus_for(rng, base), modulus_for(rng, base), 10**12 + 39, 2**20])
    left = rng.choice(numbers) % modulus
    rule = {"divisible_by": modulus} if left == 0 else {"require": f"number % {modulus} == {left}"}
    kept, pick = [it for it in numbers if it % modulus == left], rng.choice([max, min])
    for way in WAYS:
        result = gridwalk.solve(Puzzle(**keys, **rule, objective=f"{pick.__name__} number"), **way)
        assert int(result.value, base) == pick(kept) and result.value == result.value.upper()
        assert gridwalk.count(Puzzle(**keys, **rule), **way) == len(kept)
        measured = gridwalk.solve(Puzzle(**keys, objective=f"max number % {modulus}"), **way)
        assert measured.value == max(it % modulus for it in numbers)


def test_the_parts_of_a_modulus():
    def parts(modulus, **keys):
        found = NumberRemainder(modulus, 0, "").parts(board_of(Puzzle(size=(2, 2), **keys)))
        return {type(part).__name__: part.modulus for part in found}

    assert parts(8 * 9 * 11 * 7) == {"LastDigits": 8, "DigitSum": 9, "AlternatingSum": 11, "NumberRemainder": 7}
    assert parts(27) == {"DigitSum": 9, "NumberRemainder": 27}
    assert parts(11, moves="king") == {"NumberRemainder": 11}
    assert parts(255, base=16) == {"DigitSum": 15, "AlternatingSum": 17}


def test_each_deduction_on_grids_small_enough_for_brute_force(tune, ran):
    tune(LARGE_CELLS=0, RANKED_CELLS=14)
    for seed in SEEDS:
        rng = Random(seed)
        keys = drawn(rng, base := rng.choice([10, 10, 10, 16, 3]), [(4, 4), (4, 5), (3, 6)]) | {"base": base}
        modulus, pick = rng.choice([4, 8, 11, 33, 44, 7, 13, 17, 28, 77]), rng.choice([max, max, min])
        kept = [it for path in every_path(keys).paths if (it := number(keys, path)) % modulus == 0]
        result = gridwalk.solve(Puzzle(**keys, divisible_by=modulus, objective=f"{pick.__name__} number"))
        assert result.proved and (result.value and int(result.value, base)) == pick(kept, default=None), keys
    assert ran()["endings"] and ran()["ranking"]


def test_no_ending_is_a_proof():
    grid = [[7] * 30 for _ in range(29)] + [[7] * 29 + [0]]
    result = gridwalk.solve(Puzzle(grid=grid, **CORNERS, divisible_by=4, objective="max number"))
    assert (result.status, result.stages[0].by) == ("infeasible", "deduction")


def test_a_remainder_with_revisits():
    puzzle = Puzzle(grid="1 2", start=(1, 1), revisits=True, require="number % 7 == 0", objective="min length")
    length = next(size for size in range(1, 20) if int(("12" * 10)[:size]) % 7 == 0)
    assert [gridwalk.solve(puzzle, **way).value for way in WAYS] == [length] * len(WAYS)


def turns(path):
    return sum(a != b for a, b in pairwise((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)))


RATIOS = {
    "sum / length": lambda values, path: Fraction(sum(values), len(path)),
    "(sum - 20) / (turns + 1)": lambda values, path: Fraction(sum(values) - 20, turns(path) + 1),
    "max(value) * length / (1 + distinct(value))": lambda values, path: Fraction(
        max(values) * len(path), 1 + len(set(values))
    ),
}


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_ratios(seed, tune):
    tune(LARGE_CELLS=64 * (seed % 4))
    rng = Random(seed)
    keys, (text, ratio), pick = drawn(rng), rng.choice(list(RATIOS.items())), rng.choice([max, min])
    pairs = [(ratio([keys["grid"][r - 1][c - 1] for r, c in path], path), len(path)) for path in every_path(keys).paths]
    values, goal = sorted((value for value, _ in pairs), reverse=pick is max), f"{pick.__name__} {text}"
    middle = values[len(values) // 2]
    for way in WAYS:
        result = gridwalk.solve(Puzzle(**keys, objective=[goal, "max length"]), **way)
        assert result.values == [values[0], max(length for value, length in pairs if value == values[0])]
        assert type(result.value) is Fraction and result.model_dump()["value"] == str(values[0])
        later = gridwalk.solve(Puzzle(**keys, objective=["min length", goal]), **way).values
        assert later[1] == pick(value for value, length in pairs if length == later[0])
        assert [
            it.value for it in gridwalk.paths(Puzzle(**keys, objective=goal), ranked=True, limit=4, **way)
        ] == values[:4]
        assert gridwalk.count(Puzzle(**keys, objective=goal), optimal=True, **way) == values.count(values[0])
        rule = f"{text} >= {middle.numerator} / {middle.denominator}"
        assert gridwalk.count(Puzzle(**keys, require=rule), **way) == sum(value >= middle for value in values)
    sign = 1 if pick is max else -1
    front = {a for a in pairs if not any(b != a and sign * b[0] >= sign * a[0] and b[1] <= a[1] for b in pairs)}
    assert {tuple(it.values) for it in gridwalk.pareto(Puzzle(**keys, objective=[goal, "min length"]))} == front


@pytest.mark.parametrize("command", ["solve", "count", "list", "unique", "hint", "model"])
def test_a_divisor_that_may_be_0_is_refused_with_a_path(cli, command):
    keys = {"grid": "1 2\n3 4", "start": "top-left", "end": "right"}
    for more in ({"objective": "max sum / turns"}, {"require": "sum / turns > 3"}):
        assert cli(command, "-", stdin=json.dumps(keys | more)).is_refusal("above 0", "1,1 1,2")
    assert gridwalk.count(Puzzle(**keys, require="turns > 0 and sum / turns > 3")) == 3


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"objective": "max sum / length + 1"}, "whole objective"),
        ({"objective": "max sum(value / 2)"}, "use //"),
        ({"require": "sum / length"}, "compare the ratio"),
        ({"objective": "min sum / length", "revisits": True}, "cannot go with revisits"),
        ({"require": "number > 5"}, "number % 7"),
        ({"require": "number % 0 == 0"}, "1 or more"),
        ({"require": "number % 7 == 0", "closed": True}, "closed"),
        ({"base": 16, "closed": True}, "base"),
        ({"base": 2}, "cell 1,2 is 2"),
        ({"base": 37}, "2 to 36"),
        ({"base": 16, "grid": "1 g"}, "cell 1,2 is 16"),
        ({"base": 16, "grid": "1 .\n. 4", "genre": "hidato"}, "base"),
    ],
)
def test_what_has_no_meaning(keys, words):
    with pytest.raises(InputError, match=words):
        Puzzle(**{"grid": "1 2\n3 4"} | keys)


def test_letters_are_digits_unless_a_key_names_them(cli):
    assert (
        cli("solve", "-", "--base", 16, "--objective", "max-number", "--start", "1,1", stdin="1f\nA0").out == "1F0A\n"
    )
    assert gridwalk.solve(Puzzle(grid="A f B", start="A", base=16, objective="max number")).number == "0FB"


@pytest.mark.parametrize(
    ("output", "verdict"),
    [("19/4", "AC"), ("38/8", "AC"), ("4.75", "AC"), ("4.750", "AC"), ("4.8", "WA"), ("4.76", "WA"), ("1/0", "WA")],
)
def test_a_ratio_is_checked(cli, file, output, verdict):
    assert gridwalk.check(Puzzle(**AVERAGE), output).verdict == verdict
    problem = file(json.dumps(AVERAGE | {"exchange": {"cases": "one"}}), "problem")
    assert cli("check", file("2 3\n1 9 2\n4 1 7"), "-", "--problem", problem, stdin=output).out[:2] == verdict


def test_each_round_is_traced_and_every_value_shown(cli):
    ran = cli(
        "solve", "-", "--objective", "max sum / length,max turns * 2", "--trace", "--show", stdin=json.dumps(AVERAGE)
    )
    assert ran.lines[0] == "19/4" and "sum / length = 19/4, turns * 2 = 2" in ran.out
    assert "max sum / length, against 19/4: 19/4, by cpsat" in ran.err
