"""Files that come from elsewhere: source code, titles, addresses and foreign formats."""

import pytest

import gridwalk
from gridwalk import Puzzle

CORNERS = ["--start", "top-left", "--end", "bottom-right"]


@pytest.mark.parametrize(
    "text",
    [
        "const map = [\n  [0, 0, 1], // the top\n  [1, 0, 0],\n];\n",
        "let grid: number[][] = [[0, 0, 1], [1, 0, 0]]",
        "grid = [[0, 0, 1], [1, 0, 0]];",
        "maze = [[0, 0, 1], [1, 0, 0]]",
        "static final int[][] MAP = new int[][] {\n  {0, 0, 1},\n  {1, 0, 0}\n};\n",
        "/* rooms */\nint map[2][3] = {{0, 0, 1}, {1, 0, 0}};",
        "std::vector<std::vector<int>> g = {{0, 0, 1}, {1, 0, 0}};",
        "{{0, 0, 1}, {1, 0, 0}}",
        "let map = vec![\n  vec![0, 0, 1],\n  vec![1, 0, 0],\n];\n",
        "const MAP: [[u8; 3]; 2] = [[0, 0, 1], [1, 0, 0]];",
        "grid := [][]int{{0, 0, 1}, {1, 0, 0}}",
        "char[][] map = {{'.', '.', '#'}, {'#', '.', '.'}};",
        'String[] map = {"..#", "#.."};',
    ],
)
def test_an_array_from_source_code(cli, text):
    ran = cli("list", "-", *CORNERS, "--symbol", "1=blocked", "--cells", stdin=text)
    assert ran.out == "1,1 1,2 2,2 2,3\n", ran.err


@pytest.mark.parametrize(
    "text", ["#######\n#A  # #\n# #   #\n#   #B#\n#######\n", "5 7\n#######\n#A  #\n# #   #\n#   #B#\n#######"]
)
def test_corridors_of_spaces(cli, text):
    assert cli("solve", "-", "--start", "A", "--end", "B", "--objective", "min steps", stdin=text).out == "6\n"


@pytest.mark.parametrize(
    "top", ["Garden costs,,\n,,\n", "# costs in 2024\n# by row\n", "// costs\n", "one,two,three\n"]
)
def test_a_title_above_numbers(cli, top):
    ran = cli("solve", "-", *CORNERS, "--objective", "min sum", stdin=top + "3,1,4\n1,5,9\n")
    assert ran.out == "17\n" and "taken for a title" in ran.err


@pytest.mark.parametrize("top", ["three,1,4\n", "inf,inf,inf\n", "start = 'left'\n", "a,b,c\n"])
def test_what_may_be_no_title_is_not_dropped(cli, top):
    assert cli("solve", "-", *CORNERS, stdin=top + "3,1,4\n1,5,9\n").is_refusal()


@pytest.mark.parametrize(("clue", "loops"), [("0n", 1), ("0U", 1), ("0e", 1), ("1s", 0)])
def test_a_yajilins_arrow_as_a_letter(clue, loops):
    assert gridwalk.count(Puzzle(genre="yajilin", grid=f". . .\n. {clue} .\n. . .")) == loops


@pytest.mark.parametrize("query", ["simpleloop/4/4//", "lang=ja&type=player&simpleloop/4/4/0000"])
def test_other_forms_of_an_address(cli, query):
    assert cli("count", f"https://puzz.link/p?{query}").out == "6\n"


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "picture"),
        (b'<?xml version="1.0"?>\n<svg>', "picture"),
        (b"PK\x03\x04\0", "workbook"),
        (b"pzprv3\nslither\n2\n2\n. 3\n. .\n", "pzprv3"),
        (b"7x7t0:a2b3c1\n", "Tatham"),
    ],
)
def test_a_foreign_file_is_named(cli, data, kind):
    assert cli("solve", "-", stdin=data).is_refusal("seems to be", kind, "Gridwalk reads")


def test_messages_tell_the_truth(cli):
    assert cli("solve", "-", *CORNERS, stdin=("." * 2000 + "\n") * 1500).is_refusal("1500 by 2000")
    assert cli("make", "sudoku").is_refusal("masyu") and "yajilin" not in cli("make", "sudoku").err
    assert "SVG" in cli("solve", "sum-path", "--draw", "page.pdf").err
    assert "order" not in cli("count", "slitherlink").err
