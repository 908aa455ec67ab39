"""The MiniZinc model, solved by Gecode: an opinion that owes nothing to OR-Tools."""

import json
import shutil
import subprocess

import pytest
from brute import Brute
from draws import any_puzzle
from running import seeds

import gridwalk
from gridwalk import CustomObjective, CustomRule, InputError, Puzzle

needs_gecode = pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc is not installed")
GRID = [[1, 9, 2], [-4, 8, 1], [2, 1, 7]]
CORNERS = {"start": "top-left", "end": "bottom-right"}


def solutions(tmp_path, model, *flags):
    """The lines of each."""
    (tmp_path / "model.mzn").write_text(model)
    ran = subprocess.run(
        ["minizinc", "--solver", "gecode", *flags, tmp_path / "model.mzn"], capture_output=True, text=True
    )
    assert ran.returncode == 0 and ran.stdout.strip().endswith("====="), ran
    return [found.split("\n")[:-1] for found in ran.stdout.split("----------\n")[:-1]]


def cells(line):
    return tuple(tuple(map(int, cell.split(","))) for cell in line.replace("/", "").split())


def optimum(tmp_path, puzzle, **options):
    found = solutions(tmp_path, gridwalk.as_minizinc(puzzle, **options))
    return (int(found[-1][1].removeprefix("objective = ")), found[-1][0]) if found else (None, None)


@needs_gecode
@pytest.mark.parametrize("seed", seeds(4))
def test_gecode_finds_the_same_paths_and_optimum(tmp_path, seed):
    keys = any_puzzle(seed)
    brute, puzzle = Brute(keys), Puzzle(**keys)
    if max(sum(map(abs, brute.value.values())), keys.get("divisible_by", 0)) > 2**31:
        return  # a test below shows how that is refused
    listed = solutions(tmp_path, gridwalk.as_minizinc(Puzzle(**keys | {"objective": None})), "-a", "--non-unique")
    paths = [cells(line) for (line,) in listed]
    assert set(paths) <= set(brute.paths) and len(paths) == len(set(brute.identities(brute.paths)))
    if puzzle.objective:
        first_stage = gridwalk.solve(puzzle, shortcuts=False).stages[0]
        assert optimum(tmp_path, puzzle)[0] == first_stage.value


@needs_gecode
@pytest.mark.parametrize(
    "keys",
    [
        {"objective": "max sum * turns - length * length"},
        {"objective": "min max(value) + sum % 5 + sum // 3"},
        {"objective": "max distinct(value)", "require": "all(abs(next.value - value) < 9)"},
        {"objective": "max last.var", "state": {"var": "(3 * var + next.value) % 7"}},
        {"objective": "max sum - 5", "revisits": True, "length": {"max": 7}},
        {"objective": "max sum(next.value > value)", "closed": True, "start": None, "end": None},
        {"objective": "min sum", "pairs": [[(1, 1), (3, 1)], [(1, 3), (3, 3)]], "start": None, "end": None},
    ],
    ids=lambda keys: keys["objective"],
)
def test_formulas_and_other_kinds_of_path(tmp_path, keys):
    puzzle = Puzzle(grid=GRID, **CORNERS | keys)
    value, path = optimum(tmp_path, puzzle)
    assert value == gridwalk.solve(puzzle, engine="search").value and gridwalk.check(puzzle, path).ok


@needs_gecode
def test_hooks_and_a_later_stage_come_along(tmp_path):
    def encode(variables):
        variables.model.add_all_different([variables.position[1, 2], variables.position[2, 1] + 2])
        variables.model.add_forbidden_assignments([variables.used[2, 2]], [[1]])

    def holds(path):
        return (2, 2) not in path

    low = CustomObjective(
        "low\nsolve", encode=lambda it: it.used[3, 1], value=lambda path: (3, 1) in path, maximize=True
    )
    custom = [CustomRule("round the middle", encode=encode, holds=holds), low]
    found = optimum(tmp_path, Puzzle(grid=GRID, **CORNERS, objective="min-length"), custom=custom, stage=2)
    assert found == (1, "1,1 2,1 3,1 3,2 3,3 ")


def test_the_file_keeps_the_names_and_heads_each_part(cli, file, tmp_path):
    puzzle = file(json.dumps({"grid": GRID, **CORNERS, "sum": {"max": 20}, "objective": "max-turns"}))
    for _ in range(2):
        assert cli("model", puzzle, "--out", "turns.mzn").code == 0
    lines = (tmp_path / "turns.mzn").read_text().splitlines()
    assert {"var bool: used_1_2;", "var bool: arc_1_1_1_2;", "% circuit", "% sum", "% max-turns"} <= set(lines)
    assert cli("model", puzzle, "--out", file("solve satisfy;", "mine.mzn")).is_refusal("is there already")


def test_what_its_integers_cannot_hold_is_refused_by_name(cli, file, tmp_path):
    puzzle = file(json.dumps({"grid": [[1, 2 * 10**9], [2 * 10**9, 1]], "sum": {"max": 3 * 10**9}}))
    assert cli("model", puzzle, "--out", "huge.mzn").is_refusal("'sum'", "2,147,483,646")
    assert not (tmp_path / "huge.mzn").exists()


def test_a_constraint_without_a_translation_is_refused_by_name():
    inverse = CustomRule("odd", encode=lambda it: it.model.add_inverse([it.used[1, 1]], [it.used[1, 2]]), holds=bool)
    with pytest.raises(InputError, match="kind inverse"):
        gridwalk.as_minizinc(Puzzle(grid=GRID), custom=[inverse])
