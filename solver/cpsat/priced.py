"""Any graph as a board, with a price on each arc, so that the circuit model can find a path on it."""

from dataclasses import dataclass

from gridwalk.models.basics.grid import OPEN
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.board.directions import Direction
from gridwalk.models.board.lattice import Lattice
from gridwalk.models.board.steps import Arcs
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.measures.measure import Measure
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.stages import solve_in_stages
from gridwalk.solver.shortest_paths.network import Network


def as_board(network: Network) -> Board:
    """Its cells are the nodes, in one row. A step that stays on its node is on no path."""
    order = numpy.lexsort((network.heads, network.tails))
    arcs = Arcs(network.tails[order], network.heads[order], numpy.zeros(len(order), int), (Direction(0, 1),))
    arcs = arcs.keeping(arcs.tails != arcs.heads)
    cells = sorted({network.source, network.sink, *arcs.tails.tolist(), *arcs.heads.tolist()})
    blank = [OPEN] * network.nodes
    ends = (frozenset([network.source]), frozenset([network.sink]))
    return Board(Lattice(1, network.nodes), blank, blank, [0] * network.nodes, cells, *ends, lambda: arcs)


@dataclass(frozen=True, eq=False)
class Priced(Measure):
    prices: dict[Step, int]

    @classmethod
    def on(cls, network: Network, weights: Array) -> "Priced":
        steps = zip(network.tails.tolist(), network.heads.tolist(), strict=True)
        return cls(dict(zip(steps, map(int, network.own(weights)), strict=True)))

    def value(self, board: Board, path: Path) -> int:
        return sum(map(self.prices.__getitem__, board.steps_along(path)))

    def encode(self, model: PathModel) -> Expression:
        return model.weighted(list(model.arcs.values()), [self.prices[step] for step in model.arcs])


def best_route(task: Task, budget: Budget) -> Path | None:
    found = BestSoFar(task.board, budget)
    solve_in_stages(task, found)
    return found.path
