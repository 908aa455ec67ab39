"""No output replaces an input, or a file of another kind."""

import pytest

PUZZLE = 'grid = "1 2\\n3 4"\nstart = "top-left"\nend = "bottom-right"\nobjective = ["min-sum", "min-turns"]\n'


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} mine.txt --draw" for name in ("solve", "list", "show", "unique", "hint")),
        "compare mine.txt --pareto --draw",
        "hamilton 2 2 --draw",
        "make zip --size 2 --draw",
        "make zip --size 2 --solutions",
        "model mine.txt --out",
    ],
)
def test_only_an_earlier_output_is_replaced(cli, file, tmp_path, command):
    for name in ("mine.txt", "other.txt"):
        kept = file(PUZZLE, name)
        refused = cli(*command.split(), name)
        assert refused.code in (2, 3) and name in refused.err and not refused.out and kept.read_text() == PUZZLE
    new = file("", "new.txt")
    for _ in range(2):
        assert cli(*command.split(), new).code == 0 and new.read_text()


def test_an_empty_input_is_kept_too(cli, file):
    puzzle, empty = file(PUZZLE), file("", "empty")
    assert cli("hint", puzzle, empty, "--draw", empty).is_refusal("one of the inputs")
    assert cli("check", puzzle, empty, file("7", "7.txt"), empty, "--protocol", "testlib").code == 3
    assert not empty.read_text()


@pytest.mark.parametrize("name", ["m.lp", "m.mps", "m.pb", "m.json"])
def test_a_model_is_not_saved_under_another_formats_name(cli, tmp_path, name):
    assert cli("model", "sum-path", "--out", name).is_refusal(".pb.txt") and not (tmp_path / name).exists()
