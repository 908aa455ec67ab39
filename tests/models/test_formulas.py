"""Formulas, ranked lists and fronts against brute force, and bad formulas."""

import random
from xml.etree import ElementTree

import numpy
import pytest
from agreement import WAYS, assert_right, drawn, puzzle_of, signed
from brute import Brute
from draws import number_puzzle
from formulas import FormulaBrute, total
from hypothesis import given, settings
from hypothesis import strategies as st
from running import ENGINES, seeds

import gridwalk
from gridwalk import CustomObjective, CustomRule, InputError, Puzzle
from gridwalk.puzzle.tasks import task_of

SEEDS = seeds(15)
SMALL = {"grid": [[1, 2, 0], [4, -5, 6]]}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_formula(seed, tune):
    tune(LARGE_CELLS=0)
    assert_right(drawn(seed), WAYS)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_totals_with_and_without_revisits(seed, tune):
    tune(LARGE_CELLS=0)
    rng = random.Random(seed)
    keys = {"grid": [rng.choices(range(-seed % 4 // -2, 4), k=3) for _ in range(2)], "start": "left", "end": "bottom"}
    keys |= {"objective": [f"min {total(rng)}"], "require": rng.choice([[], [f"{total(rng)} <= {rng.randint(2, 9)}"]])}
    keys |= rng.choice([{}, {"straight": {"max": 1}}, {"straight": {"min": 2}}])
    assert_right(keys, WAYS[:2])
    assert_right(keys | {"revisits": True, "length": {"max": 5}}, WAYS[:1])


@pytest.mark.parametrize("seed", seeds(6))
def test_a_minimum_with_revisits_needs_no_bound(seed):
    rng = random.Random(seed)
    keys = {
        "grid": [rng.choices(range(1, 4), k=3) for _ in range(2)],
        "start": [(1, 1)],
        "end": "right",
        "revisits": True,
    }
    keys |= {"objective": ["min steps", "max sum - turns"], "sum_mod": {"modulus": 4, "remainder": seed % 4}}
    scores = list(FormulaBrute(keys | {"length": {"max": 8}}).best_scores().values())
    result = gridwalk.solve(puzzle_of(keys), cross_check=True)
    assert signed(keys, result) == max(scores) if scores else result.status == "infeasible"
    assert gridwalk.count(puzzle_of(keys), optimal=True, cross_check=True) == scores.count(max(scores, default=None))
    with pytest.raises(InputError, match="for ever"):
        gridwalk.count(puzzle_of(keys))


def unbeaten(keys):
    brute = FormulaBrute(keys)
    pairs = {tuple(brute.score(path)) for path in brute.paths}
    return sorted(
        (list(p) for p in pairs if not any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in pairs)), reverse=True
    )


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_fronts(seed):
    keys = drawn(seed, objectives=2)
    assert [signed(keys, each) for each in gridwalk.pareto(puzzle_of(keys), cross_check=True)] == unbeaten(keys)


@pytest.mark.parametrize("seed", seeds(6))
def test_numbers_are_ranked_and_have_fronts(seed):
    keys = number_puzzle(seed, [(2, 4), (3, 3)])
    keys["objective"] = [keys["objective"][0].replace("-", " "), "min turns"][:: 1 if seed % 2 else -1]
    assert_right(keys, WAYS[:1])
    assert [signed(keys, each) for each in gridwalk.pareto(puzzle_of(keys))] == unbeaten(keys)


@pytest.mark.parametrize("flags", [["list", "--ranked"], ["compare", "--pareto"]])
def test_a_stopped_list_or_front_prints_only_what_is_proved(cli, slow_clock, flags):
    objectives = ["--objective", "min-length", "--objective", "max-sum", "--engine", "search", "--json"]
    arguments = [flags[0], "toll-road", flags[1], *objectives, *["--limit", 500] * (flags[0] == "list")]
    whole, stopped = cli(*arguments), cli(*arguments, "--time-limit", 1)
    assert (whole.code, stopped.code) == (0, 3) and "may be incomplete" in stopped.err
    assert 0 < len(stopped.lines) < len(whole.lines) and stopped.lines == whole.lines[: len(stopped.lines)]


def test_a_requirement_that_only_forbids_leaves_the_board():
    task = task_of(Puzzle(**SMALL, require=["min(value) >= 0", "all(next.value > value)"])).narrowed
    assert (task.board.steps, task.beyond_demands) == ([[3, 1], [], [5, 1], [], [], []], [])


def test_flags_add_requirements_and_the_one_at_fault_is_named(cli):
    text = 'grid = "1 2\\n3 4"\nrequire = "length > 2"'
    ran = cli("solve", "-", "--require", "sum > 0", "--require", "turns in (0, 7)", stdin=text)
    assert (ran.out, ran.err) == (
        "none\n",
        "no path: these rules conflict: require 'length > 2', require 'turns in (0, 7)'\n",
    )
    assert "it breaks 'length > 2'" in gridwalk.check(Puzzle(**SMALL, require="length > 2"), [(1, 1)]).reason


def test_only_a_comma_outside_brackets_separates_stages(cli):
    ran = cli(
        "compare",
        "-",
        "--objective",
        "min max(turns, 1), MAX Sum",
        "--objective",
        "max-sum min-turns",
        stdin="1 2\n3 4",
    )
    assert ran.lines[0].split()[:2] == ["objective", "value"]
    assert ["1,9" in ran.lines[1], "10,2" in ran.lines[2]] == [True, True]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("min 1 + lenght", ["character 9", "did you mean 'length'"]),
        ("min value", ["inside sum"]),
        ("min sum(turns)", ["did you mean 'turn'"]),
        ("min sum(next.valu)", ["did you mean 'next.value'"]),
        ("min sum(6 // value)", ["zero", "cell 1,3"]),
        ("min max(1 % (next.value - 2))", ["zero", "to 1,2"]),
        ("min sum // (2 - 2)", ["zero"]),
        ("min sum // length", ["constant"]),
        ("min sum * 999999999999 * 999999999999", ["64 bits"]),
        ("min 99999999999999999999", ["64 bits"]),
        ("min 0.5*turns", ["0.5", "scale"]),
        ("min sum(max(value))", ["inside another"]),
        ("min number + 1", ["whole objective"]),
        ("min count(symbol == 1)", ["quotes"]),
        ("min count(move == 'up')", ["'U'"]),
        ("min turns # * 5", ["#"]),
        ("min count(value = 1)", ["not allowed"]),
        ("min __import__('os').getcwd()", ["not allowed"]),
        ("min " + "-" * 900 + "1", ["limit of 100"]),
        ("min " + "(" * 400 + "1" + ")" * 400, ["limit of 100"]),
        ("min " + "1+" * 600 + "1", ["limit of 1,000"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_formulas(cli, text, words):
    assert cli("solve", "-", "--objective", text, stdin="1 2 0\n4 -5 6").is_refusal(*words)


WORDS = "sum max count all distinct abs value next.value move turn number first 0 2 1.5 'U' if else and not in lambda é"
PIECES = st.sampled_from([*WORDS.split(), *"( ) ( ) , + - * // % ** < == = [ ] . : # \\ ' \0 \n".split(" "), " "])  # noqa: SIM905


@settings(derandomize=True, database=None, deadline=None, max_examples=1000)
@given(st.text(max_size=20) | st.lists(PIECES, max_size=9).map(" ".join), st.sampled_from(["objective", "require"]))
def test_fuzz_the_parser(text, key):
    try:
        puzzle = Puzzle(**SMALL, **{key: "min " * (key == "objective") + text})
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert gridwalk.solve(puzzle, cross_check=True).proved


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("keys", [{"objective": ["max-number"]}, {"objective": ["min-sum"], "closed": True}])
def test_a_rule_with_only_holds(keys, way):
    keys = {"grid": [[1, 8, 3], [7, 0, 9], [4, 6, 1]], **keys}
    rule, brute = CustomRule("odd rows", holds=lambda path: sum(r * r for r, _ in path) % 4 == 1), Brute(keys)
    legal = list(filter(rule.holds, brute.paths))
    assert brute.score(tuple(gridwalk.solve(Puzzle(**keys), custom=[rule], **way).path)) == max(map(brute.score, legal))
    assert gridwalk.count(Puzzle(**keys), custom=[rule], **way) == len(set(brute.identities(legal)))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_custom_objective_may_come_first(engine):
    short = CustomObjective("two cells", encode=lambda v: -sum(v.used.values()), value=lambda path: -len(path))
    assert gridwalk.solve(Puzzle(**SMALL, length={"min": 2}), custom=[short, "max sum"], engine=engine).values == [
        -2,
        6,
    ]


@pytest.mark.parametrize("closed", [False, True])
def test_edges_turns_and_position(closed):
    """Every path's encoded value is compared with its plain one, and no helper may multiply the paths."""

    def encode(v):
        return 1000 * v.edges[(2, 2), (1, 2)] + 100 * sum(v.turns.values()) + v.position[2, 2] + sum(v.edges.values())

    def value(path):
        path = tuple(path)
        steps = [set(step) for step in brute.steps(path)]
        place = path.index((2, 2)) + 1 if (2, 2) in path else 0
        return 1000 * ({(1, 2), (2, 2)} in steps) + 100 * brute.measure("turns", path) + place + len(steps)

    brute = FormulaBrute({"grid": [[0] * 3] * 2, **({"closed": True} if closed else {})})
    hook, scores = CustomObjective("mix", encode=encode, value=value), {}
    for identity, path in zip(brute.identities(brute.paths), brute.paths, strict=True):
        if not closed or path[0] == min(path):
            scores[identity] = max(value(path), scores.get(identity, 0))
    listed = gridwalk.paths(Puzzle(**brute.keys), custom=[hook], ranked=True)
    assert [each.value for each in listed] == sorted(scores.values(), reverse=True)


def test_notebooks(cli, tmp_path):
    puzzle = Puzzle(grid=numpy.arange(6).reshape(2, 3), objective="max-sum")
    result = gridwalk.solve(puzzle)
    assert puzzle.grid == ((0, 1, 2), (3, 4, 5)) and result == gridwalk.Result(**result.model_dump())
    assert (puzzle._repr_svg_(), result._repr_svg_()) == (gridwalk.draw(puzzle), gridwalk.draw(puzzle, result))
    assert [picture.count("<polygon") for picture in (puzzle._repr_svg_(), result._repr_svg_())] == [0, 5]
    ran = cli("compare", "toll-road", "--objective", "min-length,max-sum", "--pareto", "--draw", "front.svg")
    assert (
        sum(each.tag.endswith("circle") for each in ElementTree.parse(tmp_path / "front.svg").iter())
        == len(ran.lines) - 1
    )


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("wall", "symbols"), [("#", {}), ("T", {"T": "blocked"})])
def test_the_distance_from_blocked_cells(way, wall, symbols):
    puzzle = Puzzle(grid=f".....\n.....\n..{wall}..", symbols=symbols, start=[1, 1], end=[1, 5])
    far = [
        path for path in Brute({"grid": [[0] * 5] * 2, "start": [(1, 1)], "end": [(1, 5)]}).paths if (2, 3) not in path
    ]
    assert gridwalk.count(
        puzzle.model_copy(update={"require": f"all(distance('{wall}') >= 2 and row < 3)"}), **way
    ) == len(far)
    assert gridwalk.solve(puzzle.model_copy(update={"objective": f"max min(distance('{wall}'))"}), **way).value == 2
