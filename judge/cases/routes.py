"""Random routes, around which cases are built."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from random import Random

from gridwalk.models.board import Board, Path
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import rules_by_key
from gridwalk.puzzle.traits import traits_of
from gridwalk.questions import oracle
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.search.state_graph import SINK, SOURCE, StateGraph

_WORK_A_CELL = 400
_ROUTES_COMPARED = 3
_WALKS_FOR_A_FORK = 300
_LONGEST_BRANCH = 12


def winding_route(task: Task, rng: Random, haste: float = 0) -> Path:
    """From a start to an end, by a depth-first walk that never runs beside itself. Empty if it finds none.

    It takes no step that plainly breaks a rule. `haste` is the share of its steps that head for the end.
    """
    board = task.board
    if not (board.starts and board.ends):
        return ()
    path = [rng.choice(sorted(board.starts))]
    goal = rng.choice(sorted(board.ends))
    on_path, tried = set(path), set(path)
    while path and path[-1] != goal:
        steps = [cell for cell in board.steps[path[-1]] if cell not in tried]
        steps = [cell for cell in steps if on_path.intersection(board.steps_into[cell]) == {path[-1]}]
        steps = [cell for cell in steps if not task.blocks([*path, cell])]
        if not steps:
            on_path.remove(path.pop())
            continue
        nearest = min(steps, key=lambda cell: math.dist(board.cell(cell), board.cell(goal)))
        path.append(nearest if nearest == goal or rng.random() < haste else rng.choice(steps))
        on_path.add(path[-1])
        tried.add(path[-1])
    return tuple(path)


def varied_route(task: Task, rng: Random) -> Path:
    """Of a few winding routes, the one with the most kinds of step that lead up or left."""
    board = task.board

    def kinds(route: Path) -> int:
        directions = {board.direction(a, b) for a, b in pairwise(route)}
        return bool(route) + sum((way.down < 0) + (way.right < 0) for way in directions)

    return max((winding_route(task, rng) for _ in range(_ROUTES_COMPARED)), key=kinds)


def fork(graph: StateGraph, rng: Random) -> set[int]:
    """The cells of two routes that meet, and of one more step, which only the longer has enough left for.

    With walls all round, a search that keeps the first arrival on each cell never takes that step. Empty if none shows.
    """
    steps = [{graph.vertices[head][0]: head for head, _ in arcs if head != SINK} for arcs in graph.arcs]
    arrivals = defaultdict[int, dict[Path, int]](dict)
    for _ in range(_WALKS_FOR_A_FORK):
        for route, node in _random_walk(graph.board, steps, rng):
            arrivals[route[-1]][route] = node
    for node_after in rng.sample(list(arrivals.values()), len(arrivals)):
        for short, long in combinations(sorted(node_after, key=len), 2):
            for beyond in steps[node_after[long]].keys() - steps[node_after[short]].keys():
                is_new = beyond not in short and beyond not in long
                if len(short) < len(long) and is_new and _have_no_other_link(graph.board, short, (*long, beyond)):
                    return {*short, *long, beyond}
    return set()


def _random_walk(board: Board, steps: list[dict[int, int]], rng: Random) -> Iterator[tuple[Path, int]]:
    """After each step, the route so far and its node. `steps` has, for each node, the next node on each cell."""
    route: tuple[int, ...] = ()
    node = SOURCE
    while len(route) < _LONGEST_BRANCH:
        behind = set(route[:-1])
        free = [cell for cell in steps[node] if cell not in route and behind.isdisjoint(board.links[cell])]
        if not free:
            return
        cell = rng.choice(free)
        route += (cell,)
        node = steps[node][cell]
        yield route, node


def _have_no_other_link(board: Board, *routes: Path) -> bool:
    """Their own steps are the only ones between their cells."""
    cells = {cell for route in routes for cell in route}
    own = {frozenset(step) for route in routes for step in pairwise(route)}
    return all({a, b} in own for a in cells for b in cells.intersection(board.links[a]) - {a})


def route_for(puzzle: Puzzle, board: Board, may_block: bool, rng: Random) -> Path:
    """It obeys the rules about a path's shape. The cells can then be made to suit the other rules."""
    traits = traits_of(Puzzle)
    rules = [(key, rule) for key, rule in rules_by_key(puzzle, board) if not traits[key].about_values]
    if may_block:  # the cells that the route misses can become walls
        rules = [(key, rule) for key, rule in rules if key != "visit_all"]
    shape = Task(board, tuple(rule for _, rule in rules))
    haste = rng.choice([0, 0, 0.6, 1])
    route = max((winding_route(Task(board), rng, haste) for _ in range(rng.choice([1, 4]))), key=len)
    if route and shape.fault(route) is None and rng.random() < 0.9:
        return route
    return oracle.random_path(shape, rng, Budget().share(_WORK_A_CELL * len(board.cells))) or route
