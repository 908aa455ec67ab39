"""`judge` on right, faulty and unruly programs."""

import resource
import shutil
import subprocess

import psutil
import pytest
from judging import judged, solver
from running import is_running

from gridwalk.questions import oracle

CHEAPEST = """grid = "1 3 1 2\\n1 # 1 9\\n4 2 1 6\\n7 2 8 5"
start = "top-left"
end = "bottom-right"
moves = ["right", "down"]
objective = "min-sum"
"""


@pytest.fixture(autouse=True)
def a_shorter_full_input(monkeypatch):
    monkeypatch.setattr("gridwalk.judge.cases.hamilton.MOST_CASES", 1000)


@pytest.mark.parametrize(
    ("fault", "verdict", "smallest", "cause"),
    [
        ("forgets-1xN", "WA", "1\n1 4\n", "a side is 1"),
        ("yes-to-1x1", "WA", "1\n1 1\n", "a side is 1"),
        ("no-to-1x2", "WA", "1\n1 2\n", "a side is 1"),
        ("upper-case", "WA", "1\n1 1\n", "letter case"),
        ("reads-32-bits", "WA", "1\n1 2147483648\n", "32 bits"),
        ("signed-product", "WA", "1\n", "64 bits"),
        ("reads-a-double", "WA", "1\n3 9007199254740993\n", "53 bits"),
        ("omits-a-newline", "PE", "2\n1 2\n1 1\n", "missing line"),
        ("two-lines", "PE", "1\n1 1\n", "extra line"),
    ],
)
def test_hamilton_faults(cli, fault, verdict, smallest, cause):
    report = judged(cli, "hamilton", "--shrink-time", 60, *solver("hamilton", fault))
    assert report["verdict"] == verdict and report["input"].startswith(smallest) and cause in report["cause"]
    assert report["got"] != report["expected"]


@pytest.mark.parametrize(
    ("fault", "verdict", "cases", "cause"),
    [
        ("as-text", "WA", 1, None),
        ("as-floats", "WA", 1, "53 bits"),
        ("counts-zeros", "WA", 1, "comparing lengths with their leading zeros"),
        ("drops-zeros", "WA", 1, "dropped"),
        ("overflows", "WA", 1, "64 bits"),
        ("covers-all", "WA", 1, None),
        ("right-and-down", "WA", 1, "only moving right and down"),
        ("wraps", "WA", 1, None),
        ("keeps-state", "WA", 2, "earlier case"),
        ("silent-on-none", "PE", 1, "printed nothing"),
    ],
)
def test_matrix_faults(cli, monkeypatch, fault, verdict, cases, cause):
    if fault != "drops-zeros":  # trying each digit takes hundreds of runs
        monkeypatch.setattr("gridwalk.judge.cases.aimed.Aimed.plainer", lambda self, case: [])
    report = judged(cli, "matrix", "--shrink-time", 60, *solver("matrix", fault))
    assert (report["verdict"], report["input"].split()[0]) == (verdict, str(cases))
    assert cause in report["cause"] if cause else report["cause"] is None


@pytest.mark.parametrize(
    ("problem", "arguments"),
    [
        ("hamilton", solver("hamilton", "right")),
        ("hamilton", solver("hamilton", "crlf")),
        ("matrix", ["--cases", 10, *solver("matrix", "fewest-zeros")]),
        ("matrix", ["--size", 3, *solver("matrix", "right", 3)]),
    ],
)
def test_a_right_solver_is_never_blamed(cli, problem, arguments):
    report = judged(cli, problem, *arguments)
    assert report["verdict"] == "AC" and report["with_path"] > 0 < report["without_path"]


def test_a_sudden_slow_batch_within_its_allowance_is_not_blamed(cli):
    script = 'input=$(cat); [ "$(echo "$input" | head -1)" -gt 20 ] && sleep 1; echo "$input" | "$@"'
    command = ["--", "sh", "-c", script, "sh", *solver("matrix", "right", 2)[1:]]
    assert judged(cli, "matrix", "--size", 2, "--cases", 0, "--shrink-time", 1, *command)["verdict"] == "AC"


def test_one_hanging_case_is_found_in_its_batch(cli):
    report = judged(cli, "hamilton", "--run-limit", 1, "--shrink-time", 60, *solver("hamilton", "hangs-on-7x9"))
    assert (report["verdict"], report["input"]) == ("TLE", "1\n7 9\n")


@pytest.mark.parametrize(
    ("way", "verdict", "words"),
    [
        ("child-loops", "TLE", "still running"),
        ("orphan-loops", "TLE", "still running"),
        ("wrong-then-hangs", "TLE", "still running"),
        ("leaves-a-daemon", "AC", "right on all"),
        ("floods", "OLE", "32 MB"),
        ("eats-memory", "MLE", "100 MB"),
        ("aborts", "RE", "SIGABRT"),
        ("raises", "RE", "no such luck"),
    ],
)
def test_unruly_programs(cli, tmp_path, way, verdict, words):
    limits = ["--run-limit", 0.12 if verdict == "TLE" else 20, "--memory-limit", 100, "--shrink-time", 0.3]
    report = judged(cli, "hamilton", *limits, *solver("unruly", way))
    assert report["verdict"] == verdict and words in report["reason"]
    children = tmp_path / "children.txt"
    for pid in map(int, children.read_text().split() if children.exists() else ()):
        assert not (psutil.pid_exists(pid) and is_running(psutil.Process(pid)))


