"""Any grid, drawn in any form, reads back as that grid. It is refused only where two readings are plausible."""

import json
import os
import random
from itertools import product

import pytest

from gridwalk import InputError
from gridwalk.puzzle.boards import board_of
from gridwalk.reading.files.text import as_text
from gridwalk.reading.sources import read_source

SEEDS = int(os.environ.get("GRIDWALK_SEEDS", 10))
WALLS = "####XXWxo*@%+=|1█"
TITLES = ["Maze", "My maze", "Level three", "# drawn by hand", "// maze 7", "MAZE OF THE DAY", "Maze\n"]


def any_maze(rng):
    """Rows of '#', '.', 'S' and 'E'. Half of them have a rim."""
    rows, columns, has_rim = rng.randint(2, 7), rng.randint(2, 9), rng.random() < 0.5
    share = rng.choice([0.2, 0.4, 0.6])
    grid = [["#" if rng.random() < share else "." for _ in range(columns)] for _ in range(rows)]
    for r, c in product(range(rows), range(columns)):
        if has_rim and (r in (0, rows - 1) or c in (0, columns - 1)) and rng.random() < 0.9:
            grid[r][c] = "#"
    for mark, (r, c) in zip("SE", rng.sample([*product(range(rows), range(columns))], 2), strict=True):
        grid[r][c] = mark
    return grid


def read_back(text, changes):
    (puzzle,) = read_source(as_text("maze", text.encode()), None, changes).puzzles()
    board = board_of(puzzle)
    marks = dict.fromkeys(board.cells, ".") | dict.fromkeys(board.starts, "S") | dict.fromkeys(board.ends, "E")
    cells = [marks.get(cell, "#") for cell in range(len(board.values))]
    return [cells[first : first + board.columns] for first in range(0, len(cells), board.columns)], puzzle


def with_a_header(rng, text, rows, columns):
    size = rng.choice(["", "", f"{rows} {columns}\n", f"{columns} {rows}\n", f"{rows}x{columns}\n"])
    return rng.choice(["", rng.choice(TITLES) + "\n"]) + size + text, size


FORMS = {
    "packed": lambda rows: "\n".join(map("".join, rows)),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "commas": lambda rows: "\n".join(map(",".join, rows)),
    "semicolons": lambda rows: "\n".join(map(";".join, rows)),
    "tabs": lambda rows: "\n".join(map("\t".join, rows)),
    "array": json.dumps,
    "array of texts": lambda rows: json.dumps([*map("".join, rows)], indent=1),
    "markdown": lambda rows: "\n".join(map(table_row, [rows[0], ["---"] * len(rows[0]), *rows[1:]])),
}


def table_row(cells):
    return f"| {' | '.join(cells)} |"


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_maze_with_a_visible_floor(seed):
    rng = random.Random(seed)
    for form in [*FORMS] * 5:
        grid, floor = any_maze(rng), rng.choice("..._-0")
        wall = rng.choice(WALLS.replace("|", "") if form == "markdown" else WALLS)
        text = FORMS[form]([[{"#": wall, ".": floor}.get(cell, cell) for cell in row] for row in grid]) + "\n"
        size = ""
        if "array" not in form and form != "markdown":
            text, size = with_a_header(rng, text, len(grid), len(grid[0]))
        try:
            assert read_back(text, {"start": "S", "end": "E", "symbols": {wall: "blocked"}})[0] == grid, text
        except InputError as refusal:
            has_no_floor = not any("." in row for row in grid)
            size_could_be_a_row = " " in size and len(grid[0]) == 2
            title_could_be_a_row = len(text.split("\n")[0].split()) == len(grid[0]) or wall in text.split("\n")[0]
            is_plausible = (
                has_no_floor or size_could_be_a_row or (title_could_be_a_row and "--skip-lines" in str(refusal))
            )
            assert is_plausible, (text, refusal)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_maze_whose_floor_is_spaces(seed):
    rng = random.Random(seed)
    for _ in range(40):
        grid, wall, is_trimmed = any_maze(rng), rng.choice(WALLS), rng.random() < 0.5
        is_open = [set(line) == {"."} for line in (grid[0], grid[-1], *[[row[c] for row in grid] for c in (0, -1)])]
        if is_trimmed and (is_open[0] or is_open[1] or is_open[3]):
            continue  # trimming leaves no trace of that edge
        lines = ["".join(row).replace("#", wall).replace(".", " ") for row in grid]
        text = "".join(f"{line.rstrip() if is_trimmed else line}\n" for line in lines)
        changes = {"start": "S", "end": "E", "symbols": {wall: "blocked"}, **rng.choice([{}, {}, {"packed": True}])}
        if rng.random() < 0.25:
            text, changes = json.dumps({"grid": text.splitlines(), **changes}), {}
        else:
            text, _ = with_a_header(rng, text, len(grid), len(grid[0]))
        try:
            found, _ = read_back(text, changes)
        except InputError as refusal:
            has_an_empty_line = is_trimmed and any(set(row) == {"."} for row in grid)
            could_be_spaced = all(set(row[1::2]) == {"."} and "." not in row[::2] for row in grid)
            top_is_in_doubt = (wall == "1" or wall in text.split("\n")[0]) and "--skip-lines" in str(refusal)
            assert any(is_open) or has_an_empty_line or could_be_spaced or top_is_in_doubt, (text, refusal)
            continue
        is_spaced = "." not in "".join(map("".join, found)) and (not changes or found in ([[*"SE"]], [[*"ES"]]))
        assert found == grid or is_spaced or (any(is_open) and is_walled_in(found)), text


