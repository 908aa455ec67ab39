"""The circuit model on a smaller graph, in which a chain of cells is one link, and some things are certain."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Flag, negated
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.cpsat.circuit import Arc, Circuit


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


def build_on(graph: Graph, task: Task, budget: Budget) -> Circuit:
    return SmallerCircuit(task.board, graph, budget).with_rules(task.rules)


class SmallerCircuit(Circuit):
    def __init__(self, board: Board, graph: Graph, budget: Budget) -> None:
        self.graph = graph
        self._arcs: list[Arc] = []
        super().__init__(board, budget)

    def add_cells(self, *_: Collection[int]) -> None:
        super().add_cells(self.graph.nodes, self.graph.starts, self.graph.ends)

    def new_cell(self, cell: int) -> Flag:
        return self.true if cell in self.graph.needed else super().new_cell(cell)

    def add_steps(self) -> None:
        for link in self.graph.links:
            self._add_link(link)

    def _add_link(self, link: Link) -> None:
        """All its steps share their booleans. One inner cell stays in the circuit, to keep parallel chains apart."""
        inner = link.cells[1:-1]
        edge = self.true if link.certain else self.flag("edge")
        arcs = []
        for cells, is_legal in ((link.cells, link.forward), (link.cells[::-1], link.backward)):
            self.edges |= dict.fromkeys(pairwise(cells), edge)
            if is_legal:
                arcs.append(self.flag("arc"))
                self.arcs |= dict.fromkeys(pairwise(cells), arcs[-1])
                self._arcs += [(a, b, arcs[-1]) for a, b in pairwise([cells[0], *inner[:1], cells[-1]])]
        self.cp.add_exactly_one([*arcs, ~edge])
        if inner:
            self.chains.append(link.cells)
            self.used |= dict.fromkeys(inner, edge)
        if inner and not link.certain:
            self._arcs.append((inner[0], inner[0], negated(edge)))

    def arcs_between_nodes(self) -> list[Arc]:
        return self._arcs


def chains(nodes: Iterable[int], around: Mapping[int, Iterable[int]], inner: Container[int]) -> Iterator[list[int]]:
    """Each way from a node to a node, once. It runs on through `inner` cells, which have two neighbours."""
    walked = set[tuple[int, int]]()
    for a in nodes:
        for b in around[a]:
            if (a, b) not in walked:
                chain = [a, b]
                while chain[-1] in inner:
                    one, other = around[chain[-1]]
                    chain.append(other if one == chain[-2] else one)
                walked.add((chain[-1], chain[-2]))
                yield chain


def link_along(board: Board, cells: list[int], certain: bool = False) -> Link:
    return Link(tuple(cells), board.leads_along(cells), board.leads_along(cells[::-1]), certain)


def with_corridors_joined(task: Task, budget: Budget) -> Circuit:
    """Dead ends go, and each corridor becomes one link, as a path that enters it must come out."""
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
