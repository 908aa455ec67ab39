"""The matching test: can edges be chosen so that every needed cell has two, and their number is right?

On a chessboard this is a flow from the black cells to the white ones. It sees a pocket with too many cells of one
colour however large the pocket is. It does not see that the chosen edges may form several subtours.
"""

import math
from collections import deque
from collections.abc import Callable

from gridwalk.models.basics.graphs import strong_components
from gridwalk.models.board import Board
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, Contradiction, Links, PartialPath

_SOURCE, _SINK = -2, -3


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
