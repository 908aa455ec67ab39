"""`Graph`: what a circuit model has to decide. It is the whole board, unless a shortcut has made it smaller."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gridwalk.models.board import Board
from gridwalk.models.errors import LimitReached
from gridwalk.models.limits import MAX_MODEL_CELLS


class Link(NamedTuple):
    """Two neighbours, or a chain of cells that a path takes whole or not at all."""

    cells: tuple[int, ...]
    forward: bool = True
    backward: bool = True
    certain: bool = False


class Graph(NamedTuple):
    nodes: Collection[int]
    """The cells at which links end."""
    links: Iterable[Link]
    starts: Collection[int]
    ends: Collection[int]
    needed: Collection[int] = ()


def require_small(cells: int) -> None:
    if cells > MAX_MODEL_CELLS:
        raise LimitReached(
            f"no shortcut settles this, and {cells:,} cells are past CP-SAT's limit of {MAX_MODEL_CELLS:,}"
        )


def whole(board: Board) -> Graph:
    steps = board.steps
    links = (Link((a, b), b in steps[a], a in steps[b]) for a in board.cells for b in board.links[a] if a < b)
    return Graph(board.cells, links, board.starts, board.ends)
