"""`Sizes`: the sizes that a problem's cases may have."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from gridwalk.judge.cases.maker import Size

_SHARE_AT_THE_LIMITS = 0.1
_LARGER_SIDES = (4, 5, 6, 8, 10, 12)
"""Beyond these, a right program's arrays may be too small for what no contest would ask."""


@dataclass(frozen=True)
class Sizes:
    least: Size
    most: Size
    is_square: bool = False
    grows: tuple[bool, bool] = (False, False)
    """The rows, and the columns, may go beyond `most`."""
    floors: int = 1
    rows_together: int = 1
    """On each floor, rows come in runs of so many."""
    further: tuple[int, ...] = ()
    """Sides to grow to after the usual ones."""
    shrinks_further: bool = False
    """A failure may be made smaller than `least`."""

    def __contains__(self, size: Size) -> bool:
        return self.nearest(size) == size

    def nearest(self, size: Size) -> Size:
        rows, columns = (min(max(side, self.least[axis]), self.most[axis]) for axis, side in enumerate(size))
        return self._fitted(min(rows, columns) if self.is_square else rows, columns)

    def _fitted(self, rows: int, columns: int) -> Size:
        run = self.floors * self.rows_together
        rows += -rows % run if rows + -rows % run <= self.most[0] or rows < run else -(rows % run)
        return rows, rows if self.is_square else columns

    @property
    def largest(self) -> "Sizes":
        return replace(self, least=self.nearest(self.most))

    def holding(self, size: Size) -> "Sizes":
        return replace(self, most=(max(size[0], self.most[0]), max(size[1], self.most[1])))

    def for_shrinking(self, size: Size) -> "Sizes":
        return replace(self.holding(size), least=(1, 1) if self.shrinks_further else self.least)

    def larger(self) -> Iterator["Sizes"]:
        last = self
        for side in (*_LARGER_SIDES, *self.further):
            grown = self.holding((side * self.grows[0], side * self.grows[1]))
            if grown.most != last.most:
                least = [
                    max(1, most - 1) if grows else low
                    for low, most, grows in zip(self.least, grown.most, self.grows, strict=True)
                ]
                yield (last := replace(grown, least=(least[0], least[1])))

    def draw(self, rng: Random) -> Size:
        """Small sizes come more often where the range is wide, as they are quicker to answer and to read."""
        if rng.random() < _SHARE_AT_THE_LIMITS:
            return self.nearest(rng.choice([self.most, (1, self.most[1]), (self.most[0], 1)]))
        spread = rng.choice([8, 8, 16, max(self.most)])
        rows, columns = (
            rng.randint(low, min(high, low + spread)) for low, high in zip(self.least, self.most, strict=True)
        )
        return self._fitted(rows, columns)
