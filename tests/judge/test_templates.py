"""A problem's own format: what a template writes, it reads back, and a template that cannot work is refused."""

import json
from itertools import islice
from random import Random

import pytest
from brute import Brute
from draws import any_puzzle
from running import seeds

from gridwalk import InputError, Puzzle
from gridwalk.judge.problems.catalogue import Wishes, problem_named, problem_of
from gridwalk.reading.files.text import Text
from gridwalk.solver.control.budget import Budget

MAZE = {"grid": "A.#\n..B", "start": "A", "end": "B", "objective": "min steps"}
TOLL = {"grid": "3 1\n0 9", "symbols": {"0": "blocked"}, "start": "top-left", "end": "bottom-right"}
TOLL |= {"objective": "min-sum"}
GAPS = [" ", "\n", "  ", ", ", " x ", ":", "\n\n", " {{", "}} ", " %s ", " $(x) ", "\n# "]


def joined(rng, fields):
    """The fields with odd text between them. Those that fill lines get lines of their own."""
    text = rng.choice(["", "Case ", "n="])
    for field in fields:
        text += f"\n{{{field}}}\n" if field in ("grid", "map") else f"{{{field}}}{rng.choice(GAPS)}"
    return text.lstrip("\n")


CELLS = [None, "{column - 1} {row - 1}", "{letter}{rows + 1 - row}", "({row},{LETTER})", "{row * 100 + column}"]


def drawn_problem(rng):
    form, path = rng.choice(["grid", "map", "json"]), rng.choice([[], ["moves"], ["cells"], ["values"], ["grid"]])
    keys = {"grid": [[rng.choice([1, 2, 5, "#"]) for _ in range(3)] for _ in range(rng.choice([2, 3]))]}
    keys["grid"][0][0] = keys["grid"][-1][-1] = 3
    keys |= {"start": [1, 1], "end": "bottom-right", "objective": rng.choice(["min-sum", "max-length", "min-turns"])}
    carried = rng.sample(["start", "end", "sum", "length", "divisible_by", "k", "word"], rng.randint(0, 3))
    keys |= {key: value for key, value in (("sum", {"max": 14}), ("length", 4), ("divisible_by", 2)) if key in carried}
    keys |= {"let": {"k": 2, "word": "31"}, "require": "count(symbol in word) <= k + 1"}
    sides = rng.choice([["rows", "columns"], ["columns", "rows"], ["rows - 1", "2 * columns"], ["rows"], []])
    numbers = ["value", "count", "count % 3", "max(1, k - value)", *["length", "steps", "sum", "turns"] * bool(path)]
    echoes = rng.sample(["case", *(it for it in carried if it in ("start", "end", "k", "word"))], 1) * rng.randint(0, 1)
    keys["exchange"] = {
        "cases": rng.choice(["one", "count", "eof", "-1 -1", "END"]),
        "input": joined(rng, [*sides, *rng.sample([form, *carried], len(carried) + 1)]),
        "output": joined(rng, echoes + rng.sample(rng.sample(numbers, 2) + path, 2 + len(path))),
        "none": joined(rng, echoes) + rng.choice([" -1", " NO", " no\nway"]),
        "cell": rng.choice(CELLS),
        "letters": rng.choice(["UDLR", "NSWE", "^v<>", "DURL"]),
        "size": "1..3" if len(sides) == 2 else None,
    }
    return keys


@pytest.mark.parametrize("seed", seeds(26))
def test_what_a_template_writes_it_reads_back(seed):
    keys = drawn_problem(rng := Random(seed))
    problem = problem_of(Puzzle(**keys), Budget, Wishes())
    cases = [case for case in islice(problem.maker.random_cases(rng), 8) if case.rows * case.columns <= 16]
    for some in [[case] for case in cases] if problem.is_one_a_run else [cases]:
        assert problem.read(Text("input", problem.inputs.write(some))) == some
        output = problem.expected(some)
        assert problem.mark(some, output.replace("\n", "  \n")).verdict.ok
        for case, got in zip(some, problem.answers_in(some, output), strict=True):
            assert got.fields == problem.referee.answer(case).fields and problem.mark_answer(case, got).verdict.ok
            assert_right_by_brute_force(keys, case, got)


