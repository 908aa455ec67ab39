"""Keys that have no meaning together are refused by name."""

import pytest

import gridwalk
from gridwalk import InputError, Puzzle


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"size": None}, "needs a grid or a size"),
        ({"grid": "1"}, "only one of"),
        ({"start": 1}, "row, column"),
        ({"start": [0, 1]}, "outside"),
        ({"moves": [[0, 0]]}, "goes nowhere"),
        ({"moves": "kign"}, "did you mean 'king'"),
        ({"walls": [[[1, 1], [3, 3]]]}, "one move apart"),
        ({"sum": True}, "integer"),
        ({"sum": {"min": 3, "max": 2}}, "above max"),
        ({"sum_mod": {"modulus": 3, "remainder": -1}}, "from 0 to 2"),
        ({"divisible_by": 0}, "1 or more"),
        ({"in_order": [[1, 1], [1, 1]]}, "twice"),
        ({"closed": True, "start": "left"}, "no first cell"),
        ({"closed": True, "objective": "max-number"}, "no first cell"),
        ({"revisits": True, "sum": 5, "objective": "max-length"}, "for ever"),
        ({"revisits": True, "length": 5, "distinct": True}, "cannot go with revisits"),
        ({"revisits": True, "length": 5, "objective": "min distinct(value)"}, "cannot remember"),
    ],
)
def test_meaningless_puzzles(keys, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(**{"size": [3, 3], **keys})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("size = [2, 2]\nportals = [[[1, 1], [1, 1]]]", ["portals", "itself"]),
        ("size = [5, 3]\nfloors = 2", ["floors", "5 rows"]),
        ('size = [3, 4]\nmoves = "hex"\nwrap = true', ["wrap", "even"]),
        ('grid = "1 2"\njump = true\nslide = true', ["jump", "slide"]),
        ('grid = "1 -2"\njump = true', ["jump", "-2"]),
        ('size = [2, 2]\nwrap = "round"', ["wrap", "rows"]),
        ('grid = "w . .\\n. . .\\n. . ."\ngenre = "masyu"\nwrap = true', ["wrap", "masyu"]),
    ],
)
def test_a_board_that_cannot_be(cli, text, words):
    assert cli("solve", "-", stdin=text).is_refusal(*words)


SMALL = {"grid": [[1, 2, 0], [4, -5, 6]]}


def test_formulas_without_a_meaning_here():
    with pytest.raises(InputError, match="no first cell"):
        Puzzle(**SMALL, closed=True, require="first < last")
    with pytest.raises(InputError, match="distinct"):
        Puzzle(**SMALL, revisits=True, length=3, objective="min distinct(value)")
    assert gridwalk.solve(Puzzle(**SMALL, objective="max sum(value and 6 // value)")).value == 1 + 6 + 3 + 0 + 1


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
