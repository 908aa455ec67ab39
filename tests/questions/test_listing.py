"""Long lists, random paths, and mazes as large as contests set them."""

from collections import Counter

import pytest
from brute import Brute
from draws import any_puzzle
from running import needs_graphillion, seeds

import gridwalk
from gridwalk import InputError, Puzzle

ACROSS = {"start": "top-left", "end": "bottom-right"}
DIGITS = [[1, 2, 0], [4, 5, 3], [2, 1, 1]]


@pytest.mark.parametrize("few", [0, 5, 12])
@pytest.mark.parametrize(
    "keys", [ACROSS, {"start": "left"}, {"closed": True}, ACROSS | {"visit": [(1, 4), (3, 1)]}, {"visit_all": True}]
)
def test_kept_endings_give_each_path_once(keys, few, tune):
    tune(ENDING_CELLS=few)
    brute = Brute(keys := {"grid": [["."] * 4] * 3 + [[".", "#", ".", "."]], **keys})
    found = list(gridwalk.paths(Puzzle(**keys)))
    assert Counter(brute.identities(each.path for each in found)) == Counter(set(brute.identities(brute.paths)))
    assert {each.engine for each in found} <= {"search"}


def test_without_shortcuts_and_as_second_opinion_cpsat_lists(monkeypatch):
    puzzle = Puzzle(size=(3, 3), **ACROSS)
    assert [each.engine for each in gridwalk.paths(puzzle, shortcuts=False)] == ["cpsat"] * 12
    monkeypatch.setattr("gridwalk.solver.search.guides.EndingsGuide.endings", lambda self, prefix: [])
    with pytest.raises(gridwalk.EngineFault, match="cpsat finds 12 paths"):
        list(gridwalk.paths(puzzle, cross_check=True))


@pytest.mark.parametrize(
    ("keys", "method"),
    [
        (ACROSS | {"moves": ["right", "down"]}, "dp"),
        ({"start": "top-left", "revisits": True, "length": {"max": 3}}, "dp"),
        *(
            pytest.param(keys, "graphillion", marks=needs_graphillion)
            for keys in (
                ACROSS,
                {"closed": True},
                {"start": "left", "end": "top-right", "sum_mod": {"modulus": 3, "remainder": 1}},
                {"start": "top", "ends_adjacent": True, "length": {"max": 4}},
                ACROSS | {"objective": ["min-length"]},
            )
        ),
    ],
)
def test_random_paths_are_uniform(keys, method):
    brute = Brute(keys := {"grid": DIGITS, **keys})
    wanted = set(brute.identities(brute.tied_best()))
    found = list(gridwalk.paths(Puzzle(**keys), optimal=True, random=200 * len(wanted), seed=1))
    times = Counter(brute.identities(each.path for each in found))
    assert (set(times), found[0].engine) == (wanted, method)
    assert 140 < min(times.values()) <= max(times.values()) < 260  # over four standard deviations either way


@needs_graphillion
@pytest.mark.parametrize("seed", seeds(8))
def test_random_paths_are_legal_or_refused(seed):
    brute = Brute(keys := any_puzzle(seed))
    try:
        found = brute.identities(each.path for each in gridwalk.paths(Puzzle(**keys), random=3))
    except InputError as error:
        assert "need a table or a diagram" in str(error)
    else:
        assert len(found) == 3 * bool(brute.paths) and set(found) <= set(brute.identities(brute.paths))


@pytest.mark.parametrize("moves", ["right,down", pytest.param("orthogonal", marks=needs_graphillion)])
def test_a_seed_draws_the_same_paths(cli, file, moves):
    command = ["list", file("size = [8, 8]", "p.toml"), "--start", "1,1", "--end", "8,8", "--moves", moves]
    one, again, other = (cli(*command, "--random", 3, "--seed", seed).lines for seed in (1, 1, 2))
    assert one == again != other and len(one) == 3


@pytest.mark.parametrize(
    ("flags", "word"),
    [
        ("--seed 1", "--random"),
        ("--random 2 --limit 1", "limit"),
        ("--random 2 --ranked --objective min-sum", "ranked"),
        ("--random 2 --cross-check", "cross-check"),
        ("--random 2 --engine search", "search"),
        ("--random 2 --no-shortcuts", "shortcuts"),
        ("--random 2 --set straight=1", "diagram"),
    ],
)
def test_what_random_paths_cannot_go_with(cli, flags, word):
    assert cli("list", "sum-path", *flags.split()).is_refusal(word)


@pytest.mark.slow
def test_a_maze_of_a_million_cells(cli, file):
    """It winds through every other row."""
    rows = [("." * 1000, "#" * 999 + ".", "." * 1000, "." + "#" * 999)[row % 4] for row in range(1001)]
    maze = ["solve", file("1001 1000\n" + "\n".join(rows)), "--start", "1,1", "--end", "1001,1000"]
    assert cli(*maze, "--objective", "min steps").lines == [str(501 * 999 + 1000)]
    for flags in (["--no-shortcuts"], ["--engine", "search"]):
        ran = cli(*maze, *flags)
        assert (ran.code, ran.lines) == (3, ["?"]) and "limit of" in ran.err
