"""The path runs along exactly so many of these edges."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import plural
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class EdgeCount(Rule):
    edges: tuple[Step, ...]
    wanted: int
    clue: str
    """The clue that asks for this, in words."""

    def fault(self, board: Board, path: Path) -> str | None:
        beside = board.neighbours_on(path)
        counted = sum(b in beside.get(a, ()) for a, b in self.edges)
        return None if counted == self.wanted else f"{self.clue} has {plural(counted, 'side')} on the path"

    def encode(self, model: PathModel) -> None:
        model.because(f"{self.clue} needs the loop on {self.wanted or 'none'} of its sides", self.edges[0][0])
        model.cp.add(model.count(model.edges.get(edge, model.false) for edge in self.edges) == self.wanted)
