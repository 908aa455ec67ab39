"""Grids as they are published: symbols, formats, and the forms of a path."""

import json
import os
import pty
import random
from xml.etree import ElementTree

import numpy
import pytest
from draws import any_puzzle
from files import ANY_FORMAT, FUZZ, shown, survives
from hypothesis import given
from hypothesis import strategies as st
from running import process, seeds

import gridwalk
from gridwalk import InputError, Puzzle

ROWS = [[12, -4, 7], [3, 5, 10]]
DIGITS = [[0, 0, 1], [7, 5, 1], [3, 4, 6], [3, 6, 7]]
FORMATS = {
    "json": (json.dumps(ROWS, indent=1), ROWS),
    "python": ("[[12, -4, 7],\n [3, 5, 10],]\n", ROWS),
    "strings": ("['#.#', '.>.']\n", [["#", ".", "#"], [".", ">", "."]]),
    "quoted digits": ('[["1","0"],["0","1"]]', [[1, 0], [0, 1]]),
    "printed": (str(numpy.array(ROWS)), ROWS),
    "printed floats": (str(numpy.array(ROWS, float)), ROWS),
    "printed column": (str(numpy.array([[3], [-2]])), [[3], [-2]]),
    "printed text": (str(numpy.array([["#", "."], [".", "."]])), [["#", "."], [".", "."]]),
    "repr": (repr(numpy.array(ROWS, "int16")), ROWS),
    "savetxt": ("".join(" ".join(f"{value:.18e}" for value in row) + "\n" for row in ROWS), ROWS),
    "markdown": ("| 12 | -4 | 7 |\n|:--|---|--:|\n| 3 | 5 | 10 |\n", ROWS),
    "size line": ("2 3\n12 -4 7\n3 5 10\n", ROWS),
    "width first": ("3 2\n12 -4 7\n3 5 10\n", ROWS),
    "side line": ("2\n10 -4\n3 5\n", [[10, -4], [3, 5]]),
    "packed": ("001\n751\n346\n367\n", DIGITS),
    "packed under a size": ("4 3\n001\n751\n346\n367\n", DIGITS),
    "packed with walls": ("12\n##\n", [[1, 2], ["#", "#"]]),
    "map under a side": ("2\n.v\n#.\n", [[".", "v"], ["#", "."]]),
    "tabs with blanks": ("1\t\t3\n\t5\t4\n", [[1, "", 3], ["", 5, 4]]),
    "csv with blanks": ('"1",,3\n,,\n7,8,\n', [[1, "", 3], ["", "", ""], [7, 8, ""]]),
}


@pytest.mark.parametrize(
    "saved", ["crlf", "powershell", "no final newline", "ctrl-z", "blank lines", "non-breaking spaces"]
)
@pytest.mark.parametrize("name", FORMATS)
def test_formats(cli, name, saved):
    text, grid = FORMATS[name]
    assert shown(cli, text) == shown(cli, ANY_FORMAT[saved](text)) == (grid, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#.#\n#Q#\n", ["line 2", "cell 2,2 is 'Q'", "--symbol"]),
        ("1 _ 3\n. 5 4\n", ["'_'", "also marks a blank with '.'"]),
        ("a,b\n1,2\n", ["'a'", "--skip-lines"]),
        (",0,1\n0,5,6\n1,7,8\n", ["row numbers"]),
        ("3\n1 2 3\n4 5 6\n7 8 9\n", ["count is 3", "--skip-lines 1"]),
        ("2\n1 2\n3 4\n", ["hamilton input", "--skip-lines 1"]),
        ("3 4\n1 2 3 4\n", ["looks like a size, 3 by 4", "1 by 4"]),
        ("[[1, 2], [3", ["list of rows"]),
        ("[[1, 2]]\n[[3, 4]]", ["list of rows"]),
        (str(numpy.zeros((40, 40), int)), ["left cells out"]),
        ("1.23457E+11 2\n", ["'1.23457E+11'", "in full"]),
        ("2.50e+00 2\n", ["'2.50e+00'"]),
        pytest.param("[" * 10**5 + "]" * 10**5, ["nested"], id="a deep array"),
        pytest.param("#." * 15_000_000, ["limit"], id="a long map"),
        pytest.param("1," * 15_000_000, ["limit"], id="a long row"),
    ],
)
def test_errors_name_the_cause(cli, text, words):
    assert cli("solve", "-", "--start", "top-left", stdin=text).is_refusal(*words)


