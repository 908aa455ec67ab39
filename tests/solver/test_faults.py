"""Faults that real use turned up, each with its right value."""

import random
import re
import shutil

import pytest
from brute import Brute
from conftest import ENGINES
from draws import digit_grid
from test_brute_force import assert_solves
from test_judge import judged, solver
from test_sources import needs

import gridwalk
from gridwalk import Puzzle

CORNERS = ["--start", "top-left", "--end", "bottom-right"]
TOURS = """for _ in range(int(input())):
    n, m = map(int, input().split())
    print("Yes" if n * m == 2 or min(n, m) > 1 and n * m % 2 == 0 else "No")
"""
JAVA = """class Braces { char open = '{'; }
public class Tours { public static void main(String[] a) { byte[] hoard = new byte[%d << 20];
java.util.Scanner in = new java.util.Scanner(System.in); for (int t = in.nextInt(); t > 0; t--) {
long n = in.nextLong(), m = in.nextLong();
System.out.println(n + m == 3 || n > 1 && m > 1 && (n & m & 1) == hoard[9] ? "Yes" : "No"); } } }"""


@pytest.fixture
def few_shapes(monkeypatch):
    monkeypatch.setattr("gridwalk.judge.cases.hamilton.MOST_CASES", 10)


@pytest.mark.parametrize("options", [*({"engine": engine} for engine in ENGINES), {"shortcuts": False}])
def test_an_objective_that_comes_twice(options):
    puzzle = Puzzle(grid="1 9\n1 1", start="top-left", end="bottom-right", objective=["min steps", "max sum"])
    assert gridwalk.solve(puzzle, custom=["min steps"], **options).values == [2, 11, 2]


@pytest.mark.parametrize("seed", range(4))
def test_a_relaxed_task_is_not_given_the_strict_bound(seed):
    grid = [random.Random(seed * 8 + row).choices(range(10), k=8) for row in range(8)]
    puzzle = Puzzle(grid=grid, start="top-left", length={"max": 10}, divisible_by=997, objective="max-sum")
    assert gridwalk.solve(puzzle, workers=1).value == gridwalk.solve(puzzle, engine="search").value


def test_many_workers_bring_no_subsolver_that_presolves(cli):
    ran = cli("solve", "toll-road", "--no-shortcuts", "--param", "num_workers=32", "--param", "log_search_progress=1")
    running = re.findall(r"(?:full problem|first solution|interleaved) subsolvers: (.*)", ran.err)
    assert running and not re.search("shaving|shared_tree|lns", "".join(running))


@pytest.mark.parametrize(
    ("command", "parameter"),
    [
        ("solve", "num_search_workers=8"),
        ("solve", "check_drat_proof=true"),
        ("solve", "output_drat_proof=true"),
        ("solve", "use_objective_shaving_search=true"),
        ("solve", "filter_subsolvers=objective_shaving"),
        ("list", "interleave_search=true"),
        ("list", "subsolvers=no_lp"),
    ],
)
def test_a_parameter_that_cannot_work(cli, command, parameter):
    assert cli(command, "sum-path", "--no-shortcuts", "--param", parameter).is_refusal(parameter.partition("=")[0])


def test_a_count_lists_whatever_the_subsolvers():
    keys = {"grid": digit_grid(random.Random(1), 2, 3), "start": "left"}
    options = {"shortcuts": False, "parameters": {"interleave_search": True}}
    assert gridwalk.count(Puzzle(**keys), **options) == len(Brute(keys).paths)
    assert_solves(keys, Brute(keys), "cpsat", **options)


def test_waiting_is_not_computing(cli, file, few_shapes):
    source = file("import time; time.sleep(0.7)\n" + TOURS, "sol.py")
    assert judged(cli, "hamilton", source, "--run-limit", 0.5, "--cases", 0)["verdict"] == "AC"


def test_the_time_of_children_that_have_ended_counts(cli, few_shapes):
    burn = "import time\nwhile time.process_time() < 0.2: pass"
    python, *right = solver("hamilton", "right")[1:]
    script = 'for _ in 1 2 3 4; do "$0" -c "$1"; done; shift; "$0" "$@"'
    command = ["--", "sh", "-c", script, python, burn, *right]
    report = judged(cli, "hamilton", "--run-limit", 0.6, "--shrink-time", 0, *command)
    assert report["verdict"] == "TLE" and "CPU" in report["reason"]


@needs("gcc")
@pytest.mark.parametrize("limit", [24, 900])
@pytest.mark.slow
def test_a_short_peak_of_memory(cli, file, monkeypatch, limit):
    """The first limit is below Gridwalk's own size, and the second above."""
    monkeypatch.setattr("gridwalk.judge.submissions.family.Family.measure", lambda family: None)
    code = "#include <stdlib.h>\nint main() { volatile char *p = malloc(N); for (long i = N; i--;) p[i] = 1; }"
    for megabytes, verdict in ((limit + 4, "MLE"), (1, "PE")):
        source = file(code.replace("N", f"({megabytes}L << 20)"), "sol.c")
        options = ["--memory-limit", limit, "--shrink-time", 0, "--run-limit", 60]
        report = judged(cli, "hamilton", source, *options)
        assert (report["verdict"], report["repeats"]) == (verdict, True)


@needs("javac")
@pytest.mark.parametrize(("megabytes", "verdict"), [(108, "AC"), (140, "MLE")])
@pytest.mark.slow
def test_java_gets_the_whole_limit_as_heap(cli, file, few_shapes, megabytes, verdict):
    options = ["--memory-limit", 128, "--cases", 0, "--shrink-time", 0, "--run-limit", 30]
    assert judged(cli, "hamilton", file(JAVA % megabytes, "mine.java"), *options)["verdict"] == verdict


@pytest.mark.parametrize("name", ["sol.py", "heapq.py"])
def test_a_script_runs_alone(cli, file, few_shapes, name):
    file("raise SystemExit(1)", "heapq.py")
    source = file("import heapq, os; heapq.heapify, os.environ['ONLINE_JUDGE']\n" + TOURS, name)
    assert judged(cli, "hamilton", source, "--cases", 0)["verdict"] == "AC"


@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
def test_cpp_is_built_under_the_newest_standard_that_takes_it(cli, file):
    head = "#include <cstdio>\n#include <array>\nusing namespace std;\n"
    main = 'int main() { NAME = __cplusplus / 100; printf("%d", NAME); }'
    new, old = (
        cli("judge", "hamilton", file(f"{head}int {name};{main.replace('NAME', name)}", "a.cpp"), "--json")
        for name in ("year", "data")
    )
    assert int(new.objects[0]["got"]) >= 2020 and "built as" not in new.err
    assert old.objects[0]["got"] == "2014" and "built as gnu++14" in old.err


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
