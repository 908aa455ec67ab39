"""`ends_adjacent`: a legal step leads from the last cell to the first."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.colours import dark_ends
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class EndsAdjacent(Rule):
    """The path does not take that step, so it is looked for on the whole board."""

    remembers_route = False

    def fault(self, board: Board, path: Path) -> str | None:
        is_adjacent = path[0] in board.whole.steps[path[-1]]
        return None if is_adjacent else "no legal step leads from its last cell to its first"

    def encode(self, model: PathModel) -> None:
        whole = model.board.whole
        for cell, last in model.paced(model.last.items()):
            model.cp.add_bool_or([~last, *(model.first[step] for step in whole.steps[cell] if step in model.first)])
        if whole.colours:
            model.cp.add(dark_ends(model, whole.colours) == 1)
