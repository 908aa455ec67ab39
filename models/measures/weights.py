"""`Weights`: a total on one board, as the number that each cell, step and turn adds. Shortcuts know totals by these."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import neg

from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import Expression, Flag, PathModel, require_64_bits
from gridwalk.models.encodings.turns import turn_flags
from gridwalk.models.formulas.arrays import evaluate, on_arcs, on_cells
from gridwalk.models.formulas.links import but_on_links
from gridwalk.models.formulas.tree import VALUE, ZERO, Node, plus


def weights_of(board: Board, constant: int, cell: Node, step: Node, first: Node, last: Node) -> "Weights":
    if step.op == "constant":  # a path has one step fewer than cells, and shortcuts like weights on cells best
        constant -= step.word * board.steps_fewer
        cell = plus(cell, step)
        step = ZERO

    def by_cell(node: Node, turn: int = 0) -> list[int]:
        table = [0] * len(board.values)
        for place, weight in zip(board.cells, on_each_cell(node, board, turn), strict=True):
            table[place] = weight
        return table

    cells = by_cell(cell)
    steps = on_each_step(step, board)
    turns = {}
    if "turn" in cell.ops | step.ops:
        turned_cells = by_cell(cell, turn=1)
        turned_steps = on_each_step(step, board, turn=1)
        for a, b in board.each_step():
            turns[a, b] = turned_cells[a] - cells[a] + turned_steps.get((a, b), 0) - steps.get((a, b), 0)
    return Weights(board, constant, cells, by_cell(first), by_cell(last), steps, turns if any(turns.values()) else {})


def on_each_cell(node: Node, board: Board, turn: int = 0) -> list[int]:
    """For the cells that a path may use. The length and the sum need no NumPy."""
    if node.op == "constant":
        return [node.word] * len(board.cells)
    if node == VALUE:
        return [board.values[cell] for cell in board.cells]
    return list(evaluate(node, board, on_cells(board, turn)).tolist())


def on_each_step(node: Node, board: Board, turn: int = 0) -> dict[Step, int]:
    """Empty if it is 0 on them all."""
    values = [] if node == ZERO else evaluate(but_on_links(node, board), board, on_arcs(board, turn)).tolist()
    return dict(zip(board.each_step(), values, strict=True)) if any(values) else {}


@dataclass(frozen=True, eq=False)
class Weights:
    board: Board
    constant: int
    cell: list[int]
    first: list[int]
    last: list[int]
    step: dict[Step, int]
    """For each of the board's arcs in their order, unless none adds anything."""
    turn: dict[Step, int]
    """The same, for what an arc adds on top if the path turns on its tail."""

    def opening(self, cell: int) -> int:
        """What a path has once it stands on its first cell."""
        return self.constant + self.cell[cell] + self.first[cell]

    def onto(self, a: int, b: int, turned: bool) -> int:
        """What the step from a to b adds, with the cell b."""
        weight = self.cell[b] + self.step.get((a, b), 0)
        return weight + self.turn.get((a, b), 0) if turned else weight

    def so_far(self, path: Path) -> int:
        """What an unfinished path has added up."""
        turns = [False, *map(self.board.is_turn, path, path[1:], path[2:])] if self.turn else [False] * len(path)
        return self.opening(path[0]) + sum(map(self.onto, path, path[1:], turns))

    @cached_property
    def least_into(self) -> list[int]:
        """For each cell, the least that a step onto it can add."""
        least: dict[int, int] = {}
        for a, b in self.step or self.turn:
            weight = min(self.onto(a, b, False), self.onto(a, b, True))
            least[b] = min(weight, least.get(b, weight))
        return [least.get(cell, own) for cell, own in enumerate(self.cell)] if least else self.cell

    @cached_property
    def least_closing(self) -> int:
        """The least that finishing a path can add to `so_far`. A loop adds its last step, and two more turns."""
        if self.board.closed:
            return min(self.step.values(), default=0) + 2 * min([0, *self.turn.values()])
        return min((self.last[cell] for cell in self.board.ends), default=0)

    @cached_property
    def never_falls(self) -> bool:
        """No step adds less than 0. A start that no step enters may."""
        board = self.board
        if min(self.least_into) >= 0:
            return True
        return not board.closed and all(self.least_into[b] >= 0 for _, b in board.each_step())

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
        return self.changed(neg)

    def changed(self, change: Callable[[int], int]) -> "Weights":
        """Every weight, put through a function."""
        cell, first, last = (list(map(change, part)) for part in (self.cell, self.first, self.last))
        step, turn = ({arc: change(weight) for arc, weight in part.items()} for part in (self.step, self.turn))
        return Weights(self.board, change(self.constant), cell, first, last, step, turn)

    @cached_property
    def is_by_cell(self) -> bool:
        return not (any(self.first) or any(self.last) or self.step or self.turn)

    @cached_property
    def is_length(self) -> bool:
        """The length, but for the constant."""
        return self.is_by_cell and all(self.cell[cell] == 1 for cell in self.board.cells)

    @cached_property
    def is_sum(self) -> bool:
        """The sum of the values, but for the constant."""
        return self.is_by_cell and all(self.cell[cell] == self.board.values[cell] for cell in self.board.cells)

    def encode(self, model: PathModel) -> Expression:
        require_64_bits(self.constant, *self.span)
        terms = [(flag, self.first[cell]) for cell, flag in model.first.items()]
        terms += [(flag, self.last[cell]) for cell, flag in model.last.items()]
        if self.step:
            terms += [(arc, self.step[step]) for step, arc in model.arcs.items()]
        if self.turn:
            for a, turn in turn_flags(model).items():
                terms += self._turn_terms(model, a, turn)
        ends_and_steps = model.weighted([flag for flag, _ in terms], [weight for _, weight in terms])
        return ends_and_steps + model.total(self.cell.__getitem__) + self.constant

    def _turn_terms(self, model: PathModel, a: int, turn: Flag) -> list[tuple[Flag, int]]:
        """What a turn adds seldom depends on the way out."""
        extra = {b: self.turn[a, b] for b in model.board.steps[a] if (a, b) in model.arcs}
        if len(set(extra.values())) == 1:
            return [(turn, max(extra.values()))]
        return [(model.both(turn, model.arcs[a, b]), weight) for b, weight in extra.items() if weight]
