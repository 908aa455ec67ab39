"""`solve --why`: the rules that keep a better value out of reach, and what CP-SAT did in each stage."""

import pytest
from brute import Brute
from draws import any_puzzle
from running import seeds

import gridwalk
from gridwalk import Puzzle

CORNERS = {"start": "top-left", "end": "bottom-right"}


def test_more_digits_conflict_with_the_divisor(cli):
    ran = cli("solve", "-", "--why", stdin="1\n111\n111\n112\n")
    assert ran.err == "no better: more than 5 digits conflicts with these rules: start, end, divisible_by\n"
    assert ran.lines == ["11112"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"size": (3, 3), "objective": "max-length"}, "whatever the rules: the path is on every open cell"),
        ({"size": (4, 4), **CORNERS, "objective": "max-length"}, "start, end; each step changes chessboard colour"),
        ({"grid": "#.#\n...\n#.#", "objective": "max steps"}, "whatever the rules: each step changes chessboard"),
        ({"grid": "1 9 1", "length": 2, "objective": "max sum / length"}, "above 5 conflicts with this rule: length"),
        ({"grid": "1 2", "revisits": True, "length": {"max": 3}, "objective": "max-sum"}, "length"),
        ({"grid": "A.A\n...\nB.B", "genre": "numberlink", "objective": "min-length"}, "below 6"),
        ({"grid": "b..\n...\n...", "genre": "masyu", "objective": "min-length"}, "the black pearl at 1,1"),
    ],
)
def test_reasons(keys, words):
    assert words in gridwalk.solve(Puzzle(**keys), why=True).reason


@pytest.mark.parametrize("seed", seeds(13))
def test_the_named_rules_are_enough_and_none_is_spare(seed):
    keys = any_puzzle(seed) | {"objective": ["max-sum"]}
    result = gridwalk.solve(Puzzle(**keys), why=True)
    if result.path is None or keys.get("revisits"):
        assert result.reason
        return
    named = result.reason.partition(": ")[2].split("; ")[0].split(", ") if "conflicts" in result.reason else []
    settings = {key: keys[key] for key in ("grid", "size", "moves", "objective") if key in keys}

    def can_beat(rules):
        brute = Brute(settings | {key: keys[key] for key in rules})
        return any(brute.measure("sum", path) > result.value for path in brute.paths)

    assert not can_beat(named) and all(can_beat(set(named) - {spare}) for spare in named)


def test_why_needs_an_objective(cli):
    assert cli("solve", "sum-path", "--why").is_refusal("needs an objective")
    with pytest.raises(gridwalk.InputError, match="needs an objective"):
        gridwalk.solve(Puzzle(size=(2, 2)), why=True)


def test_a_stage_tells_the_effort_of_cp_sat_only_where_it_took_part(cli):
    flags = ["toll-road", "--objective", "max-turns,max-sum", "--json"]
    plain = cli("solve", *flags, "--no-shortcuts", "--trace")
    first = plain.objects[0]["stages"][0]
    assert first["branches"] > 0 and f"{first['conflicts']:,} conflicts, {first['branches']:,} branches" in plain.err
    searched = cli("solve", *flags, "--engine", "search").objects[0]["stages"]
    assert [(stage["conflicts"], stage["branches"]) for stage in searched] == [(None, None)] * 2
