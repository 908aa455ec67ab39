"""Files that could mean two things are read in silence where one reading is plausible, and refused otherwise."""

import json
import random

import pytest
from files import shown
from running import seeds

import gridwalk
from gridwalk import Puzzle

RULE = ["--objective", "max-sum"]
KEEP = ["--symbol", "=open"]
ENDS = ["--start", "S", "--end", "E"]
MAZE = [["S", ".", "#"], [".", ".", "E"]]


@pytest.mark.parametrize(
    ("text", "flags", "grid"),
    [
        ("123\n456", [], [[1, 2, 3], [4, 5, 6]]),
        ("12\n34", ["--format", "grid"], [[1, 2], [3, 4]]),
        ("1.0\n234", [], [[1, ".", 0], [2, 3, 4]]),
        ('["12", "34"]', [], [[1, 2], [3, 4]]),
        ('grid = "01\\n34"', [], [[0, 1], [3, 4]]),
        ('grid = "11\\n10"\nsymbols = {1 = "blocked"}', [], [[1, 1], [1, 0]]),
        ('grid = "12\\n345"', [], [[12], [345]]),
        ('grid = "-12\\n-34"', [], [[-12], [-34]]),
        ("1 2\n3 4", [], [[1, 2], [3, 4]]),
        ("2,1,\n3,4,\n", [], [[2, 1], [3, 4]]),
        ("2 2\n12\n34", [], [[1, 2], [3, 4]]),
        ("2x2\n1 2\n3 4", [], [[1, 2], [3, 4]]),
        ("2 × 3\n1 2 3\n4 5 6", [], [[1, 2, 3], [4, 5, 6]]),
        ("2 3\n1,,3\n,,\n", [], [[1, "", 3], ["", "", ""]]),
        ("0,1,2\n3,4,5", [], [[0, 1, 2], [3, 4, 5]]),
        ("0 1 2\n5 5 5", [], [[0, 1, 2], [5, 5, 5]]),
        ("7 2\n\n3 4\n5 6", [], [[7, 2], [3, 4], [5, 6]]),
        ("7 2\n\n3 4\n\n5 6", [], [[7, 2], [3, 4], [5, 6]]),
        (",,,\n,1,2,\n,3,4,\n,,,\n", [], [[1, 2], [3, 4]]),
        ("1,2,\n3,4\n", [], [[1, 2], [3, 4]]),
        ("| | |\n|-|-|\n|1|2|\n", [], [[1, 2]]),
        ("1\t\t3\n4\t\t6\n", [], [[1, "", 3], [4, "", 6]]),
        ('grid = """\n\t1\t2\n\t3\t4\n\t"""', [], [[1, 2], [3, 4]]),
        ("1 2\n 3 4\n5 6", ["--moves", "hex"], [[1, 2], [3, 4], [5, 6]]),
        (" 1  2\n10 11\n 5  6", ["--moves", "hex"], [[1, 2], [10, 11], [5, 6]]),
        ("[[1.20e1, 2.0e+00]]", [], [[12, 2]]),
        ("grid = [[1.20e1, 2.0]]", [], [[12, 2]]),
        ("[[1e3, 2]]", [], [[1000, 2]]),
        ("grid = [[2, 1e9]]", [], [[2, 10**9]]),
        ('{"grid": [[2, 1.2E+11]]}', [], [[2, 12 * 10**10]]),
        ("[[1.e+00 2.e+03 3.e+00]]", [], [[1, 2000, 3]]),
        ("array([[1.2345e+04, 2.0000e+00]])", [], [[12345, 2]]),
        ("[[0x1e5, 1]]", [], [[485, 1]]),
        ('grid = "12\\n34"\nobjective = "max-number"', [], [[1, 2], [3, 4]]),
        ('grid = "12\\n34"\nend = [2, 2]', [], [[1, 2], [3, 4]]),
        ('grid = "12\\n34"\nstart = "@12"', [], [[12], [34]]),
        ("ncols 2\nnrows 2\nNODATA_value -9999\n1 -9999.0 3\n4", [], [[1, "#"], [3, 4]]),
        ("ncols 2\nnrows 1\nNODATA_value -9999\n1 -9999", ["--skip-lines", 3], [[1, "#"]]),
        ("+---+---+\n| 1 | 2 |\n+---+---+", [], [[1, 2]]),
        ("field = [\n  # 0  1\n  [1, 0],  # top\n  ['#', 1],\n]", [], [[1, 0], ["#", 1]]),
    ],
)
def test_one_reading_in_silence(cli, text, flags, grid):
    assert shown(cli, text, *flags) == (grid, "")


