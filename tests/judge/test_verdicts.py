"""A verdict is earned: rare faults are aimed at, only what was seen is claimed, and no right program is blamed."""

import json
import math
import runpy
from functools import partial
from itertools import islice
from random import Random

import pytest
from brute import Brute
from draws import any_puzzle
from judging import BREAKING, around, breaking, fewest_steps, where
from running import ROOT

import gridwalk
from gridwalk import Puzzle
from gridwalk.judge.problems.catalogue import Wishes, problem_of
from gridwalk.puzzle.tasks import task_of
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.search.state_graph import StateGraph, has_a_state_graph

RARE = runpy.run_path(ROOT / "bench" / "rare_faults.py")["PROBLEMS"]
MAZE = {"grid": "S.#.\n..#E\n....", "start": "S", "end": "E", "objective": "min steps", "exchange": {"none": "-1"}}
DOWN = {"start": "top-left", "end": "bottom-right", "moves": ["right", "down"]}


def judged(keys, function, **options):
    return gridwalk.check_solver(Puzzle(**keys), function, **{"cases": 40, **options})


def test_the_state_graph_against_brute_force():
    settled = 0
    for keys in map(any_puzzle, range(300)):
        task = task_of(Puzzle(**keys))
        if has_a_state_graph(task):
            with Budget().or_stand_aside():
                graph, brute = StateGraph(task, Budget()), Brute(keys)
                (path, is_proved), best = graph.best(), brute.tied_best()
                assert not is_proved or (tuple(task.board.cells_along(path)) in best if path else not best), keys
                counts = len(best), len({path[-1] for path in best}), len({cell for path in best for cell in path})
                for of, count in zip(("paths", "ends", "cells"), counts, strict=True):
                    assert graph.count(of) in (None, count), keys
                settled += is_proved
    assert settled > 50


@pytest.mark.parametrize("problem", RARE, ids=lambda problem: problem.function.__name__)
def test_a_rare_fault_is_caught(problem, monkeypatch):
    monkeypatch.undo()  # the judge gets its usual work
    monkeypatch.setattr("gridwalk.judge.diagnosis.Diagnosis.of", lambda diagnosis, failure: failure)
    assert gridwalk.check_solver(problem.puzzle(), partial(problem.function, True)).verdict == "WA"


def test_a_rule_on_letters_has_a_fair_share_of_paths():
    keys = {"grid": "abc\nacd", "symbols": {"a..e": "open"}, "start": "top-left", "end": "bottom-right"}
    keys |= {"require": "all(symbol == 'abcde'[step % 5])", "exchange": {"output": "y", "none": "n", "size": "3..5"}}
    problem = problem_of(Puzzle(**keys), Budget, Wishes())
    cases = list(islice(problem.maker.random_cases(Random(0)), 40))
    assert 10 <= sum(gridwalk.solve(problem.referee.puzzle(case)).path is not None for case in cases) <= 32


def cheapest(grid, clip=lambda total: total):
    best = {}
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            best[r, c] = clip(value + min((best[it] for it in ((r - 1, c), (r, c - 1)) if it in best), default=0))
    return best[r, c]


@pytest.mark.parametrize(
    ("keys", "function", "cause"),
    [
        (MAZE, lambda grid: (steps := fewest_steps(grid)) and steps + 1, "counting cells for steps"),
        (MAZE, lambda grid: (steps := fewest_steps(grid)) and steps - 1, "a step too few"),
        (BREAKING, lambda grid, k: breaking(grid, k + 1), "off by one: k +1"),
        ({"grid": "0 300\n0 0", **DOWN}, lambda grid: cheapest(grid, partial(min, 999)), "sentinel"),
        ({"grid": "0 2000000000\n0 0", **DOWN}, lambda grid: (cheapest(grid) + 2**31) % 2**32 - 2**31, "32 bits"),
    ],
)
def test_a_usual_mistake_is_named(keys, function, cause):
    assert cause in judged({"objective": "min sum", "exchange": {}} | keys, function).cause


def test_an_ac_says_what_it_could_not_test():
    keys = {"size": (3, 3), **DOWN, "exchange": {"input": "{rows} {columns}", "output": "{count % 1000003}"}}

    def routes(rows, columns):
        return math.comb(rows + columns - 2, rows - 1)

    small = judged(keys, routes, size="1..11")
    assert small.ok and small.untested == []  # these are all the inputs that there are
    walled = keys | {"size": None, "grid": "..\n#.", "exchange": {"output": "{count % 1000003}"}}
    small = judged(walled, lambda grid: len(Brute({"grid": grid, **DOWN, "objective": []}).paths), size="1..4")
    assert small.ok and "modulus" in small.untested[0] and "modulus" in small
    assert "modulus" in judged(keys, routes, size="1..15").cause