def assert_right_by_brute_force(keys, case, got):
    given = {"grid": case.grid, "start": [case.start or (1, 1)], "end": [case.end or (case.rows, case.columns)]}
    amounts = keys["let"] | dict(case.amounts)
    k, word = amounts.pop("k"), amounts.pop("word")
    amounts |= {"sum": {"max": amounts["sum"]}} if "sum" in amounts else {}
    brute = Brute({**given, **amounts, "objective": [keys["objective"]]})
    brute.paths = [path for path in brute.paths if sum(str(brute.value[cell]) in word for cell in path) <= k + 1]
    best = brute.tied_best()
    assert got.has_path == bool(best)
    for field, text in got.fields.items():
        if field.name == "count":
            assert int(text) == len(best) % (field.modulus or 10**9)
        if "value" in field.needs:
            value = brute.measure(keys["objective"][4:], best[0])
            assert int(text) == (max(1, k - value) if field.is_formula else value)


@pytest.mark.parametrize("name", ["matrix", "hamilton", "toll-road"])
def test_the_built_in_exchanges_are_templates_too(name):
    problem = problem_named(name, Budget, Wishes())
    cases = list(islice(problem.maker.random_cases(Random(0)), 5))
    assert [case for _, case in problem.inputs.read(Text("input", problem.inputs.write(cases)))] == cases


@pytest.mark.parametrize("seed", range(4))
def test_any_template_works_or_is_refused_in_one_line(seed):
    rng, pieces = (
        Random(seed),
        ["{rows}", "{columns}", "{map}", "{value}", "{moves}", "{", "}", "\n", "\n", " ", "1", "-"],
    )
    for _ in range(150):
        exchange = {
            key: "".join(rng.choices(pieces, k=rng.randint(0, 6))) for key in rng.sample(["input", "output"], 1)
        }
        try:
            problem = problem_of(Puzzle(**MAZE, exchange=exchange), Budget, Wishes())
            cases = problem.maker.samples()
        except InputError as error:
            assert "exchange" in str(error) and "\n" not in str(error)
        else:
            assert problem.read(Text("input", problem.inputs.write(cases))) == cases
            assert problem.answers_in(cases, problem.expected(cases))[0].has_path


@pytest.mark.parametrize(
    ("keys", "exchange", "words"),
    [
        (MAZE, {"input": "{rows} {colums}\n{map}"}, "did you mean 'columns'"),
        (MAZE, {"input": "{rows}{columns}\n{map}"}, "where {rows} ends"),
        (MAZE, {"input": "{rows} {map}"}, "line of its own"),
        (MAZE, {"input": "{rows} {columns\n{map}"}, "no partner"),
        (MAZE, {"input": "{rows}\\n{map}"}, "double quotes"),
        (MAZE, {"input": "{map}\n{rows} {columns}"}, "before the grid"),
        (MAZE, {"input": "{rows} {columns}"}, "would not see"),
        (MAZE, {"input": "{sum}\n{map}"}, "needs the key sum"),
        (MAZE, {"input": "{map.__class__}"}, "not a field"),
        (MAZE, {"output": "{value!r:>10}"}, "not a field"),
        (MAZE, {"output": "{value} {turns}"}, "may differ in {turns}"),
        (MAZE, {"output": "{cells} {values}"}, "one list ends"),
        (MAZE, {"output": "{count % 0}"}, "remainder"),
        (MAZE, {"output": "OK", "none": "OK"}, "same as none"),
        (MAZE, {"none": "{value}"}, "not a field"),
        (MAZE, {"cases": "1 1"}, "could also begin a case"),
        (MAZE, {"cases": "counts"}, "did you mean 'count'"),
        (MAZE, {"ouput": "{value}"}, "did you mean 'output'"),
        (MAZE, {"output": "x" * 1001}, "limit"),
        (MAZE, {"output": "{__import__('os').getpid()}"}, "not a field"),
        (MAZE, {"input": "{k}\n{map}"}, "not a field"),
        (MAZE, {"cell": "{row + column}"}, "are both"),
        (MAZE, {"cell": "{row}{column}"}, "where {row} ends"),
        (MAZE, {"letters": "NSWW"}, "four different letters"),
        (MAZE, {"promise": "paths"}, "did you mean 'path'"),
        (MAZE, {"promise": "turns < 3"}, "about the input"),
        (MAZE, {"vary": {"k": "1..3"}}, "no field 'k'"),
        (MAZE, {"size": "5..2"}, "smallest"),
        (MAZE | {"moves": "king"}, {"output": "{moves}"}, "letters only"),
        (MAZE | {"objective": None}, {"output": "{value}"}, "needs an objective"),
        (TOLL | {"grid": "30 1\n0 9"}, {"input": "{map}"}, "one visible character"),
        (TOLL | {"sum": {"min": 1, "max": 9}}, {"input": "{sum}\n{grid}"}, "either end"),
        (TOLL | {"start": "top"}, {"input": "{start}\n{grid}"}, "is one cell"),
    ],
)
def test_a_template_that_cannot_work(cli, file, keys, exchange, words):
    assert cli("generate", file(json.dumps({**keys, "exchange": exchange}))).is_refusal("exchange", words)


