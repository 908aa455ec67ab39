"""What the solving commands print, and their exit codes."""

import pytest
from running import ENGINES, matrix_text, needs_graphillion, random_matrix

import gridwalk
from gridwalk.puzzle import classics
from gridwalk.questions import tours
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.search import engine as search
from gridwalk.solver.shortcuts.counting import diagram
from gridwalk.solver.shortcuts.digits import next_digit

SMALL = "2\n1 2\n3 4\n0 4\n3 0\n"


def test_json_has_the_fixed_fields(cli):
    first, second = cli("solve", "-", "--json", stdin=SMALL).objects
    assert (first["status"], first["path"], first["number"]) == ("infeasible", None, None)
    wanted = {"status": "optimal", "path": [[1, 1], [2, 1], [2, 2]], "number": "030", "sum": 3, "length": 3, "turns": 1}
    assert second.items() >= {**wanted, "engine": "cpsat"}.items()


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ([], ["0", "030"]),
        (["--divisible-by", "3"], ["0", "030"]),
        (["--unset", "divisible_by"], ["134", "040"]),
        (["--objective", "min-sum"], ["none", "3"]),
        (["--set", "divisible_by=31", "--unset", "objective"], ["1 2 4", "none"]),
        (["--divisible-by", "31", "--unset", "objective", "--cells"], ["1,1 1,2 2,2", "none"]),
    ],
)
def test_overrides_on_contest_input(cli, flags, lines):
    assert cli("solve", "-", *flags, stdin=SMALL).lines == lines


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["solve", "sum-path", "--start", "1"], "row,column"),
        (["solve", "sum-path", "--set", "summ=3"], "did you mean 'sum'"),
        (["solve", "sum-path", "--set", "sum"], "KEY=VALUE"),
        (["solve", "sum-path", "--sum", "3", "--unset", "sum"], "twice"),
        (["solve", "sum-path", "--engine", "rule"], "hamilton"),
        (["solve", "sum-path", "--time-limit", "nan"], "above 0"),
        (["solve", "sum-path", "--workers", "0"], "workers"),
        (["solve", "sum-path", "--bogus"], "--bogus"),
        (["solve", "sum-path", "--draw", "absent/a.svg"], "cannot be written"),
        (["solve", "hamilton", "--engine", "cpsat"], "line 11"),
        (["count", "hamilton"], "line 11"),
        (["compare", "sum-path"], "--objective"),
        (["compare", "sum-path", "--objective", "max-sum", "--objective", "max-number"], "0 to 9"),
        (["hamilton", "0", "3"], "1 or more"),
        (["hamilton", "1000000", "1000000", "--engine", "cpsat"], "limit"),
        (["examples", "sum-pat"], "did you mean 'sum-path'"),
    ],
)
def test_bad_usage(cli, arguments, word):
    assert cli(*arguments).is_refusal(word)


def test_a_bare_grid_has_only_the_flags_rules(cli):
    assert cli("solve", "-", "--objective", "max-number", stdin="1,2\n3,4\n").out == "4312\n"


def test_answers_keep_their_order_on_several_workers(cli):
    text = matrix_text(*(random_matrix(side, seed) for seed, side in enumerate([9, 1, 5, 2] * 20)))
    several, one = (cli("solve", "-", "--workers", workers, stdin=text) for workers in (3, 1))
    assert (one.code, len(one.lines)) == (0, 80) and several == one


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--sum", "7", "--set", "distinct=true"], "these rules conflict: end, sum"),
        (["--moves", "left,up"], "the end cannot be reached"),
        (["--sum", "1000"], "this rule cannot be met: sum"),
    ],
)
@pytest.mark.parametrize(("command", "out"), [("solve", "none\n"), ("count", "0\n"), ("list", "")])
def test_no_path_is_an_answer_with_a_reason(cli, flags, reason, command, out):
    ran = cli(command, "sum-path", *flags)
    assert (ran.code, ran.out) == (0, out)
    assert reason in ran.err


