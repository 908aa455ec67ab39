"""Cases that vary in all that a problem's input carries: size, values, walls, ends and amounts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from random import Random

from gridwalk.judge.cases import simpler, styles
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.amounts import Amounts
from gridwalk.judge.cases.drafting import Drafter
from gridwalk.judge.cases.every_input import every_input
from gridwalk.judge.cases.maker import Change, Maker, Size, batch_for
from gridwalk.judge.cases.mending import Mender
from gridwalk.judge.cases.retouching import Retoucher, entries_of
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.styles import Style
from gridwalk.judge.cases.telling import Teller
from gridwalk.judge.promises.keeping import Promises
from gridwalk.models.basics.errors import InputError, PuzzleError, quoted
from gridwalk.puzzle.text.exchange import Case

_TINY = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3)]
_ROOMY = [(3, 5), (5, 3), (6, 6)]
"""With room for a best path to go up or left."""
_MOST_TRIES, _TRIES_AS_ASKED = 200, 5


class Varied(Maker):
    def __init__(self, promises: Promises, amounts: Amounts, sizes: Sizes, values: Sequence[int] | None) -> None:
        self.promises, self.referee, self.amounts, self.sizes = promises, promises.referee, amounts, sizes
        self.alphabet, self.has_own_values = Alphabet.of(self.referee.template, values), values is None
        self.retoucher = Retoucher(self.alphabet, amounts, promises)
        self.drafter, self.mender = Drafter(self.referee, self.retoucher), Mender(promises, self.retoucher)
        self.batch_cases, self.misfit = batch_for(sizes.most, 50), ""
        if "border" in promises.words and not self.alphabet.walls:
            raise InputError("the promise 'border' cannot be kept: the file's grid shows no blocked cell")

    def samples(self) -> list[Case]:
        own = self.drafter.own_case()
        is_wanted = self.has_own_values and own[:2] in self.sizes and self.amounts.allows(own)
        return [own] if is_wanted and self.promises.allow(own) else []

    def edge_cases(self) -> list[Case]:
        """From small to large, so that the first failure is already a small one."""
        sizes, rng, rim = self.sizes, Random(0), 2 * ("border" in self.promises.words)
        shapes = [(1, sizes.most[1]), (sizes.most[0], 1), *_TINY, *_ROOMY]
        plan = [(shape, style) for shape in shapes for style in (styles.all_alike, styles.planted, styles.cut_off)]
        plan += [(shape, styles.winding) for shape in _ROOMY * 2]
        plan += [(sizes.most, style) for style in (styles.all_alike, styles.winding, styles.planted)]
        drawn = (self._drawn(rng, sizes.nearest((rows + rim, columns + rim)), style) for (rows, columns), style in plan)
        return sorted(dict.fromkeys(filter(None, drawn)), key=lambda case: case.rows * case.columns)

    def random_cases(self, rng: Random) -> Iterator[Case]:
        return self._teller(rng, self.samples()).among(self._stream(rng, self.sizes, self.sizes.draw))

    def full_input(self, rng: Random) -> list[Case]:
        return list(islice(self._stream(rng, self.sizes, lambda _: self.sizes.most), self.batch_cases))

    def larger_cases(self, rng: Random) -> Iterator[Iterator[Case]]:
        teller = self._teller(rng, [])
        return (teller.among(self._stream(rng, sizes, sizes.draw, are_quick=True)) for sizes in self.sizes.larger())

    def every_input(self, most_in_all: int, most_of_some: int) -> list[Case]:
        return list(filter(self.promises.allow, every_input(self.drafter, self.sizes, most_in_all, most_of_some)))

    def smaller(self, case: Case) -> list[Change]:
        return self._mending(case, simpler.without_lines(case, self.sizes.holding(case[:2])))

    def plainer(self, case: Case) -> list[Change]:
        changes = simpler.nearer_ends(case, self.alphabet) + self.amounts.lower(case)
        return changes + self._mending(case, simpler.plainer_cells(case, self.alphabet))

    def _mending(self, case: Case, changes: list[Change]) -> list[Change]:
        """Mending may undo a change, so what it gives must still be simpler."""

        def weight(case: Case) -> tuple[int, int]:
            return case.rows * case.columns, sum(entry != self.alphabet.plainest for entry in entries_of(case))

        def mended(change: Change) -> Case | None:
            kept = (plain := change()) and self._kept(Random(0), plain)
            return kept if kept and (kept == plain or weight(kept) < weight(case)) else None

        return [partial(mended, change) for change in changes] if self.promises.texts else changes

    def _teller(self, rng: Random, known: list[Case]) -> Teller:
        return Teller(self.referee, rng, known, lambda case: self._kept(rng, self.retoucher.retouched(rng, case)))

    def _stream(
        self, rng: Random, sizes: Sizes, size: Callable[[Random], Size], are_quick: bool = False
    ) -> Iterator[Case]:
        """Where a size or a style will not do, others are tried. With `are_quick`, it ends at a case that is not."""
        for turn in count():
            for tries in range(_MOST_TRIES):
                style = styles.STYLES[(turn + tries // _TRIES_AS_ASKED) % len(styles.STYLES)]
                try:
                    case = self._drawn(rng, (size if tries < _TRIES_AS_ASKED else sizes.draw)(rng), style, are_quick)
                except _TooSlow:
                    return
                if case:
                    yield case
                    break
            else:
                raise InputError(self.misfit)

    def _drawn(self, rng: Random, size: Size, style: Style, is_quick: bool = False) -> Case | None:
        try:
            case = self.drafter.drawn(rng, size, style)
            if is_quick and not self.referee.is_quick(case):
                raise _TooSlow
        except PuzzleError as error:
            return self._misfit(error)
        return self._kept(rng, case)

    def _kept(self, rng: Random, case: Case) -> Case | None:
        """The case, or one like it that keeps the promises."""
        try:
            if (mended := self.mender.mended(rng, case)) is None:
                promise = quoted(self.promises.broken_by(case), 200)
                self.misfit = f"no case of these sizes and values could be made that keeps the promise {promise}"
                return None
            self.referee.puzzle(mended)
        except PuzzleError as error:
            return self._misfit(error)
        return mended if self.promises.allow(mended) else self._misfit(PuzzleError("the input cannot carry a case"))

    def _misfit(self, error: PuzzleError) -> Case | None:
        promises = " with its promises" * bool(self.promises.texts)
        self.misfit = self.misfit or f"the puzzle's rules{promises} do not fit this --size and --values: {error}"
        return None


class _TooSlow(Exception):
    pass
