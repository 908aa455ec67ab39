"""Cases for a plain puzzle file: its rules and its size stay, and its values and blocked cells vary."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product
from random import Random

from gridwalk.judge.cases import simpler
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.maker import Change, Maker, Size, batch_for
from gridwalk.judge.cases.planting import GridMaker
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.basics.grid import BLOCKED, Entry, in_rows, require_size
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.text.exchange import Case

_SMALLER_SIDES = 8
_FEWEST_SIZES = 4


class LikeFile(Maker):
    def __init__(self, referee: GridReferee, size: Size | None, values: Sequence[int] | None, sizes: Sizes) -> None:
        self.referee, self.own = referee, Case.of(legend_of(referee.template).rows)
        cells = [entry for row in legend_of(referee.template).rows for entry in row]
        self.is_like_file = values is None and size in (None, self.own[:2])
        self.size = size or self.own[:2]
        self.sizes = replace(sizes, least=(1, 1), most=self.size, grows=(False, False) if size else sizes.grows)
        self.batch_cases = batch_for(self.size, 50)
        self.alphabet = alphabet = Alphabet.of(referee.template, values)
        self.maker = GridMaker(
            referee.template, alphabet.values, alphabet.blank_share, cells.count(BLOCKED) / len(cells)
        )
        try:
            require_size(*self.size)
            self.extremes = [_filled(value, self.size) for value in (alphabet.values[0], alphabet.values[-1])]
            for case in self.extremes:
                referee.puzzle(case)
        except PuzzleError as error:
            raise InputError(f"the puzzle's rules do not fit this --size and --values: {error}") from None
        self.resized: list[Case] = []
        """For a grid of one value, in which only the size can vary: the same at each size that fits the rules."""
        if size is None and values is None and len(set(cells)) == 1:
            nearby = product(*(range(max(1, side - _SMALLER_SIDES), side + 2) for side in self.size))
            cases = sorted((_filled(cells[0], (n, m)) for n, m in nearby), key=lambda case: case.rows * case.columns)
            fitting = list(filter(referee.fits, cases))
            no_larger = sum(case.rows * case.columns <= len(cells) for case in fitting)
            self.resized = fitting[: max(no_larger, _FEWEST_SIZES)]

    def samples(self) -> list[Case]:
        return [self.own] if self.is_like_file else []

    def edge_cases(self) -> list[Case]:
        """Grids of one value, in which everything ties. A grid of dots and clues has no such form."""
        return [] if self.maker.dots else self.extremes

    def random_cases(self, rng: Random) -> Iterator[Case]:
        for index in count():
            by_chance = index % 3 == 2
            if self.resized:
                cases = rng.sample(self.resized, len(self.resized))
                yield next((case for case in cases if by_chance or self.referee.answer(case).has_path), cases[0])
            else:
                yield self._drawn(rng, self.size, by_chance)

    def larger_cases(self, rng: Random) -> Iterator[Iterator[Case]]:
        for sizes in () if self.resized else self.sizes.larger():
            yield filter(self.referee.fits, (self._drawn(rng, sizes.draw(rng), index % 3 == 2) for index in range(100)))

    def _drawn(self, rng: Random, size: Size, by_chance: bool) -> Case:
        maker = self.maker
        return Case.of(maker.by_chance(rng, size) if by_chance else maker.planted(rng, size, self.referee.budget()))

    def smaller(self, case: Case) -> list[Change]:
        return simpler.without_lines(case, self.sizes.holding(case[:2]))

    def plainer(self, case: Case) -> list[Change]:
        return simpler.plainer_cells(case, self.alphabet)


def _filled(entry: Entry, size: Size) -> Case:
    return Case.of(in_rows([entry] * (size[0] * size[1]), size[1]))
