"""`Weights`: a measure taken apart into what each cell, step and turn adds. Shortcuts know measures only by these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import add

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.encodings.turns import turn_flags

ByStep = Callable[[int, int], int]


@dataclass(frozen=True, eq=False)
class Weights:
    """A part that is empty or None adds nothing."""

    board: Board
    constant: int = 0
    cell: Sequence[int] = ()
    first: Sequence[int] = ()
    last: Sequence[int] = ()
    step: ByStep | None = None
    turn: ByStep | None = None
    """What the step from a to b adds on top, if the path turns on a."""

    def opening(self, cell: int) -> int:
        """What a path has once it stands on its first cell."""
        return self.constant + (self.cell[cell] if self.cell else 0) + (self.first[cell] if self.first else 0)

    def onto(self, a: int, b: int, turned: bool) -> int:
        """What the step from a to b adds, with the cell b."""
        weight = self.cell[b] if self.cell else 0
        if self.step:
            weight += self.step(a, b)
        return weight + self.turn(a, b) if turned and self.turn else weight

    def ending(self, cell: int) -> int:
        return self.last[cell] if self.last else 0

    def least(self, a: int, b: int) -> int:
        """The least that the step can add, whether or not it is a turn."""
        return self.onto(a, b, False) + (min(0, self.turn(a, b)) if self.turn else 0)

    def so_far(self, path: Path) -> int:
        """What an unfinished path has added up."""
        steps = zip(path, path[1:], [path[0], *path], strict=False)
        turns = self.board.is_turn
        return self.opening(path[0]) + sum(
            self.onto(a, b, a != before and turns(before, a, b)) for a, b, before in steps
        )

    @cached_property
    def least_into(self) -> Sequence[int]:
        """For each cell, the least that a step onto it can add."""
        board = self.board
        if not (self.step or self.turn):
            return self.cell or [0] * len(board.values)
        return [min((self.least(a, b) for a in into), default=0) for b, into in enumerate(board.steps_into)]

    @cached_property
    def least_closing(self) -> int:
        """The least that finishing a path can add to `so_far`. A loop adds its last step, and two more turns."""
        board = self.board
        if not board.closed:
            return min(map(self.ending, board.ends), default=0) if self.last else 0
        step, turn = (
            min((part(*s) for s in board.each_step()), default=0) if part else 0 for part in (self.step, self.turn)
        )
        return step + 2 * min(0, turn)

    @cached_property
    def never_falls(self) -> bool:
        """No step adds less than 0."""
        return min(map(self.least_into.__getitem__, self.board.cells), default=0) >= 0

    @cached_property
    def span(self) -> tuple[int, int]:
        """Bounds on the total of a path that enters no cell twice."""
        return self._lowest(), -self.negated._lowest()

    def _lowest(self) -> int:
        board, into = self.board, self.least_into
        losses = sum(min(0, into[cell]) for cell in board.cells)
        if board.closed:
            return self.constant + losses
        opening = min((self.opening(cell) - min(0, into[cell]) for cell in board.starts), default=0)
        return opening + losses + self.least_closing

    @cached_property
    def negated(self) -> "Weights":
        return self.times(-1)

    def times(self, factor: int) -> "Weights":
        return self if factor == 1 else self.changed(lambda weight: factor * weight)

    def changed(self, change: Callable[[int], int]) -> "Weights":
        """Every weight, put through a function."""

        def by_step(part: ByStep | None) -> ByStep | None:
            return part and (lambda a, b: change(part(a, b)))

        cell, first, last = (list(map(change, part)) for part in (self.cell, self.first, self.last))
        return Weights(self.board, change(self.constant), cell, first, last, by_step(self.step), by_step(self.turn))

    def plus(self, other: "Weights") -> "Weights":
        def by_cell(mine: Sequence[int], theirs: Sequence[int]) -> Sequence[int]:
            return list(map(add, mine, theirs)) if mine and theirs else mine or theirs

        def by_step(mine: ByStep | None, theirs: ByStep | None) -> ByStep | None:
            return (lambda a, b: mine(a, b) + theirs(a, b)) if mine and theirs else mine or theirs

        cells = by_cell(self.cell, other.cell), by_cell(self.first, other.first), by_cell(self.last, other.last)
        steps = by_step(self.step, other.step), by_step(self.turn, other.turn)
        return Weights(self.board, self.constant + other.constant, *cells, *steps)

    @property
    def is_by_cell(self) -> bool:
        return not (self.first or self.last or self.step or self.turn)

    @cached_property
    def is_length(self) -> bool:
        """The length, but for the constant."""
        return self.is_by_cell and bool(self.cell) and all(self.cell[cell] == 1 for cell in self.board.cells)

    @cached_property
    def is_sum(self) -> bool:
        """The sum of the values, but for the constant."""
        return self.is_by_cell and self.cell == self.board.values

    def encode(self, model: PathModel) -> Expression:
        terms = [(flag, self.first[cell]) for cell, flag in model.first.items()] if self.first else []
        terms += [(flag, self.last[cell]) for cell, flag in model.last.items()] if self.last else []
        if self.step:
            terms += [(arc, self.step(a, b)) for (a, b), arc in model.paced(model.arcs.items())]
        if self.turn:
            for a, turn in model.paced(turn_flags(model).items()):
                extra = {b: self.turn(a, b) for b in model.board.steps[a] if (a, b) in model.arcs}
                if len(set(extra.values())) == 1:
                    terms.append((turn, max(extra.values())))
                else:
                    terms += [(model.both(turn, model.arcs[a, b]), weight) for b, weight in extra.items() if weight]
        cells = model.total(self.cell.__getitem__) if self.cell else 0
        return model.weighted([flag for flag, _ in terms], [weight for _, weight in terms]) + cells + self.constant
