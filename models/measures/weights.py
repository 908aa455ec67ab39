"""`Weights`: a total on one board, as the number that each cell, step and turn adds. Shortcuts know totals by these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy

from gridwalk.models.board import Board, Path, Step
from gridwalk.models.board.lattice import Array
from gridwalk.models.encodings.model import Expression, PathModel, require_64_bits
from gridwalk.models.encodings.turns import turn_flags
from gridwalk.models.formulas.arrays import evaluate, on_arcs, on_cells
from gridwalk.models.formulas.links import but_on_links
from gridwalk.models.formulas.tree import ZERO, Node, plus


def weights_of(board: Board, fixed: int, cell: Node, step: Node, first: Node, last: Node) -> "Weights":
    if step.op == "constant":  # a path has one step fewer than cells, and shortcuts like weights on cells best
        cell, step, fixed = plus(cell, step), ZERO, fixed - (0 if board.closed else step.word * (len(board.pairs) or 1))

    def by_cell(node: Node, turn: int = 0) -> Array:
        values = evaluate(node, board, cells := on_cells(board, turn))
        table = numpy.zeros(len(board.values), values.dtype)
        table[cells.here] = values
        return table

    step = but_on_links(step, board)
    steps, turns = evaluate(step, board, on_arcs(board)), evaluate(ZERO, board, on_arcs(board))
    if "turn" in step.ops:
        turns = evaluate(step, board, on_arcs(board, turn=1)) - steps
    if "turn" in cell.ops:
        turns = turns + (by_cell(cell, turn=1) - by_cell(cell))[board.arcs.tails]
    return Weights(board, fixed, by_cell(cell), by_cell(first), by_cell(last), steps, turns)


@dataclass(frozen=True, eq=False)
class Weights:
    board: Board
    constant: int
    by_cell: Array
    by_first: Array
    by_last: Array
    by_step: Array
    """For each of the board's arcs."""
    by_turn: Array
    """What an arc adds on top, if the path turns on its tail."""

    # The same as lists and tables, for a search that goes step by step. One that would add nothing is empty.

    @cached_property
    def cell(self) -> Sequence[int]:
        return _listed(self.by_cell)

    @cached_property
    def first(self) -> Sequence[int]:
        return _listed(self.by_first)

    @cached_property
    def last(self) -> Sequence[int]:
        return _listed(self.by_last)

    @cached_property
    def step(self) -> dict[Step, int]:
        return dict(zip(self.board.each_step(), _listed(self.by_step), strict=True)) if self.by_step.any() else {}

    @cached_property
    def turn(self) -> dict[Step, int]:
        return dict(zip(self.board.each_step(), _listed(self.by_turn), strict=True)) if self.by_turn.any() else {}

    def opening(self, cell: int) -> int:
        """What a path has once it stands on its first cell."""
        return self.constant + (self.cell[cell] if self.cell else 0) + (self.first[cell] if self.first else 0)

    def onto(self, a: int, b: int, turned: bool) -> int:
        """What the step from a to b adds, with the cell b."""
        weight = (self.cell[b] if self.cell else 0) + (self.step[a, b] if self.step else 0)
        return weight + self.turn[a, b] if turned and self.turn else weight

    def ending(self, cell: int) -> int:
        return self.last[cell] if self.last else 0

    def so_far(self, path: Path) -> int:
        """What an unfinished path has added up."""
        turns = [False, *map(self.board.is_turn, path, path[1:], path[2:])] if self.turn else [False] * len(path)
        return self.opening(path[0]) + sum(map(self.onto, path, path[1:], turns))

    @cached_property
    def least_by_arc(self) -> Array:
        """The least that each step can add, whether or not it is a turn."""
        least: Array = self.by_cell[self.board.arcs.heads] + self.by_step + numpy.minimum(0, self.by_turn)
        return least

    @cached_property
    def least_into(self) -> list[int]:
        """For each cell, the least that a step onto it can add."""
        heads, least = self.board.arcs.heads, self.least_by_arc
        into = self.by_cell.astype(least.dtype)
        into[heads] = least
        numpy.minimum.at(into, heads, least)
        return list(into.tolist())

    @cached_property
    def least_closing(self) -> int:
        """The least that finishing a path can add to `so_far`. A loop adds its last step, and two more turns."""
        if not self.board.closed:
            return min(map(self.ending, self.board.ends), default=0) if self.last else 0
        return int(self.by_step.min() + 2 * min(0, self.by_turn.min())) if len(self.by_step) else 0

    @cached_property
    def never_falls(self) -> bool:
        """No step adds less than 0."""
        return bool((self.least_by_arc >= 0).all() and (not self.board.closed or min(self.least_into) >= 0))

    @cached_property
    def span(self) -> tuple[int, int]:
        """Bounds on the total of a path that enters no cell twice."""
        return self._lowest(), -self.negated._lowest()

    def _lowest(self) -> int:
        board, into = self.board, self.least_into
        losses = sum(weight for weight in into if weight < 0)
        if board.closed:
            return self.constant + losses
        opening = min((self.opening(cell) - min(0, into[cell]) for cell in board.starts), default=0)
        return opening + losses + self.least_closing

    @cached_property
    def negated(self) -> "Weights":
        return self.changed(numpy.negative)

    def changed(self, change: Callable[[Array], Array]) -> "Weights":
        """Every weight, put through a function."""
        arrays = {name: change(it) for name, it in vars(self).items() if name.startswith("by_")}
        return replace(self, constant=int(change(numpy.array([self.constant], object))[0]), **arrays)  # type: ignore[arg-type]

    @cached_property
    def is_by_cell(self) -> bool:
        return not any(part.any() for part in (self.by_first, self.by_last, self.by_step, self.by_turn))

    @cached_property
    def is_length(self) -> bool:
        """The length, but for the constant."""
        return self.is_by_cell and bool((self.by_cell[on_cells(self.board).here] == 1).all())

    @cached_property
    def is_sum(self) -> bool:
        """The sum of the values, but for the constant."""
        cells, values = on_cells(self.board).here, self.board.values
        return self.is_by_cell and bool((self.by_cell[cells] == numpy.array(values)[cells]).all())

    def encode(self, model: PathModel) -> Expression:
        require_64_bits(self.constant, *self.span)
        terms = [(flag, self.first[cell]) for cell, flag in model.first.items()] if self.first else []
        terms += [(flag, self.last[cell]) for cell, flag in model.last.items()] if self.last else []
        if self.step:
            terms += [(arc, self.step[step]) for step, arc in model.paced(model.arcs.items())]
        if self.turn:
            for a, turn in model.paced(turn_flags(model).items()):
                extra = {b: self.turn[a, b] for b in model.board.steps[a] if (a, b) in model.arcs}
                if len(set(extra.values())) == 1:
                    terms.append((turn, max(extra.values())))
                else:
                    terms += [(model.both(turn, model.arcs[a, b]), weight) for b, weight in extra.items() if weight]
        cells = model.total(self.cell.__getitem__) if self.cell else 0
        return model.weighted([flag for flag, _ in terms], [weight for _, weight in terms]) + cells + self.constant


def _listed(weights: Array) -> Sequence[int]:
    return list(weights.tolist()) if weights.any() else ()
