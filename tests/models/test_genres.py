"""The named puzzles, `unique` and `make`."""

import json
import os
import re
import tomllib
from random import Random
from xml.etree import ElementTree

import genres
import pytest
from brute import Brute
from conftest import outside_cases
from genres import RULES, solutions

import gridwalk
from gridwalk import Puzzle
from gridwalk.puzzle.legend import legend_of
from gridwalk.questions.setting import setter

SEEDS = range(int(os.environ.get("GRIDWALK_SEEDS", 4)))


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
@pytest.mark.slow(keep_every=3)
def test_published_puzzles(cli, file, case):
    for name, text in case.get("files", {}).items():
        file(text, name)
    ran = cli(*case["args"])
    assert ran.code == case.get("exit", 0) and ran.out.split() == case.get("out", ran.out).split()
    if "edges" in case:
        path = ran.objects[0]["path"]
        steps = {"{},{}-{},{}".format(*min(step), *max(step)) for step in zip(path, path[1:] + path[:1], strict=True)}
        assert steps >= set(case["edges"].split()) and len(steps) <= len(case["edges"].split()) + 1


def test_drawings(cli):
    assert cli("solve", "-", "--as", "masyu", "--show", stdin="bw.\n...\n..b").lines[1:4] == [
        "●───○───┐",
        "│       │",
        "│   ·   │",
    ]
    assert cli("solve", "-", "--as", "slitherlink", "--show", stdin="4 1\n1 0").lines[1:4] == [
        "┌───┐   ·",
        "│ 4 │ 1",
        "└───┘   ·",
    ]
    assert cli("solve", "-", "--as", "numbrix", "--show", stdin="1 0\n4 0").lines[1:3] == ["[1] 2", "[4] 3"]
    assert "█" in cli("solve", "yajilin", "--show").out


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


