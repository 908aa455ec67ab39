"""The Python API and its hook."""

import inspect
import runpy
from itertools import pairwise

import pytest
from brute import Brute
from running import DATA, ENGINES, ROOT

import gridwalk
from gridwalk import CustomObjective, CustomRule, Puzzle

KEYS = {"grid": [[0, 2, 7], [3, 5, 4], [9, 8, 1]], "start": "left"}
AVOIDS_THE_CENTRE = CustomRule(
    "avoids the centre", encode=lambda v: v.model.add(v.used[2, 2] == 0), holds=lambda path: (2, 2) not in path
)
LOW_END = CustomObjective(
    "low end", encode=lambda v: sum(cell[0] * last for cell, last in v.last.items()), value=lambda path: path[-1][0]
)


def described(public):
    """A name's arguments with their defaults, or a model's fields, or an exception's base."""
    if hasattr(public, "model_fields"):
        return " ".join(public.model_fields)
    if isinstance(public, type) and issubclass(public, Exception | str):
        return public.__base__.__name__
    parameters = list(inspect.signature(public).parameters.values())
    parameters = [each.replace(annotation=each.empty) for each in parameters]
    return str(inspect.Signature(parameters))


def test_the_public_names_are_pinned():
    """A name or an argument may be added here, but none may go or change."""
    options = "engine='cpsat', time_limit=None, workers=None, cross_check=False"
    inside = "custom=(), shortcuts=True, parameters=None"
    assert {name: described(getattr(gridwalk, name)) for name in gridwalk.__all__} == {
        "CustomObjective": "(name, *, encode, value, maximize=True)",
        "CustomRule": "(name, *, encode=None, holds)",
        "EngineFault": "Exception",
        "InputError": "ValueError",
        "LimitReached": "Exception",
        "Puzzle": "title grid size start end moves closed walls one_way sum length sum_mod divisible_by visit_all "
        "visit in_order numbered distinct increasing ends_adjacent revisits objective straight require symbols packed "
        "exchange genre row_counts column_counts wrap cut_corners slide jump portals floors u_turns let state "
        "pairs base",
        "Result": "status path number sum length turns engine value proved_digits reason seconds values bound stages "
        "state paths",
        "Variables": "(model, used, arcs, first, last, values)",
        "Verdict": "verdict reason",
        "build_model": "(puzzle, *, custom=(), stage=1, time_limit=None)",
        "check": "(puzzle, answer, *, time_limit=None, workers=None, custom=())",
        "check_solver": "(problem, function, *, cases=None, seconds=None, seed=0, size=None, values=None, "
        "samples=None, run_limit=None, time_limit=None, workers=None)",
        "count": f"(puzzle, *, optimal=False, mod=None, of='paths', {options}, {inside})",
        "load": "(file, **keys)",
        "paths": f"(puzzle, *, optimal=False, limit=None, ranked=False, random=None, seed=0, {options}, {inside})",
        "pareto": f"(puzzle, *, {options}, {inside})",
        "unique": f"(puzzle, *, {options}, {inside})",
        "make": "(genre, size=None, seed=0, *, level=None, time_limit=None, workers=None)",
        "hint": "(puzzle, attempt=None, *, all=False, time_limit=None)",
        "sheet": "(puzzles, *, solutions=False, time_limit=None)",
        "draw": "(puzzle, result=None)",
        "solve": f"(puzzle, *, explain=False, why=False, {options}, {inside})",
        "Hint": "kind step level because text number cell chain stuck",
        "Report": "str",
        "Stage": "objective value by seconds conflicts branches",
        "Uniqueness": "str",
        "as_minizinc": "(puzzle, *, custom=(), stage=1, time_limit=None)",
        "compare": "(puzzles, objectives=(), vary=None, *, random=None, size=None, values=None, seed=0, "
        f"summary=False, {options}, {inside})",
        "load_all": "(file, **keys)",
    }
    assert all(getattr(gridwalk, name).__doc__ for name in gridwalk.__all__)


def test_load():
    assert gridwalk.load(DATA / "sum-path.toml") == gridwalk.load("sum-path")
    assert gridwalk.count(gridwalk.load("sum-path", start=(1, 1), end=(1, 5))) == 5
    with pytest.raises(gridwalk.InputError, match="holds 3"):
        gridwalk.load("matrix-example")


