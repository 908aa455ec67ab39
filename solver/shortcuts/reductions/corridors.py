"""A smaller graph: dead ends go, and each corridor becomes one link, as a path that enters it must come out."""

from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.shortcuts.reductions.graph import Graph, build_on, chains, link_along


def build(task: Task, budget: Budget) -> Circuit:
    board = task.board
    ends = frozenset[int]() if board.closed else board.starts | board.ends
    around = {cell: set(board.links[cell]) for cell in board.cells}
    suspects = list(around)
    while suspects:
        cell = suspects.pop()
        if cell in around and len(around[cell]) < 2 and cell not in ends:
            for other in around.pop(cell):
                around[other].remove(cell)
                suspects.append(other)
    narrow = {cell for cell, others in around.items() if len(others) == 2 and cell not in ends}
    # A corridor that comes back to where it began is left as it is.
    corridors = [chain for chain in chains(around.keys() - narrow, around, narrow) if chain[0] != chain[-1]]
    inner = {cell for chain in corridors for cell in chain[1:-1]}
    if inner:
        record("corridors")
    nodes = [cell for cell in around if cell not in inner]
    in_order = {cell: sorted(others) for cell, others in around.items()}
    links = [link_along(board, chain) for chain in chains(nodes, in_order, inner)]
    return build_on(Graph(nodes, links, board.starts, board.ends), task, budget)
