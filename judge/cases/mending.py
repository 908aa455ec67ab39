"""Changing a case, as little as will do, until it keeps the promises."""

from dataclasses import dataclass
from random import Random

from gridwalk.judge.cases.retouching import Retoucher, rewritten
from gridwalk.judge.promises.formulas import leaves_of
from gridwalk.judge.promises.keeping import Promises, rim_of
from gridwalk.models.board import Path
from gridwalk.puzzle.text.exchange import Case

_MOST_SOLVES = 30
_PATIENCE = 60
"""Changes in a row that bring a formula no nearer."""


@dataclass(frozen=True)
class Mender:
    promises: Promises
    retoucher: Retoucher

    def mended(self, rng: Random, case: Case) -> Case | None:
        """None if it gives up. Raises `PuzzleError` if the case has no meaning."""
        promises, cleared = self.promises, 0
        for _ in range(_MOST_SOLVES if promises.texts else 0):
            if (kept := self._with_formulas(rng, self._walled(rng, case))) is None:
                return None
            if promises.broken_by(kept) not in ("path", "unique"):
                return kept
            if paths := promises.best_paths(kept):
                case = self._without_the_second(rng, kept, *paths)
            elif (cleared := cleared + 1) < 4:
                case = self.retoucher.with_new_amounts(rng, self.retoucher.partly_cleared(rng, kept))
            else:
                return None
        return None if promises.texts else case

    def _walled(self, rng: Random, case: Case) -> Case:
        if "border" not in self.promises.words:
            return case
        rim, alphabet = rim_of(case[:2]), self.retoucher.alphabet
        case = self.retoucher.redrawn(rng, case, self.retoucher.marked(case).intersection(rim))
        return rewritten(case, dict.fromkeys(rim, alphabet.walls[0]))

    def _with_formulas(self, rng: Random, case: Case) -> Case | None:
        """Draws again some of what a failing formula looks at, and keeps each change that does no harm."""
        if not (parts := self.promises.parts(case)):
            return case
        reading, idle = self.promises.reading(case), 0
        shortfalls = list(map(reading.shortfall, parts))
        while any(shortfalls):
            part, gap = rng.choice([pair for pair in zip(parts, shortfalls, strict=True) if pair[1]])
            if not leaves_of(part) or (idle := idle + 1) > _PATIENCE:  # without leaves, it is the size that is wrong
                return None
            if (leaf := rng.choice(leaves_of(part))).op == "measure":
                other = self.retoucher.with_new_amounts(rng, case)
            else:
                cells = reading.suspects(leaf, rng)
                some = rng.sample(cells, min(len(cells), rng.choice([1, gap])))
                other = self.retoucher.redrawn(rng, case, some)
            after = list(map((next_reading := self.promises.reading(other)).shortfall, parts))
            if sum(after) <= sum(shortfalls):
                idle *= sum(after) == sum(shortfalls)
                case, reading, shortfalls = other, next_reading, after
        return case

    def _without_the_second(self, rng: Random, case: Case, first: Path, second: Path) -> Case:
        cells = sorted(
            (set(second) - set(first) or set(first) - set(second) or set(first)) - self.retoucher.marked(case)
        )
        if (walls := self.retoucher.alphabet.walls) and case.grid:
            return rewritten(case, dict.fromkeys(rng.sample(cells, (len(cells) + 2) // 3), walls[0]))
        return self.retoucher.redrawn(rng, case, cells if case.grid else second)
