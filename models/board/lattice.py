"""`Lattice`: where the cells lie. Only this works out which cell is which way from another."""

from dataclasses import dataclass
from functools import lru_cache

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board.directions import Direction

NOWHERE = -1


@dataclass(frozen=True)
class Lattice:
    """Cells are numbered row by row from 0. Floors stand one under another, and each wraps by itself."""

    rows: int
    columns: int
    floors: int = 1
    wraps_rows: bool = False
    wraps_columns: bool = False
    is_hex: bool = False
    """Every second row of a floor sits half a cell to the right."""

    @property
    def height(self) -> int:
        return self.rows // self.floors

    @property
    def wraps(self) -> bool:
        return self.wraps_rows or self.wraps_columns

    def places(self) -> tuple[Array, Array, Array]:
        """Each cell's floor, its row on that floor, and its column, all from 0."""
        floor, row, column = numpy.indices((self.floors, self.height, self.columns)).reshape(3, -1)
        return floor, row, column

    def ahead(self, direction: Direction, times: Array | None = None) -> Array:
        """For each cell, the cell that lies one move away in this direction, or so many moves; or `NOWHERE`."""
        is_small = times is None and self.rows * self.columns <= 1000
        return _cached_ahead(self, direction) if is_small else self._ahead(direction, 1 if times is None else times)

    def _ahead(self, direction: Direction, times: Array | int) -> Array:
        floor, row, column = self.places()
        if direction.kind == "stairs":
            floor = _along(floor, direction.down, 1, self.floors, wraps=False)
        else:
            halves = 2 * column + self.is_hex * (row % 2)  # half cells from the left
            right = direction.right if direction.kind == "slant" else 2 * direction.right
            row = _along(row, direction.down, times, self.height, self.wraps_rows)
            column = _along(halves, right, times, 2 * self.columns, self.wraps_columns) // 2
        is_inside = (floor >= 0) & (row >= 0) & (column >= 0)
        return numpy.where(is_inside, (floor * self.height + row) * self.columns + column, NOWHERE)


@lru_cache(maxsize=256)
def _cached_ahead(lattice: Lattice, direction: Direction) -> Array:
    """A file may hold thousands of small grids of one size."""
    return lattice._ahead(direction, 1)


def _along(place: Array, stride: int, times: Array | int, size: int, wraps: bool) -> Array:
    """Places on one axis, moved. Strides and times are first cut down, as they may not fit 64 bits."""
    if wraps:
        return numpy.asarray((place + stride % size * (times % size)) % size)
    moved = place + max(-size, min(stride, size)) * numpy.minimum(times, size)
    return numpy.where((moved >= 0) & (moved < size), moved, NOWHERE)