def test_symbols(cli):
    flags = ["--symbol", "S=0", "--symbol", "A..Z=blocked", "--symbol", "a..c=1..3", "--start", "S", "--end", "@9"]
    ran = cli("solve", "-", *flags, "--objective", "max sum - 9*count(symbol == 'c')", "--json", stdin="SbT\nca9\n")
    assert (ran.objects[0]["value"], ran.objects[0]["path"]) == (12, [[1, 1], [1, 2], [2, 2], [2, 3]])
    assert gridwalk.count(Puzzle(grid=".>.\n.k.", start="left", end="right", visit="k", visit_all=True)) == 1
    assert shown(cli, "###\n# S\n#\n", "--packed", "--start", "S")[0] == [["#"] * 3, ["#", " ", "S"], ["#", " ", " "]]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"start": "lefft"}, "did you mean 'left'"),
        ({"visit": "Z"}, "no cell shows"),
        ({"in_order": ["@1"]}, "2 cells show"),
        ({"symbols": {"a..c": "1..2"}}, "equally many"),
        ({"symbols": {"1": "blokced"}}, "did you mean 'blocked'"),
        ({"packed": True}, "not packed"),
        ({"symbols": {"2": 10}, "objective": "max-number"}, "cell 1,2 is 10"),
    ],
)
def test_bad_symbols(keys, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(grid="1 2\n1 3", **keys)


@pytest.mark.parametrize(
    ("form", "text"),
    [("value", "3"), ("cells", "1,1 2,1 2,2"), ("values", "1 1 1"), ("moves", "DR"), ("grid", "1 . #\n2 3 .")],
)
def test_each_form_is_printed_and_checked(cli, file, form, text):
    puzzle = file('grid = "1 5 #\\n1 1 7"\nstart = [1, 1]\nend = [2, 2]\nobjective = "min-sum"')
    worst = cli("solve", puzzle, "--objective", "max-sum", "--print", form).out
    assert cli("solve", puzzle, "--print", form).out == text + "\n"
    assert [cli("check", puzzle, "-", stdin=each).out[:2] for each in (text, worst)] == ["AC", "WA"]
    if form != "value":
        assert cli("check", puzzle, "-", "--all", stdin=cli("list", puzzle, "--print", form).out).code == 0


@pytest.mark.parametrize("seed", seeds(13))
def test_what_show_writes_has_the_same_answer(cli, file, seed):
    rng, keys = random.Random(seed), any_puzzle(seed)
    letters = {entry: "a" for entry in keys["grid"][0][:1] if type(entry) is int}
    grid = [[letters.get(entry, entry) for entry in row] for row in keys["grid"]]
    table = ["|" + "|".join(map(str, row)) + "|" for row in grid]
    bare = rng.choice([json.dumps(grid), repr(grid), "\n".join([table[0], "|---|", *table[1:]])])
    flags = [word for value in letters for word in ("--symbol", f"a={value}")]
    for key, value in keys.items():
        written = json.dumps(value).replace(":", "=")
        flags += ["--set", f"{key}={written}"] * (key != "grid")
    wanted, saved = gridwalk.solve(Puzzle(**keys)), cli("show", file(bare), *flags, "--json").out
    (found,) = cli("solve", "-", "--json", stdin=saved).objects
    assert (found["status"], found["values"]) == (wanted.status, wanted.values)
    for form in ["cells", "values", "grid", "moves"]:
        printed = cli("solve", file(saved), "--print", form)
        if printed.code == 0 and len(printed.out.split()) > (form != "moves" and bool(wanted.values)):
            assert cli("check", file(saved), "-", stdin=printed.out).code == 0, form


@FUZZ
@given(
    st.sampled_from(sorted(text for text, _ in FORMATS.values())),
    st.integers(0, 90),
    st.integers(0, 3),
    st.text("[]|,\t\n-. 12a\"'", max_size=3),
    st.sampled_from([None, True, False]),
)
def test_fuzz_damaged_formats(text, place, cut, pieces, packed):
    place %= len(text)
    assert survives((text[:place] + pieces + text[place + cut :]).encode(), None, {"sum": 1, "packed": packed})


def test_changed_contest_rules_are_always_stated(cli):
    ran = cli("solve", "-", "--format", "matrix", "--objective", "min-sum", stdin="12\n34\n")
    assert "divisible_by 3; objective min-sum" in ran.err


def test_show(cli):
    ran = cli("show", "-", "--start", "S", "--set", "in_order=b,a", "--symbol", "T=blocked", stdin="SaT\n.b.\n")
    assert ran.lines[0].split() == ["S", "a/2", "#"] and "'T' is blocked" in ran.out and "start S - Where" in ran.out


def test_a_large_maze_is_drawn_small(cli, tmp_path):
    rng = random.Random(0)
    rows = ["".join("#" if r % 2 and rng.random() < 0.7 else "." for _ in range(141)) for r in range(141)]
    flags = ["--start", "top-left", "--end", "bottom-right", "--objective", "min steps", "--set", "in_order=71,71"]
    ran = cli("solve", "-", *flags, "--show", "--draw", "maze.svg", stdin="\n".join(rows))
    drawing = ran.lines[1:142]
    assert {len(line) for line in drawing} == {141} and drawing[70][70] == "a"
    assert sum(line.count(arrow) for line in drawing for arrow in "→←↑↓") == int(ran.lines[0]) - 2
    assert (tmp_path / "maze.svg").stat().st_size < 10**6
    assert sum(each.tag.endswith("polyline") for each in ElementTree.parse(tmp_path / "maze.svg").iter()) == 1


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_on_a_terminal(no_colour):
    ours, theirs = pty.openpty()
    process(
        "solve", "uphill", "--show", stdout=theirs, env={"TERM": "xterm", "NO_COLOR": no_colour, "PYTHONUTF8": "1"}
    ).communicate()
    written = os.read(ours, 10_000).decode()
    assert "→" in written and ("\x1b[" in written) == (not no_colour)


def test_no_path_among_symbols_is_explained(cli):
    ran = cli("solve", "-", "--start", "S", "--end", "E", "--set", "length=2", stdin="S.E\n")
    assert ran.err == "no path: these rules conflict: start, end, length\n"


def test_a_sheet_whose_first_row_has_one_value_is_no_count(cli):
    numbered = ["--set", "numbered=true", "--set", "visit_all=true", "--print", "grid"]
    assert cli("solve", "-", *numbered, stdin="1\t\t\n\t5\t4\n7\t\t9\n").lines == ["1 2 3", "6 5 4", "7 8 9"]
    assert "--skip-lines 0" in cli("show", "-", stdin="3,,\n1,,2\n,5,\n7,,9\n").err


def test_a_grid_in_a_markdown_fence(cli):
    flags = ["--start", "S", "--end", "E", "--objective", "min steps"]
    assert cli("solve", "-", *flags, stdin="```text\nS.#\n..E\n```\n").lines == ["3"]
    assert cli("solve", "-", *flags, stdin="```\nS.#\n.xE\n```").is_refusal("line 3")
