"""`check`, and `generate`."""

from xml.etree import ElementTree

import genres
import pytest
from running import DATA

EXAMPLE = "1\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n3 3 3 3 3\n1 1 1 1 1\n"
BEST = "00033311300000000000031"
TIED = "1\n0 0 0\n0 0 0\n0 0 3\n"
PATHS = (DATA / "sum-path.paths").read_text().splitlines()
PUZZLES = sorted(file.stem for file in DATA.glob("*.toml"))
CHEAPEST = 'grid = "1 1 9\\n1 1 9\\n9 1 1"\nstart = [1, 1]\nend = [3, 3]\nobjective = ["min-sum", "min-turns"]'
LOOP = "size = [2, 3]\nclosed = true\none_way = [[[1, 1], [1, 2]]]"


@pytest.mark.parametrize(
    ("given", "output", "verdict", "words"),
    [
        (EXAMPLE, BEST + "  \r\n\r\n", "AC", ""),
        (EXAMPLE, BEST.encode("utf-16"), "AC", ""),
        (TIED, "00003", "AC", ""),
        (TIED, "000000003", "AC", ""),
        (TIED, "000003", "WA", "no legal walk spells"),
        (TIED, "3", "WA", "leading zeros are dropped"),
        ("1\n0 0\n0 0\n", "000", "AC", ""),
        ("1\n0 0\n0 1\n", "000", "WA", "no legal walk"),
        (EXAMPLE, "999", "WA", "spelled by no legal walk"),
        (EXAMPLE, "000000031", "WA", "not divisible by 3"),
        (EXAMPLE, "000333111", "WA", f"is legal, but {BEST} is bigger"),
        (EXAMPLE, "0", "WA", "3 → 3"),
        pytest.param(EXAMPLE, "9" * 10_000, "WA", "no legal walk", id="a very long number"),
        (EXAMPLE, "3.3e19", "PE", "not a number"),
        (EXAMPLE, "", "PE", "printed nothing"),
        ("2\n2 2\n3 3\n", "Yes\nNo", "AC", ""),
        ("2\n2 2\n3 3\n", "YES\nNo\n", "WA", "'YES' should be 'Yes'"),
        ("2\n2 2\n3 3\n", "Yes\nYes\n", "WA", "case 2: 3 by 3 should be No"),
        ("2\n2 2\n3 3\n", "Yes No\n", "PE", "expected 2 lines"),
        (CHEAPEST, "5", "AC", ""),
        (CHEAPEST, "6", "WA", "the best value is 5"),
        (CHEAPEST, "none", "WA", "there is a path"),
        (CHEAPEST, "1,1 1,2 2,2 3,2 3,3", "AC", ""),
        (CHEAPEST, "1,1 2,1 2,2 3,2 3,3", "WA", "in objective 2"),
        (CHEAPEST, "1,1 1,2 2,2 2,1 1,1", "WA", "step 5 revisits"),
        (CHEAPEST, "1,1 2,2 3,3", "WA", "not a legal move"),
        (CHEAPEST, "1,1 1,4", "WA", "outside the grid"),
        (CHEAPEST, "1 1 1 1 1", "AC", ""),
        (CHEAPEST, "1 9 1 1 1", "WA", "no legal path has these values"),
        (CHEAPEST, "1 1 x", "PE", "row,column"),
        (CHEAPEST + "\nlength = 2", "none", "AC", ""),
        (CHEAPEST + "\nlength = 2", "NONE", "WA", "should be 'none'"),
        (LOOP, "2,2 1,2 1,1 2,1", "AC", ""),
        (LOOP, "1,1 1,2 1,3", "WA", "closes the loop"),
    ],
)
def test_verdicts(cli, file, given, output, verdict, words):
    ran = cli("check", file(given), file(output, "output"))
    assert (ran.code, ran.out[:2]) == (int(verdict != "AC"), verdict)
    assert words in ran.out


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (PATHS[::-1], ["AC"]),
        (PATHS[1:], ["1 path is missing", PATHS[0]]),
        (PATHS[2:] + PATHS[3:4], ["1 path is repeated", PATHS[3], "2 paths are missing"]),
        ([*PATHS, "1 2 3 4 5"], ["line 40", "its sum is 15"]),
        ([], ["39 paths are missing"]),
    ],
)
def test_every_path(cli, lines, words):
    out = cli("check", "sum-path", "-", "--all", stdin="\n".join(lines)).out
    assert all(word in out for word in words), out


@pytest.mark.parametrize("name", PUZZLES)
def test_what_solve_and_list_print_is_accepted(cli, name):
    assert cli("check", name, "-", stdin=cli("solve", name).out).code == 0
    assert cli("check", name, "-", "--all", "--optimal", stdin=cli("list", name, "--optimal", "--cells").out).code == 0


@pytest.mark.parametrize(
    ("output", "answer", "testlib", "kattis"),
    [("Yes", "Yes", 0, 42), ("No", "Yes", 1, 43), ("Yes Yes", "Yes", 2, 43), ("Yes", "No", 3, 3)],
)
def test_protocols(cli, file, tmp_path, output, answer, testlib, kattis):
    given, answer = file("1\n2 2\n"), file(answer, "answer")
    ran = cli("check", "--protocol", "testlib", given, file(output, "output"), answer, "report")
    assert (ran.code, ran.out, bool(ran.err)) == (testlib, "", True)
    assert cli("check", "--protocol", "kattis", given, answer, tmp_path, "extra", stdin=output).code == kattis
    if testlib != 3:
        assert (tmp_path / "report").read_text() == (tmp_path / "judgemessage.txt").read_text() == ran.err


