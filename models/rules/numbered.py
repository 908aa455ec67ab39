"""`numbered`: a clue is its cell's step number."""

from dataclasses import dataclass
from itertools import pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Flags, PathModel
from gridwalk.models.encodings.places import follow_layers, narrowed, one_place_each
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, ZERO, Node
from gridwalk.models.rules.remembering import Remembering
from gridwalk.models.rules.rule import Demands


@dataclass(frozen=True)
class Numbered(Remembering):
    clues: tuple[tuple[int, int], ...]
    """Each clue's step number and cell, in rising order."""
    remembers_route = False

    @classmethod
    def by_values(cls, board: Board) -> "Numbered":
        return cls(tuple(sorted((value, cell) for cell, value in enumerate(board.values) if value > 0)))

    def memory(self, board: Board) -> Memory:
        steps = {cell: step for step, cell in self.clues}
        clue = Table([steps.get(cell, 0) for cell in range(len(board.values))]).at(HERE)
        last = max(steps.values(), default=0)
        taken = set(steps.values())
        has_clue = Table([step + 1 in taken for step in range(len(board.values) + 1)])
        names = {
            "clue": clue,
            "is_due": has_clue.at(stated("min(step, most)", most=len(board.values))),
            "last_clue": last,
        }
        always = stated("clue == step + 1 if is_due else clue == 0", **names)
        return Memory(always, at_the_end=stated("step + 1 >= last_clue", **names) if len(taken) == len(steps) else ZERO)

    def breach(self, board: Board, path: Path, place: int, test: Node) -> str:
        step, cell = next((step, cell) for step, cell in self.clues if step > len(path) or path[step - 1] != cell)
        return f"step {step} should be on cell {board.name(cell)}"

    def encode(self, model: PathModel) -> None:
        """A layer for each step is far stronger than a variable for each cell.

        Up to the last clue, a place can only hold a cell that is near enough to the clues either side.
        """
        board = model.board
        clues = dict(self.clues)
        if not clues:
            return
        if len(clues) < len(self.clues) or max(clues) > len(board.cells):
            model.impossible()
            return
        blank = set(board.cells).difference(clues.values())
        placed: list[Flags] = []
        for before, step in model.paced(pairwise([0, *clues])):
            gap = step - before - 1
            back = distances([clues[step]], board.steps_into, gap)
            near = blank.intersection(back)
            layers = [{c for c in near if back[c] <= away} for away in model.paced(range(gap, 0, -1))]
            layers = narrowed(
                board, [*([{clues[before]}] if before else []), *layers, {clues[step]}], model.check_clock
            )
            if before:
                placed += follow_layers(model, {clues[before]: model.true}, layers[1:], before + 1)
            else:
                placed = [{cell: flag for cell, flag in model.first.items() if cell in layers[0]}]
                placed += follow_layers(model, placed[0], layers[1:])
        one_place_each(model, placed)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(cell for _, cell in self.clues)
        demands.shortest = max([demands.shortest, *(step for step, _ in self.clues)])
        return False
