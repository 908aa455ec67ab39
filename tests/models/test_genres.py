"""The named puzzles, `unique` and `make`."""

import json
import re
from random import Random
from xml.etree import ElementTree

import genres
import pytest
from genres import RULES, solutions
from running import outside_cases, seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.puzzle.legend import legend_of

SEEDS = seeds(4)


def as_compared(genre, paths):
    return sorted(sorted(map(sorted, genres.edges(p))) if genre in genres.LOOPS else list(p) for p in paths)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("genre", RULES)
def test_against_brute_force(genre, seed):
    keys = genres.drawn(genre, rng := Random(f"{genre} {seed}"))
    puzzle, right = Puzzle(**keys), solutions(keys)
    options = rng.choice([{}, {"shortcuts": False}, {"engine": "search"}])
    assert as_compared(genre, (found.path for found in gridwalk.paths(puzzle, **options))) == as_compared(genre, right)
    assert gridwalk.count(puzzle) == len(right)
    answer = gridwalk.unique(puzzle, **options)
    assert answer == ["none", "unique", "several"][min(2, len(right))] and bool(answer) == (len(right) == 1)
    assert len({str(as_compared(genre, [found.path])) for found in answer.results}) == min(2, len(right))
    for path in [*rng.sample(tried := genres.candidates(keys), min(5, len(tried))), *right[:2]]:
        assert gridwalk.check(puzzle, path).ok == (path in right)
    longest = gridwalk.solve(puzzle.model_copy(update={"objective": "max-length", "require": "length != 8"}))
    assert longest.value == max((len(path) for path in right if len(path) != 8), default=None)


@pytest.mark.parametrize("name", RULES)
def test_each_genre_ships_a_unique_example(cli, tmp_path, name):
    assert cli("unique", name).lines == ["unique"]
    puzzle = gridwalk.load(name)
    keys = {**dict(puzzle), "grid": legend_of(puzzle).written, "start": puzzle.start[0], "end": puzzle.end[0]}
    at = {(r, c): entry for r, row in enumerate(keys["grid"], 1) for c, entry in enumerate(row, 1) if entry != "#"}
    assert RULES[name](at, tuple(gridwalk.solve(puzzle).path), keys)
    assert gridwalk.load(cli_file(tmp_path, cli("show", name, "--json").out)) == puzzle
    for command in ("show", "solve"):
        assert cli(command, name, "--draw", f"{command}.svg").code == 0
    unsolved, solved = (ElementTree.parse(f"{command}.svg").getroot() for command in ("show", "solve"))
    assert [len(root.findall(".//{*}polyline")) for root in (unsolved, solved)] == [0, 1]


def cli_file(folder, text):
    (folder / "saved").write_text(text)
    return folder / "saved"


@pytest.mark.parametrize("case", outside_cases("genres.json")[::9], ids=lambda case: case["name"])
def test_published_puzzles(cli, file, case):
    for name, text in case.get("files", {}).items():
        file(text, name)
    ran = cli(*case["args"])
    assert ran.code == case.get("exit", 0) and ran.out.split() == case.get("out", ran.out).split()
    if "edges" in case:
        path = ran.objects[0]["path"]
        steps = {"{},{}-{},{}".format(*min(step), *max(step)) for step in zip(path, path[1:] + path[:1], strict=True)}
        assert steps >= set(case["edges"].split()) and len(steps) <= len(case["edges"].split()) + 1


@pytest.mark.parametrize(
    ("genre", "clean", "typed"),
    [
        (
            "masyu",
            "b . w\n. . .",
            ["b.w\n...", "2 3\nB-W\n---", "●,.,○\n.,.,.\n,,\n", '[["b", ".", "w"], [".", ".", "."]]'],
        ),
        ("slitherlink", "3 2 3\n1 0 1", ["323\n101", "2 3\n323\n101", "3\t2\t3\r\n1\t0\t1\r\n"]),
        ("numbrix", "1 . .\n. . .\n. . 9", ["3\n1 0 0\n0 0 0\n0 0 9", "100\n000\n009", "1,,\n,,\n,,9"]),
        ("yajilin", "0> . .\n# . .", ["0→ _ _\n# _ _", "|0>|.|.|\n|-|-|-|\n|#|.|.|"]),
    ],
)
def test_clues_as_people_type_them(cli, genre, clean, typed):
    shown = [cli("show", "-", "--as", genre, stdin=text).lines[:3] for text in [clean, *typed]]
    assert shown[0] and shown == [shown[0]] * len(shown)


