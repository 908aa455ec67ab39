"""CP-SAT alone on a walk with revisits: the circuit model, on the product graph."""

from collections.abc import Iterator

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.models.board import Path
from gridwalk.models.formulas.product_graph import ProductGraph
from gridwalk.models.objectives import Objective
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat import listing
from gridwalk.solver.cpsat.priced import Priced, as_board, best_route
from gridwalk.solver.shortest_paths.best import Walks, best_routes, growing_networks
from gridwalk.solver.shortest_paths.goals import goals_of


def on_the_product_graph(
    task: Task, budget: Budget, objectives: list[Objective], is_whole: bool = False
) -> Iterator[tuple[Task, Walks, int | None]]:
    """The same task on the product graph, as that grows; and the node that stands for what lies beyond."""
    task.require_memories()
    goals = goals_of(objectives, task.board, with_peaks=False) or []
    if is_whole:
        goals = [goal._replace(lower_bound=None) for goal in goals]
    also = [part for goal in goals for part in goal.weights]
    product = ProductGraph(task.board, task.memories, also, MAX_MODEL_CELLS, budget.check)
    for walks, weights, beyond in growing_networks(product, goals, budget):
        network = walks.network
        # This also refuses a cycle that gains for ever, which no circuit would show.
        if any(goal.lower_bound is None for goal in goals) and best_routes(network, goals, weights, beyond) is None:
            continue
        stages = [
            Objective(Priced.on(network, each), False, str(it)) for it, each in zip(objectives, weights, strict=True)
        ]
        if beyond is not None:  # on a tie, a real walk
            stages.append(Objective(Priced.on(network, network.tails == beyond), False))
        yield Task(as_board(network), objectives=tuple(stages)), walks, beyond


def solve(task: Task, so_far: BestSoFar) -> None:
    objectives, budget = task.stage_objectives, so_far.budget
    for inner, walks, beyond in on_the_product_graph(task, budget, objectives):
        route = best_route(inner, budget)
        if route is None or beyond not in route:
            so_far.settle(route and _on_the_cells(route, walks), objectives, "cpsat")
            return


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    for inner, walks, _ in on_the_product_graph(task, budget, []):
        if not walks.network.has_an_end:
            raise InputError(ENDLESS)
        yield from (_on_the_cells(route, walks) for route in listing.paths(inner, budget))


def _on_the_cells(route: Path, walks: Walks) -> Path:
    return tuple(walks.cells[list(route[1:-1])].tolist())
