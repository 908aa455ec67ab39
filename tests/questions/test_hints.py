"""Hints against brute force; attempts as people write them; levels and the page to print."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import brute_pairs
import genres
import pytest
from brute import Brute
from draws import SHAPES, any_puzzle, puzzle_on
from running import seeds

import gridwalk
from gridwalk import InputError, Puzzle

SEEDS = seeds(6)
PEARLS = ".....b\n..w...\n.w....\n...b.b\n"
NUMBRIX = "1 . .\n6 . .\n. . 9\n"


def edges_of(paths, closed=False):
    return {frozenset(step) for path in paths for step in pairwise([*path, *path[: int(closed)]])}


def assert_hints_are_right(keys, solutions, rng):
    """`solutions` are sets of edges."""
    puzzle = Puzzle(**keys)
    *steps, last = gridwalk.hint(puzzle, all=True)
    if not solutions:
        assert (steps, last.kind) == ([], "none")
        return
    shared, ever = set.intersection(*solutions), set.union(*solutions)
    taken = {frozenset(hint.step) for hint in steps if hint.kind == "take" and hint.step}
    assert taken == shared and ever.isdisjoint(frozenset(hint.step) for hint in steps if hint.kind == "avoid")
    assert all(hint.because and hint.level for hint in steps)
    assert (last.kind == "solved") == (taken in solutions) or not taken  # a path of one cell has no step
    cells = sorted(set().union(*ever))
    floor = {cell: (cell[0] - 1) * puzzle.floors // len(keys["grid"]) for cell in cells}
    touching = [(a, b) for a in cells for b in cells if genres.distance(a, b) == 1 and floor[a] == floor[b]]
    wrong = [step for step in touching if frozenset(step) not in ever]
    for step in rng.sample(wrong, min(1, len(wrong))):
        found = gridwalk.hint(
            puzzle, [*(list(hint.step) for hint in steps[:2] if hint.kind == "take" and hint.step), list(step)]
        )
        assert (found.kind, set(found.step)) == ("mistake", set(step))


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.parametrize("genre", genres.RULES)
def test_every_genre(genre, seed):
    keys = genres.drawn(genre, rng := random.Random(seed))
    assert_hints_are_right(keys, [edges_of([path], genre in genres.LOOPS) for path in genres.solutions(keys)], rng)


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_several_paths(seed):
    keys = brute_pairs.bare(rng := random.Random(seed), sizes=[(3, 4), (4, 4)])
    assert_hints_are_right(keys, list(map(edges_of, brute_pairs.solutions(keys))), rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_users_own_puzzle(seed):
    rng = random.Random(seed)
    keys = puzzle_on(rng.choice(sorted(SHAPES)), seed) if seed % 2 else any_puzzle(seed)
    if keys.get("revisits"):
        with pytest.raises(InputError, match="revisits"):
            gridwalk.hint(Puzzle(**keys))
    else:
        assert_hints_are_right(keys, [edges_of([path], "closed" in keys) for path in Brute(keys).tied_best()], rng)


def test_numbers_that_all_solutions_share_far_from_any_clue():
    *steps, last = gridwalk.hint(Puzzle(genre="hidato", grid=". . . .\n4 6 . .\n12 . 10 8\n. . . ."), all=True)
    assert {(15, (4, 3)), (16, (4, 4))} <= {(hint.number, hint.cell) for hint in steps} and last.kind == "several"


@pytest.mark.parametrize("seed", SEEDS[:12])
def test_every_shared_number_is_given(seed):
    rng = random.Random(seed)
    keys = {"moves": "king", "visit_all": True, "numbered": True}
    path = rng.choice(Brute({"grid": [["."] * 3] * 3, **keys}).paths)
    clues = {cell: step for step, cell in rng.sample(list(enumerate(path, 1)), 3)}
    keys["grid"] = [[clues.get((row, column), ".") for column in (1, 2, 3)] for row in (1, 2, 3)]
    solutions = Brute(keys).paths
    shared = set.intersection(*(set(enumerate(each, 1)) for each in solutions))
    given = {(hint.number, hint.cell) for hint in gridwalk.hint(Puzzle(**keys), all=True) if hint.number}
    assert given == {(number, cell) for number, cell in shared if cell not in clues}
    assert_hints_are_right(keys, [edges_of([each]) for each in solutions], rng)


@pytest.mark.slow
def test_propagation_that_creeps_is_given_up():
    grid = [[999999995, 999999995, 7], [999999998, 500000006, 4]]
    keys = {"start": "left", "end": "right", "require": "all(total % 5 != 1)", "objective": "max distinct(value)"}
    puzzle = Puzzle(grid=grid, sum_mod={"modulus": 3, "remainder": 1}, **keys)
    step = frozenset(gridwalk.hint(puzzle, time_limit=60).step)
    assert all(step in edges_of([each.path]) for each in gridwalk.paths(puzzle, optimal=True, engine="search"))


def test_a_hint_names_its_clue(cli, file):
    (hint,) = cli("hint", file(PEARLS), "--as", "masyu", "--json").objects
    assert (hint["kind"], hint["level"], len(hint["because"])) == ("take", "easy", 2)
    assert "pearl at" in hint["because"][0] and "corner" in hint["because"][1]


def test_a_hint_that_needs_lines_from_afar_rests_on_the_whole_attempt():
    rim = [(1, c) for c in range(1, 21)] + [(2, 20), (3, 20)] + [(3, c) for c in range(19, 0, -1)]
    puzzle = Puzzle(size=(3, 20), start="top-left", end="any", require=["steps == 41"])
    hint = gridwalk.hint(puzzle, [rim])
    assert (hint.kind, hint.step) == ("take", ((3, 1), (2, 1)))
    assert hint.because == ["the path keeps to 'steps == 41'", "what you have drawn so far leaves no other way"]


def test_a_number_puzzle_says_which_number_goes_where(cli, file):
    puzzle = [file(NUMBRIX), "--as", "numbrix"]
    assert cli("hint", *puzzle, file("1 2 3\n6 5 4\n7 . 9", "so-far.txt")).out.startswith("Put 8 at 3,2")
    wrong = cli("hint", *puzzle, file("1 2 .\n6 3 .\n. . 9", "so-far.txt"))
    assert wrong.code == 1 and wrong.out.startswith("The 3 at 2,2 is a mistake")


@pytest.mark.parametrize(
    "attempt",
    ["1,4 1,5 1,6", "(1, 6) (1, 5)\r\n\r\n1,5 -> 1,4", "\ufeff1,4 RR\n", "1,4 1,5 / 1,5 1,6\nx 2,4 2,5"],
)
def test_an_attempt_in_any_form(cli, file, attempt):
    *steps, last = cli("hint", file(PEARLS), file(attempt, "so-far.txt"), "--as", "masyu", "--all", "--json").objects
    taken = [sorted(hint["step"]) for hint in steps if hint["kind"] == "take"]
    assert (len(taken), last["kind"]) == (18, "solved") and [[1, 5], [1, 6]] not in taken


@pytest.mark.parametrize("form", ["cells", "moves", "grid"])
@pytest.mark.parametrize("name", ["masyu", "zip", "flow", "numbrix"])
def test_a_whole_solution_is_solved(cli, file, name, form):
    ran = cli("hint", name, file(cli("solve", name, "--print", form).out), "--json")
    assert (ran.code, ran.objects[0]["kind"]) == (0, "solved")


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        ("1,1 1,2\n1,2 3,2", ["line 2", "1,2 and 3,2"]),
        ("1,1 1,2\n\n9,9 9,8", ["line 3", "9,9"]),
        ("1,1 what", ["line 1"]),
        (". . . . . .\n. . .\n. . . . . .\n. . . . . .", ["line 2", "3 cells"]),
    ],
)
def test_a_malformed_attempt(cli, file, attempt, words):
    assert cli("hint", file(PEARLS), file(attempt, "so-far.txt"), "--as", "masyu").is_refusal("so-far.txt", *words)


@pytest.mark.parametrize(
    ("genre", "size", "level"),
    [
        ("masyu", 5, "easy"),
        ("slitherlink", 4, "medium"),
        ("zip", 4, "easy"),
        ("numbrix", 4, "easy"),
        ("flow", 5, "easy"),
    ],
)
def test_a_puzzle_of_a_level_has_that_level(genre, size, level):
    puzzle = gridwalk.make(genre, size, 1, level=level)
    assert gridwalk.unique(puzzle, engine="cpsat" if size > 4 else "search")
    assert gridwalk.hint(puzzle, all=True)[-1].level == level


def test_a_level_that_is_out_of_reach(cli, monkeypatch):
    monkeypatch.setattr("gridwalk.questions.setting.setter.LEVEL_TRIES", 3)
    ran = cli("make", "numbrix", "--size", 2, "--level", "hard")
    assert (ran.code, ran.out) == (3, "") and "no hard numbrix of 2x2" in ran.err


def test_a_page_and_its_answers(cli, tmp_path):
    made = ["make", "masyu", "--size", 5, "--count", 3, "--out", "kept"]
    assert cli(*made, "--draw", "sheet.svg", "--solutions", "key.svg").code == 0
    puzzles = list(map(gridwalk.load, sorted((tmp_path / "kept").iterdir())))
    assert len({puzzle.grid for puzzle in puzzles}) == 3
    sheet, key = (ElementTree.parse(name).getroot() for name in ("sheet.svg", "key.svg"))
    width, height = (float(sheet.get(side).removesuffix("mm")) for side in ("width", "height"))
    assert width < 210 - 20 and height < 279 - 20  # the narrower is A4, and the shorter Letter
    levels = [f"{number}. {gridwalk.hint(puzzle, all=True)[-1].level}" for number, puzzle in enumerate(puzzles, 1)]
    assert {"Masyu", *levels} <= {part.text for part in sheet.iter()}
    assert len(list(key.iter())) > len(list(sheet.iter()))
    assert cli(*made).code == 0 and len(list((tmp_path / "kept").iterdir())) == 6


@pytest.mark.parametrize(
    ("attempt", "kind"),
    [("1,2 1,3 2,3 2,2", "take"), ("1,2 1,3 2,3 2,2 1,2", "mistake"), ("1,1 1,2 1,3 2,3 2,2 2,1", "solved")],
)
def test_a_piece_whose_ends_touch_is_closed_only_if_that_solves_the_puzzle(attempt, kind):
    assert gridwalk.hint(Puzzle(grid=[[1, 9, 9], [1, 9, 9]], closed=True, objective="max-sum"), attempt).kind == kind
