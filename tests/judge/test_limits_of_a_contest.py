"""The judge at a contest's limits: the largest cases, the clock, what a file leaves unsaid, and true causes."""

import json
import shutil
import sys
from collections import Counter
from functools import partial
from heapq import heappop, heappush
from itertools import islice, permutations
from random import Random

import pytest
from brute import Brute
from running import seeds

import gridwalk
from gridwalk import InputError, Puzzle
from gridwalk.judge.problems.catalogue import Wishes, problem_of
from gridwalk.puzzle.exchange.table import Case
from gridwalk.solver.control.budget import Budget

CORNERS = {"start": "top-left", "end": "bottom-right"}
MAZE = {"grid": "..#\n#..\n.#.", **CORNERS, "objective": "min steps"}
OPEN_ENDS = "first.symbol == '.' and last.symbol == '.'"
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
TOLLS = {"grid": "2 4 3\n5 2 4", **CORNERS, "moves": ["right", "down"], "objective": "min sum"}


def judged(keys, function, cases=30, samples=None, **exchange):
    return gridwalk.check_solver(Puzzle(**keys, exchange=exchange), function, cases=cases, samples=samples)


def fewest_steps(grid, moves=STEPS, looks_at_the_start=True):
    away = {} if looks_at_the_start and grid[0][0] == "#" else {(0, 0): 0}
    queue = list(away)
    for r, c in queue:
        for a, b in ((r + down, c + right) for down, right in moves):
            if 0 <= a < len(grid) and 0 <= b < len(grid[0]) and grid[a][b] != "#" and (a, b) not in away:
                away[a, b] = away[r, c] + 1
                queue.append((a, b))
    return away.get((len(grid) - 1, len(grid[0]) - 1))


def least_toll(grid):
    least = {}
    for r, row in enumerate(grid):
        for c, toll in enumerate(row):
            least[r, c] = toll + min((least[it] for it in ((r - 1, c), (r, c - 1)) if it in least), default=0)
    return least[r, c]


def test_each_band_of_sizes_gets_cases_and_a_seed_repeats_them():
    def cases():
        maker = problem_of(Puzzle(**MAZE, exchange={}), Budget, Wishes()).maker
        return list(islice(maker.trial_cases(Random(1), is_endless=True), 150))

    first = cases()
    bands = Counter(sum(max(case[:2]) > side for side in (4, 8)) for case in first)
    assert first == cases() and min(bands[band] for band in range(3)) >= 10


def is_caught(keys, exchange, is_wrong_on, cases=1500):
    """Among the first random cases is one that a program fails."""
    problem = problem_of(Puzzle(**keys, exchange=exchange), Budget, Wishes())
    stream = islice(problem.maker.trial_cases(Random(1), is_endless=True), cases)
    return any(is_wrong_on(case.grid) for case in stream)


def least_heat(grid, mark=lambda down, right: (down, right)):
    """At most three steps straight on, and no U-turn. `mark` is what the search notes of its direction."""
    seen, heap = set(), [(0, 0, 0, 0, 0, 0)]
    while heap:
        heat, r, c, down, right, run = heappop(heap)
        if (r + 1, c + 1) == (len(grid), len(grid[0])):
            return heat
        if (r, c, mark(down, right), run) not in seen:
            seen.add((r, c, mark(down, right), run))
            for dr, dc in set(STEPS) - {(-down, -right)}:
                now = run + 1 if (dr, dc) == (down, right) else 1
                if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]) and now <= 3:
                    heappush(heap, (heat + grid[r + dr][c + dc], r + dr, c + dc, dr, dc, now))
    return None


@pytest.mark.parametrize(
    "half", [lambda down, right: down, pytest.param(lambda down, right: right, marks=pytest.mark.slow)]
)
def test_a_search_that_notes_half_of_its_direction_is_caught(half):
    keys = {"grid": "2 4 1\n3 2 9", **CORNERS, "objective": "min sum - first", "revisits": True}
    keys |= {"u_turns": False, "straight": {"max": 3}}
    assert is_caught(keys, {"size": "1..30"}, lambda grid: least_heat(grid, half) != least_heat(grid))


@pytest.mark.parametrize("missing", [(-2, 1), (1, -2), (-1, -2), (-2, -1)])
def test_a_missing_move_that_leads_back_is_caught(missing):
    hops = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    others = [hop for hop in hops if hop != missing]
    keys = {**MAZE, "grid": "....\n.#..\n....", "moves": "knight"}
    assert is_caught(keys, {"size": "1..30"}, lambda grid: fewest_steps(grid, others) != fewest_steps(grid, hops), 150)


def reaches_the_end(case, moves, mark):
    """With at most x steps left and y right. `mark` is what the search notes of a cell and its budgets."""
    shown = {(r, c): entry for r, row in enumerate(case.grid) for c, entry in enumerate(row) if entry != "#"}
    budgets = dict(case.amounts)
    queue = [(cell, budgets["x"], budgets["y"]) for cell in shown if shown[cell] == "S"]
    seen = {mark(*queue[0])}
    for (r, c), x, y in queue:
        for down, right in moves:
            after = (r + down, c + right), x - (right < 0), y - (right > 0)
            if after[0] in shown and min(after[1:]) >= 0 and mark(*after) not in seen:
                seen.add(mark(*after))
                queue.append(after)
    return any(shown[cell] == "E" for cell, _, _ in queue)


