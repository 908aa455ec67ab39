"""`Sizes`: the sizes that a problem's cases may have."""

import math
from dataclasses import dataclass, replace
from random import Random

from gridwalk.models.basics.grid import Size

_SHARE_AT_THE_LIMITS = 0.1
_SHARE_OF_ANY_SHAPE = 0.25
_SHARE_OF_STRIPS = 0.2
_STRIP_WIDTHS = (3, 4, 5)
_MOST_ROOMY_CELLS, _SHARE_OF_ROOMY_STRIPS = 200, 0.25
_BAND_SIDES = (4, 8, 16, 32, 100)


@dataclass(frozen=True)
class Sizes:
    least: Size
    most: Size
    is_square: bool = False
    floors: int = 1
    rows_together: int = 1
    """On each floor, rows come in runs of so many."""
    own: Size | None = None
    """Where nobody has stated the sizes: that of the file's grid, the only one that a program is sure to take."""
    reach: Size = (0, 0)
    """The judge's cases then grow up to this."""
    shrinks_further: bool = False
    """A failure may be made smaller than `least`."""

    def __contains__(self, size: Size) -> bool:
        return self.nearest(size) == size

    def nearest(self, size: Size) -> Size:
        rows, columns = (min(max(side, self.least[axis]), self.most[axis]) for axis, side in enumerate(size))
        return self._fitted(min(rows, columns) if self.is_square else rows, columns)

    def _fitted(self, rows: int, columns: int) -> Size:
        run = self.floors * self.rows_together
        rounded_up, rounded_down = rows + -rows % run, rows - rows % run
        rows = rounded_up if rounded_up <= self.most[0] or not rounded_down else rounded_down
        return rows, rows if self.is_square else columns

    @property
    def largest(self) -> "Sizes":
        return replace(self, least=self.nearest(self.most))

    def roomy(self, rng: Random) -> "Sizes":
        """One size for a climb: the largest, or a strip, on which each of its steps costs less."""
        is_large = math.prod(self.most) > _MOST_ROOMY_CELLS
        if self.is_square or not (is_large or rng.random() < _SHARE_OF_ROOMY_STRIPS):
            return self.largest
        size = self._strip(rng)
        return replace(self, least=size, most=size)

    def _strip(self, rng: Random) -> Size:
        """Long and narrow. Its few cells give a long path, which cannot go round what is in its way."""
        width = rng.choice(_STRIP_WIDTHS)
        return self.nearest(rng.choice([(width, self.most[1]), (self.most[0], width)]))

    def holding(self, size: Size) -> "Sizes":
        return replace(self, most=(max(size[0], self.most[0]), max(size[1], self.most[1])))

    def for_shrinking(self, size: Size) -> "Sizes":
        return replace(self.holding(size), least=(1, 1) if self.shrinks_further else self.least)

    def bands(self, may_grow: bool) -> list["Sizes"]:
        """From the smallest up. Each has about twice the sides of the last."""
        whole = self.holding(self.reach) if may_grow else self
        tops = {whole.nearest((side, side)) for side in _BAND_SIDES}
        if self.own:
            tops.add(whole.nearest(self.own))
        return [replace(whole, most=top) for top in sorted(tops, key=math.prod)]

    def draw(self, rng: Random) -> Size:
        """Mostly in the upper half of each side, which is what sets a band apart from the one below."""
        if rng.random() < _SHARE_AT_THE_LIMITS:
            return self.nearest(rng.choice([self.most, (1, self.most[1]), (self.most[0], 1)]))
        if rng.random() < _SHARE_OF_STRIPS and not self.is_square:
            return self._strip(rng)
        is_any = rng.random() < _SHARE_OF_ANY_SHAPE
        rows, columns = (
            rng.randint(low if is_any else max(low, high // 2), high)
            for low, high in zip(self.least, self.most, strict=True)
        )
        return self._fitted(rows, columns)