def is_walled_in(grid):
    """What lies round such a maze is a margin."""
    rim = [*grid[0], *grid[-1], *(cell for row in grid[1:-1] for cell in (row[0], row[-1]))]
    return min(len(grid), len(grid[0])) >= 3 and 5 * rim.count(".") <= len(rim)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_maze_with_thin_walls(seed):
    rng = random.Random(seed)
    for _ in range(10):
        grid = [[cell.replace("#", ".") for cell in row] for row in any_maze(rng)]
        rows, columns, post, width = len(grid), len(grid[0]), rng.choice("+o"), rng.randint(1, 4)
        cells = [*product(range(rows + 2), range(columns + 2))]
        sides = [(a, (a[0] + down, a[1] + 1 - down)) for a in cells for down in (0, 1)]
        is_inside = {side: all(1 <= r <= rows and 1 <= c <= columns for r, c in side) for side in sides}
        walls = {side for side in sides if rng.random() < (0.4 if is_inside[side] else 0.9)}
        lines = []
        for r in range(rows + 1):
            above = [("-" if ((r, c), (r + 1, c)) in walls else " ") * width for c in range(1, columns + 1)]
            lines.append(post + post.join(above) + post)
            if r < rows:
                left = ["|" if ((r + 1, c), (r + 1, c + 1)) in walls else " " for c in range(columns + 1)]
                rooms = [cell.replace(".", " ").center(width) for cell in grid[r]]
                lines += ["".join(map(str.__add__, left, [*rooms, ""])).rstrip()]
        text, changes = "\n".join(lines) + "\n", {"start": "S", "end": "E"}
        if rng.random() < 0.3:
            text, changes = json.dumps({"grid": rng.choice([text, lines]), **changes}), {}
        else:
            text, _ = with_a_header(rng, text, rows, columns)
        found, puzzle = read_back(text, changes)
        assert (found, set(puzzle.walls)) == (grid, set(filter(is_inside.get, walls))), text


@pytest.mark.parametrize(
    ("text", "flags", "steps"),
    [
        ("XX XXXX\nX     X\nX XXX X\nX   X X\nX XXX X\n", ["--symbol", "X=blocked"], 5),
        ("XX XXXX\nX     X\nX XXX X\nX   X X\nX XXX X\n", ["--symbol", "X=blocked", "--packed"], 5),
        ("# ###\n     \n### #\n### #\n", [], 5),
        ("3 6\n### ##\n#    #\n### ##\n", [], 2),
        ("    # ###\n    #   #\n    ### #\n", [], 4),
        (" ###\n    \n ## \n", ["--symbol", " =open"], 2),
        ("# ###\n# > #\n#1# #\n### #\n", [], 5),
        ("+--+--+\n|     |\n|     |\n+--+  +\n|     |\n|     |\n+  +--+\n|     |\n|     |\n+--+--+\n", [], 3),
    ],
)
def test_drawn_mazes_from_top_to_bottom(cli, text, flags, steps):
    ran = cli("solve", "-", "--start", "top", "--end", "bottom", "--objective", "min-steps", *flags, stdin=text)
    assert ran.lines == [str(steps)], ran


def test_thin_walls_are_characters_if_a_key_names_them(cli):
    flags = ["--start", "S", "--end", "E", "--objective", "min-steps"]
    maze = "+-+-+-+\n|S|   |\n+ + + +\n|   |E|\n+-+-+-+\n"
    assert cli("solve", "-", *flags, stdin=maze).lines == ["5"]
    assert cli("solve", "-", *flags, *(f"--symbol={wall}=blocked" for wall in "+-|"), stdin=maze).lines == ["10"]
