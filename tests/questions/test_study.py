"""`compare` over many puzzles, in the terminal and in Python."""

import csv
import inspect
import json
import statistics
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from brute import Brute
from running import matrix_text

import gridwalk
from gridwalk import InputError, Puzzle
from gridwalk.questions import batches

GRIDS = [[[1, 2], [3, 4]], [[9, 0, 1], [5, 5, 2], [3, 1, 7]], [[1, 3], [3, 3]]]
MATRICES = matrix_text(*GRIDS)
TWO = ["--objective", "max-sum", "--objective", "max sum / length"]
HILLS = {"grid": [[1, 9, 2], [3, "#", 4], [2, 5, 7]], "start": "top-left", "end": "bottom-right"}
RULES = {"start": "top-left", "end": "bottom-right", "divisible_by": 3}


def best(grid, objective, **keys):
    brute = Brute({"grid": grid, **RULES, **keys, "objective": [objective]})
    return next((brute.measure(objective[4:], path) for path in brute.tied_best()), None)


def test_each_row_names_its_puzzle_and_is_scored_under_every_objective(cli):
    ran = cli("compare", "-", *TWO, "--json", stdin=MATRICES)
    assert [row["puzzle"] for row in ran.objects] == [1, 1, 2, 2, 3, 3]
    assert [row["value"] for row in ran.objects[::2]] == [best(grid, "max-sum") for grid in GRIDS]
    for row in ran.objects:
        ratio = row["sum"] and str(Fraction(row["sum"], row["length"]))
        assert row["scores"] == {"max-sum": row["sum"], "max sum / length": ratio}
    assert "puzzle 3: no path: " in ran.err


def test_many_puzzles_give_one_table(cli):
    header, *rows = map(str.split, cli("compare", "-", *TWO, stdin=MATRICES).lines)
    assert header[:3] == ["puzzle", "objective", "value"] and [row[0] for row in rows] == [*"112233"]


def test_csv_and_python_give_the_same_rows(cli, file):
    rows = list(csv.DictReader(cli("compare", "-", *TWO, "--vary", "divisible_by=2,3", "--csv", stdin=MATRICES).lines))
    columns = [
        "puzzle",
        "divisible_by",
        "objective",
        "status",
        "value",
        "length",
        "sum",
        "turns",
        "number",
        "seconds",
        "max-sum",
    ]
    assert list(rows[0]) == [*columns, "max sum / length"]
    records = gridwalk.compare(gridwalk.load_all(file(MATRICES)), TWO[1::2], {"divisible_by": [2, 3]})
    assert [list(record) for record in records] == [list(row) for row in rows]
    assert [row["value"] for row in rows] == [str(record["value"] or "") for record in records]
    assert [it["value"] for it in records[::2]] == [
        best(it, "max-sum", divisible_by=by) for it in GRIDS for by in (2, 3)
    ]
    assert all(it["value"] is None or it["value"] == it["sum"] / it["length"] for it in records[1::2])


def test_several_varied_names_give_every_combination(cli, file):
    flags = ["--objective", "min sum + k*turns", "--vary", "k=0..2", "--vary", "end=3,3;1,3", "--json"]
    rows = cli("compare", file(json.dumps(HILLS)), *flags).objects
    assert [row["vary"] for row in rows] == [{"k": k, "end": [end]} for k in range(3) for end in ([3, 3], [1, 3])]
    assert [row["value"] for row in rows] == [18, 12, 19, 12, 20, 12]


def test_a_varied_measure_keeps_both_columns():
    (row,) = gridwalk.compare(Puzzle(**HILLS, objective="min-sum"), vary={"length": [{"max": 7}]})
    assert (row["length (varied)"], row["length"]) == ('{"max": 7}', 5)


def test_text_stays_text_in_a_spreadsheet(cli, file):
    flags = ["--objective", "min sum + len(word)", "--vary", "word==1+1,@a,b", "--csv"]
    rows = csv.DictReader(cli("compare", file(json.dumps(HILLS)), *flags).lines)
    assert [row["word"] for row in rows] == ["'=1+1", "'@a", "b"]


def test_random_grids_are_seeded_and_keep_the_rules(cli, file):
    def rows(*flags):
        study = ["--objective", "min-sum", "--random", 6, "--workers", 1]
        return cli("compare", file(json.dumps(HILLS)), *study, "--json", *flags).objects

    first = rows()
    grids = [row["grid"] for row in first]
    assert grids == [row["grid"] for row in rows("--seed", 0)] != [row["grid"] for row in rows("--seed", 1)]
    assert {cell for grid in grids for row in grid for cell in row} == {*range(1, 10), "#"}
    assert [row["value"] for row in first] == [best(grid, "min-sum", divisible_by=1) for grid in grids]
    other = [row["grid"] for row in rows("--size", "2x4", "--values", "-1,5")]
    assert {(len(grid), len(grid[0]), cell) for grid in other for cell in grid[0]} == {(2, 4, -1), (2, 4, 5)}
    assert [it["value"] for it in gridwalk.compare(Puzzle(**HILLS), "min-sum", random=6)] == [
        it["value"] for it in first
    ]