@pytest.mark.parametrize(
    ("problem", "given", "words"),
    [
        ("maze-problem", "2 3\nS..\n.E\n", "line 3: this row has 2 cells, not 3"),
        ("maze-problem", "2 3\nS.E\n", "ends before row 2"),
        ("maze-problem", "1 3\nS.E\n1 2\nSE\n", "line 3: the input should have ended"),
        ("maze-problem", "1 3\nS..\n", "no cell shows it"),
        ("maze-problem", "1 3\nSxE\n", "'x'"),
        ("maze-problem", "one 3\nS.E\n", "line 1: expected '{rows} {columns}'"),
        ("maze-problem", "", "empty"),
        ("fuel-problem", "2\n1 1\n4\n", "the count is 2"),
        ("routes-problem", "1 1\n.\n", "ends before the closing line"),
    ],
)
def test_bad_input(cli, problem, given, words):
    assert cli("solve", "-", "--problem", problem, stdin=given).is_refusal(words)


def test_input_as_people_save_it(cli, file):
    given = "\ufeff2\r\n\r\n1  2 \r\n3\t4\r\n2,1\r\n5\r\n0"
    assert cli("solve", file(given), "--problem", "fuel-problem").lines == ["Case 1: 7", "Case 2: -1"]
    problem = file(json.dumps({**TOLL, "exchange": {"cases": "eof", "input": "grid = {json}"}}), "problem")
    assert cli("solve", "-", "--problem", problem, stdin="grid = [[1,2],\n [3,4]\n]\ngrid = [[7]]").lines == ["7", "7"]


@pytest.mark.parametrize(
    ("output", "verdict", "words"),
    [
        ("3\nRRD\n", "AC", ""),
        ("3  \r\nDRR", "AC", ""),
        ("5\nDRURD\n", "WA", "the best value is 3, not 5"),
        ("3\nDRURD\n", "WA", "is worth 5"),
        ("3\nRRR\n", "WA", "outside the grid"),
        ("3\nRD\n", "WA", "the printed path:"),
        ("trapped\n", "WA", "there is a path, worth 3"),
        ("3\nright\n", "PE", "'right'"),
        ("3\nRRD\nDRR\n", "PE", "an extra line"),
        ("", "PE", "printed nothing"),
    ],
)
def test_verdicts(cli, file, output, verdict, words):
    ran = cli("check", file("2 3\nS..\n..E\n"), file(output, "output"), "--problem", "maze-problem")
    assert (ran.code, ran.out[:2]) == (int(verdict != "AC"), verdict) and words in ran.out


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("Case 1: 7\nCase 1: -1", "the case's number is 2"),
        ("case 1: 7\ncase 2: -1", "letter case"),
        ("Case 1: -1\nCase 2: -1", "there is a path"),
        ("Case 1: 7\nCase 2: 5", "case 2: there is no path"),
        ("Case 1: 7\n-1", "is not 'Case {case}: {value}'"),
    ],
)
def test_numbered_cases(cli, file, output, words):
    ran = cli("check", file("2\n1 2\n3 4\n2 1\n5\n0\n"), file(output, "output"), "--problem", "fuel-problem")
    assert ran.code == 1 and words in ran.out


