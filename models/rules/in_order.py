"""`in_order`: these cells are on the path, in this order."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.colours import colour_parts
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, NEXT, ZERO, Node, State
from gridwalk.models.rules.remembering import Remembering
from gridwalk.models.rules.rule import Demands
from gridwalk.models.rules.visit import Visit


@dataclass(frozen=True)
class InOrder(Remembering):
    """A walk with revisits may pass one of the cells before its turn, and come back."""

    cells: tuple[int, ...]

    remembers_route = False

    def memory(self, board: Board) -> Memory:
        """It counts the listed cells that the walk has reached in their turn."""
        return self._on_a_walk() if board.revisits else self._on_a_path(board)

    def _on_a_walk(self) -> Memory:
        wanted = Table([*self.cells, -1])
        size = len(self.cells)

        def counted(so_far: Node, cell: Node) -> Node:
            return stated("min(n + (here == wanted), size)", n=so_far, here=cell, wanted=wanted.at(so_far), size=size)

        passed = State("in_order", counted(ZERO, HERE), lambda now: counted(now, NEXT))
        return Memory(at_the_end=stated("passed == size", passed=passed.now, size=size))

    def _on_a_path(self, board: Board) -> Memory:
        ranks = {cell: rank for rank, cell in enumerate(self.cells, 1)}
        rank = Table([ranks.get(cell, 0) for cell in range(len(board.values))]).at(HERE)
        passed = State("in_order", rank, lambda now: stated("next.rank or now", rank=rank, now=now)).now
        names = {"passed": passed, "rank": rank, "size": len(self.cells)}
        always = stated("next.rank == 0 or next.rank == passed + 1", **names)
        return Memory(always, stated("rank <= 1", **names), stated("passed == size", **names))

    def breach(self, board: Board, path: Path, place: int, test: Node) -> str:
        if missed := Visit(self.cells).fault(board, path):
            return missed
        rest = iter(path)
        late = next(index for index, cell in enumerate(self.cells) if cell not in rest)
        return f"it reaches cell {board.name(self.cells[late])} before cell {board.name(self.cells[late - 1])}"

    def encode(self, model: PathModel) -> None:
        super().encode(model)
        Visit(self.cells).encode(model)  # this follows, but CP-SAT is slow to see it

    def encode_for_hints(self, model: PathModel) -> None:
        """The cells cut the path into legs, and each other cell has the colour of its leg."""
        Visit(self.cells).encode(model)
        model.because(None)
        ranks = {cell: rank for rank, cell in enumerate(self.cells)}
        legs = colour_parts(model, len(ranks) + 1, model.used.keys() - ranks.keys())
        model.marks = {cell: {rank, rank + 1} for cell, rank in ranks.items()}
        model.because("the numbered cells are met in order")
        for (a, b), arc in model.arcs.items():
            if a in ranks and b in ranks:
                model.cp.add_implication(arc, model.true if ranks[b] == ranks[a] + 1 else model.false)
            elif a in ranks:
                model.cp.add_implication(arc, legs[ranks[a] + 1][b])
            elif b in ranks:
                model.cp.add_implication(arc, legs[ranks[b]][a])
        for (cell, other), edge in model.edges.items():  # this follows, but is seen before the direction is known
            if cell in ranks and other not in ranks:
                others = [leg[other] for number, leg in enumerate(legs) if number not in model.marks[cell]]
                model.cp.add_bool_and([~flag for flag in others]).only_enforce_if(edge)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return False