@pytest.mark.parametrize("way", ["escape-codes", "aborts"])
def test_escape_codes_do_not_reach_the_terminal(cli, way):
    ran = cli("judge", "hamilton", *solver("unruly", way))
    assert ran.code == 1 and "\\x1b" in ran.out and not {"\x1b", "\x07"} & set(ran.out + ran.err)


def test_the_program_gets_a_deep_stack(cli):
    report = judged(cli, "hamilton", "--shrink-time", 0, "--", "sh", "-c", "ulimit -s")
    assert report["got"].strip() == "unlimited" or int(report["got"]) >= 256 * 1024


def test_a_puzzle_file_as_the_problem(cli, file):
    puzzle = file(CHEAPEST, "my puzzle.toml")
    report = judged(cli, puzzle, *solver("min_sum", "right"))
    assert report["verdict"] == "AC" and report["with_path"] > report["without_path"] > 0
    assert judged(cli, puzzle, *solver("unruly", "always", "none"))["verdict"] == "WA"
    assert judged(cli, puzzle, *solver("min_sum", "no-left-edge"))["input"] == "1\n3 1\n1\n1\n1\n"


def test_a_problem_with_no_path_anywhere_proves_nothing(cli, file):
    ran = cli("judge", file(CHEAPEST + "length = 2"), "--cases", 5, "--size", 3, *solver("unruly", "always", "none"))
    assert ran.code == 3 and ran.out.startswith("UNDECIDED") and "same answer, 'no path'" in ran.out


@pytest.mark.parametrize("save", [[], ["--save", "kept cases"]])
def test_the_replay_command_replays(cli, tmp_path, save):
    report = judged(cli, "hamilton", *save, *solver("hamilton", "forgets-1xN"))
    assert subprocess.run(report["replay"], shell=True, capture_output=True, text=True).stdout == report["got"]
    if save:
        kept = sorted((tmp_path / "kept cases").iterdir())
        assert [path.read_text() for path in kept] == [report["expected"], report["input"]]


def test_usage_errors_come_before_any_run(cli, file):
    assert cli("judge", "hamilton", "--", "./absent").is_refusal("cannot start")
    assert cli("judge", "matrx", "--", "cat").is_refusal("matrix, hamilton or a puzzle file")
    assert cli("judge", "hamilton", "--save", file("") / "sub", "--", "cat").is_refusal("cannot be written")


def test_cp_sat_must_confirm_before_a_program_is_blamed(cli, monkeypatch):
    monkeypatch.setattr(oracle, "best", lambda *given: oracle.Found(None, frozenset(["search"])))
    ran = cli("judge", "matrix", "--size", 2, *solver("matrix", "right", 2))
    assert ran.code == 4 and "disagree" in ran.err


def in_shell(script):
    """The right hamilton solver, after some lines of shell."""
    return ["--", "sh", "-c", script + '; exec "$@"', "sh", *solver("hamilton", "right")[1:]]


def test_a_slow_first_start_is_forgiven(cli):
    assert (
        judged(cli, "hamilton", "--run-limit", 0.35, *in_shell("[ -e warm ] || { touch warm; sleep 600; }"))["verdict"]
        == "AC"
    )


def test_a_failure_that_does_not_repeat_is_blamed_on_no_input(cli):
    flaky = in_shell('echo >> runs; [ "$(wc -l < runs)" -eq 3 ] && exit 7')
    ran = cli("judge", "hamilton", "--shrink-time", 0.5, *flaky)
    assert ran.code == 1 and "fails only sometimes" in ran.out and "replay" not in ran.out


@pytest.mark.skipif(not shutil.which("javac"), reason="there is no JDK")
def test_java_gets_a_deep_stack_and_its_exception_is_named(cli, file):
    source = """public class Main {
        static int deep(int n) { if (n == 0) throw new ArithmeticException(); return 1 + deep(n - 1); }
        public static void main(String[] a) { deep(100000); } }"""
    subprocess.run(["javac", file(source, "Main.java")], check=True)
    report = judged(cli, "hamilton", "--shrink-time", 0, "--run-limit", 60, "--", "java", "Main")
    assert report["verdict"] == "RE" and "ArithmeticException" in report["reason"]


def test_a_system_that_refuses_any_stack_limit(cli, monkeypatch):
    def refuse(*_):
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "setrlimit", refuse)
    assert judged(cli, "hamilton", *solver("hamilton", "right"))["verdict"] == "AC"


@pytest.mark.parametrize("rules", ["moves = ['right', 'down']", "revisits = true\nlength = 3"])
def test_a_count_is_confirmed_by_another_method(cli, file, monkeypatch, rules):
    monkeypatch.setattr("gridwalk.solver.shortest_paths.network.Network.count", lambda *_: 1000)
    ran = cli("judge", file(f"size = [2, 2]\n{rules}"), "--shrink-time", 0, *solver("unruly", "always", "7"))
    assert ran.code == 4 and "disagree" in ran.err


def test_a_run_with_one_answer_shows_little(cli, file):
    puzzle = file('grid = "1 2\\n3 4"\nstart = "top-left"\nend = "bottom-right"')
    ran = cli("judge", puzzle, "--cases", 5, "--size", 2, *solver("unruly", "always", "2"))
    assert ran.code == 3 and "same answer" in ran.out
