"""What a new user types first."""

import pytest


@pytest.mark.parametrize(("objective", "value"), [("min-steps", "2"), ("max_last", "4"), ("min-first,max-steps", "1")])
def test_any_measure_goes_with_a_hyphen(cli, objective, value):
    assert cli("solve", "-", "--set", "length=3..", "--objective", objective, stdin="1 2\n3 4").lines == [value]


def test_a_mistyped_example(cli):
    assert cli("solve", "matrix-exmaple").is_refusal("did you mean", "'matrix-example'")
    assert cli("solve", "mine.txt").is_refusal("cannot be read")


def test_help_as_a_command(cli):
    assert cli("help") == cli("--help") and "solve" in cli("help").out
    assert cli("help", "count") == cli("count", "--help")


def test_a_piped_grid_without_a_file(cli):
    assert cli("solve", "--objective", "max-sum", stdin="1 2\n3 4").is_refusal("give -")
