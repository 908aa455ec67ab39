"""The path is none of these. It lets a ranked list go on past the paths that it has given."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class OtherThan(Rule):
    paths: frozenset[Path]
    """Open paths, as tuples."""

    def fault(self, board: Board, path: Path) -> str | None:
        return "it has been given already" if tuple(path) in self.paths else None

    def encode(self, model: PathModel) -> None:
        for path in self.paths:
            model.exclude(path)
