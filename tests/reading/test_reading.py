"""Files as people save them, bad files, and files past a limit."""

import json
import tomllib

import jsonschema
import pytest
from files import ANY_FORMAT, FUZZ, survives
from hypothesis import given
from hypothesis import strategies as st
from running import DATA

from gridwalk import InputError, Puzzle
from gridwalk.reading.files.text import as_text
from gridwalk.reading.flags import flag_value
from gridwalk.reading.puzzle_file import schema
from gridwalk.reading.sources import read_source

MATRICES = "2\n1 2 3\n4 5 6\n7 8 9\n0 4\n3 0\n"
SHAPES = "3\n2 2\n1 3\n4294967297 4294967298\n"
GRID = "10 -2 #\n3 . 45\n"
PUZZLE = 'grid = """\n10 -2 #\n3 . 45\n"""\nstart = "top-left"\nvisit_all = true\nobjective = "max-sum"\n'
JSON = '{\n"grid": [[10, -2, "#"], [3, ".", 45]],\n"start": "top-left",\n"objective": "max-sum"\n}\n'
SAMPLES = {"matrices": MATRICES, "shapes": SHAPES, "grid": GRID, "puzzle": PUZZLE, "json": JSON}


def understood(data, format=None, changes=None):
    source = read_source(as_text("input", data if isinstance(data, bytes) else data.encode()), format, changes)
    return source.format, list(source.shapes or source.puzzles())


def test_the_samples_are_read_as_written():
    assert [puzzle.grid for puzzle in understood(MATRICES)[1]] == [((1, 2, 3), (4, 5, 6), (7, 8, 9)), ((0, 4), (3, 0))]
    assert understood(SHAPES) == ("hamilton", [(2, 2), (1, 3), (4294967297, 4294967298)])
    for text in (GRID, PUZZLE, JSON):
        assert understood(text, changes={"sum": 1})[1][0].grid == ((10, -2, "#"), (3, ".", 45))


@pytest.mark.parametrize("saved", ANY_FORMAT)
@pytest.mark.parametrize("sample", SAMPLES)
def test_any_way_of_saving(sample, saved):
    changes = {"sum": 1} if sample == "grid" else None
    assert understood(ANY_FORMAT[saved](SAMPLES[sample]), None, changes) == understood(SAMPLES[sample], None, changes)


@pytest.mark.parametrize(
    ("clean", "saved", "format"),
    [
        (MATRICES, MATRICES.replace(" ", ""), None),
        (MATRICES, "Week 3, matrices\n" + MATRICES, None),
        (MATRICES, "N = 3\n" + MATRICES, None),
        (MATRICES, MATRICES[2:], "matrix"),
        (MATRICES, MATRICES[2:].replace(" ", ""), "matrix"),
        (MATRICES, "2,,\n1,2,3\n4,5,6\n7,8,9\n,,\n0,4,\n3,0,\n", None),
        (SHAPES, "Shapes\n" + SHAPES.replace(" ", ";"), None),
        (GRID, GRID.replace(" ", ","), "grid"),
        (GRID, '"10";"\u22122";"#"\n3; . ;45;\n', "grid"),
        (GRID, "sep=;\n10.0;-2.00;#\n3;.;45\n", "grid"),
        (JSON, JSON.replace("45", "45.0"), None),
        (PUZZLE, PUZZLE.upper(), None),
        (PUZZLE, PUZZLE.replace("true", "True").replace("visit_all", "Visit-All"), None),
        (JSON, JSON.title(), None),
    ],
)
def test_other_spellings(clean, saved, format):
    assert understood(saved, format) == understood(clean, format)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", ["line 1", "empty"]),
        ("1\n1 2 3\n4 5\n7 8 9\n", ["line 3", "2 digits"]),
        ("2\n1 2 3\n4 5 6\n7 8 9\n1 2 3\n4 x 6\n7 8 9\n", ["line 6", "'x' is not a digit"]),
        ("1\n1 2 3\n4 55 6\n7 8 9\n", ["line 3", "'55'"]),
        ("3\n" + MATRICES[2:], ["line 1", "count is 3", "2 matrices"]),
        ("1\n" + MATRICES[2:], ["line 1", "count is 1", "2 matrices"]),
        ("1\n1 2 3\n4 5 6\n", ["line 3", "2 of"]),
        ("4\n" + SHAPES[2:], ["line 1", "count is 4", "3 cases"]),
        ("2\n20 2\n0 3\n", ["line 3", "1 or more"]),
        ("2\n20 2\n1,000 3\n", ["line 3", "'000 3'"]),
        ("1 2\n3 4\n", ["--format matrix", "flags"]),
        ("123\n456\n789\n", ["no rules", "multiple of 3"]),
        (b"1\n\xe9\n", ["line 2", "UTF-8"]),
        ("1\n5\n".encode("utf-16-le"), ["UTF-8"]),
        (PUZZLE + "divisble_by = 3\n", ["line 8", "did you mean 'divisible_by'"]),
        (PUZZLE + "START = 'left'\n", ["twice"]),
        (PUZZLE + "end = [3, 1]\n", ["line 8", "outside"]),
        (PUZZLE + "end = right\n", ["line 8", "quotes"]),
        (PUZZLE.replace("3 . 45", "3 ."), ["line 3", "row 2"]),
        (PUZZLE.replace("max-sum", "max-number"), ["line 7", "cell 1,1 is 10"]),
        (JSON.replace('"start"', '"objective"'), ["twice"]),
        (JSON.replace("45", "4.5"), ["line 2", "4.5"]),
        (JSON[:-3], ["line 4", "JSON"]),
        ("// mine\n" + JSON, ["line 1", "JSON"]),
        ("grid = '1.000 2'", ["'1.000'"]),
        ("[1, 2]", ["object"]),
        ("size = [100000, 100000]", ["limit of 2,000,000 cells"]),
        ("1000000000000\n2 2\n", ["line 1", "limit"]),
        pytest.param("1\n2 " + "9" * 10**6, ["line 2", "limit"], id="a long side"),
        pytest.param("size = [2, 2]\nsum = " + "9" * 10**6, ["line 2", "limit"], id="a long sum"),
        pytest.param('{"grid": ' + "[" * 10**5 + "]" * 10**5 + "}", ["nested"], id="deep lists"),
        pytest.param("a" + ".a" * 10**5 + " = 1", ["nested"], id="deep tables"),
        pytest.param("title = 'x'\n" + "# remark\n" * 2**20, ["8 MB"], id="a long puzzle"),
        pytest.param("title = '" + "x" * 2**23 + "'", ["line 1", "8,000,000 characters"], id="a long line"),
        ("grid = '1 1000000000001'", ["cell 1,2", "limit"]),
    ],
)
def test_a_bad_file_gets_one_line_and_no_answers(cli, file, content, words):
    assert cli("solve", file(content)).is_refusal("input.txt", *words)


