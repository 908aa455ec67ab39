"""`pairs`: each path ends on its own start's partner. The chained board alone would let it end on any pair's."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.colours import colour_parts
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule

KEPT_APART = "each symbol must reach its own partner: "


@dataclass(frozen=True)
class Joins(Rule):
    def fault(self, board: Board, path: Path) -> str | None:
        for (name, (_, end)), part in zip(board.pairs.items(), board.parts(path), strict=False):
            if part[-1] != end:
                return f"the path of {name} ends on cell {board.name(part[-1])}, not on {board.name(end)}"
        return None

    def encode(self, model: PathModel) -> None:
        """A used cell has the colour of one pair, and a step keeps the colour."""
        cp, pairs = model.cp, model.board.pairs
        model.because(None)
        cp.add_bool_and([model.used.get(cell, model.false) for cell in sorted(model.board.pair_cells)])
        colours = colour_parts(model, len(pairs), model.used)
        model.marks = {cell: {colour} for colour, pair in enumerate(pairs.values()) for cell in pair}
        for colour, (name, pair) in zip(colours, pairs.items(), strict=True):
            for cell in pair:
                model.because(f"{KEPT_APART}the {name} at {model.board.name(cell)}", cell)
                cp.add_bool_and([colour.get(cell, model.false)])

    def blocks(self, board: Board, path: Path) -> bool:
        return path[-1] in board.pair_ends and self.fault(board, path) is not None

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(board.pair_cells)
        return False