@pytest.mark.parametrize("name", sorted(file.stem for file in DATA.glob("*.toml")))
def test_a_puzzle_survives_json(name):
    puzzle = gridwalk.load(name)
    assert Puzzle.model_validate_json(puzzle.model_dump_json()) == puzzle


def test_a_copy_is_validated():
    assert gridwalk.solve(Puzzle(**KEYS).model_copy(update={"objective": "max-sum"})).sum == 39
    with pytest.raises(gridwalk.InputError):
        Puzzle(**KEYS).model_copy(update={"closed": True})


def test_check_takes_paths_values_and_results():
    puzzle = Puzzle(**KEYS, objective="max-sum")
    result = gridwalk.solve(puzzle)
    assert all(gridwalk.check(puzzle, answer) for answer in (result, result.path, 39, "39"))
    assert [gridwalk.check(puzzle, answer).verdict for answer in (38, None, [(1, 1)], "x")] == ["WA", "WA", "WA", "PE"]


def test_running_out_of_time_is_never_a_number(slow_clock):
    with pytest.raises(gridwalk.LimitReached):
        gridwalk.count(Puzzle(size=[14, 14]), time_limit=0.02)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "more", [{"objective": ["max-number"]}, {"objective": ["min-sum"], "moves": ["right", "down"]}]
)
def test_hooks_against_brute_force(engine, more):
    """Without the hooks these would be counted by Graphillion and by the dynamic program."""
    brute, options = Brute(KEYS | more), {"engine": engine, "custom": [AVOIDS_THE_CENTRE, LOW_END]}
    legal = [path for path in brute.paths if (2, 2) not in path]
    top = max((brute.score(path), path[-1][0]) for path in legal)
    best = {path for path in legal if (brute.score(path), path[-1][0]) == top}
    puzzle = Puzzle(**KEYS, **more)
    assert gridwalk.count(puzzle, **options) == len(legal)
    assert {tuple(found.path) for found in gridwalk.paths(puzzle, optimal=True, **options)} == best
    assert tuple(gridwalk.solve(puzzle, **options).path) in best


def test_a_hooks_free_variables_do_not_multiply_paths():
    loose = CustomRule("loose", encode=lambda v: v.model.new_int_var(0, 3, "free"), holds=lambda path: True)
    assert gridwalk.count(gridwalk.load("sum-path"), custom=[loose]) == 39


@pytest.mark.parametrize(
    "hook",
    [
        CustomRule("forgotten", encode=lambda v: None, holds=lambda path: len(path) < 9),
        CustomObjective("off by one", encode=lambda v: sum(v.arcs.values()), value=len),
    ],
)
def test_an_encoding_that_contradicts_its_meaning_is_caught(hook):
    with pytest.raises(gridwalk.EngineFault):
        gridwalk.solve(Puzzle(**KEYS, visit_all=True), custom=[hook])


def test_the_example_rule(capsys):
    rule = runpy.run_path(ROOT / "examples" / "never_two_odd.py")["rule"]
    brute = Brute({"grid": [[1, 2, 7], [3, 5, 4], [9, 8, 1]], "start": "top-left"})
    best = max(brute.measure("sum", path) for path in brute.paths if rule.holds(path))
    assert capsys.readouterr().out == f"40 {best}\n"


def test_the_example_objective(capsys):
    runpy.run_path(ROOT / "examples" / "fewest_climbs.py")
    paths = [list(map(int, line.split())) for line in (DATA / "sum-path.paths").read_text().splitlines()]
    fewest = min(sum(a - b == 5 for a, b in pairwise(path)) for path in paths if len(path) == 12)
    assert capsys.readouterr().out == f"12 {fewest}\n"


def test_the_example_prime(capsys):
    example = runpy.run_path(ROOT / "examples" / "biggest_prime.py")
    brute = Brute({"grid": example["grid"]})
    numbers = sorted((brute.measure("number", path) for path in brute.paths), reverse=True)
    assert int(capsys.readouterr().out) == next(n for n in numbers if all(n % d for d in range(2, min(n, 10**5))))
