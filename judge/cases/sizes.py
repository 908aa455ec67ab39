"""`Sizes`: the sizes that a problem's cases may have."""

from dataclasses import dataclass
from random import Random

from gridwalk.judge.cases.maker import Size

_SHARE_AT_THE_LIMITS = 0.1


@dataclass(frozen=True)
class Sizes:
    least: Size
    most: Size
    is_square: bool = False

    def __contains__(self, size: Size) -> bool:
        return self.nearest(size) == size

    def nearest(self, size: Size) -> Size:
        rows, columns = (min(max(side, self.least[axis]), self.most[axis]) for axis, side in enumerate(size))
        return (min(rows, columns),) * 2 if self.is_square else (rows, columns)

    def draw(self, rng: Random) -> Size:
        """Small sizes come more often where the range is wide, as they are quicker to answer and to read."""
        if rng.random() < _SHARE_AT_THE_LIMITS:
            return self.nearest(rng.choice([self.most, (1, self.most[1]), (self.most[0], 1)]))
        spread = rng.choice([8, 8, 16, max(self.most)])
        rows, columns = (
            rng.randint(low, min(high, low + spread)) for low, high in zip(self.least, self.most, strict=True)
        )
        return (rows, rows) if self.is_square else (rows, columns)
