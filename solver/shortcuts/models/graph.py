"""`Graph`: what a circuit model has to decide. It is the whole board, unless a shortcut has made it smaller."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.models.board import Board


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


def chains(nodes: Iterable[int], around: Mapping[int, Iterable[int]], inner: Container[int]) -> Iterator[list[int]]:
    """Each way from a node to a node, once. It runs on through `inner` cells, which have two neighbours."""
    walked = set[tuple[int, int]]()
    for a in nodes:
        for b in around[a]:
            if (a, b) not in walked:
                chain, before, cell = [a, b], a, b
                while cell in inner:
                    one, other = around[cell]
                    before, cell = cell, other if one == before else one
                    chain.append(cell)
                walked.add((cell, before))
                yield chain


def link_along(board: Board, cells: list[int], certain: bool = False) -> Link:
    forward, backward = (
        board.two_way or all(b in board.steps[a] for a, b in pairwise(way)) for way in (cells, cells[::-1])
    )
    return Link(tuple(cells), forward, backward, certain)
