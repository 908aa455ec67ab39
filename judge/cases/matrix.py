"""Cases for the matrix problem. Uniform digits miss the subtle faults, so cases come from several families."""

from collections.abc import Callable, Iterator
from itertools import cycle
from math import isqrt
from random import Random

from gridwalk.judge.cases import simpler
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.maker import Change, Maker, batch_for
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.models.basics.grid import in_rows
from gridwalk.puzzle.text.exchange import Case
from gridwalk.reading import contest
from gridwalk.reading.files.examples import example

CONTEST_SIDE = 5

Family = Callable[[Random, int], list[int]]
"""Draws the digits of a matrix of this side, row by row."""


def uniform(rng: Random, side: int) -> list[int]:
    return rng.choices(range(10), k=side * side)


def zero_in_the_corner(rng: Random, side: int) -> list[int]:
    return [0, *(digit if rng.random() < 0.6 else 0 for digit in uniform(rng, side)[1:])]


def mostly_zeros(rng: Random, side: int) -> list[int]:
    return [digit if rng.random() < 0.3 else 0 for digit in uniform(rng, side)]


def two_digits(rng: Random, side: int) -> list[int]:
    return rng.choices(rng.sample(range(10), 2), k=side * side)


def near_ties(rng: Random, side: int) -> list[int]:
    """The best walks agree up to their last few digits, which a double cannot see."""
    high = rng.randint(5, 9)
    digits = [high] * (side * side)
    for cell in range(side * side):
        is_near_the_end = sum(divmod(cell, side)) >= 2 * side - 5
        if is_near_the_end and rng.random() < 0.8:
            digits[cell] = rng.randint(0, high - 1)
    return digits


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


class Matrices(Maker):
    default_cases = 1000

    def __init__(self, least: int = CONTEST_SIDE, most: int = CONTEST_SIDE) -> None:
        self.sides, self.sizes = range(least, most + 1), Sizes((least, least), (most, most), is_square=True)
        self.batch_cases = batch_for((most, most), 250)

    def samples(self) -> list[Case]:
        names = ("matrix-example", "matrix-test") if CONTEST_SIDE in self.sides else ()
        return [Case.of(grid) for name in names for grid in contest.matrices(example(name))]

    def edge_cases(self) -> list[Case]:
        traps = [_case([int(digit) for digit in rows.replace(" ", "")]) for rows in _TRAPS.values()]
        cases, rng = traps if CONTEST_SIDE in self.sides else [], Random(0)
        for side in sorted({self.sides[0], self.sides[-1]}):
            cases += [_case([digit] * side**2) for digit in (0, 1, 3, 8, 9)]
            cases += [_case(family(rng, side)) for family in [*FAMILIES, *[near_ties] * 5]]
        return cases

    def random_cases(self, rng: Random) -> Iterator[Case]:
        for family in cycle(FAMILIES):
            yield _case(family(rng, rng.choice(self.sides) if self.sides[1:] else self.sides[0]))

    def smaller(self, case: Case) -> list[Change]:
        return simpler.without_lines(case, self.sizes)

    def plainer(self, case: Case) -> list[Change]:
        return simpler.plainer_cells(case, Alphabet(range(10)))


def _case(digits: list[int]) -> Case:
    return Case.of(in_rows(digits, isqrt(len(digits))))
