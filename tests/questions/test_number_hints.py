"""Hints by candidates in number puzzles, and by legs in a Zip; and what a hint may cite."""

import random
import re

import pytest
from brute import Brute
from running import seeds

import gridwalk
from gridwalk import Puzzle


def numbered(seed):
    """Clues from one path, on any board, and often with more to it than a Hidato has."""
    rng = random.Random(seed)
    moves = rng.choice(["king", "orthogonal", "orthogonal", ["left", "right", "down", (-1, 1)]])
    rows, columns = (3, 3) if moves == "king" else (3, 4)
    keys = {"moves": moves, **rng.choice([{"visit_all": True}] * 4 + [{}, {"length": 7}, {"end": "bottom"}])}
    paths = Brute({"grid": [["."] * columns] * rows, **keys}).paths
    path = rng.choice([path for path in paths if len(path) > 5])
    clues = {cell: step for step, cell in rng.sample(list(enumerate(path, 1)), rng.randint(1, 4))}
    grid = [[clues.get((row, column), ".") for column in range(1, columns + 1)] for row in range(1, rows + 1)]
    return {"grid": grid, "numbered": True, **keys}


@pytest.mark.parametrize("seed", seeds(4))
def test_a_player_who_writes_each_hint_down_gets_all_that_is_shared(seed):
    keys = numbered(seed)
    solutions, rows = Brute(keys).paths, [list(row) for row in keys["grid"]]
    while (hint := gridwalk.hint(Puzzle(**keys), rows)).number:
        assert all(path[hint.number - 1] == hint.cell for path in solutions)
        rows[hint.cell[0] - 1][hint.cell[1] - 1] = hint.number
    written = {(n, (r, c)) for r, row in enumerate(rows, 1) for c, n in enumerate(row, 1) if n != "."}
    assert written == set.intersection(*(set(enumerate(path, 1)) for path in solutions)) or hint.kind == "solved"


@pytest.mark.parametrize("seed", seeds(4))
def test_any_number_is_a_mistake_exactly_if_no_solution_has_it(seed):
    keys, rng = numbered(seed), random.Random(seed)
    solutions = Brute(keys).paths
    for _ in range(3):
        rows = [list(row) for row in keys["grid"]]
        number, row, column = rng.randint(1, 13), rng.randint(1, 3), rng.randint(1, 3)
        rows[row - 1][column - 1] = number
        hint = gridwalk.hint(Puzzle(**keys), rows)
        is_possible = any(path[number - 1 : number] == ((row, column),) for path in solutions)
        assert (hint.kind == "mistake") != is_possible
        assert is_possible or ((hint.number, hint.cell) == (number, (row, column)) and hint.because)


@pytest.mark.parametrize(
    ("attempt", "text"),
    [
        ("1 . .\n6 . 7\n. . 9", "The 7 at 2,3 is a mistake (easy), because the 7 at 2,3 does not touch the 6 at 2,1."),
        ("1 6 .\n6 . .\n. . 9", "The 6 at 1,2 is a mistake (easy), because you have 6 at 2,1."),
        ("1 . .\n6 . .\n12 . 9", "The 12 at 3,1 is a mistake (easy), because the path has at most 9 cells."),
        ("1,1 2,1", "The line between 1,1 and 2,1 is a mistake (easy), because no two numbers that follow each other"),
        ("", "Put 2 at 1,2 (easy), because it is the only free cell beside the 1 at 1,1."),
    ],
)
def test_what_a_friend_would_say(attempt, text):
    assert gridwalk.hint(Puzzle(genre="numbrix", grid="1 . .\n6 . .\n. . 9"), attempt).text.startswith(text)


@pytest.mark.parametrize("genre", ["hidato", "numbrix"])
def test_a_medium_hint_weighs_a_few_candidates(genre):
    *hints, _ = gridwalk.hint(gridwalk.make(genre, 6, 1, level="medium"), all=True)
    medium = [hint for hint in hints if hint.level == "medium"]
    assert medium
    for hint in medium:
        cell = "{},{}".format(*hint.cell)
        choice = re.search(rf"\. (?:{hint.number} can go only at|{cell} can hold only) (.*?)\. If", hint.text)
        options = choice[1].split(" or ")
        assert {cell, str(hint.number)} & set(options) and hint.text.count(" If ") == len(options) - 1
        assert hint.text.endswith(f"{hint.stuck}.")


@pytest.mark.parametrize("genre", ["hidato", "numbrix", "zip", "masyu", "slitherlink", "numberlink", "flow"])
def test_a_walk_through_is_short_and_shows_its_way(genre):
    *hints, last = gridwalk.hint(gridwalk.make(genre, 6 if genre == "numberlink" else 5, 5, level="medium"), all=True)
    assert (last.kind, last.level) == ("solved", "medium")
    assert max(len(hint.text.split()) for hint in hints) <= 70
    for hint in hints:
        if place := re.match(r"(\d+),(\d+) would", hint.stuck or ""):
            stuck_at = int(place[1]), int(place[2])
            assert any(stuck_at in step for step in [hint.step, *(each.step for each in hint.chain)]), hint.text


def test_a_zip_speaks_of_its_legs():
    hint = gridwalk.hint(Puzzle(genre="zip", grid="1 3 .\n. . .\n2 . 4"))
    assert "a line to 1,2 would join the 1 at 1,1 to the 3 at 1,2" in hint.text


def test_a_last_way_cites_no_pearl():
    hint = gridwalk.hint(Puzzle(genre="masyu", grid=".....b\n..w...\n.w....\n...b.b"), "1,4 1,5 1,6")
    assert hint.because == ["1,6 has no other way (it lies in a corner)"]


def test_what_rests_on_an_objective_is_shown_only_by_a_solve():
    puzzle = Puzzle(grid=[[1, 3, 0], [4, 0, 1]], start="top-left", end="bottom-right", objective="max-number")
    first, *_, last = hints = gridwalk.hint(puzzle, all=True)
    assert (first.level, last.kind) == ("hard", "solved") and "Only a solve shows it" in first.text
    assert not any("best path" in hint.text for hint in hints if hint.level != "hard")