@pytest.mark.parametrize(
    ("text", "flags", "readings"),
    [
        ('grid = "12\\n34"', [], {"--packed": [[1, 2], [3, 4]], "--no-packed": [[12], [34]]}),
        ('grid = ["12", "34"]', [], {"--packed": [[1, 2], [3, 4]], "--no-packed": [[12], [34]]}),
        ("4.0\n5.0", [], {"--packed": [[4, ".", 0], [5, ".", 0]], "--no-packed": [[4], [5]]}),
        ("2 2\n4 5\n6 7", [], {"--skip-lines 1": [[4, 5], [6, 7]], "--skip-lines 0": [[2, 2], [4, 5], [6, 7]]}),
        ("2,\n1,\n,5", [], {"--skip-lines 1": [[1, ""], ["", 5]], "--skip-lines 0": [[2, ""], [1, ""], ["", 5]]}),
        ("0,1\n4,5", [], {"--skip-lines 1": [[4, 5]], "--skip-lines 0": [[0, 1], [4, 5]]}),
        ("2\n1 2\n3 4", RULE, {"--skip-lines 1": [[1, 2], [3, 4]]}),
        ("10\n" + "12\n" * 20, RULE, {"--format matrix": [[1, 2]] * 2, "--packed": [[1, 0], *[[1, 2]] * 20]}),
        ("S #\n# E", ENDS, {"--packed": [[*"S #"], [*"# E"]], "--no-packed": [[*"S#"], [*"#E"]]}),
        ("1,,2\n,,\n", [], {"--symbol =open": [[1, "", 2], ["", "", ""]]}),
        ("1,2\n,\n", ["--as", "numbrix"], {"--symbol =open": [[1, 2], ["", ""]]}),
    ],
)
def test_a_refusal_says_what_settles_it(cli, text, flags, readings):
    assert cli("show", "-", *flags, stdin=text).is_refusal(*readings)
    for settling, grid in readings.items():
        assert shown(cli, text, *flags, *settling.split())[0] == grid


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ('grid = "000\\n11\\n000"', [], ["row 2 has 2 cells"]),
        ("7 2\n3 4\n\n5 6\n7 8", [], ["line 3", "blank", "floors"]),
        ("7,2\n3,4\n,\n5,6\n7,8", [], ["line 3", "blank"]),
        ("1\t\t2\n3\t4\n\t5\t6", [], ["differ in length", "write ."]),
        ("#REF!,2,3\n4,5,6", [], ["#REF!"]),
        ("#REF!,#N/A\n4,5", [], ["#REF!"]),
        ("Level 1\n4 5\n6 7", [], ["'Level'"]),
        ("id,low,high\n0,5,6\n1,7,8", [], ["first column"]),
        (",a,b\n0,5,6\n1,7,8", ["--skip-lines", 1], ["first column"]),
        ("3x3\n1 2\n3 4", [], ["3 by 3", "2 by 2"]),
        (" 1 2\n3 4", ["--moves", "hex"], ["# 1 2 / 3 4 #"]),
        ("1 2\n 3 4\n  5 6", ["--moves", "hex"], ["1 2 # / 3 4 # / # 5 6"]),
        (" 1 2\n3 4 5\n 6 7", ["--moves", "hex"], ["# 1 2 / 3 4 5 / # 6 7"]),
        ("array([[1.23456789e+09, 2.0e+00]])", [], ["cell 1,1", "rounded"]),
        ("[[1.e+09 2.e+00]]", [], ["cell 1,1", "rounded"]),
        ("1.2E+05,2", [], ["cell 1,1", "rounded"]),
        ("grid = [[2, 1e-400]]", [], ["cell 1,2", "no integer"]),
        ("1.5 2.25\n2.0 0.5", [], ["cell 1,1", "multiply them all by a power of ten"]),
        ("[[1, 2.5]]", [], ["cell 1,2", "multiply"]),
        ("1 2 3\n4 5 6\n\n1 1 1\n1 1 1\n1 1 1", [], ["line 3", "blank"]),
        ("#S###\n\n### #\n###E#", ENDS, ["after row 1", "blank"]),
        ("12 ## 14\n## ## 17", [], ["'##'"]),
        ("ncols 2\nnrows 2\nNODATA_value -1\n1 2\n3", [], ["2 rows of 2", "3 cells"]),
        ("+--+--+\n|S |  |\n+--+ E+", ENDS, ["room 1,2", "inside a room"]),
        ("+--+---+\n|S |  E|\n+--+---+", ENDS, ["posts"]),
        ("https://puzz.link/p?snake/4/4/000", [], ["gridwalk examples snake"]),
    ],
)
def test_a_refusal_names_the_cause(cli, text, flags, words):
    assert cli("show", "-", *flags, stdin=text).is_refusal(*words)


