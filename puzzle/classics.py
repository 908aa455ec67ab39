"""The two contest problems as puzzles, and the closed-form rule for one of them."""

from gridwalk.models.basics.grid import Grid
from gridwalk.puzzle.exchange.table import Exchange
from gridwalk.puzzle.puzzle import Puzzle

Shape = tuple[int, int]

MATRIX_RULES = {"start": "top-left", "end": "bottom-right", "divisible_by": 3, "objective": "max-number"}
MATRIX_EXCHANGE = Exchange(input="{grid}", output="{value}", none="0")
HAMILTON_EXCHANGE = Exchange(input="{rows} {columns}", output="Yes", none="No")
TRICKY_MATRICES = (
    "09010 00300 47000 00000 00002",  # the longest walk is not the biggest number
    "00400 90700 03000 10000 00002",
    "03339 99098 99018 99100 99000",  # two walks are equal as doubles
    "09999 39999 30010 39100 98800",
)
"""Fewer than one random matrix in 500 is like these, so the judge has them among the problem's own cases."""


def matrix_puzzle(grid: Grid) -> Puzzle:
    return Puzzle(grid=grid, **MATRIX_RULES)


def hamilton_keys(shape: Shape) -> dict[str, object]:
    """A loop needs three cells, so a smaller grid asks for a path that ends beside its start."""
    return {"size": shape, "visit_all": True, "closed" if shape[0] * shape[1] >= 3 else "ends_adjacent": True}


def tour_rule(rows: int, columns: int) -> tuple[bool, str]:
    """Can a path cover the grid and end beside its start, and why?"""
    if rows == columns == 1:
        return False, "a single cell has no neighbour to end on"
    if rows == 1 or columns == 1:
        if rows + columns == 3:
            return True, "the two cells are neighbours"
        return False, "a path along a single line of cells ends at the far end"
    if rows % 2 and columns % 2:
        return False, "both sides are odd: a tour alternates chessboard colours, but one colour has a cell more"
    return True, "both sides are at least 2 and one is even"