def test_listed_paths_are_optimal_only_when_they_are(cli):
    flags = ["sum-path", "--objective", "min-length", "--json"]
    assert {found["status"] for found in cli("list", *flags).objects} == {"feasible"}
    assert [(found["status"], found["length"]) for found in cli("list", *flags, "--optimal").objects] == [
        ("optimal", 5)
    ]


@needs_graphillion
def test_count_says_when_it_has_to_list(cli, monkeypatch, tune):
    assert cli("count", "sum-path", "--json").objects == [{"count": 39, "status": "optimal", "engine": "sweep"}]
    tune(FIRST_COUNT=10**9, SWEEP_WIDTH=0)
    assert cli("count", "sum-path", "--json").objects == [{"count": 39, "status": "optimal", "engine": "graphillion"}]
    assert "listing" in cli("count", "one-way-town").err
    monkeypatch.setattr(diagram, "find_spec", lambda name: None)
    ran = cli("count", "sum-path")
    assert ran.out == "39\n" and "not installed" in ran.err


def test_a_count_of_thousands_of_digits(cli):
    """On 2 by 2 a walk always has two ways on."""
    (digits,) = cli("count", "-", stdin="size = [2, 2]\nrevisits = true\nlength = 15000").lines
    assert (len(digits), int(digits[-18:])) == (4516, 2**15001 % 10**18)


def test_compare_says_the_rules_that_all_rows_share(cli):
    ran = cli("compare", "-", "--objective", "min-number", "--objective", "max-turns", stdin=SMALL)
    assert "matrix format; start top-left; end bottom-right; divisible_by 3\n" in ran.err