def test_the_measures_must_be_those_of_the_printed_path(cli, file):
    problem = file(json.dumps({**MAZE, "exchange": {"cases": "one", "output": "{turns}\n{moves}\n{cells}"}}), "problem")
    given = file("2 3\nA . .\n. . B\n")
    outputs = ["2\nRDR\n1,1 1,2 2,2 2,3", "1\nRDR\n1,1 1,2 2,2 2,3", "2\nRDR\n1,1 1,2 1,3 2,3"]
    assert [cli("check", given, "-", "--problem", problem, stdin=each).code for each in outputs] == [0, 1, 1]


@pytest.mark.parametrize("problem", ["maze-problem", "fuel-problem", "routes-problem", "matrix", "hamilton"])
def test_solve_and_check_read_what_generate_writes(cli, problem):
    for given in cli("generate", problem, "--out", "cases", "--files", 2).lines:
        solved = cli("solve", given, "--problem", problem, "--workers", 1).out
        assert cli("check", given, "-", given.replace(".in", ".ans"), "--problem", problem, stdin=solved).code == 0


def test_an_unproved_case_gets_no_answer(cli, slow_clock):
    ran = cli("solve", "-", "--problem", "fuel-problem", "--time-limit", 0.0001, stdin="1\n2 2\n1 2\n3 4")
    assert (ran.code, ran.lines) == (3, ["?"])


def test_cases_vary_in_all_that_the_input_carries():
    maker = problem_named("maze-problem", Budget, Wishes()).maker
    cases = [*maker.edge_cases(), *islice(maker.random_cases(Random(0)), 60)]
    texts = ["".join(entry for row in case.grid for entry in row) for case in cases]
    assert {1, 8} <= {case.rows for case in cases} & {case.columns for case in cases}
    assert len({text.index("S") for text in texts}) > 15 and all(t.count("S") == t.count("E") == 1 for t in texts)
    shares = [text.count("#") / len(text) for text in texts if len(text) > 20]
    assert min(shares) == 0 and max(shares) > 0.4


def test_sizes(cli, file):
    lines = cli("generate", "routes-problem", "--size", "2x5..3x6", "--cases", 40).lines
    assert {line for line in lines[:-1] if line[0].isdigit()} == {"2 5", "2 6", "3 5", "3 6"}
    assert {len(line.split()) for line in cli("generate", "matrix", "--size", "2..3").lines[1:]} == {2, 3}
    assert set(cli("generate", "hamilton", "--size", "3..4").out.split()[1:]) == {"3", "4"}
    square = file(json.dumps({**TOLL, "exchange": {"input": "{rows}\n{grid}"}}))
    assert cli("generate", square, "--size", "2x3").is_refusal("square")
    assert cli("generate", "maze-problem", "--size", "5..2").is_refusal("smallest")
    assert cli("generate", "maze-problem", "--size", 1).is_refusal("no room")
    assert cli("generate", "maze-problem", "--cases", 2).is_refusal("one case")


@pytest.mark.slow
def test_any_puzzle_gets_cases_or_one_line(cli, file):
    served = 0
    for seed in range(30):
        puzzle = file(json.dumps({**any_puzzle(seed), "exchange": {}}))
        ran = cli("generate", puzzle, "--cases", 9, "--size", "2..3", "--out", seed, "--files", 1)
        if ran.code:
            assert ran.is_refusal()
        else:
            assert cli("check", f"{seed}/001.in", f"{seed}/001.ans", "--problem", puzzle).code == 0
            served += 1
    assert served >= 15
