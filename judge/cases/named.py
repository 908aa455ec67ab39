"""Cases for a named puzzle: most clues of a random solution, and now and then one of them misplaced."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from gridwalk.judge.cases import simpler
from gridwalk.judge.cases.maker import Change, Maker, batch_for
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.promises.keeping import Promises
from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import OPEN, in_rows
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.legend import legend_of
from gridwalk.questions.setting.making import setter_of

_MOST_MISFITS = 100
_WORK_ON_PAIRS = 1_000_000


class NamedPuzzles(Maker):
    default_cases = 50

    def __init__(self, promises: Promises, sizes: Sizes) -> None:
        self.promises, self.sizes = promises, sizes
        self.referee = referee = promises.referee
        self.genre = referee.template.genre or ""
        self.batch_cases = batch_for(sizes.most, 25)
        for size in (sizes.least, sizes.most):
            setter_of(self.genre, size, referee.budget())

    def samples(self) -> list[Case]:
        own = Case.of(legend_of(self.referee.template).written)
        return [own] if own[:2] in self.sizes and self.promises.allow(own) else []

    def random_cases(self, rng: Random) -> Iterator[Case]:
        misfits = 0
        for index in count():
            case = self._drawn(rng, is_misplaced=index % 3 == 2 and not self.promises.words)
            if self._is_fit(case):
                misfits = 0
                yield case
            else:
                misfits += 1
            if misfits > _MOST_MISFITS:
                raise InputError("the puzzle's other keys, or its promises, do not fit this --size")

    def _drawn(self, rng: Random, is_misplaced: bool) -> Case:
        setter = setter_of(self.genre, self.sizes.draw(rng), self.referee.budget())
        if self.referee.template.moves == "hex":
            setter = replace(setter, moves="hex")
        share = rng.choice([1, 0.9, 0.7])
        if setter.genre.has_pairs:  # a missing pair would leave countless solutions
            share = 1
        _, every_clue = setter.fully_clued(rng)
        clues = setter.genre.written({cell: clue for cell, clue in every_clue.items() if rng.random() < share})
        rows, columns = setter.size
        entries = [clues.get(cell, OPEN) for cell in range(rows * columns)]
        if is_misplaced:
            a, b = rng.sample(range(len(entries)), 2)
            entries[a], entries[b] = entries[b], entries[a]
        return Case.of(in_rows(entries, columns))

    def largest(self, rng: Random) -> Iterator[list[Case]]:
        yield list(islice(NamedPuzzles(self.promises, self.sizes.largest).random_cases(rng), 2))

    def _is_fit(self, case: Case) -> bool:
        """Even with all its pairs, a Numberlink may have too many solutions to count."""
        has_pairs = legend_of(self.referee.template).has_pairs
        return self.promises.allow(case) and (not has_pairs or self.referee.is_quick(case, _WORK_ON_PAIRS))

    def smaller(self, case: Case) -> list[Change]:
        return simpler.without_lines(case, self.sizes)