def test_compare(cli):
    objectives = ["--objective", "min-length", "--objective", "max-length,min-turns"]
    header, first, second = (line.split() for line in cli("compare", "sum-path", *objectives).lines)
    assert header == ["objective", "number", "sum", "length", "turns", "status", "seconds"]
    assert first[:6] == ["min-length", "-", "90", "5", "0", "optimal"]
    assert second[:4] == ["max-length,min-turns", "-", "90", "12"]
    assert ["min-length", "max-length,min-turns"] in map(
        str.split, cli("compare", "sum-path", *objectives, "--show").lines
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_a_stopped_solve_never_looks_proved(cli, engine, slow_clock):
    text, flags = matrix_text(random_matrix(100)), ["--time-limit", "0.05", "--engine", engine]
    ran = cli("solve", "-", *flags, stdin=text)
    assert (ran.code, ran.out) == (3, "?\n")
    assert cli("solve", "-", *flags, "--json", stdin=text).objects[0]["status"] in ("feasible", "unknown")


def test_the_proved_digits_of_a_stopped_solve_are_right(monkeypatch):
    puzzle = classics.matrix_puzzle(random_matrix(12, seed=2))
    answer, calls, complete = gridwalk.solve(puzzle).number.lstrip("0"), [], next_digit.complete

    def run_out(*arguments):
        calls.append(1)
        if len(calls) > 8:
            raise gridwalk.LimitReached("the time limit was reached")
        return complete(*arguments)

    monkeypatch.setattr(next_digit, "complete", run_out)
    stopped = gridwalk.solve(puzzle)
    digits, proved = stopped.number.lstrip("0"), stopped.proved_digits
    assert (stopped.status, len(digits)) == ("feasible", len(answer))
    assert proved > 8 and digits[:proved] == answer[:proved] and digits != answer


@pytest.mark.parametrize("engine", ENGINES)
def test_stopped_counts_and_lists(cli, engine, slow_clock):
    flags = ["-", "--time-limit", "0.05", "--engine", engine]
    counted, listed = (cli(command, *flags, stdin="size = [14, 14]") for command in ("count", "list"))
    assert (counted.code, counted.out, listed.code) == (3, "?\n", 3)
    assert "incomplete" in listed.err


def test_a_stopped_tour_is_not_no(cli, slow_clock):
    ran = cli("hamilton", 151, 151, "--engine", "cpsat", "--time-limit", "0.1")
    assert (ran.code, ran.out) == (3, "?\n")


def test_an_illegal_path_is_never_printed(cli, monkeypatch):
    monkeypatch.setattr(Circuit, "path", lambda model, solution: (0, 1, 2, 3, 4))
    ran = cli("solve", "sum-path", "--no-shortcuts")
    assert (ran.code, ran.out) == (4, "")
    assert "its sum is 15" in ran.err


@pytest.mark.parametrize("command", ["solve", "list", "count"])
def test_cross_check(cli, monkeypatch, command):
    assert cli(command, "sum-path", "--cross-check").code == 0
    monkeypatch.setattr(search, "depth_first", lambda guide, budget: iter(()))
    assert cli(command, "sum-path", "--cross-check").code == 4


@pytest.mark.parametrize(
    ("arguments", "answer", "engines"),
    [
        ([1, 2], "Yes", ["cpsat", "rule"]),
        ([5, 2], "Yes", ["cpsat", "rule"]),
        ([9, 11], "No", ["cpsat", "rule"]),
        ([10, 11], "Yes", ["rule"]),
        ([13, 13, "--engine", "cpsat"], "No", ["cpsat"]),
        ([8, 8, "--engine", "search"], "Yes", ["search", "rule"]),
        ([2, 2, "--engine", "rule"], "Yes", ["rule"]),
    ],
)
def test_hamilton_says_which_engines_answered(cli, arguments, answer, engines):
    (found,) = cli("hamilton", *arguments, "--json").objects
    assert (found["answer"], found["engines"]) == (answer, engines)
    first, second = cli("hamilton", *arguments).lines
    assert first == answer and found["reason"] in second and engines[0] in second


def test_cross_check_says_which_shapes_it_could_not_check(cli):
    ran = cli("solve", "-", "--cross-check", stdin="2\n20 20\n1000 1001\n")
    assert (ran.code, ran.lines) == (0, ["Yes", "Yes"]) and "1 shape is too large" in ran.err


def test_each_shape_is_modelled_once(cli, monkeypatch):
    calls, find = [], tours._find_unaided
    monkeypatch.setattr(tours, "_find_unaided", lambda *arguments: calls.append(1) or find(*arguments))
    assert cli("solve", "-", stdin="6\n" + "4 5\n3 3\n5 4\n" * 2).lines == ["Yes", "No", "Yes"] * 2
    assert len(calls) == 2


def test_crosscheck(cli):
    ran = cli("crosscheck", "--up-to", 12)
    assert ran.code == 0 and "144 of 144" in ran.out


@pytest.mark.parametrize("arguments", [["crosscheck", "--up-to", 4], ["hamilton", 1, 4], ["solve", "hamilton"]])
def test_cross_validation_catches_a_wrong_rule(cli, monkeypatch, arguments):
    monkeypatch.setattr(classics, "tour_rule", lambda n, m: (n * m % 2 == 0, "it forgets single lines"))
    ran = cli(*arguments)
    assert ran.code == 4 and "1x4" in ran.err


def test_a_failed_write_leaves_the_old_file_whole(cli, file, monkeypatch, tmp_path):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    old = file("old", "a.svg")
    monkeypatch.setattr(type(old), "write_bytes", fill_the_disk)
    ran = cli("solve", "sum-path", "--draw", old)
    assert (ran.code, old.read_text(), list(tmp_path.iterdir())) == (2, "old", [old])


def test_examples(cli):
    assert len(cli("examples").lines) > 12
    assert cli("count", "-", stdin=cli("examples", "sum-path").out).out == "39\n"


def test_help_is_grouped_by_job(cli):
    commands, options = cli("--help").out, cli("solve", "--help").out
    assert commands.index("Validate a solver:") < commands.index("  judge ") < commands.index("  hamilton ")
    assert options.index("Rules:") < options.index("--require") < options.index("Output:") < options.index("--draw")
