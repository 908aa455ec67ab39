"""A hint is one deduction with its argument; drawings that can be read; a setter's loop."""

import pytest

import gridwalk


def test_a_pearl_in_a_corner_is_one_thought(cli, file):
    arguments = "hint", file(".....b\n......\n......\n......\n"), "--as", "masyu", "--all"
    first = cli(*arguments).lines[0]
    assert "1,4-1,5-1,6-2,6-3,6" in first and "in a corner" in first
    assert [hint["kind"] for hint in cli(*arguments, "--json").objects[:4]] == ["take"] * 4


@pytest.mark.parametrize("seed", range(3))
def test_a_number_with_one_free_cell_is_not_passed_over(seed):
    puzzle = gridwalk.make("hidato", 5, seed)
    cells = {value: (r, c) for r, row in enumerate(puzzle.grid, 1) for c, value in enumerate(row, 1) if value}
    cells = {number: cell for number, cell in cells.items() if isinstance(number, int)}
    for hint in gridwalk.hint(puzzle, all=True):
        free = {(r, c) for r in range(1, 6) for c in range(1, 6)} - set(cells.values())
        singles = [
            number
            for number in set(range(1, 26)) - cells.keys()
            for r, c in (cells[other] for other in (number - 1, number + 1) if other in cells)
            if sum(max(abs(r - row), abs(c - column)) == 1 for row, column in free) == 1
        ]
        if hint.number:
            assert hint.number in singles or not singles
            cells[hint.number] = hint.cell
    assert len(cells) == 25


def test_a_number_puzzle_speaks_only_of_numbers(cli):
    *hints, last = cli("hint", "hidato", "--all").lines
    assert last.startswith("Solved") and hints
    assert all(line.startswith(("Put ", "The numbers at ")) for line in hints)


@pytest.mark.parametrize("genre", ["masyu", "slitherlink"])
def test_a_medium_hint_shows_its_chain_and_where_it_is_stuck(genre):
    medium = [
        hint for hint in gridwalk.hint(gridwalk.make(genre, 5, 0, level="medium"), all=True) if hint.level == "medium"
    ]
    *medium, solved = medium
    assert solved.kind == "solved" and any(hint.chain for hint in medium)
    for hint in medium:
        assert hint.stuck in hint.text
        steps = [frozenset(each.step) for each in hint.chain]
        assert len({frozenset(hint.step), *steps}) == len(steps) + 1
        assert all(f"{row},{column}" in hint.text for step in steps for row, column in step)


@pytest.mark.slow
def test_a_hard_hint_gives_cases_or_says_that_it_has_none():
    puzzles = (gridwalk.make("masyu", 6, seed, level="hard") for seed in range(3))
    hard = [hint for puzzle in puzzles for hint in gridwalk.hint(puzzle, all=True)[:-1] if hint.level == "hard"]
    assert all("each of these fails at once" in hint.text or "no short reason" in hint.text for hint in hard)
    assert any("each of these" in hint.text for hint in hard)
