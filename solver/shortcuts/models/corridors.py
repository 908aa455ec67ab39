"""A smaller graph: dead ends go, and each corridor becomes one link, as a path that enters it must come out."""

from gridwalk.models.board import Board
from gridwalk.solver.shortcuts.models.graph import Graph, chains, link_along


def without_corridors(board: Board) -> Graph:
    ends = frozenset[int]() if board.closed else board.starts | board.ends
    around = {cell: set(board.links[cell]) for cell in board.cells}
    suspects = list(around)
    while suspects:
        if (cell := suspects.pop()) in around and len(around[cell]) < 2 and cell not in ends:
            for other in around.pop(cell):
                around[other].remove(cell)
                suspects.append(other)
    narrow = {cell for cell, others in around.items() if len(others) == 2 and cell not in ends}
    # A corridor that comes back to where it began is left as it is.
    inner = {
        cell
        for chain in chains(around.keys() - narrow, around, narrow)
        if chain[0] != chain[-1]
        for cell in chain[1:-1]
    }
    nodes = [cell for cell in around if cell not in inner]
    in_order = {cell: sorted(others) for cell, others in around.items()}
    return Graph(
        nodes, [link_along(board, chain) for chain in chains(nodes, in_order, inner)], board.starts, board.ends
    )
