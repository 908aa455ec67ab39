"""A contest's own problem: its promises, its samples, and cases in which its rules matter."""

import json
from itertools import islice, product
from random import Random

import pytest
from judging import BREAKING, around, breaking, fewest_steps, where

import gridwalk
from gridwalk import Puzzle
from gridwalk.judge.problems.catalogue import Wishes, problem_of
from gridwalk.solver.control.budget import Budget

MAZE = {"grid": "#####\n#S..#\n#.#E#\n#####", "start": "S", "end": "E", "objective": "min steps"}
CORNERS = {"grid": "0 0 1\n1 0 0", "symbols": {"0": "open", "1": "blocked"}, "objective": "min steps"}
CORNERS |= {"start": "top-left", "end": "bottom-right"}
DOORS = {"grid": "S.a.\n#A#.\n.E#.", "symbols": {"a": 1, "A": 2}, "start": "S", "end": "E", "revisits": True}
DOORS |= {"state": {"key": "key or next.symbol == 'a'"}, "require": "all(next.symbol != 'A' or key)"}
DOORS |= {"objective": "min steps", "exchange": {"input": "{rows} {columns}\n{map}"}}
WORD = {"grid": "abc\ncab", "symbols": {"a..c": "open"}, "let": {"word": "abba"}}
WORD |= {"require": ["all(symbol == word[step])", "length == len(word)"]}
WORD |= {"exchange": {"input": "{rows} {columns}\n{map}\n{word}", "output": "yes", "none": "no"}}


def doors(grid, **options):
    return fewest_steps(grid, lambda key, it: None if it in "#A"[: 2 - key] else key | (it == "a"), **options)


def spells(grid, word, may_cross=False):
    def goes_on(path):
        if grid[path[-1][0]][path[-1][1]] != word[len(path) - 1]:
            return False
        onward = [cell for cell in around(grid, *path[-1]) if may_cross or cell not in path]
        return len(path) == len(word) or any(goes_on([*path, cell]) for cell in onward)

    return any(goes_on([cell]) for cell in product(range(len(grid)), range(len(grid[0]))))


def judged(keys, function, **options):
    return gridwalk.check_solver(Puzzle(**keys), function, **{"cases": 30, "size": "1..5", **options})


def cases_of(keys, count=30):
    maker = problem_of(Puzzle(**keys), Budget, Wishes()).maker
    return maker, [*maker.edge_cases(), *islice(maker.random_cases(Random(1)), count)]


def rim(grid):
    return {*grid[0], *grid[-1], *(row[0] for row in grid), *(row[-1] for row in grid)}


def shortest_ways(grid):
    ways, end = [[where(grid, "S")]], where(grid, "E")
    for _ in range(fewest_steps(grid)):
        ways = [[*way, (r, c)] for way in ways for r, c in around(grid, *way[-1]) if grid[r][c] != "#"]
    return [way for way in ways if way[-1] == end]


@pytest.mark.parametrize(
    ("promise", "is_kept"),
    [
        ("path", lambda grid: fewest_steps(grid) is not None),
        ("unique", lambda grid: len(shortest_ways(grid)) == 1),
        (["border", "path"], lambda grid: rim(grid) == {"#"} and fewest_steps(grid) is not None),
        ("count(symbol == '#') == rows", lambda grid: sum(row.count("#") for row in grid) == len(grid)),
        ("all(row != 2 or symbol != '#') and rows > 2", lambda grid: len(grid) > 2 and "#" not in grid[1]),
        ("first.column < last.column", lambda grid: where(grid, "S")[1] < where(grid, "E")[1]),
    ],
)
def test_every_case_keeps_the_promises_and_so_does_every_step_of_shrinking(promise, is_kept):
    keys, asked = MAZE | {"exchange": {"promise": promise, "size": "1..5"}}, []

    def wrong_when_large(grid):
        asked.append(grid)
        return 99 if len(grid) > 3 else fewest_steps(grid)

    assert judged(keys, wrong_when_large, size=None).input.split()[1] == "4"
    assert all(map(is_kept, asked)) and all(is_kept(case.grid) for case in cases_of(keys)[1])


@pytest.mark.parametrize("promise", ["count(symbol == 'S') == 2", "rows > 9 and rows < 3", "sum(value) < 0"])
def test_a_promise_that_cannot_be_kept(cli, file, promise):
    problem = file(json.dumps(MAZE | {"exchange": {"promise": promise}}))
    assert cli("generate", problem, "--size", "2..3").is_refusal("promise", promise)


