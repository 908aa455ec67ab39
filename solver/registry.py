"""What a shortcut may do, and every shortcut in the order in which they are tried. No other file knows them.

Take any entry away, or all of them, and every answer stays the same. `bench/shortcuts.py` shows that each is missed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gridwalk.models.board import Path
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage, Settle
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.shortcuts.counting import diagram
from gridwalk.solver.shortcuts.digits import first_stage, stages
from gridwalk.solver.shortcuts.heuristics import first_paths, relaxation, windows
from gridwalk.solver.shortcuts.reductions import flows, graph, numberlink
from gridwalk.solver.shortcuts.sweep import shortcut as sweep
from gridwalk.solver.shortcuts.tables import walk_table
from gridwalk.solver.shortcuts.walks import best_walk, dp, reach, stops, subsets
from gridwalk.solver.shortest_paths.best import Walks


@dataclass(frozen=True)
class Shortcut:
    name: str
    is_for_large_boards: bool = True
    """On a small one, CP-SAT needs no help."""

    solve: Callable[[Task, BestSoFar], bool] = lambda task, so_far: False
    """Settles all the objectives at once, if it can."""
    optimise: Callable[[Task, Objective, BestSoFar, Settle], bool] = lambda task, objective, so_far, settle: False
    """Settles all the stages of one objective, if it can."""
    narrow: Callable[[Task, Budget], Task] = lambda task, budget: task
    """Takes away cells and steps that no legal path uses."""
    start: Callable[[OpenStage], None] = lambda stage: None
    """Offers the open stage a path or a bound, or leaves a helper to work beside CP-SAT."""
    build: Callable[[Task, Budget], Circuit | None] = lambda task, budget: None
    """A smaller model with the same solutions."""
    tighten: Callable[[Circuit, Task, Objective], None] = lambda model, task, objective: None
    """Adds constraints that leave some best path."""
    paths: Callable[[Task, Budget], Iterator[Path] | None] = lambda task, budget: None
    ties: Callable[[Task, Budget], Walks | None] = lambda task, budget: None
    """All the best paths at once, as a network."""
    front: Callable[[Task, Budget], list[Path] | None] = lambda task, budget: None
    """A path for each point of the Pareto front, the best in the first objective first."""


@dataclass(frozen=True)
class Counter:
    """A way to count paths without listing them."""

    name: str
    obstacle: Callable[[Task], str | None]
    """Why it cannot take this task, or None."""
    count: Callable[[Task, Budget], int]
    draw: Callable[[Task, int, int, Budget], list[Path]] | None = None
    """So many paths at random, from a seed."""


SHORTCUTS = [
    Shortcut("taut paths", is_for_large_boards=False, solve=numberlink.solve, paths=numberlink.paths),
    Shortcut("stops", is_for_large_boards=False, solve=stops.solve),
    Shortcut("dp", is_for_large_boards=False, solve=dp.solve, paths=dp.paths, ties=dp.ties),
    Shortcut("digits", is_for_large_boards=False, optimise=stages.optimise_number),
    Shortcut("reach", narrow=reach.within_reach),
    Shortcut("best walk", solve=best_walk.solve, start=best_walk.bound, ties=best_walk.ties),
    Shortcut("first paths", start=first_paths.offer_one),
    Shortcut("legal walks", narrow=best_walk.where_walks_go),
    Shortcut("longest", start=first_stage.length_by_length),
    Shortcut("walk table", start=walk_table.start),
    Shortcut("sweep", is_for_large_boards=False, start=sweep.start, front=sweep.front),
    Shortcut("subsets", is_for_large_boards=False, start=subsets.start),
    Shortcut("relaxation", start=relaxation.solve_relaxed),
    Shortcut("windows", start=windows.start),
    Shortcut("corridors", is_for_large_boards=False, build=graph.with_corridors_joined),
    Shortcut("flows", tighten=flows.add_flows),
]
COUNTERS = [
    Counter("sweep", sweep.obstacle, sweep.count),
    Counter("graphillion", diagram.obstacle, diagram.count, diagram.drawn),
]