@pytest.mark.parametrize(
    ("when_large", "verdict"),
    [(lambda: "inf", "PE"), (lambda: 1000, "WA"), (lambda: 1 // 0, "AC")],
)
def test_on_a_grown_case(when_large, verdict):
    report = judged(MAZE, lambda grid: when_large() if len(grid) > 9 else fewest_steps(grid))
    assert report.verdict == verdict
    if verdict == "AC":
        assert report.stopped.startswith("RE on 1") and report.stopped in report.split("\n")[0]


def test_a_wrong_answer_before_a_crash_on_an_oversize_case(cli, file):
    source = "for _ in range(int(input())):\n    rows, columns = map(int, input().split())\n"
    source += "    print(rows + columns - 2 + (rows > 8), flush=True)\nraise SystemExit(int(rows > 8))"
    problem = {"size": (2, 2), **DOWN, "objective": "min steps", "exchange": {"input": "{rows} {columns}"}}
    ran = cli("judge", file(json.dumps(problem)), file(source, "sol.py"), "--cases", 40, "--shrink-time", 0.5)
    assert ran.code == 1 and ran.out.startswith("WA")


def test_one_wrong_answer_on_a_grown_case_counts():
    wrong = iter([1000])
    report = judged(MAZE, lambda grid: (len(grid) > 9 and next(wrong, 0)) or fewest_steps(grid))
    assert (report.verdict, report.repeats) == ("WA", False)


def test_ends_that_are_given_by_place_are_not_in_the_map(cli, file):
    keys = MAZE | {"exchange": {"input": "{rows} {columns}\n{start} {end}\n{map}"}}

    def solver(grid, start, end):
        assert {entry for row in grid for entry in row} <= {".", "#"}
        return fewest_steps(grid, ends=[(r - 1, c - 1) for r, c in (start, end)])

    assert judged(keys, solver).ok
    stored = cli("solve", "-", "--problem", file(json.dumps(keys)), stdin="1\n1 3\n1 1 1 3\nS.E\n")
    assert stored.lines == ["2"]


def test_a_value_that_nothing_shows_is_named():
    keys = {"grid": "1 -1\n-1 1", **DOWN, "objective": "min sum", "exchange": {"size": "1..3"}}
    report = judged(keys, lambda grid: cheapest([[value or 1 for value in row] for row in grid]))
    assert "--values=-1,1" in report.cause


def test_no_promise_is_advised_that_would_settle_the_question():
    report = judged(MAZE | {"objective": None, "exchange": {"output": "Yes", "none": "No"}}, lambda grid: True)
    assert report.verdict == "WA" and "promise" not in report and "samples" not in report


def test_seconds_keep_it_going():
    keys = {"grid": "0 9\n0 0", **DOWN, "objective": "min sum", "exchange": {"size": "1..3"}}
    calls = []

    def wrong_in_the_end(grid):
        calls.append(grid)
        return cheapest(grid) + (len(calls) > 1500)

    assert judged(keys, wrong_in_the_end).ok
    assert judged(keys, wrong_in_the_end, seconds=600).verdict == "WA"
    assert judged(keys, cheapest, seconds=1e-9).verdict == "UNDECIDED"


@pytest.mark.parametrize("field", ["count_cells", "count_ends"])
def test_the_cells_in_reach(cli, file, field):
    keys = {"grid": "S.#.\n..#.", "start": "S", "revisits": True, "exchange": {"output": f"{{{field}}}"}}

    def in_reach(grid):
        reached = [where(grid, "S")]
        for cell in reached:
            reached += [(r, c) for r, c in around(grid, *cell) if grid[r][c] != "#" and (r, c) not in reached]
        return len(reached)

    assert judged(keys, in_reach).ok and not judged(keys, lambda grid: min(7, in_reach(grid))).ok
    assert cli("solve", "-", "--problem", file(json.dumps(keys)), stdin="1\n1 4\nS . # .").lines == ["2"]


def test_a_portal_joins_each_two_cells_that_show_it():
    keys = {"grid": "S a # a # a\n# # # # b E", "portals": ["a", "b"], "start": "S", "end": "E"}
    pairs = [((1, 2), (1, 4)), ((1, 2), (1, 6)), ((1, 4), (1, 6))]
    paths = sorted(found.path for found in gridwalk.paths(Puzzle(**keys)))
    spelled_out = Puzzle(**keys | {"portals": pairs, "symbols": {"a..b": "open"}})
    assert len(paths) == 2 and paths == sorted(found.path for found in gridwalk.paths(spelled_out))
    maker = problem_of(Puzzle(**keys, objective="min steps", exchange={}), Budget, Wishes()).maker
    assert {case.entries.count("a") for case in islice(maker.random_cases(Random(0)), 40)} >= {0, 1, 2, 3}
    with pytest.raises(gridwalk.InputError, match="limit of 31"):
        Puzzle(grid=[["a"] * 33], portals="a")
