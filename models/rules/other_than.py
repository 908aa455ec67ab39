"""The path is none of these. It lets a ranked list go on, and asks whether a solution is the only one."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, Node, State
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

    def memory(self, board: Board) -> Memory | None:
        """For a single path: how many of its cells the walk has followed, or 0 once it has strayed."""
        if len(self.paths) != 1 or not board.revisits:
            return None
        (path,) = self.paths
        cells = Table([*path, -1])

        def after(now: Node) -> Node:
            return stated("now + 1 if now and next.here == onward else 0", now=now, here=HERE, onward=cells.at(now))

        followed = State("followed", stated("here == start", here=HERE, start=path[0]), after)
        return Memory(at_the_end=stated("followed != size", followed=followed.now, size=len(path)))


def _edges(board: Board, loop: Path) -> set[frozenset[int]]:
    return set(map(frozenset, board.steps_along(loop)))