def test_keeping_the_first_arrival_is_caught_in_every_order_of_the_moves():
    keys = {"grid": "S.#\n..E", "start": "S", "end": "E", "let": {"x": 1, "y": 2}}
    keys["require"] = ["count(move == 'L') <= x", "count(move == 'R') <= y"]
    exchange = {"input": "{rows} {columns} {x} {y}\n{map}", "output": "Yes", "none": "No", "size": "8..9"}
    problem = problem_of(Puzzle(**keys, exchange=exchange), Budget, Wishes())
    passing = list(permutations(STEPS))
    for case in islice(problem.maker.trial_cases(Random(3), is_endless=True), 2000):
        if reaches_the_end(case, STEPS, lambda *state: state):
            passing = [moves for moves in passing if reaches_the_end(case, moves, lambda cell, *_: cell)]
        if not passing:
            break
    assert not passing


def test_a_mirror_image_keeps_its_ends_on_their_cells():
    case = Case(2, 3, ((1, 2, 3), (4, 5, 6)), start=(1, 3), end=(2, 1))
    assert case.transposed() == Case(3, 2, ((1, 4), (2, 5), (3, 6)), start=(3, 1), end=(1, 2))
    assert case.upside_down() == Case(2, 3, ((4, 5, 6), (1, 2, 3)), start=(2, 3), end=(1, 1))


def test_a_long_path_at_the_largest_size_shows_a_short_integer(monkeypatch):
    monkeypatch.setattr("gridwalk.judge.diagnosis.Diagnosis.shrunk", lambda diagnosis, failure: failure)
    monkeypatch.setattr("gridwalk.judge.referees.grids.GridReferee.confirm", lambda referee, case: None)

    def in_16_bits(grid):
        steps = fewest_steps(grid)
        return steps and (steps + 2**15) % 2**16 - 2**15

    report = judged(MAZE, in_16_bits, size="1..270", cases=0)
    assert (report.verdict, report.stage) == ("WA", "the largest cases") and "16 bits" in report.cause


