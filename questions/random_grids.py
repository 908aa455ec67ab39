"""Random grids under one puzzle's rules, for a study."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.basics.grid import OPEN, Entry, Grid, require_size
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, changed

_MOST_LISTED = 10_000
_TO_DRAW = 0


@dataclass(frozen=True)
class RandomGrids:
    """They are drawn anew on each pass, so they never all sit in memory."""

    like: Puzzle
    count: int
    template: Grid
    """Its integers are drawn anew, and its other cells stay."""
    values: Sequence[int]
    seed: int

    @classmethod
    def of(
        cls, like: Puzzle, count: int, size: tuple[int, int] | None, values: Sequence[int] | None, seed: int
    ) -> "RandomGrids":
        """At the puzzle's own size, its walls and symbols stay where they are."""
        if like.genre:
            raise InputError(f"the cells of a {like.genre} are clues, so they cannot be drawn at random; try make")
        legend = legend_of(like)
        is_special = {*legend.named, *dict(like.symbols)}.__contains__
        own = [entry for entry in legend.meanings if isinstance(entry, int) and not is_special(str(entry))]
        if not (own or values):
            raise InputError("the grid has no values, so random grids need a range of them, as in --values 0..9")
        values = values or range(min(own), max(own) + 1)
        if len(values) <= _MOST_LISTED:
            values = [value for value in values if not is_special(str(value))] or values

        def place(entry: Entry) -> Entry:
            is_drawn = entry in own if own else entry == OPEN
            return _TO_DRAW if is_drawn else str(entry)

        template = tuple(tuple(map(place, row)) for row in legend.written)
        if size and size != (len(template), len(template[0])):
            require_size(*size)
            template = ((_TO_DRAW,) * size[1],) * size[0]
        return cls(like, count, template, values, seed)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Puzzle]:
        rng = Random(self.seed)

        def drawn(entry: Entry) -> Entry:
            return rng.choice(self.values) if entry == _TO_DRAW else entry

        for number in range(1, self.count + 1):
            grid = [list(map(drawn, row)) for row in self.template]
            try:
                yield changed(self.like, grid=grid, size=None, title=None)
            except PuzzleError as error:
                raise InputError(f"the rules do not fit random grid {number}: {error}") from None