def test_other_keys_apply_on_top(cli, tmp_path):
    grid = [[1, ".", "."], [".", ".", "."], [".", ".", "."]]
    as_numbrix = Puzzle(grid=grid, genre="hidato", moves="orthogonal")
    assert gridwalk.count(as_numbrix) == len(solutions({"genre": "numbrix", "grid": grid}))
    saved = cli("show", "-", "--as", "hidato", "--moves", "orthogonal", "--json", stdin=json.dumps(grid)).out
    assert gridwalk.load(cli_file(tmp_path, saved)) == as_numbrix
    hidato = Puzzle(grid=grid).model_copy(update={"genre": "hidato"})
    assert (hidato.moves, hidato.model_copy(update={"genre": "numbrix"}).moves) == ("king", "orthogonal")
    assert gridwalk.count(Puzzle(size=[2, 3], start=[1, 1], row_counts=[3, 0], column_counts=". 1 .")) == 1


@pytest.mark.parametrize(
    ("keys", "answer", "words"),
    [
        ({"genre": "masyu", "grid": "w . .\n. . ."}, "1,1 1,2 2,2 2,1", "turns on the white pearl at 1,1"),
        ({"genre": "masyu", "grid": "b . .\n. . ."}, "1,1 1,2 2,2 2,1", "right beside the black pearl at 1,1"),
        ({"genre": "slitherlink", "grid": "3 .\n. ."}, "1,1 1,2 2,2 2,1", "the 3 at 1,1 has 4 sides"),
        ({"genre": "yajilin", "grid": ". . 0v\n. . ."}, "1,1 1,2 2,2 2,1", "the 0v at 1,3 has 1 shaded cell"),
        ({"genre": "yajilin", "size": [2, 3]}, "1,1 1,2 2,2 2,1", "1,3 and 2,3 are side by side"),
        ({"genre": "snake", "size": [2, 2]}, "1,1 1,2 2,2 2,1", "touches itself"),
        ({"genre": "snake", "size": [2, 2], "row_counts": [1, 1]}, "1,1 1,2 2,2", "row 1 has 2 cells"),
        ({"genre": "number-snake", "grid": "1 1\n2 3"}, "1,1 1,2 2,2", "the value 1 has 2 cells"),
        ({"genre": "zip", "grid": "1 .\n2 ."}, "2,1 2,2 1,2 1,1", "does not start on the 1 at 1,1"),
    ],
)
def test_a_broken_clue_is_named(keys, answer, words):
    assert words in gridwalk.check(Puzzle(**keys), answer).reason


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("genre", ["numbrix", "masyu", "slitherlink"])
def test_the_clues_that_conflict_are_all_needed(genre, seed):
    rng = Random(seed)
    while solutions(keys := genres._drawn(genre, rng)) or "#" in str(keys):
        pass
    reason = gridwalk.solve(Puzzle(**keys), explain=True).reason
    named = {(int(r), int(c)) for r, c in re.findall(r"at (\d),(\d)", reason)}

    def has_a_solution(cells):
        grid = [[e if (r, c) in cells else "." for c, e in enumerate(row, 1)] for r, row in enumerate(keys["grid"], 1)]
        return bool(solutions({**keys, "grid": grid}))

    assert named and not has_a_solution(named) and all(has_a_solution(named - {cell}) for cell in named)


def test_counts_that_conflict(cli):
    assert "the count of row 1" in cli("solve", "snake", "--set", "row_counts=0,.,.,.,.,.").err