@pytest.mark.parametrize(
    ("function", "line"),
    [
        (lambda grid: fewest_steps(grid) or 0, 'promise = "path"'),
        (lambda grid: fewest_steps(grid) if rim(grid) == {"#"} else 1 // 0, 'promise = "border"'),
    ],
)
def test_a_missing_promise_is_named(function, line):
    assert line in judged(MAZE | {"exchange": {}}, function).cause


def test_no_promise_is_blamed_for_a_plain_fault():
    assert "promise" not in (judged(MAZE | {"exchange": {}}, lambda grid: min(fewest_steps(grid) or 0, 3)).cause or "")


@pytest.mark.parametrize(("keys", "function"), [(BREAKING, breaking), (DOORS, doors), (WORD, spells)])
def test_a_right_function_gets_the_constants_and_passes(keys, function):
    assert (report := judged(keys, function)).ok and report.with_path and report.without_path


@pytest.mark.parametrize(
    ("keys", "function", "cause"),
    [
        (BREAKING, lambda grid, k: breaking(grid, k, forgets=True), "seen whatever the state"),
        (BREAKING, lambda grid, k: breaking(grid, k + 1), ""),
        (DOORS, lambda grid: doors(grid, forgets=True), "seen whatever the state"),
        (WORD, lambda grid, word: spells(grid, word, may_cross=True), ""),
    ],
)
def test_the_usual_faults_are_caught(keys, function, cause):
    report = judged(keys, function, cases=None, size=None)
    assert report.verdict == "WA" and cause in (report.cause or "")


def test_swapped_rows_and_columns_are_named():
    def swapped(grid, start, end):
        ends = [(c - 1, r - 1) for r, c in (start, end)]
        return fewest_steps(grid, lambda _, it: None if it or grid[ends[0][0]][ends[0][1]] else 0, ends=ends)

    keys = CORNERS | {"grid": "0 0 0\n1 1 0\n0 0 0", "exchange": {"input": "{rows}\n{grid}\n{start}\n{end}"}}
    assert "swapping rows and columns" in judged(keys, swapped).cause


def test_every_input_is_tried_where_there_are_few():
    asked = set()

    def knight(rows, columns, start, end):
        asked.add((start, end))
        keys = {"size": (rows, columns), "moves": "knight", "start": start, "end": end}
        return gridwalk.solve(Puzzle(**keys, objective="min steps"), engine="search").value

    keys = {"size": (3, 4), "moves": "knight", "start": (1, 1), "end": (2, 3), "objective": "min steps"}
    assert judged(keys | {"exchange": {"input": "{start} {end}"}}, knight, size=None).ok and len(asked) == 12 * 12


def test_a_constant_varies_as_the_file_says():
    usual, wide = (BREAKING | {"exchange": BREAKING["exchange"] | more} for more in ({}, {"vary": {"k": "5..7"}}))
    assert [{dict(case.amounts)["k"] for case in cases_of(it)[1]} for it in (usual, wide)] == [{0, 1, 2}, {5, 6, 7}]


def test_floors_vary_and_any_side_may_be_the_way_out():
    keys = {"grid": "S.\n#.\n..\n.#", "floors": 2, "start": "S", "end": ["top", "right"], "objective": "min steps"}
    _, cases = cases_of(keys | {"exchange": {"input": "{floors} {rows // floors} {columns}\n{map}"}})
    assert len({dict(case.amounts)["floors"] for case in cases}) > 2
    assert gridwalk.count(Puzzle(size=(3, 3), start=(2, 2), end=["top", "right"], length=2)) == 2


@pytest.fixture
def samples(tmp_path):
    def write(**texts):
        (folder := tmp_path / "samples").mkdir()
        for name, text in texts.items():
            (folder / ".".join(name.split("_")[::-1])).write_text(text)
        return folder

    return write


def test_samples_are_the_first_cases(samples):
    folder = samples(in_1="1\n1 14 2\nS.....W..W...E\n", ans_1="13\r\n", in_2="1\n\n1 2  0\nSE")
    assert judged(BREAKING, breaking, samples=folder, cases=0).ok
    report = judged(BREAKING, lambda grid, k: min(9, breaking(grid, k) or 0), samples=folder)
    assert (report.verdict, report.stage) == ("WA", "the contest's samples")


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ({"in_1": "1\n1 3 1\nSWE\n", "out_1": "3\n"}, "1.out: Gridwalk answers 1.in otherwise"),
        ({"in_1": "1\n1 3\nSWE\n"}, "1.in, line 2"),
        ({"in_1": "1\n1 3 0\nSWE\n"}, "breaks the promise 'path'"),
        ({"in_1": "1\n1 3\n1\nSWE\n"}, "line 2: this is '1 3', where the template writes '1 3 1'"),
        ({"ans_1": "2"}, "no sample"),
    ],
)
def test_samples_test_the_problem_file_first(cli, file, samples, texts, words):
    problem = file(json.dumps(BREAKING | {"exchange": BREAKING["exchange"] | {"promise": "path"}}))
    assert cli("judge", problem, "--samples", samples(**texts), "--", "false").is_refusal(words)


def test_line_breaks_among_numbers_do_not_matter(cli, file):
    problem = file(json.dumps(CORNERS | {"exchange": {"none": "-1"}}), "problem")
    assert cli("solve", file("2 2\n2 0 0 1\n0 1 3 0\n1\n0"), "--problem", problem).lines == ["2", "-1"]


def test_nobody_is_blamed_for_an_input_that_breaks_a_promise(cli, file):
    problem = file(json.dumps(CORNERS | {"exchange": {"promise": "path"}}), "problem")
    assert cli("check", file("1\n1 3\n0 1 0"), "-", "--problem", problem, stdin="0").is_refusal("promise 'path'")
