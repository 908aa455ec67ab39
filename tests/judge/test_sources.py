"""`judge` on source files, for problems with a format of their own."""

import contextlib
import io
import os
import subprocess
import sys

import pytest
from judging import judged
from running import ROOT, needs

EXAMPLES = ROOT / "examples"
FUEL = """from math import inf
for case in range(1, int(input()) + 1):
    rows, columns = map(int, input().split())
    fuel = {(r, c): int(word) or inf for r in range(rows) for c, word in enumerate(input().split())}
    best = {cell: inf for cell in fuel} | {(0, 0): fuel[0, 0]}
    for _ in fuel:
        before = dict(best)
        for r, c in fuel:
            around = [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)]
            best[r, c] = min(best[r, c], fuel[r, c] + min(best.get(cell, inf) for cell in around))
        if best == before:
            break
    least = best[rows - 1, columns - 1]
    print(f"Case {case}: {-1 if least == inf else least}")
"""
ROUTES = """while (size := input()) != "0 0":
    rows, columns = map(int, size.split())
    routes = [0, 1] + [0] * (columns - 1)
    for r in range(rows):
        for c, mark in enumerate(input(), 1):
            routes[c] = 0 if mark == "#" else routes[c] + routes[c - 1]
    print(routes[columns] % 998244353)
"""
RIGHT = {"maze": (EXAMPLES / "maze_right.py").read_text(), "fuel": FUEL, "routes": ROUTES}
YES_OR_NO = {
    "sol.c": '#include <stdio.h>\nint main() { long long n, m; scanf("%*d"); while (scanf("%lld %lld", &n, &m) == 2)'
    ' puts(n + m == 3 || (n > 1 && m > 1 && !(n & m & 1)) ? "Yes" : "No"); }',
    "my sol.rs": "fn main() { let t = std::io::read_to_string(std::io::stdin()).unwrap();"
    " let v: Vec<u64> = t.split_whitespace().skip(1).map(|w| w.parse().unwrap()).collect(); for p in v.chunks(2) {"
    ' println!("{}", if p[0] + p[1] == 3 || p[0].min(p[1]) > 1 && p[0] & p[1] & 1 == 0 { "Yes" } else { "No" }) } }',
    "_sol.go": 'package main\nimport "fmt"\n'
    "func main() { var t, n, m int64; for fmt.Scan(&t); t > 0; t-- { fmt.Scan(&n, &m)\n"
    'if n+m == 3 || n > 1 && m > 1 && n&m&1 == 0 { fmt.Println("Yes") } else { fmt.Println("No") } } }',
    "sol.js": "const lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n').slice(1);"
    "console.log(lines.map(l => l.split(' ').map(BigInt))"
    ".map(([n, m]) => n + m == 3 || n > 1 && m > 1 && !(n & m & 1n) ? 'Yes' : 'No').join('\\n'));",
}


@pytest.fixture(autouse=True)
def quick_python(monkeypatch):
    monkeypatch.setenv("PYTHON", f"'{sys.executable}' -S")


def output_of(code, given, monkeypatch):
    with monkeypatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as output:
        patch.setattr(sys, "stdin", io.StringIO(given))
        exec(code, {})
    return output.getvalue()


def without_each_line(name, given):
    """The inputs that lack one row or one column of the only case, and whose ends are open."""
    lines = given.splitlines()
    head, tail = lines[: name == "fuel"], lines[-1:] * (name == "routes")
    rows = [line.split() if name == "fuel" else list(line) for line in lines[len(head) + 1 : len(lines) - len(tail)]]
    grids = [rows[:r] + rows[r + 1 :] for r in range(len(rows))]
    grids += [[row[:c] + row[c + 1 :] for row in rows] for c in range(len(rows[0]))]
    for grid in grids:
        body = [(" " * (name == "fuel")).join(row) for row in grid]
        if not (grid and grid[0]):
            continue
        corners = {grid[0][0], grid[-1][-1]}
        if {"S", "E"} <= set("".join(body)) if name == "maze" else corners.isdisjoint("#0"):
            yield "\n".join([*head, f"{len(grid)} {len(grid[0])}", *body, *tail, ""])


