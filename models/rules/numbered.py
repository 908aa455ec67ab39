"""`numbered`: a clue is its cell's step number."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path, distances
from gridwalk.models.encodings.layers import Layers, narrowed, place_layers
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class Numbered(Rule):
    clues: tuple[tuple[int, int], ...]
    """Each clue's step number and cell, in rising order."""
    remembers_route = False

    @classmethod
    def by_values(cls, board: Board) -> "Numbered":
        return cls(tuple(sorted((value, cell) for cell, value in enumerate(board.values) if value > 0)))

    def fault(self, board: Board, path: Path) -> str | None:
        for step, cell in self.clues:
            if step > len(path) or path[step - 1] != cell:
                return f"step {step} should be on cell {board.name(cell)}"
        return None

    def encode(self, model: PathModel) -> None:
        """Up to the last clue, a place can only hold a cell that is near enough to the clues either side."""
        board, clues = model.board, dict(self.clues)
        if not clues:
            return
        if len(clues) < len(self.clues) or max(clues) > len(board.cells):
            model.impossible()
            return
        blank = set(board.cells).difference(clues.values())
        layers: Layers = []
        for step in model.paced(clues):
            gap = step - len(layers) - 1
            back = distances([clues[step]], board.steps_into, gap)
            layers += [{c for c in back if back[c] <= away and c in blank} for away in model.paced(range(gap, 0, -1))]
            layers.append({clues[step]})
        layers = narrowed(board, layers, model.check_clock)
        place_layers(model, {cell: flag for cell, flag in model.first.items() if cell in layers[0]}, layers[1:])

    def blocks(self, board: Board, path: Path) -> bool:
        return any((step == len(path)) != (cell == path[-1]) for step, cell in self.clues)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(cell for _, cell in self.clues)
        demands.shortest = max([demands.shortest, *(step for step, _ in self.clues)])
        return False
