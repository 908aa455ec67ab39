"""Setting a puzzle: `unique` and `make`."""

import random
import tomllib
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import genres
import pytest
from brute import Brute
from genres import solutions
from running import seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.questions.setting import setter


@pytest.mark.parametrize("seed", seeds(4))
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


LOOSE_PEARLS = "......\n..w...\n.w....\n...b..\n"


def edges_of(path, closed):
    return {frozenset(step) for step in pairwise([*path, *path[: int(closed)]])}


def words_in(picture):
    return " ".join(" ".join(ElementTree.parse(picture).getroot().itertext()).split())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("genre", ["masyu", "slitherlink", "zip", "hidato"])
def test_what_all_solutions_share(genre, seed):
    keys = genres.drawn(genre, random.Random(seed))
    solutions = [edges_of(path, genre in genres.LOOPS) for path in genres.solutions(keys)]
    answer = gridwalk.unique(Puzzle(**keys))
    assert (answer == "several") == (len(solutions) > 1)
    if answer == "several":
        assert set(map(frozenset, answer.shared)) == set.intersection(*solutions)


def test_unique_marks_where_solutions_part(cli, file):
    arguments = "unique", file(LOOSE_PEARLS), "--as", "masyu"
    assert cli(*arguments, "--json").objects[0]["shared"] == [[[2, 4], [3, 4]], [[3, 4], [4, 4]]]
    shown = cli(*arguments, "--show", "--draw", "both.svg").out
    assert "{○}" in shown and "in every solution" in shown and "in every solution" in words_in("both.svg")


def test_what_make_prints_reads_back_or_it_asks_for_a_folder(cli):
    assert cli("unique", "-", stdin=cli("make", "masyu", "--size", "5").out).lines == ["unique"]
    assert cli("make", "masyu", "--size", "5", "--count", "2").is_refusal("--out")


def test_a_slitherlink_is_marked_where_a_clue_would_tell_two_loops_apart(cli, file):
    # The loop goes round the 3 and one more square, or two. Round the right-hand square alone it cannot go.
    shown = cli("unique", file("3 . .\n"), "--as", "slitherlink", "--show").out
    assert shown.count("{ }") == 2 * 2 + 1 and "{3}" not in shown  # two squares in two drawings, and the legend
