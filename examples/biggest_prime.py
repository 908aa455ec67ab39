"""A rule with no encoding: the biggest prime that a walk spells."""

from math import isqrt

import gridwalk

grid = [[1, 8, 3], [7, 2, 9], [4, 6, 1]]


def spells_a_prime(path: list[tuple[int, int]]) -> bool:
    number = int("".join(str(grid[row - 1][column - 1]) for row, column in path))
    return number > 1 and all(number % factor for factor in range(2, isqrt(number) + 1))


prime = gridwalk.CustomRule("prime", holds=spells_a_prime)
print(gridwalk.solve(gridwalk.Puzzle(grid=grid, objective="max-number"), custom=[prime]).number)
