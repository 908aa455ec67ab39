"""Answers that were published, or found by other programs."""

import json
import tomllib

import genres
import pytest
from brute import Brute
from running import DATA, ENGINES, ROOT, needs_graphillion, outside_cases

import gridwalk
from gridwalk import Puzzle
from gridwalk.models.basics.grid import in_rows
from gridwalk.puzzle.classics import matrix_puzzle

MATRICES = json.loads(
    (ROOT / "tests" / "helpers" / "matrices.json").read_text()
)  # `by` names the program that answered each
MATRICES += [case for case in outside_cases("matrices.json") if case["answer"] is not None and case not in MATRICES]
RECIPES = {"keys-and-doors": 16, "tank": 9, "boulders": 6, "rolling-die": 4, "ice-maze": 10, "doughnut": 12}
ANSWERS = json.loads((DATA / "answers.json").read_text())


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["matrix-example", "matrix-test", "hamilton"])
def test_contest_output_byte_for_byte(cli, name, engine):
    options = ["--engine", engine] * (engine != "cpsat")  # naming CP-SAT would force it on sides of 10^18
    ran = cli("solve", "-", *options, stdin=(DATA / f"{name}.in").read_bytes())
    assert (ran.code, ran.out, ran.err) == (0, (DATA / f"{name}.out").read_text(), "")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("name", "flags"), [("sum-path", []), ("sum-path-1-to-5", ["--start", "1,1", "--end", "1,5"])])
def test_pickovers_paths(cli, name, flags, engine):
    published = (DATA / f"{name}.paths").read_text().splitlines()
    options = [DATA / "sum-path.toml", *flags, "--engine", engine]
    assert sorted(cli("list", *options).lines) == sorted(published)
    assert cli("count", *options).lines == [str(len(published))]
    assert cli("solve", *options).lines[0] in published


def test_pickovers_open_question(cli):
    revisits = ["sum-path", "--set", "revisits=true"]
    assert cli("count", *revisits).out == "260140368\n"
    walks = cli("list", *revisits, "--limit", 50).lines + cli("solve", *revisits).lines
    assert len(set(walks[:50])) == 50
    assert {sum(map(int, walk.split())) for walk in walks} == {90}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_shorter_walk_can_be_the_bigger_number(cli, engine):
    ran = cli("solve", "-", "--engine", engine, stdin="1\n09010\n00300\n47000\n00000\n00002\n")
    assert ran.out == "090307000000000000002\n"


@pytest.mark.parametrize("case", MATRICES, ids=lambda case: f"{case['kind']}-{case['n']}")
def test_matrices(case):
    puzzle = matrix_puzzle(in_rows(list(map(int, case["digits"])), case["n"]))
    for engine in ENGINES if case["n"] <= 6 else ["cpsat"]:
        result = gridwalk.solve(puzzle, engine=engine)
        assert (result.proved, result.value or "0") == (True, case["answer"])


@pytest.mark.parametrize("case", outside_cases("published.json"), ids=lambda case: case["name"])
def test_published_puzzles(case):
    if "count" in case["expect"] and case["expect"]["count"] > 10_000:
        pytest.importorskip("graphillion", reason="Graphillion is not installed")
    puzzle = Puzzle(**case["puzzle"])
    result = gridwalk.solve(puzzle)
    found = {"exists": result.path is not None, **result.model_dump()}
    for key in {"count", "optimal_count"} & case["expect"].keys():
        found[key] = gridwalk.count(puzzle, optimal=key == "optimal_count")
    assert result.proved
    assert {key: found[key] for key in case["expect"]} == case["expect"]


@needs_graphillion
def test_corner_paths_on_nine_by_nine():
    """OEIS A007764."""
    assert gridwalk.count(Puzzle(size=[9, 9], start="top-left", end="bottom-right")) == 3266598486981642


def test_every_shipped_puzzle_has_an_answer():
    assert set(ANSWERS) == {file.stem for file in DATA.glob("*.toml")} - {
        *genres.RULES,
        *RECIPES,
        "beehive",
        "numberlink",
        "flow",
    }


@pytest.mark.parametrize("name", ANSWERS)
def test_shipped_puzzles(name):
    puzzle, answer = gridwalk.load(name), ANSWERS[name]
    assert gridwalk.count(puzzle) == answer["count"]
    assert [gridwalk.solve(puzzle, engine=engine).value for engine in ENGINES] == [answer["value"]] * 2


@pytest.mark.parametrize("name", sorted(set(ANSWERS) - {"sum-path", "hidden-steps", "treasure-loop", "maze-problem"}))
def test_shipped_answers_by_brute_force(name):
    """Three that are left out have too many walks to list naively, and the maze has a solver of its own."""
    puzzle = gridwalk.load(name)
    written = tomllib.loads((DATA / f"{name}.toml").read_text())
    keys = {key: getattr(puzzle, key) if isinstance(value, list) else value for key, value in written.items()}
    keys = {key: value for key, value in keys.items() if key not in ("title", "size", "symbols", "exchange")}
    grid = puzzle.grid or [["."] * puzzle.size[1]] * puzzle.size[0]
    keys |= {"grid": grid, "objective": puzzle.objective}
    if name == "fuel-problem":
        keys["grid"] = [[entry or "#" for entry in row] for row in grid]
    brute = Brute(keys)
    assert len(brute.paths) == ANSWERS[name]["count"]
    if puzzle.objective:
        assert brute.measure(puzzle.objective[0][4:], brute.tied_best()[0]) == int(ANSWERS[name]["value"])


@pytest.mark.parametrize("name", RECIPES)
def test_shipped_walks_and_boards(name):
    puzzle = gridwalk.load(name)
    assert (
        gridwalk.solve(puzzle, cross_check=True).value == gridwalk.solve(puzzle, shortcuts=False).value == RECIPES[name]
    )


def test_the_beehive_has_one_solution():
    assert gridwalk.unique(gridwalk.load("beehive"), cross_check=True)