def test_a_case_whose_answer_is_too_slow_is_still_run(monkeypatch):
    monkeypatch.setattr("gridwalk.judge.cases.aimed.LARGEST_WORK", 0)
    passed = judged(MAZE, lambda grid: fewest_steps(grid) if len(grid) < 40 else -5, size="1..40", cases=0)
    assert passed.ok and passed.unchecked >= 3 and "only for time, memory and crashes" in passed
    crashed = judged(MAZE, lambda grid: fewest_steps(grid) if len(grid) < 40 else 1 // 0, size="1..40", cases=0)
    assert crashed.verdict == "RE" and crashed.input.startswith("1\n40 1\n")


def test_a_run_is_allowed_five_seconds_a_case_at_most():
    problem = problem_of(Puzzle(**MAZE, exchange={"size": "100"}), Budget, Wishes())
    (case,) = next(problem.maker.largest(Random(0)))
    assert problem.maker.seconds_for(case) == 5


def judge_script(cli, file, script, *flags, **exchange):
    keys = {"grid": [[1, 2], [3, 4]], **CORNERS, "objective": "max first", "exchange": {"cases": "one", **exchange}}
    ran = cli("judge", file(json.dumps(keys)), "--json", "--shrink-time", 0, *flags, "--", "sh", "-c", script)
    return ran.objects[0]


FIRST_VALUE = "read size; read first rest; echo $first"


def test_the_files_limits_hold_unless_a_flag_overrides_them(cli, file):
    hungry = f"{sys.executable} -Sc 'x = bytes(1) * 60_000_000'; {FIRST_VALUE}"
    assert judge_script(cli, file, hungry, size="2", memory_limit=30)["verdict"] == "MLE"
    passed = judge_script(cli, file, hungry, "--memory-limit", 200, "--cases", 0, size="2", memory_limit=30)
    assert passed["verdict"] == "AC" and 55 < passed["memory"] < 100 and passed["slowest"]["size"] == [2, 2]
    assert "0.1 s" in judge_script(cli, file, "while :; do :; done", run_limit=0.1)["reason"]


@pytest.mark.parametrize("limit", [{"run_limit": 0}, {"run_limit": "2s"}, {"memory_limit": 0.5}, {"run_limit": True}])
def test_a_limit_that_is_no_number_above_zero(limit):
    with pytest.raises(InputError, match=f"exchange: {min(limit)}: expected a number"):
        Puzzle(**MAZE, exchange=limit)


def test_runs_that_share_a_file_are_not_blamed(cli, file):
    script = f"({FIRST_VALUE}) > answer.txt; sleep 0.005; cat answer.txt"
    assert judge_script(cli, file, script, "--cases", 60, "--workers", 2, size="1..4")["verdict"] == "AC"


def test_seconds_bound_the_making_of_cases(slow_clock):
    slow = Puzzle(grid=[[1, -9], [9, 1]], objective="max sum", exchange={"size": "30"})
    assert gridwalk.check_solver(slow, lambda grid: 0, seconds=0.2).verdict == "UNDECIDED"


def test_a_blocked_end_is_undecided_unless_something_settles_it(tmp_path):
    careless = partial(fewest_steps, looks_at_the_start=False)
    report = judged(MAZE, careless)
    assert report.verdict == "UNDECIDED" and report.input.split("\n")[2].startswith("#")
    promise = json.loads(report.reason.partition("promise = ")[2])
    assert judged(MAZE, careless, promise=promise).ok and judged(MAZE, fewest_steps).ok
    (tmp_path / "1.in").write_text("1\n2 2\n# #\n# .\n")
    assert judged(MAZE, careless, samples=tmp_path).verdict == "WA"


def test_another_fault_comes_before_a_blocked_end():
    report = judged(MAZE, partial(fewest_steps, moves=STEPS[:3], looks_at_the_start=False), cases=150)
    assert report.verdict == "WA" and report.cause.endswith("a missing or wrong move: [-1, 0]")


def test_a_table_of_the_files_size_is_not_blamed():
    report = judged(TOLLS, lambda grid: least_toll(grid) + [0, 0][len(grid) - 1])
    assert report.ok and report.stopped.startswith("RE on") and "--size" in report


@pytest.mark.skipif(not shutil.which("gcc"), reason="there is no C compiler")
def test_wrong_output_from_past_the_end_of_a_table_is_not_blamed(cli, file):
    source = """#include <stdio.h>
    int table[3];
    int main() {
        int rows, columns;
        scanf("%d %d", &rows, &columns);
        for (int c = 0; c < columns; c++) scanf("%d", &table[c]);
        printf("%d\\n", table[0] + (columns > 3));
    }"""
    keys = {**TOLLS, "objective": "max first", "exchange": {"cases": "one"}}
    report = cli("judge", file(json.dumps(keys)), file(source, "table.c"), "--cases", 20, "--json").objects[0]
    assert report["verdict"] == "AC" and report["stopped"].startswith("WA on")


@pytest.mark.parametrize("exchange", [{}, {"promise": ["path", "count(symbol == 'T') == 2"], "size": "1..60"}])
def test_two_ends_with_one_mark(exchange):
    keys = {"grid": "T.#.\n...T", "start": "T", "end": "T", "objective": "min steps", "require": "steps > 0"}
    maker = problem_of(Puzzle(**keys, exchange=exchange), Budget, Wishes()).maker
    cases = [*islice(maker.random_cases(Random(0)), 20), *(case for (case,) in maker.largest(Random(0)))]
    assert {case.entries.count("T") for case in cases} == {2}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "class Solution:\n    def minPathSum(self, grid):\n        return 0\n"),
        ("a.cpp", "class Solution {\npublic:\n    int minPathSum(vector<vector<int>>& grid) { return 0; }\n};"),
    ],
)
def test_a_class_without_a_main(cli, file, name, source):
    assert cli("judge", "maze-problem", file(source, name)).is_refusal("class Solution", "check_solver")


def test_no_advice_goes_against_stated_values():
    report = judged(TOLLS, lambda grid: min(1000, least_toll(grid)), size="1..10", values="0..500")
    assert "sentinel" in report.cause and "--values" not in report


def test_two_faults_have_no_one_cause():
    def wrong_twice(grid):
        steps = fewest_steps(grid, moves=STEPS[:2])
        return steps and steps + (len(grid) == 2)

    assert judged(MAZE, wrong_twice, promise=OPEN_ENDS).cause is None


def test_a_wrong_search_is_aimed_at_where_cells_are_counted():
    keys = {"grid": "S.#\n...", "start": "S", "revisits": True, "require": "count(move == 'L') <= 1"}
    problem = problem_of(Puzzle(**keys, exchange={"output": "{count_ends}", "size": "6..8"}), Budget, Wishes())
    marking, *_ = [mistake for mistake in problem.mistakes if "whatever the state" in mistake.words]
    case = next(problem.maker.random_cases(Random(0)))
    assert marking.is_sure and marking.forms[0](case).has_path


@pytest.mark.parametrize("seed", seeds(4))
def test_dominated_arrivals_lose_no_best_walk(seed):
    rng = Random(seed)
    keys = {"grid": [rng.choices([0, 0, 1, 2], k=4) for _ in range(3)], **CORNERS, "objective": ["min-length"]}
    keys |= {"sum": {"max": rng.randint(1, 4)}}
    best = sorted(map(list, Brute(keys).tied_best()))
    spelled_out = {"state": {"left": {"first": f"{keys['sum']['max']} - value", "next": "left - next.value"}}}
    for rule in (keys, {**keys, "sum": None, **spelled_out, "require": "all(left >= 0)"}):
        assert sorted(found.path for found in gridwalk.paths(Puzzle(**rule, revisits=True), optimal=True)) == best
