"""Several paths: the key `pairs`, Numberlink and Flow."""

import random
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from agreement import WAYS
from brute_board import BruteBoard
from brute_pairs import as_genre, bare, cells_of, on_a_board, solutions, turns_of, with_pairs
from draws import SHAPES
from running import seeds

import gridwalk
from gridwalk import InputError, Puzzle
from gridwalk.solver.shortcuts.reductions import numberlink

SEEDS = seeds(10)
TWO = "A . . B\n. . . .\nA . . B\n"


def paths_of(result):
    return tuple(map(tuple, result.paths.values()))


def word_for(found):
    return ["none", "unique", "several"][min(2, len(found))]


@pytest.mark.parametrize("seed", SEEDS)
def test_taut_paths_with_and_without_filling(seed):
    keys = bare(random.Random(seed))
    found, puzzle = solutions(keys), Puzzle(**keys)
    result, answer = gridwalk.solve(puzzle), gridwalk.unique(puzzle)
    assert [stage.by for stage in result.stages] == ["taut paths"]
    assert (result.path, answer) == (None, word_for(found))
    assert paths_of(result) in found if found else result.status == "infeasible"
    assert len({paths_of(each) for each in answer.results} & set(found)) == min(2, len(found))
    assert gridwalk.count(Puzzle(**as_genre(keys))) == len(found)


def test_a_second_solution_that_only_a_detour_finds(monkeypatch):
    """Pulled taut, both solutions are the straight one."""
    puzzle = Puzzle(genre="numberlink", grid="A . A\n. . #")
    assert gridwalk.unique(puzzle) == "several"
    monkeypatch.setattr(numberlink, "_detour", lambda board, path: None)
    assert gridwalk.unique(puzzle) == "unique"


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.parametrize("shape", SHAPES)
def test_pairs_on_every_board_and_engine(shape, seed, tune):
    tune(LARGE_CELLS=0)
    keys = on_a_board(random.Random(f"{shape} {seed}"), shape)
    found, puzzle = solutions(keys), Puzzle(**keys)
    for way in WAYS:
        assert sorted(map(paths_of, gridwalk.paths(puzzle, **way))) == sorted(found)
        assert gridwalk.count(puzzle, **way) == len(found)
        best = gridwalk.solve(Puzzle(**keys, objective="max-turns"), **way)
        assert best.value == max((turns_of(keys, paths) for paths in found), default=None)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_rules_and_measures_range_over_all_the_paths(seed, tune):
    tune(LARGE_CELLS=0)
    rng = random.Random(seed)
    keys = with_pairs({"grid": [[rng.randint(0, 9) for _ in range(4)] for _ in range(3)]}, rng, 2)
    value = BruteBoard(keys).value

    def values(paths):
        return [value[cell] for path in paths for cell in path]

    def rises(paths):
        return [value[b] - value[a] for path in paths for a, b in pairwise(path)]

    measures = {
        "sum": lambda paths: sum(values(paths)),
        "length": lambda paths: len(values(paths)),
        "steps": lambda paths: len(rises(paths)),
        "turns": lambda paths: turns_of(keys, paths),
        "sum(abs(next.value - value))": lambda paths: sum(map(abs, rises(paths))),
        "max(next.value - value)": lambda paths: max(rises(paths)),
        "distinct(value)": lambda paths: len(set(values(paths))),
    }
    rule, holds = rng.choice(
        [
            ({"length": {"max": 9}}, lambda paths: len(values(paths)) <= 9),
            ({"sum_mod": {"modulus": 3, "remainder": 1}}, lambda paths: sum(values(paths)) % 3 == 1),
            ({"visit": [(2, 2)]}, lambda paths: (2, 2) in cells_of(paths)),
            ({"require": "all(next.value - value < 7)"}, lambda paths: max(rises(paths)) < 7),
            ({"require": "turns <= 3"}, lambda paths: turns_of(keys, paths) <= 3),
            ({"row_counts": [3, ".", "."]}, lambda paths: sum(row == 1 for row, _ in cells_of(paths)) == 3),
        ]
    )
    name, best = rng.choice(sorted(measures)), rng.choice([min, max])
    scores = [measures[name](paths) for paths in solutions(keys) if holds(paths)]
    puzzle = Puzzle(**keys, **rule, objective=f"{best.__name__} {name}")
    for way in WAYS:
        assert gridwalk.solve(puzzle, **way).value == best(scores, default=None)
        assert gridwalk.count(puzzle, optimal=True, **way) == scores.count(best(scores, default=None))


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_pairs_that_conflict_are_named_with_none_to_spare(seed):
    rng = random.Random(seed)
    while solutions(keys := with_pairs({"grid": [["."] * 4] * 4, "visit_all": False}, rng, 4)):
        pass
    reason = gridwalk.solve(Puzzle(**as_genre(keys)), explain=True).reason
    named = [pair for letter, pair in zip("ABCD", keys["pairs"], strict=True) if letter in reason]
    assert "these pairs conflict" in reason and not solutions(keys | {"pairs": named})
    assert all(solutions(keys | {"pairs": fewer}) for fewer in combinations(named, len(named) - 1))


