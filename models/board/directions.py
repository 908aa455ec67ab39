"""`Direction`: which way a step goes. A path turns wherever that changes."""

from itertools import product
from typing import Literal, NamedTuple


class Direction(NamedTuple):
    down: int
    right: int
    kind: Literal["move", "slant", "stairs", "portal", "link"] = "move"
    """A slant goes half a cell to the side, between hexagons. Stairs go `down` floors. `right` tells portals apart."""

    @property
    def opposite(self) -> "Direction":
        return Direction(-self.down, -self.right, self.kind)

    @property
    def is_diagonal(self) -> bool:
        return self.kind == "move" and abs(self.down) == abs(self.right) == 1


COMPASS = {"up": Direction(-1, 0), "down": Direction(1, 0), "left": Direction(0, -1), "right": Direction(0, 1)}
LETTERS = {direction: name[0].upper() for name, direction in COMPASS.items()}
WAIT = Direction(0, 0)
LINK = Direction(0, 0, "link")
"""From the end of one of several paths to the start of the next. It is no step, and no turn."""
STAIRS = (Direction(-1, 0, "stairs"), Direction(1, 0, "stairs"))
MOVES: dict[str, tuple[Direction, ...]] = {
    "orthogonal": tuple(COMPASS.values()),
    "king": tuple(Direction(r, c) for r, c in product((-1, 0, 1), repeat=2) if r or c),
    "knight": tuple(Direction(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)),
    "hex": (COMPASS["left"], COMPASS["right"], *(Direction(r, c, "slant") for r in (-1, 1) for c in (-1, 1))),
    "wait": (WAIT,),
    **{name: (direction,) for name, direction in COMPASS.items()},
}
"""What each word of the key `moves` stands for."""
