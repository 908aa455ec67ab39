"""puzz.link addresses."""

from random import Random

import pytest
from running import outside_cases

import gridwalk
from gridwalk import InputError, Puzzle
from gridwalk.reading.addresses import write_address

CLUES = {
    "masyu": ["w", "b"],
    "slitherlink": [0, 1, 2, 3, 4],
    "yajilin": ["#", "0^", "1v", "2<", "15>", "16^", "255v", "256<"],
    "simple-loop": ["#"],
}


def drawn(genre, rng):
    rows, columns, share = rng.randint(1, 9), rng.randint(1, 9), rng.choice([0, 0.02, 0.3, 1])
    grid = [[rng.choice(CLUES[genre]) if rng.random() < share else "." for _ in range(columns)] for _ in range(rows)]
    return Puzzle(genre=genre, grid=grid)


@pytest.mark.parametrize("genre", CLUES)
def test_round_trips(genre):
    for seed in range(100):
        assert gridwalk.load(write_address(puzzle := drawn(genre, Random(seed)))) == puzzle


@pytest.mark.parametrize(
    ("address", "genre", "grid"),
    [
        ("https://puzz.link/p?masyu/3/2/j3", "masyu", "b . w\n. w ."),
        ("pzv.jp/p.html?mashu_edit/3/2/j3/", "masyu", "b . w\n. w ."),
        ("http://example.org/p?slither/3/2/d2.g", "slitherlink", "3 . .\n2 . ."),
        ("https://puzz.link/p?yajilin/b/3/2/41b0.a12", "yajilin", "1> . .\n# . 2^"),
        ("https://puzz.link/p?simpleloop/3/2/8g", "simple-loop", ". # .\n. . #"),
    ],
)
def test_addresses_spelled_out_from_the_format(cli, address, genre, grid):
    assert gridwalk.load(address) == Puzzle(genre=genre, grid=grid)
    assert cli("show", "-", "--json", stdin=address + "\n").out == cli("show", address, "--json").out != ""


def test_published_addresses_are_written_as_they_were_found(cli):
    cases = [case for case in outside_cases("genres.json") if "edges" in case and "files" not in case]
    if not cases:
        pytest.skip("the published cases are absent")
    for address in (case["args"][1] for case in cases if "/b/" not in case["args"][1]):
        assert cli("show", address, "--url").out.strip().split("?")[1] == address.split("?")[1]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("nurikabe/2/2/j", "'nurikabe' is not known"),
        ("masyu/f/3/2/j3", "'f' marks a variant"),
        ("masyu/v:/3/2/j3", "'v:' marks a variant"),
        ("yajilin/ob/3/2/f", "'ob' marks a variant"),
        ("masyu/3/2/j", "cut short"),
        ("masyu/3/2/j30", "more cells"),
        ("masyu/2/2/j3", "more cells"),
        ("masyu/3/2/jz", "from 'z' on"),
        ("masyu/3/j3", "COLUMNS/ROWS/CELLS"),
        ("masyu/0/2/0", "COLUMNS/ROWS/CELLS"),
        ("slither/99999/99999/z", "past the limit"),
        ("", "no puzzle"),
    ],
)
def test_broken_addresses(cli, query, words):
    assert cli("solve", f"https://puzz.link/p?{query}").is_refusal("the address", words)


def test_an_address_is_never_another_puzzle(cli):
    assert cli("solve", "https://puzz.link/p?simpleloop/3/2/8g", "--as", "yajilin").is_refusal("another genre")
    assert cli("show", "masyu", "--url", "--require", "turns > 4").is_refusal("no room for the key require")
    assert cli("show", "-", "--url", "--as", "masyu", stdin="# .\n. .").is_refusal("'#'")
    assert cli("show", "zip", "--url").is_refusal("only for")


@pytest.mark.parametrize("genre", CLUES)
def test_any_address_is_read_or_refused_in_one_line(genre):
    rng = Random(0)
    for _ in range(300):
        address = list(write_address(drawn(genre, rng)))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len("https://"), len(address))
            address[place : place + rng.randint(0, 2)] = rng.choice([*"09afgz./-+%?#&_é٣", "", "%00", "9" * 5000])
        try:
            puzzle = gridwalk.load("".join(address))
        except InputError as error:
            assert "\n" not in str(error) and len(str(error)) < 300
        else:
            assert gridwalk.load(write_address(puzzle)) == puzzle