@pytest.mark.parametrize(
    ("output", "answer", "code", "outcome"),
    [
        ("Yes", "Yes", 0, "accepted"),
        ("No", "Yes", 1, "wrong-answer"),
        ("<&é", "Yes", 2, "presentation-error"),
        ("Yes", "No", 3, "fail"),
    ],
)
def test_testlibs_xml_report(cli, file, tmp_path, output, answer, code, outcome):
    files = file("1\n2 2\n"), file(output, "output"), file(answer, "answer")
    ran = cli("check", "--protocol", "testlib", "--testset", "tests", "--group", "1", *files, "report", "-appes")
    assert (ran.code, ElementTree.parse(tmp_path / "report").getroot().get("outcome")) == (code, outcome)


def test_a_missing_or_oversized_output_is_the_contestants_fault(cli, file, tmp_path):
    given, answer, huge = file("1\n2 2\n"), file("Yes", "answer"), b"Yes" + b" " * 2**25
    for output in ("absent", file(huge, "huge")):
        assert cli("check", "--protocol", "testlib", given, output, answer).code == 2
    assert cli("check", "--protocol", "kattis", given, answer, tmp_path, stdin=huge).code == 43


def test_kattis_may_give_no_answer_and_flags_of_its_own(cli, file, tmp_path):
    arguments = file("1\n2 2\n"), file("", "answer"), tmp_path, "-x", "--float_tolerance", "1e-6"
    assert cli("check", "--protocol", "kattis", *arguments, stdin="Yes").code == 42


def test_an_unknown_option_is_no_file(cli):
    assert cli("check", "sum-path", "-", "--al").is_refusal("No such option: --al")


@pytest.mark.parametrize("arguments", [[], ["a"], ["a", "b", "c"], ["a", "b", "c", "--bogus"]])
def test_bad_usage_under_testlib_is_the_jurys_fault(cli, arguments):
    assert cli("check", "--protocol=testlib", *arguments).code == 3


@pytest.mark.parametrize("problem", ["matrix", "hamilton", *sorted(set(PUZZLES) - {"maze-problem", *genres.RULES})])
def test_generated_cases_repeat_mix_and_check(cli, tmp_path, problem):
    generate = ["generate", problem, "--seed", 5, "--cases", 6]
    text, answers = cli(*generate, "--answers").out.split("\n\n")
    assert problem != "toll-road" or text + "\n" != cli("generate", problem, "--seed", 6, "--cases", 6).out
    assert sum(answer not in ("0", "none", "No") for answer in answers.split()) >= 2
    assert cli(*generate, "--out", "cases", "--files", 1).lines == ["cases/001.in"]
    assert [(tmp_path / f"cases/001.{end}").read_text() for end in ("in", "ans")] == [text + "\n", answers]
    assert cli("check", "cases/001.in", "cases/001.ans", "--problem", problem).code == 0
    assert cli("check", "cases/001.in", "-", "--problem", problem, stdin="none\n" * 6).code == 1


def test_generate_never_overwrites(cli, tmp_path):
    for seed in (1, 2):
        cli("generate", "hamilton", "--seed", seed, "--out", "cases", "--files", 2)
    assert len({file.read_text() for file in (tmp_path / "cases").glob("*.in")}) == 4


def test_generate_takes_a_size_and_values(cli):
    lines = cli("generate", "toll-road", "--size", "2x3", "--values", "4,7", "--cases", 5).lines
    assert lines[1] == "2 3" and set(" ".join(lines[2::3] + lines[3::3]).split()) == {"4", "7"}
    assert cli("generate", "checkpoints", "--size", 3).is_refusal("outside")
    assert cli("generate", "biggest-number", "--values", "0..10").is_refusal("0 to 9")


def test_a_seed_gives_the_same_cases_on_any_number_of_cores(cli):
    one, many = (cli("generate", "sum-path", "--seed", 5, "--cases", 9, "--workers", n) for n in (1, 4))
    assert one.code == 0 and one.out == many.out


@pytest.mark.parametrize(
    ("grid", "answer", "code"),
    [
        ([3, 3, 4], repr(10 / 3), 0),
        ([3, 3, 4], "3.3333343333333335", 1),
        ([3, 3, 4], "3.33333e+00", 0),
        ([3, 3, 4], "3.3", 1),
        ([10**12, 10**12, 10**12 - 1], f"{(3 * 10**12 - 1) / 3:.9f}", 0),
        ([10**12, 10**12, 10**12 - 1], str(10**12), 1),
        ([10**12, 10**12, 10**12 - 1], "999999999990.666666667", 1),
    ],
)
def test_a_ratio_as_a_float_prints_it(cli, file, grid, answer, code):
    puzzle = file(f'grid = [{grid}]\nstart = "left"\nend = "right"\nobjective = "max sum / length"')
    assert cli("check", puzzle, "-", stdin=answer).code == code


def test_a_report_replaces_another_checkers_but_no_input(cli, file):
    given, answer, report = file("1\n4 5\n"), file("Yes\n", "answer"), file('ok 1 token(s): "Yes"\n', "report")
    assert cli("check", "--protocol", "testlib", given, answer, answer, report).code == 0
    assert report.read_text().startswith("AC")
    assert cli("check", "--protocol", "testlib", given, answer, answer, given).code == 3
    assert given.read_text() == "1\n4 5\n"
