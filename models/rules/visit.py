"""`visit` and `visit_all`: these cells are on the path."""

from collections.abc import Collection
from dataclasses import dataclass

from gridwalk.models.basics.lazy import numpy
from gridwalk.models.basics.limits import MAX_SHIFT
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, ONE, Node, State
from gridwalk.models.rules.rule import Demands, Rule

_FEW = 8
"""Each cell to remember doubles the states, and a path has CP-SAT to fall back on."""

MUST_PASS = "the path must pass through "
EVERY_CELL = "the path must pass through every cell"


@dataclass(frozen=True)
class Visit(Rule):
    cells: tuple[int, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        missed = set(self.cells).difference(path)
        return f"it misses cell {board.name(min(missed))}" if missed else None

    def encode(self, model: PathModel) -> None:
        is_every_cell = len(self.cells) >= len(model.board.cells)
        for cell in model.paced(cell for cell in self.cells if model.used.get(cell) is not model.true):
            if is_every_cell:
                model.because(EVERY_CELL)
            else:
                model.because(f"{MUST_PASS}{model.board.name(cell)}", cell)
            model.cp.add_bool_and([model.used.get(cell, model.false)])

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return True

    def memory(self, board: Board) -> Memory | None:
        cells = set(self.cells)
        if len(cells) > (MAX_SHIFT if board.revisits else _FEW):
            return None
        seen, _ = marks(cells, board, "visit")
        return Memory(at_the_end=stated("seen == every", seen=seen, every=2 ** len(cells) - 1))


def marks(cells: Collection[int], board: Board, name: str) -> tuple[Node, Node]:
    """A state with a binary digit for each of these cells that the walk has been on; and a cell's own digit."""
    digits = numpy.zeros(len(board.values), int)
    digits[sorted(cells)] = 1 << numpy.arange(len(cells))
    digit = Table(digits).at(HERE)
    return State(name, digit, lambda now: stated("now | next.digit", now=now, digit=digit)).now, digit


def each_once(cells: Collection[int], board: Board) -> Memory:
    """None of these cells is entered twice."""
    seen, digit = marks(cells, board, "seen")
    return Memory(always=stated("not seen & next.digit", seen=seen, digit=digit) if cells else ONE)
