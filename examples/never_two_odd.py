"""A custom rule: no step from one odd value to another."""

from itertools import pairwise

import gridwalk

puzzle = gridwalk.Puzzle(grid="1 2 7\n3 5 4\n9 8 1", start="top-left", objective="max-sum")
odd = {(r, c) for r, row in enumerate(puzzle.grid or (), 1) for c, value in enumerate(row, 1) if int(value) % 2}


def encode(variables: gridwalk.Variables) -> None:
    for (a, b), arc in variables.arcs.items():
        if a in odd and b in odd:
            variables.model.add(arc == 0)


def holds(path: list[tuple[int, int]]) -> bool:
    return not any(a in odd and b in odd for a, b in pairwise(path))


rule = gridwalk.CustomRule("never two odd in a row", encode=encode, holds=holds)
print(gridwalk.solve(puzzle).sum, gridwalk.solve(puzzle, custom=[rule], cross_check=True).sum)