@pytest.mark.parametrize(
    ("genre", "grid", "flags", "words"),
    [
        ("masyu", "w .\n. 7", [], "line 2: grid: cell 2,2 is '7', which masyu does not have"),
        ("masyu", "w .\n> .", [], "'>'"),
        ("slitherlink", "5 .\n. .", [], "'5'"),
        ("slitherlink", "# .\n. .", [], "'#'"),
        ("yajilin", "2 . .\n. . .", [], "2^"),
        ("simple-loop", "0 .\n. .", [], "'0'"),
        ("hidato", "-1 .\n. .", [], "'-1'"),
        ("number-snake", "1 .\n2 3", [], "'.'"),
        ("zip", "1 .\n. 3", [], "no cell is 2"),
        ("zip", "1 2\n. 2", [], "a second time"),
        ("zip", ". .\n. .", [], "needs a 1"),
        ("snake", ". .\n. .", ["--set", "row_counts=1,2,3"], "2 rows, but 3 counts"),
        ("masyu", "w .\n. .", ["--moves", "king"], "only of steps"),
        ("masyu", "w .\n. .", ["--set", "closed=false"], "asks for a loop"),
        ("masyu", "w .\n. .", ["--start", "1,1"], "no first cell"),
        ("hidato", "1 .\n. .", ["--set", "closed=true"], "no loop"),
        ("snake", ". .\n. .", ["--set", "revisits=true"], "revisits"),
        ("masu", ". .\n. .", [], "did you mean 'masyu'"),
        ("simple-loop", ("." * 201 + "\n") * 200, [], "40,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_a_genre_does_not_have(cli, genre, grid, flags, words):
    assert cli("solve", "-", "--as", genre, *flags, stdin=grid).is_refusal(words)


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


@pytest.mark.parametrize("seed", range(12))
def test_unique_is_of_the_best_paths(seed):
    rng = Random(seed)
    keys = {"grid": [rng.choices([1, 2, 3], k=3) for _ in range(3)], "objective": [rng.choice(["max-sum", "min-sum"])]}
    ends = {"start": [(1, 1)], "end": [(3, 3)]}
    keys |= [ends, {"closed": True}, {**ends, "revisits": True, "length": {"max": 7}}][seed % 3]
    brute = Brute(keys)
    best = set(brute.identities(brute.tied_best()))
    answer = gridwalk.unique(Puzzle(**keys), cross_check=True)
    assert (
        len(found := set(brute.identities(each.path for each in answer.results))) == min(2, len(best)) and found <= best
    )


def test_unique_shows_two_that_differ(cli):
    ran = cli("unique", "-", "--as", "zip", "--show", "--draw", "two.svg", stdin="1 . .\n. 2 .\n. . 3")
    assert (ran.code, ran.lines[0], ran.lines[1].split()) == (1, "several", list("123") * 3)
    lines = {line.get("points") for line in ElementTree.parse("two.svg").findall(".//{*}polyline")}
    assert len(lines) == 4  # the two solutions, and the two corners that they share
    ran = cli("unique", "-", "--as", "masyu", stdin="w . .\n. . .")
    assert (ran.code, ran.out) == (1, "none\n") and "the white pearl at 1,1" in ran.err


def test_a_stopped_unique_says_nothing(cli, slow_clock):
    ran = cli("unique", "masyu", "--time-limit", 0.002)
    assert (ran.code, ran.out) == (3, "?\n")


def without(genre, grid, row, column):
    gone = grid[row][column]
    rest = [["." if (r, c) == (row, column) else entry for c, entry in enumerate(line)] for r, line in enumerate(grid)]
    return [[e - (e > gone) if genre == "zip" and e != "." else e for e in line] for line in rest]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("genre", "size"), [("zip", (3, 4)), ("hidato", 3), ("numbrix", (4, 3)), ("masyu", 4), ("slitherlink", 3)]
)
def test_a_made_puzzle_is_unique_and_needs_every_clue(genre, size, seed):
    puzzle = gridwalk.make(genre, size, seed)
    assert puzzle == gridwalk.make(genre, size, seed, workers=1)
    (only,) = solutions({"genre": genre, "grid": puzzle.grid})
    clues = [(r, c) for r, row in enumerate(puzzle.grid) for c, entry in enumerate(row) if entry != "."]
    assert clues and all(
        solutions({"genre": genre, "grid": without(genre, puzzle.grid, *cell)}) != [only] for cell in clues
    )


def test_make_prints_a_puzzle_file(cli):
    made = [cli("make", "zip", "--size", "4x5", "--seed", seed).out for seed in (1, 2)]
    assert Puzzle(**tomllib.loads(made[0])) == gridwalk.make("zip", size=(4, 5), seed=1)
    assert tomllib.loads(made[0])["grid"] != tomllib.loads(made[1])["grid"]
    assert cli("make", "snake").is_refusal("choose from") and cli("make", "zip", "--size", 31).is_refusal("30")
    assert cli("make", "masyu", "--size", 2).is_refusal("from 3")


def test_a_stopped_make_prints_a_unique_puzzle(cli, monkeypatch):
    pass

    tries, another_than = iter([True, True]), setter.another_than

    def twice_only(*arguments):
        if not next(tries, False):
            raise gridwalk.LimitReached
        return another_than(*arguments)

    monkeypatch.setattr(setter, "another_than", twice_only)
    ran = cli("make", "numbrix", "--size", "3x4", "--time-limit", 1000)
    assert ran.code == 3 and "may be spare" in ran.err
    assert len(solutions(dict(Puzzle(**tomllib.loads(ran.out))))) == 1


def test_a_solver_of_a_genre_can_be_judged():
    puzzle = Puzzle(genre="slitherlink", grid="3 .\n. .")
    assert gridwalk.check_solver(
        puzzle, lambda grid: len(solutions({"genre": "slitherlink", "grid": grid})), cases=6
    ).ok
    assert not gridwalk.check_solver("numbrix", lambda grid: 1, cases=6, size=3).ok