@pytest.mark.parametrize(
    ("name", "right", "faulty", "cause"),
    [
        ("maze", "queue.append(cell)", "queue.appendleft(cell)", None),
        ("maze", "{ways[queue[0]]}", "{ways[queue[0]][::-1]}", None),
        ("maze", "{len(ways[queue[0]])}", "{len(ways[queue[0]]) + 1}", "counting cells for steps"),
        ("maze", "cell not in ways:", 'cell not in ways and move in "RD":', "only moving right and down"),
        ("maze", "cell not in ways:", 'cell not in ways and move != "L":', "a missing or wrong move: [0, -1]"),
        ("fuel", ", (r + 1, c), (r, c + 1)]", "]", "only moving right and down"),
        ("fuel", "(0, 0): fuel[0, 0]", "(0, 0): 0", "leaving out the first cell"),
        ("fuel", "int(word) or inf", "int(word)", None),
        ("fuel", "(r + 1, c), (r, c + 1)]", "(r + 1, c), (r, c + 1), (r, columns - 1 - c)]", None),
        ("routes", " % 998244353", "", "not reduced"),
        ("routes", "routes[c] + routes[c - 1]", "(routes[c] + routes[c - 1]) % 2**32", None),
        ("routes", 'mark == "#"', 'mark == "#" and r', None),
        ("routes", "print(routes", "print((rows > 1) * routes", None),
    ],
)
def test_faulty_solvers_are_caught_and_shrunk(cli, file, monkeypatch, name, right, faulty, cause):
    code, problem = RIGHT[name].replace(right, faulty), f"{name}-problem"
    report = judged(cli, problem, file(code, "sol.py"), "--shrink-time", 100)
    assert report["verdict"] == "WA" and (cause in report["cause"] if cause else report["cause"] is None)
    assert report["got"] == output_of(code, report["input"], monkeypatch) != report["expected"]
    for given in without_each_line(name, report["input"]):
        output = output_of(code, given, monkeypatch)
        assert cli("check", file(given), "-", "--problem", problem, stdin=output).code == 0


@pytest.mark.parametrize(
    "name",
    [
        "maze_right.py",
        "maze_faulty.py",
        pytest.param("fuel_right.cpp", marks=needs("g++")),
        "fuel_faulty.py",
        pytest.param("routes_right.java", marks=needs("javac")),
        pytest.param("routes_faulty.c", marks=needs("gcc")),
    ],
)
def test_the_shipped_solvers(cli, tmp_path, name):
    before = set(os.listdir(EXAMPLES))
    report = judged(cli, f"{name.split('_')[0]}-problem", EXAMPLES / name, "--cases", 3, "--shrink-time", 0)
    assert report["verdict"] == ("AC" if "right" in name else "WA")
    assert set(os.listdir(EXAMPLES)) == before and not os.listdir(tmp_path)


def test_other_tie_breaks_and_line_ends_are_right(cli, file):
    code = RIGHT["maze"].replace("in zip(", "in reversed([*zip(").replace("True):", "True)]):")
    code = "import sys\nsys.stdout.reconfigure(newline='\\r\\n')\n" + code.replace("\\n{", " \\n{")
    assert judged(cli, "maze-problem", file(code, "-$(a b).py"), "--cases", 20)["verdict"] == "AC"


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=needs(tool))
        for name, tool in zip(YES_OR_NO, ["gcc", "rustc", "go", "node"], strict=True)
    ],
)
def test_languages(cli, file, monkeypatch, name):
    monkeypatch.setattr("gridwalk.judge.cases.hamilton.MOST_CASES", 10)
    assert judged(cli, "hamilton", "--cases", 10, "--", file(YES_OR_NO[name], name))["verdict"] == "AC"


@pytest.mark.parametrize(
    ("name", "code"), [("sol.py", "print("), pytest.param("sol.c", "int main( {", marks=needs("gcc"))]
)
def test_a_failed_build(cli, file, name, code):
    report = judged(cli, "hamilton", file(code, name))
    assert report["verdict"] == "CE" and "rror" in report["reason"] and name in report["stderr"]


def test_a_missing_compiler_or_source(cli, file, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler -Wall")
    assert cli("judge", "hamilton", file("", "sol.cpp")).is_refusal("no-such-compiler", "CXX")
    assert cli("judge", "hamilton", "absent.cpp").is_refusal("absent.cpp", "cannot be read")


def test_a_script_that_runs_by_itself_is_left_to(cli, file):
    file("#!/bin/sh\necho by the shell\n", "sol.py").chmod(0o755)
    assert judged(cli, "hamilton", "--shrink-time", 0, "--", "./sol.py")["got"] == "by the shell\n"


@needs("gcc")
def test_a_crash_is_traced_to_its_line_and_replays(cli, file):
    code = '#include <stdio.h>\nint main() { int *volatile nowhere = 0;\n  printf("%d", *nowhere); }\n'
    report = judged(cli, "hamilton", file(code, "it's.c"), "--shrink-time", 0)
    assert report["verdict"] == "RE" and "it's.c, line 3: printf" in report["cause"]
    assert subprocess.run(report["replay"], shell=True, capture_output=True).returncode in (139, -11)


def test_what_a_program_writes_stays_out_of_the_users_folder(cli, file, tmp_path):
    source = file("import os\nopen('debug.txt', 'w')\nprint(os.getcwd())", "sol.py")
    folder = judged(cli, "hamilton", source, "--shrink-time", 0)["got"].strip()
    assert os.listdir(tmp_path) == ["sol.py"] and folder and not os.path.exists(folder)


def test_a_program_that_swallows_its_exception_is_told_the_threshold(cli, file):
    code = """try:
    shapes = [__import__("array").array("i", map(int, input().split())) for _ in range(int(input()))]
    print(*("Yes" if n * m == 2 or min(n, m) > 1 and n * m % 2 == 0 else "No" for n, m in shapes), sep="\\n")
except OverflowError:
    pass"""
    report = judged(cli, "hamilton", file(code, "sol.py"), "--shrink-time", 100)
    assert "printed nothing; it fails only when a side is 2^31" in report["cause"]
