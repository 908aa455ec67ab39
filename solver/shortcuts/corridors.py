"""A smaller graph: dead ends go, and each corridor becomes one link, as a path that enters it must come out."""

from collections.abc import Iterator
from itertools import pairwise

from gridwalk.models.board import Board
from gridwalk.solver.cpsat.graph import Graph, Link


def without_corridors(board: Board) -> Graph:
    ends = frozenset[int]() if board.closed else board.starts | board.ends
    around = {cell: set(board.links[cell]) for cell in board.cells}
    suspects = list(around)
    while suspects:
        if (cell := suspects.pop()) in around and len(around[cell]) < 2 and cell not in ends:
            for other in around.pop(cell):
                around[other].remove(cell)
                suspects.append(other)
    inner, rings = set[int](), set[int]()
    chains: list[list[int]] = []
    for cell, others in around.items():
        if len(others) == 2 and cell not in ends and cell not in inner and cell not in rings:
            back, ahead = (list(_along(around, ends, cell, towards)) for towards in others)
            if back[-1] != ahead[-1]:  # a corridor that comes back to where it began is left as it is
                chains.append([*reversed(back), cell, *ahead])
                inner.update(chains[-1][1:-1])
            else:
                rings.update(back, ahead)
    nodes = [cell for cell in around if cell not in inner]
    chains += [[a, b] for a in nodes for b in sorted(around[a]) if a < b and b not in inner]
    return Graph(nodes, [link_along(board, chain) for chain in chains], board.starts, board.ends)


def _along(around: dict[int, set[int]], ends: frozenset[int], first: int, cell: int) -> Iterator[int]:
    """The corridor's cells from its neighbour `cell` on, as far as a junction."""
    before = first
    yield cell
    while len(around[cell]) == 2 and cell not in ends and cell != first:
        before, cell = cell, min(around[cell] - {before})
        yield cell


def link_along(board: Board, cells: list[int], certain: bool = False) -> Link:
    forward, backward = (all(b in board.steps[a] for a, b in pairwise(way)) for way in (cells, cells[::-1]))
    return Link(tuple(cells), forward, backward, certain)
