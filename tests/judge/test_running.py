"""How a submission is built and run, and how its time and memory are measured."""

import shutil

import pytest
from judging import judged, solver
from running import needs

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


def test_waiting_is_not_computing(cli, file, few_shapes):
    source = file("import time; time.sleep(0.4)\n" + TOURS, "sol.py")
    assert judged(cli, "hamilton", source, "--run-limit", 0.3, "--cases", 0)["verdict"] == "AC"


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
