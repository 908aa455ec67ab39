"""The matrix problem, for judging. Uniform digits miss the subtle faults, so cases come from several families."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from random import Random

from gridwalk.formats import contest
from gridwalk.formats.examples import example
from gridwalk.formats.reading import read_source
from gridwalk.formats.text import Text
from gridwalk.judge.grids import GridProblem
from gridwalk.models.classics import matrix_puzzle
from gridwalk.models.grid import Grid, in_rows
from gridwalk.models.puzzle import Puzzle

CONTEST_SIDE = 5

Family = Callable[[Random, int], list[int]]
"""Draws the digits of a matrix of this side, row by row."""


def uniform(rng: Random, side: int) -> list[int]:
    return rng.choices(range(10), k=side * side)


def zero_in_the_corner(rng: Random, side: int) -> list[int]:
    return [0, *(digit * (rng.random() < 0.6) for digit in uniform(rng, side)[1:])]


def mostly_zeros(rng: Random, side: int) -> list[int]:
    return [digit * (rng.random() < 0.3) for digit in uniform(rng, side)]


def two_digits(rng: Random, side: int) -> list[int]:
    return rng.choices(rng.sample(range(10), 2), k=side * side)


def near_ties(rng: Random, side: int) -> list[int]:
    """The best walks agree up to their last few digits, which a double cannot see."""
    high = rng.randint(5, 9)
    near_the_end = [sum(divmod(cell, side)) >= 2 * side - 5 for cell in range(side * side)]
    return [rng.randint(0, high - 1) if near and rng.random() < 0.8 else high for near in near_the_end]


def short_walks(rng: Random, side: int) -> list[int]:
    """Nearly all digits leave one remainder, so few lengths can give a multiple of 3."""
    alike = rng.choice([(1, 4, 7), (2, 5, 8)])
    return [rng.choice(alike) if rng.random() < 0.95 else 0 for _ in range(side * side)]


def no_answer(rng: Random, side: int) -> list[int]:
    """Only a corner that every walk passes is not a multiple of 3."""
    digits = rng.choices((0, 3, 6, 9), k=side * side)
    digits[rng.choice((0, -1))] = rng.choice((1, 2, 4, 5, 7, 8))
    return digits


FAMILIES: list[Family] = [uniform, zero_in_the_corner, mostly_zeros, two_digits, near_ties, short_walks, no_answer]

_TRAPS = {
    "the longest walk is not the biggest number": "09010 00300 47000 00000 00002",
    "the same, turned over": "00400 90700 03000 10000 00002",
    "two walks are equal as doubles": "03339 99098 99018 99100 99000",
    "the same, for a search in the other order": "09999 39999 30010 39100 98800",
    "a long run of leading zeros": "00000 00000 00000 00000 00003",
    "the best value is zero, though other digits are near": "00000 00000 00100 00000 00000",
    "the next row's first cell is tempting": "19999 91111 11111 11111 11111",
    "the opposite edges are tempting": "31119 11111 11111 11111 91113",
    "the best walk turns back up and left": "91987 81116 79995 11114 11113",
}


class Matrix(GridProblem):
    contest = True
    default_cases = 1000
    no_path = "0"
    values = range(10)

    def __init__(self, seconds: float | None, workers: int | None, side: int = CONTEST_SIDE) -> None:
        super().__init__(seconds, workers)
        self.side, self.size = side, (side, side)
        self.fit_to_size(250)

    def puzzle(self, grid: Grid) -> Puzzle:
        return matrix_puzzle(grid)

    def read(self, text: Text) -> Iterable[Grid]:
        return read_source(text, "matrix").matrices or ()

    def write_case(self, case: Grid) -> str:
        return contest.write_rows(case)

    def samples(self) -> list[Grid]:
        if self.side != CONTEST_SIDE:
            return []
        return [*self.read(example("matrix-example")), *self.read(example("matrix-test"))]

    def edge_cases(self) -> list[Grid]:
        traps = [in_rows([int(digit) for digit in rows.replace(" ", "")], CONTEST_SIDE) for rows in _TRAPS.values()]
        one_digit = [in_rows([digit] * self.side**2, self.side) for digit in (0, 1, 3, 8, 9)]
        rng = Random(0)
        drawn = [in_rows(family(rng, self.side), self.side) for family in [*FAMILIES, *[near_ties] * 5]]
        return [*(traps if self.side == CONTEST_SIDE else ()), *one_digit, *drawn]

    def random_cases(self, rng: Random) -> Iterator[Grid]:
        return (in_rows(family(rng, self.side), self.side) for family in cycle(FAMILIES))