@pytest.mark.parametrize(
    "keys",
    [
        {"start": "left"},
        {"end": "left"},
        {"closed": True},
        {"revisits": True, "length": 5},
        {"divisible_by": 3},
        {"numbered": True},
        {"in_order": [(1, 2)]},
        {"ends_adjacent": True},
        {"objective": "max-number"},
        {"state": {"fuel": {"first": 3, "next": "fuel - 1"}}},
    ],
    ids=lambda keys: next(iter(keys)),
)
def test_what_has_no_meaning_for_several_paths(keys):
    name = next(iter(keys)).replace("objective", "number")
    with pytest.raises(InputError, match=f"(?=.*{name})(?=.*(pairs|several))"):
        Puzzle(grid="1 2 3\n4 5 6", pairs=[((1, 1), (1, 3)), ((2, 1), (2, 3))], **keys)


@pytest.mark.parametrize(
    ("text", "words"), [("A . A\n. B .", ["B", "2,2"]), ("A . A\nB A B", ["A", "1,1", "1,3", "2,2"])]
)
def test_a_symbol_that_does_not_show_twice(cli, text, words):
    assert cli("solve", "-", "--as", "numberlink", stdin=text).is_refusal(*words)


@pytest.mark.parametrize(
    ("text", "solved"),
    [("A.B\n...\nAB.\n", "A B B|A B .|A B ."), ("3 3\n1 - 2\n- - -\n1 2 -\n", "1 2 2|1 2 .|1 2 .")],
)
def test_files_as_they_are_published(cli, text, solved):
    assert solved in "|".join(cli("list", "-", "--as", "numberlink", stdin=text).lines)


@pytest.mark.parametrize("form", ["cells", "moves", "grid"])
def test_what_is_printed_is_read_back(cli, file, form):
    puzzle = [file("A . . B\n. . . .\n. A B ."), "--as", "flow"]
    printed = cli("solve", *puzzle, "--print", form).out
    assert cli("check", *puzzle, file(printed, "answer.txt")).code == 0
    listed = cli("list", *puzzle, "--print", "cells").out
    assert cli("check", *puzzle, file(listed, "answer.txt"), "--all").code == 0


def test_wrong_answers():
    puzzle = Puzzle(genre="numberlink", grid=TWO)
    left, right = [(1, 1), (2, 1), (3, 1)], [(1, 4), (2, 4), (3, 4)]
    assert gridwalk.check(puzzle, {"A": left, "B": right}).ok
    assert not gridwalk.check(puzzle, {"A": left}).ok
    assert not gridwalk.check(Puzzle(genre="flow", grid=TWO), {"A": left, "B": right}).ok
    sharing = {
        "A": [(1, 1), (1, 2), (2, 2), (3, 2), (3, 1)],
        "B": [(1, 4), (1, 3), (2, 3), (2, 2), (2, 3), (3, 3), (3, 4)],
    }
    assert "2,2" in gridwalk.check(puzzle, sharing).reason


def test_unique_says_where_two_solutions_differ(cli):
    ran = cli("unique", "-", "--as", "numberlink", stdin="A . A\n. . #\nB . B")
    assert (ran.code, ran.lines) == (1, ["several"]) and "differ on the cells" in ran.err and "2,2" in ran.err


def test_each_path_has_its_own_colour_and_its_name():
    puzzle = Puzzle(genre="numberlink", grid=[["<b>", ".", "<b>"], ["&", ".", "&"]])
    parts = list(ElementTree.fromstring(gridwalk.draw(puzzle, gridwalk.solve(puzzle))).iter())
    assert {"<b>", "&"} <= {part.text for part in parts}
    assert len({part.get("stroke") for part in parts if part.tag.endswith(("polyline", "path"))} - {None}) >= 2


@pytest.mark.parametrize("genre", ["numberlink", "flow"])
@pytest.mark.parametrize("seed", range(3))
def test_a_made_puzzle_is_unique_and_has_an_address(cli, file, genre, seed):
    puzzle = gridwalk.make(genre, 5, seed)
    (result,) = gridwalk.unique(puzzle).results
    pairs = [(path[0], path[-1]) for path in result.paths.values()]
    assert solutions({"grid": [["."] * 5] * 5, "pairs": pairs, "visit_all": genre == "flow"}) == [paths_of(result)]
    assert len(pairs) <= 7 and all(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1 for a, b in pairs)
    (address,) = cli("show", file(puzzle.model_dump_json(exclude_defaults=True), "made.json"), "--url").lines
    assert gridwalk.load(address).genre == genre
    assert paths_of(gridwalk.solve(gridwalk.load(address))) == paths_of(result)


@pytest.mark.parametrize(
    ("kind", "genre"), [("numlin", "numberlink"), ("arukone", "flow"), ("arukone/e", "numberlink")]
)
def test_addresses(kind, genre):
    puzzle = gridwalk.load(f"https://puzz.link/p?{kind}/3/2/1g12g2")
    assert (puzzle.genre, paths_of(gridwalk.solve(puzzle))[1]) == (genre, ((2, 1), (2, 2), (2, 3)))


@pytest.mark.parametrize("name", ["numberlink", "flow"])
def test_the_shipped_puzzles_have_one_solution(name):
    assert gridwalk.count(gridwalk.load(name), shortcuts=False) == 1