def test_a_file_that_cannot_be_read(cli, file):
    assert cli("solve", "absent.txt").is_refusal("absent.txt", "No such file")
    assert cli("solve", ".").is_refusal("directory")
    assert cli("solve", file(b" " * (32 * 2**20 + 1))).is_refusal("32 MB")


def test_a_wrong_count_never_passes_for_a_matrix_of_one_cell(cli, file):
    assert cli("solve", file("3\n" + MATRICES[2:]), "--format", "MATRIX").is_refusal("count is 3")


def test_overrides_are_validated_on_every_matrix_first(cli, file):
    assert cli("solve", file(MATRICES), "--start", "3,3").is_refusal("line 5", "outside")


@pytest.mark.parametrize(
    ("key", "written", "value"),
    [
        ("start", "2,3", [[2, 3]]),
        ("end", "1,1; 2,2", [[1, 1], [2, 2]]),
        ("end", "top-left", "top-left"),
        ("moves", "right,down,-1,2", ["right", "down", [-1, 2]]),
        ("objective", "min-turns, max-sum", ["min-turns", "max-sum"]),
        ("sum", "-5..", {"min": -5}),
        ("length", "{max = 4}", {"max": 4}),
        ("closed", "TRUE", True),
        ("size", "4x6", (4, 6)),
        ("title", "2048", "2048"),
    ],
)
def test_flag_values(key, written, value):
    assert flag_value(key, written) == value


def test_the_shipped_schema_is_the_models_and_fits_every_example():
    shipped = json.loads((DATA / "puzzle.schema.json").read_text())
    assert shipped == schema()
    validator = jsonschema.Draft202012Validator(shipped)
    assert all(validator.is_valid(tomllib.loads(file.read_text())) for file in DATA.glob("*.toml"))
    assert not validator.is_valid({})


@pytest.mark.parametrize(
    "keys",
    [
        *({"sums": 1}, {"moves": "rook"}, {"divisible_by": 0}, {"sum": {}}, {"moves": []}, {"size": [0, 2]}),
        *({"length": -1}, {"start": []}, {"visit": [[0, 1]]}, {"sum_mod": {"modulus": 0}}, {"grid": []}),
    ],
)
def test_the_schema_refuses_what_gridwalk_refuses(keys):
    assert not jsonschema.Draft202012Validator(schema()).is_valid({"size": [2, 2], **keys})
    with pytest.raises(InputError):
        Puzzle(**{"size": [2, 2], **keys})


FORMATS = st.sampled_from([None, None, "puzzle", "matrix", "hamilton", "grid"])
PIECES = st.sampled_from([*'0123456789 \n\t,;.#-"[]{}=:\\', "\r", "٣", "²", "\x1c", "\u2028", "1e9", "grid", "true"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 5) | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["min", "max", "modulus"]), inner),
    max_leaves=8,
)


@FUZZ
@given(
    st.binary(max_size=60) | st.lists(PIECES, max_size=30).map(lambda p: "".join(p).encode()), FORMATS, st.booleans()
)
def test_fuzz_any_bytes(data, format, has_flag):
    assert survives(data, format, {"sum": 1} if has_flag else {})


@FUZZ
@given(st.sampled_from(sorted(SAMPLES.values())), st.integers(0, 90), st.integers(0, 3), st.lists(PIECES, max_size=3))
def test_fuzz_damaged_samples(text, place, cut, pieces):
    place %= len(text)
    assert survives((text[:place] + "".join(pieces) + text[place + cut :]).encode(), None, {})


@FUZZ
@given(st.dictionaries(st.sampled_from(sorted(Puzzle.model_fields)), VALUES, max_size=3))
def test_fuzz_any_values(keys):
    assert survives(json.dumps({"size": [2, 3], **keys}).encode(), None, {})
