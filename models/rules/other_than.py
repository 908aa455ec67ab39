"""The path is none of these. It lets a ranked list go on, and asks whether a solution is the only one."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class OtherThan(Rule):
    paths: frozenset[Path]
    """As tuples. A loop is ruled out from any cell, and in both directions."""

    def fault(self, board: Board, path: Path) -> str | None:
        if board.closed:
            is_given = any(
                _edges(board, path) == _edges(board, other) for other in self.paths if len(other) == len(path)
            )
        else:
            is_given = tuple(path) in self.paths
        return "it has been given already" if is_given else None

    def encode(self, model: PathModel) -> None:
        for path in self.paths:
            if model.board.closed:  # no loop holds all the edges of another
                model.cp.add_bool_or([~model.edges.get(step, model.false) for step in model.board.steps_along(path)])
            else:
                model.exclude(path)


def _edges(board: Board, loop: Path) -> set[frozenset[int]]:
    return set(map(frozenset, board.steps_along(loop)))