def test_floors_may_stand_apart(cli):
    assert len(shown(cli, "7 2\n3 4\n\n5 6\n7 8", "--set", "floors=2")[0]) == 4


@pytest.mark.parametrize("title", ["My maze\n", "Maze\n\n", "# level 12, by hand\n", "// mine\n", "Maze\n2x3\n"])
@pytest.mark.parametrize("rows", ["S.#\n..E", "S . #\n. . E", "S,.,#\n.,.,E"])
def test_a_title_above_symbols(cli, title, rows):
    grid, note = shown(cli, title + rows, *ENDS)
    assert grid == MAZE and "title" in note


def test_a_row_of_letters_is_no_title(cli):
    letters = ["--symbol", "a..z=0..25"]
    assert len(shown(cli, "cab\nxyz\nzzz", *letters)[0]) == 3
    assert cli("show", "-", *letters, stdin="cabc\nabc\nbca").is_refusal("row 2 has 3")


def test_one_column_is_written_so(cli):
    written = cli("show", "-", "--json", "--no-packed", stdin="12\n34").out
    assert json.loads(written)["packed"] is False and shown(cli, written)[0] == [[12], [34]]


@pytest.mark.parametrize("seed", seeds(13))
def test_what_is_printed_on_a_narrow_board_reads_back(cli, file, seed):
    rng = random.Random(seed)
    rows, columns = rng.choice([(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 1), (3, 1), (2, 2), (2, 3), (3, 2)])
    keys = {"grid": [rng.choices([1, 2], k=columns) for _ in range(rows)], "length": {"max": 4}}
    if seed % 2 and rows * columns > 1:
        cells = [(row, column) for row in range(1, rows + 1) for column in range(1, columns + 1)]
        keys["pairs"] = [cells[:2], cells[-2:]][: 1 + (len(cells) > 3 and columns != 3)]
    puzzle = file(json.dumps(keys))
    for result in gridwalk.paths(Puzzle(**keys)):
        assert gridwalk.check(Puzzle(**keys), result).ok
    for form in ("cells", "grid"):
        solved, listed = (cli(command, puzzle, "--print", form).out for command in ("solve", "list"))
        assert (
            cli("check", puzzle, "-", stdin=solved).code == cli("check", puzzle, "-", "--all", stdin=listed).code == 0
        )


def test_an_attempt_of_cells_on_a_narrow_board(cli, file):
    assert cli("hint", file("size = [3, 3]"), file("1,1 1,2\nx 2,1 2,2\n1,2 1,3\n", "so-far.txt")).code == 0


def test_a_flow_in_small_letters(cli, file):
    assert cli("check", file("A.A\nB.B\n"), "-", "--as", "flow", stdin="AaA\nBbB\n").out.startswith("AC")