def test_a_summary_and_its_plots(cli, tmp_path):
    flags = ["--objective", "max-sum", "--objective", "max-number", "--summary", "--draw", "plot.svg"]
    sums, numbers = cli("compare", "-", *flags, "--json", stdin=MATRICES).objects
    values = [value for grid in GRIDS if (value := best(grid, "max-sum")) is not None]
    assert (sums["puzzles"], sums["no_path"], sums["mean"]) == (3, 3 - len(values), statistics.mean(values))
    assert numbers["max"] == len(str(best(GRIDS[1], "max-number")))
    for vary, words in (([], "digits"), (["--vary", "divisible_by=2,3", "--vary", "base=10,16"], "base = 16")):
        assert cli("compare", "-", *flags, *vary, "--csv", stdin=MATRICES).lines[0].startswith("objective,")
        assert words in [each.text for each in ElementTree.parse(tmp_path / "plot.svg").iter()]


def test_an_unproved_value_is_never_averaged_in(cli, monkeypatch):
    def unproved_on_the_second(puzzle, **options):
        result = gridwalk.solve(puzzle, **options)
        return result.model_copy(update={"status": "feasible", "reason": "time"}) if len(puzzle.grid) == 3 else result

    monkeypatch.setattr(batches, "solve", unproved_on_the_second)
    flags = ["--objective", "max-sum", "--unset", "divisible_by", "--workers", 1]
    ran = cli("compare", "-", *flags, "--summary", "--json", stdin=MATRICES)
    assert (ran.code, ran.objects[0]["unproved"], ran.objects[0]["max"]) == (3, 1, 8)
    assert "puzzle 2: max-sum: time" in cli("compare", "-", *flags, stdin=MATRICES).err


@pytest.mark.parametrize(("flags", "lines"), [([], 2), (["--csv"], 2), (["--summary", "--json"], 1)])
def test_ctrl_c_loses_no_row(cli, capsys, monkeypatch, flags, lines):
    def interrupted_on_the_second(puzzle, **options):
        if len(puzzle.grid) == 3:
            raise KeyboardInterrupt
        return gridwalk.solve(puzzle, **options)

    monkeypatch.setattr(batches, "solve", interrupted_on_the_second)
    assert len(cli("compare", "-", "--objective", "max-sum", "--workers", 1, *flags, stdin=MATRICES).lines) == lines


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--vary divisible_by", "NAME=VALUES"),
        ("--vary divisble_by=3", "did you mean 'divisible_by'"),
        ("--vary divisible_by=3,0", "divisible_by=0"),
        ("--vary divisible_by=9..1", "at least one value"),
        ("--vary divisible_by=2 --vary divisible-by=3", "twice"),
        ("--vary objective=max-sum", "several times"),
        (f"--vary divisible_by=1..{10**30}", "limit of 100,000"),
        ("--random 50001 --vary base=10,11", "limit of 100,000"),
        ("--random 2 --values 0..99", "random grid 1"),
        ("--random 2 --size 0", "at least 1"),
        ("--seed 1", "--random"),
        ("--csv --json", "choose"),
        ("--summary --show", "--draw"),
        ("--pareto --csv", "--pareto"),
    ],
)
def test_bad_flags_are_refused_before_any_solving(cli, monkeypatch, flags, words):
    monkeypatch.setattr(batches, "solve", None)
    ran = cli("compare", "matrix-example", *flags.split())
    assert (ran.code, ran.out) == (2, "") and words in ran.err


@pytest.mark.parametrize("name", ["solve", "paths", "count", "pareto", "unique", "compare"])
def test_the_options_are_named_in_each_signature(name):
    function = getattr(gridwalk, name)
    assert {"time_limit", "engine", "custom"} <= inspect.signature(function).parameters.keys()
    with pytest.raises(TypeError, match=rf"^{name}\(\) got .* 'timelimit'; did you mean 'time_limit'"):
        function(Puzzle(**HILLS), timelimit=1)


def test_what_is_returned_can_be_imported():
    puzzle = Puzzle(**HILLS, objective="min-length,max-sum")
    assert puzzle.objective == ("min-length", "max-sum")
    assert isinstance(gridwalk.solve(puzzle).stages[0], gridwalk.Stage)
    assert isinstance(gridwalk.unique(puzzle), gridwalk.Uniqueness) and isinstance(gridwalk.hint(puzzle), gridwalk.Hint)
    assert isinstance(gridwalk.check_solver("hamilton", lambda rows, columns: True, cases=0), gridwalk.Report)


def test_a_data_frame_is_a_grid_and_a_puzzle_shows_only_what_is_set():
    import pandas

    puzzle = Puzzle(grid=pandas.DataFrame({"a": [1, 2], "b": [3.0, 4.0], "c": ["#", "."]}), objective="max-sum")
    assert repr(puzzle) == "Puzzle(grid=((1, 3, '#'), (2, 4, '.')), objective=('max-sum',))"
    assert pandas.DataFrame(gridwalk.compare(puzzle))["value"].tolist() == [10]
    with pytest.raises(InputError, match="load_all"):
        gridwalk.compare("matrices.txt")
