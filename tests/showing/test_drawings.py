"""Drawings in the terminal and as SVG."""

from xml.etree import ElementTree

import pytest

import gridwalk
from gridwalk import Puzzle


def test_drawings(cli):
    assert cli("solve", "-", "--as", "masyu", "--show", stdin="bw.\n...\n..b").lines[1:4] == [
        "●───○───┐",
        "│       │",
        "│   ·   │",
    ]
    assert cli("solve", "-", "--as", "slitherlink", "--show", stdin="4 1\n1 0").lines[1:4] == [
        "┌───┐   ·",
        "│ 4 │ 1",
        "└───┘   ·",
    ]
    assert cli("solve", "-", "--as", "numbrix", "--show", stdin="1 0\n4 0").lines[1:3] == ["[1] 2", "[4] 3"]
    assert "█" in cli("solve", "yajilin", "--show").out


def test_drawing_in_the_terminal(cli):
    puzzle = 'grid = "1 2 #\\n3 4 5"\nstart = [1, 1]\nend = [2, 3]\nwalls = [[[1, 1], [1, 2]]]'
    assert cli("solve", "-", "--show", stdin=puzzle).lines[1:4] == ["[1]┃ 2   #", " ↓", " 3 → 4 →(5)"]
    assert "(5@3)" in cli("solve", "-", "--show", "--moves", "king", "--sum", 10, stdin=puzzle).out


def test_a_title_stays_text(cli, tmp_path):
    puzzle = 'title = "</text><script>[bold]\\u001b[2J\\uffff"\nsize = [2, 2]\nclosed = true'
    ran = cli("solve", "-", "--show", "--draw", "a.svg", stdin=puzzle)
    assert "</text><script>[bold]" in ran.out and "\x1b" not in ran.out
    elements = list(ElementTree.parse(tmp_path / "a.svg").iter())
    assert any((element.text or "").startswith("</text><script>") for element in elements)
    assert sum(element.tag.endswith("polygon") for element in elements) == 4


PEARLS = ".....b\n..w...\n.w....\n...b.b\n"


def words_in(picture):
    return " ".join(" ".join(ElementTree.parse(picture).getroot().itertext()).split())


def test_drawings_have_axes_and_the_picture_has_the_sentence(cli, file):
    ran = cli("hint", file(PEARLS), "--as", "masyu", "--draw", "hint.svg")
    assert ran.lines[2].split() == list("123456")
    assert [line[0] for line in ran.lines[3:] if line[:1].isdigit()] == list("1234")
    assert ran.lines[0] in words_in("hint.svg")


@pytest.mark.parametrize("names", ["RGB", "BRG"])
def test_a_pair_has_the_colour_of_its_name(names):
    puzzle = Puzzle(genre="flow", grid="\n".join(f"{name} . {name}" for name in names))
    picture = ElementTree.fromstring(gridwalk.draw(puzzle, gridwalk.solve(puzzle)))
    ends = [it for it in picture.iter() if it.tag.endswith("circle") and it.get("fill", "").startswith("#")]
    colours = [it.get("fill") for it in sorted(ends, key=lambda it: float(it.get("cy")))]
    channels = [bytes.fromhex(colour[1:]) for colour in dict.fromkeys(colours)]
    assert ["RGB"[each.index(max(each))] for each in channels] == list(names)


def test_a_page_of_ones_own_puzzles(cli, file, tmp_path):
    mine = file(f'genre = "masyu"\ngrid = """\n{PEARLS}"""', "mine.toml")
    assert cli("show", mine, "zip", "--draw", "sheet.svg", "--solutions", "key.svg").code == 0
    assert all(words in words_in("sheet.svg") for words in ("Masyu, Zip", "through every pearl", "1. ", "2. "))
    assert (tmp_path / "key.svg").stat().st_size > (tmp_path / "sheet.svg").stat().st_size
