"""A hint is one deduction with its argument; drawings that can be read; a setter's loop."""

import random
from itertools import pairwise
from xml.etree import ElementTree

import genres
import pytest

import gridwalk
from gridwalk import Puzzle

PEARLS = ".....b\n..w...\n.w....\n...b.b\n"
LOOSE_PEARLS = "......\n..w...\n.w....\n...b..\n"


def edges_of(path, closed):
    return {frozenset(step) for step in pairwise([*path, *path[: int(closed)]])}


def words_in(picture):
    return " ".join(" ".join(ElementTree.parse(picture).getroot().itertext()).split())


def test_a_pearl_in_a_corner_is_one_thought(cli, file):
    arguments = "hint", file(".....b\n......\n......\n......\n"), "--as", "masyu", "--all"
    first = cli(*arguments).lines[0]
    assert "1,4-1,5-1,6-2,6-3,6" in first and "in a corner" in first
    assert [hint["kind"] for hint in cli(*arguments, "--json").objects[:4]] == ["take"] * 4


@pytest.mark.parametrize("seed", range(3))
def test_a_number_with_one_free_cell_is_not_passed_over(seed):
    puzzle = gridwalk.make("hidato", 5, seed)
    cells = {value: (r, c) for r, row in enumerate(puzzle.grid, 1) for c, value in enumerate(row, 1) if value}
    cells = {number: cell for number, cell in cells.items() if isinstance(number, int)}
    for hint in gridwalk.hint(puzzle, all=True):
        free = {(r, c) for r in range(1, 6) for c in range(1, 6)} - set(cells.values())
        singles = [
            number
            for number in set(range(1, 26)) - cells.keys()
            for r, c in (cells[other] for other in (number - 1, number + 1) if other in cells)
            if sum(max(abs(r - row), abs(c - column)) == 1 for row, column in free) == 1
        ]
        if hint.number:
            assert hint.number in singles or not singles
            cells[hint.number] = hint.cell
    assert len(cells) == 25


def test_a_number_puzzle_speaks_only_of_numbers(cli):
    *hints, last = cli("hint", "hidato", "--all").lines
    assert last.startswith("Solved") and hints
    assert all(line.startswith(("Put ", "The numbers at ")) for line in hints)


@pytest.mark.parametrize("genre", ["masyu", "slitherlink"])
def test_a_medium_hint_shows_its_chain_and_where_it_is_stuck(genre):
    medium = [
        hint for hint in gridwalk.hint(gridwalk.make(genre, 5, 0, level="medium"), all=True) if hint.level == "medium"
    ]
    *medium, solved = medium
    assert solved.kind == "solved" and any(hint.chain for hint in medium)
    for hint in medium:
        assert hint.stuck in hint.text
        steps = [frozenset(each.step) for each in hint.chain]
        assert len({frozenset(hint.step), *steps}) == len(steps) + 1
        assert all(f"{row},{column}" in hint.text for step in steps for row, column in step)


@pytest.mark.slow
def test_a_hard_hint_gives_cases_or_says_that_it_has_none():
    puzzles = (gridwalk.make("masyu", 6, seed, level="hard") for seed in range(3))
    hard = [hint for puzzle in puzzles for hint in gridwalk.hint(puzzle, all=True)[:-1] if hint.level == "hard"]
    assert all("each of these fails at once" in hint.text or "no short reason" in hint.text for hint in hard)
    assert any("each of these" in hint.text for hint in hard)


def test_drawings_have_axes_and_the_picture_has_the_sentence(cli, file):
    ran = cli("hint", file(PEARLS), "--as", "masyu", "--draw", "hint.svg")
    assert ran.lines[2].split() == list("123456")
    assert [line[0] for line in ran.lines[3:] if line[:1].isdigit()] == list("1234")
    assert ran.lines[0] in words_in("hint.svg")


@pytest.mark.parametrize("names", ["RGB", "BRG"])
def test_a_pair_has_the_colour_of_its_name(names):
    puzzle = Puzzle(genre="flow", grid="\n".join(f"{name} . {name}" for name in names))
    picture = ElementTree.fromstring(gridwalk.draw(puzzle, gridwalk.solve(puzzle)))
    ends = [it for it in picture.iter() if it.tag.endswith("circle") and it.get("fill", "").startswith("#")]
    colours = [it.get("fill") for it in sorted(ends, key=lambda it: float(it.get("cy")))]
    channels = [bytes.fromhex(colour[1:]) for colour in dict.fromkeys(colours)]
    assert ["RGB"[each.index(max(each))] for each in channels] == list(names)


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


def test_a_page_of_ones_own_puzzles(cli, file, tmp_path):
    mine = file(f'genre = "masyu"\ngrid = """\n{PEARLS}"""', "mine.toml")
    assert cli("show", mine, "zip", "--draw", "sheet.svg", "--solutions", "key.svg").code == 0
    assert all(words in words_in("sheet.svg") for words in ("Masyu, Zip", "through every pearl", "1. ", "2. "))
    assert (tmp_path / "key.svg").stat().st_size > (tmp_path / "sheet.svg").stat().st_size


def test_what_make_prints_reads_back_or_it_asks_for_a_folder(cli):
    assert cli("unique", "-", stdin=cli("make", "masyu", "--size", "5").out).lines == ["unique"]
    assert cli("make", "masyu", "--size", "5", "--count", "2").is_refusal("--out")


def test_a_slitherlink_is_marked_where_a_clue_would_tell_two_loops_apart(cli, file):
    # The loop goes round the 3 and one more square, or two. Round the right-hand square alone it cannot go.
    shown = cli("unique", file("3 . .\n"), "--as", "slitherlink", "--show").out
    assert shown.count("{ }") == 2 * 2 + 1 and "{3}" not in shown  # two squares in two drawings, and the legend
