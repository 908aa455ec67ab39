"""Deductions over a whole partial path. They answer "no" to most questions before a model is built.

The strongest is a b-matching: can edges be chosen so that every needed cell has two, and their number is right? On a
chessboard that is a flow from the black cells to the white ones. It sees a pocket with too many cells of one colour,
however large the pocket is. It does not see that the chosen edges may form several subtours.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress

from gridwalk.models.basics.graphs import on_some_path, strong_components
from gridwalk.models.board import Board
from gridwalk.models.residues import by_colour, can_leave, joint_residues
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, Contradiction, Links, PartialPath

_SOURCE, _SINK = -2, -3


def tighten(partial: PartialPath, near: Links, budget: Budget) -> Links:
    """Applies every deduction until none has news, or raises `Contradiction`.

    Returns edges that stay close to `near` and, on a chessboard, give each needed cell its degree.
    """
    while True:
        budget.check(8 * len(partial.links))
        count_cells(partial)
        partial.drop(partial.links.keys() - on_some_path(partial.links, partial.head, EXIT))
        if not partial.is_crowded:
            partial.drop(partial.links.keys() - {cell for step in partial.steps_in_reach() for cell in step})
        if partial.settle():
            continue
        matching = BMatching(partial, edges_near(partial, near))
        if partial.task.board.colours and partial.is_crowded:
            matching.balance(budget)
            matching.filter_edges()
        near = matching.edges()
        if not partial.settle():
            return near


def count_cells(partial: PartialPath) -> None:
    """Counts the cells to be skipped by colour and remainder. A kind of cell that cannot be skipped is needed."""
    board, head = partial.task.board, partial.head
    weights, modulus, remainder = joint_residues(partial.task)
    takes = by_colour(partial.left, head, board.colours)
    total = sum(map(weights.__getitem__, partial.prefix))
    for cell in partial.needed - {head, EXIT}:
        takes[partial.colour(cell)] -= 1
        total += weights[cell]
    optional: dict[tuple[int, int], list[int]] = defaultdict(list)
    for cell in partial.links.keys() - partial.needed:
        optional[partial.colour(cell), weights[cell]].append(cell)

    def possible(skipped: tuple[int, int] | None = None) -> bool:
        counts = [[0] * modulus for _ in takes]
        for (colour, left), cells in optional.items():
            counts[colour][left] = len(cells) - (skipped == (colour, left))
        stocks = map(tuple, counts)
        return can_leave((remainder - total) % modulus, tuple(zip(stocks, takes, strict=True)))

    if not possible():
        raise Contradiction
    for kind, cells in optional.items():
        if not possible(skipped=kind):
            partial.need(cells)


def longest_from(task: Task, start: int) -> int:
    """Counting cells often shows that a path must leave out one or two."""
    for length in range(task.demands.longest, task.demands.longest - 3, -1):
        with suppress(Contradiction):
            count_cells(PartialPath(task, (start,), max(0, length - 1)))
            return length
    return task.demands.longest - 3


def choose_skips(partial: PartialPath, edges: Links, budget: Budget) -> tuple[PartialPath, Links]:
    """A guess at the cells to skip. A matching may give a cell one edge, or skip a wrong remainder, so each is tried.

    Until the first guess holds, a refuted skip is a fact about the partial path itself, and `Contradiction` a proof.
    """
    current = partial
    while short := [cell for cell in current.links.keys() - current.needed if len(edges[cell]) < 2]:
        cell = min(short, key=lambda cell: len(edges[cell]))
        with suppress(Contradiction):
            trial = current.copy()
            trial.drop([cell])
            edges = tighten(trial, edges, budget)
            current = trial
            continue
        trial = current if current is partial else current.copy()
        try:
            trial.need([cell])
            edges = tighten(trial, edges, budget)
            current = trial
        except Contradiction:
            if current is partial:
                raise
            break
    return current, edges


def edges_near(partial: PartialPath, near: Links) -> dict[int, list[int]]:
    """The joined edges, and as many of these as fit."""
    links = partial.links
    degree = {**dict.fromkeys(partial.links, 2), EXIT: 1, partial.head: 1}
    chosen = {vertex: list(partial.joined.get(vertex, ())) for vertex in links}
    for a, mine in chosen.items():
        for b in near.get(a, ()):
            is_open = a < b and b in links[a] and b not in mine
            if is_open and len(mine) < degree[a] and len(chosen[b]) < degree[b]:
                mine.append(b)
                chosen[b].append(a)
    return chosen


class BMatching:
    """A choice of a partial path's edges, kept as close as it can be to the edges that it starts from."""

    def __init__(self, partial: PartialPath, chosen: dict[int, list[int]]) -> None:
        self.partial, self.chosen = partial, chosen
        self.colour = _colours_with(partial.task.board, partial.colour(EXIT))

    def edges(self) -> Links:
        return {vertex: tuple(others) for vertex, others in self.chosen.items()}

    def fill(self, vertices: list[int], budget: Budget, may_lose: Callable[[int], bool] = lambda _: False) -> None:
        """Gives each of these its degree, or raises `Contradiction`."""
        for vertex in vertices:
            while self._has_room(vertex):
                budget.check()
                self._shift([vertex], self.colour[vertex], self._has_room, may_lose)

    def balance(self, budget: Budget) -> None:
        """Meets every degree and the count of edges, or raises `Contradiction`."""
        self.fill([vertex for vertex in self.partial.needed if self._has_room(vertex)], budget, self._can_spare)
        shortfall = self.partial.left + 1 - sum(map(len, self.chosen.values())) // 2
        for _ in range(shortfall):
            budget.check()
            starts = [v for v in self.chosen if self.colour[v] == 0 and self._has_room(v)]
            self._shift(starts, 0, self._has_room, lambda _: False)
        for _ in range(-shortfall):
            budget.check()
            starts = [v for v in self.chosen if self.colour[v] == 1 and self._can_spare(v)]
            self._shift(starts, 0, lambda _: False, self._can_spare)

    def filter_edges(self) -> None:
        """An edge that no cycle of exchanges can change is the same in every balanced b-matching (Régin)."""
        exchanges: dict[int, list[int]] = {_SOURCE: [], _SINK: []}
        for vertex in self.chosen:
            exchanges[vertex] = self._onward(vertex, 0)
            colour = self.colour[vertex]
            terminal = _SINK if colour else _SOURCE
            has_way_out = self._can_spare(vertex)
            has_way_in = self._has_room(vertex)
            if colour:  # on the sink's side, the flow runs the other way
                has_way_out, has_way_in = has_way_in, has_way_out
            if has_way_out:
                exchanges[vertex].append(terminal)
            if has_way_in:
                exchanges[terminal].append(vertex)
        label = strong_components(exchanges)
        for a in self.chosen:
            for b in exchanges[a]:
                if label[a] == label[b] or b not in self.chosen:
                    continue
                if self.colour[a]:
                    self.partial.join(a, b)
                else:
                    self.partial.cut(a, b)

    def exchange(self, a: int, b: int, most: float) -> list[tuple[int, int]]:
        """Takes the edge, and restores every degree along the shortest cycle. Returns the edges flipped.

        It gives up, with `Contradiction`, once it has looked at `most` vertices.
        """
        flipped = self._shift([b], self.colour[a], lambda _: False, lambda vertex: vertex == a, most)
        self.flip(a, b)
        return [*flipped, (a, b)]

    def _has_room(self, vertex: int) -> bool:
        return len(self.chosen[vertex]) < self.partial.degree(vertex)

    def _can_spare(self, vertex: int) -> bool:
        return vertex not in self.partial.needed and bool(self.chosen[vertex])

    def _onward(self, vertex: int, gaining: int) -> list[int]:
        """A vertex of the gaining colour may take a new edge, and any other may give one up."""
        if self.colour[vertex] == gaining:
            return [other for other in self.partial.links[vertex] if other not in self.chosen[vertex]]
        joined = self.partial.joined.get(vertex, ())
        return [other for other in self.chosen[vertex] if other not in joined]

    def _shift(
        self,
        starts: list[int],
        gaining: int,
        may_gain: Callable[[int], bool],
        may_lose: Callable[[int], bool],
        most: float = math.inf,
    ) -> list[tuple[int, int]]:
        """Flips the shortest alternating path that ends on a vertex which may gain an edge, or lose one."""
        came_from = {start: start for start in starts}
        queue = deque(starts)
        while queue and len(came_from) < most:
            vertex = queue.popleft()
            for other in self._onward(vertex, gaining):
                if other in came_from:
                    continue
                came_from[other] = vertex
                may_end_here = may_lose if self.colour[other] == gaining else may_gain
                if may_end_here(other):
                    flipped = []
                    while came_from[other] != other:
                        flipped.append((other, came_from[other]))
                        self.flip(*flipped[-1])
                        other = came_from[other]
                    return flipped
                queue.append(other)
        raise Contradiction

    def flip(self, a: int, b: int) -> None:
        for one, other in ((a, b), (b, a)):
            if other in self.chosen[one]:
                self.chosen[one].remove(other)
            else:
                self.chosen[one].append(other)


def _colours_with(board: Board, of_the_exit: int) -> list[int]:
    return board.cached(("colours", of_the_exit), lambda: [*(board.colours or ()), of_the_exit])
