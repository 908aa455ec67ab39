"""`PartialPath`: what is certain about the rest of a path, given its first cells and its exact length.

Edges have no direction here, and every rule but `Demands` is ignored. So a `Contradiction` is certain, and the lack
of one proves nothing.
"""

from collections.abc import Iterable

from gridwalk.models.basics.graphs import distances
from gridwalk.models.task import Task

EXIT = -1
"""A vertex beyond the last cell, linked to every cell on which the path may end."""

Links = dict[int, tuple[int, ...]]


class Contradiction(Exception):
    """No path completes the partial path."""


class PartialPath:
    __slots__ = ("far_end", "joined", "left", "links", "needed", "pending", "prefix", "task")

    def __init__(self, task: Task, prefix: tuple[int, ...], left: int) -> None:
        board = task.board
        head = prefix[-1]
        passed = set(prefix[:-1])
        self.task = task
        self.prefix = prefix
        self.left = left
        """How many cells follow the prefix."""
        self.links: Links = {
            a: tuple([b for b in board.links[a] if b not in passed]) for a in board.cells if a not in passed
        }
        """The edges that may be used, among the head, the free cells and the exit."""
        self.joined: Links = {}
        """The edges that must be used."""
        self.far_end: dict[int, int] = {}
        """For each end of a chain of joined edges, its other end."""
        self.needed = {head, EXIT, *(task.demands.cells - passed)}
        ends = [end for end in board.ends - passed if self._may_end_on(end)]
        self.links[EXIT] = tuple(ends)
        for end in ends:
            self.links[end] += (EXIT,)
        if not self.needed <= self.links.keys():
            raise Contradiction
        self.pending = list(self.links)
        self.settle()

    def _may_end_on(self, cell: int) -> bool:
        if self.left == 0 or cell == self.head:
            return self.left == 0 and cell == self.head
        colours = self.task.board.colours
        return not colours or colours[cell] == (colours[self.head] + self.left) % 2

    @property
    def head(self) -> int:
        return self.prefix[-1]

    @property
    def is_crowded(self) -> bool:
        """A path that must cover most of the free cells is limited by degrees; a short one, by distances."""
        return 3 * self.left >= 2 * (len(self.links) - 2)

    def steps_in_reach(self) -> set[tuple[int, int]]:
        """The steps that leave enough cells to get from the head to them, and on to the exit."""
        board = self.task.board
        most = self.left + 1
        onward = back = self.links
        if not board.two_way:
            onward = {EXIT: ()}
            for a in self.links.keys() - {EXIT}:
                onward[a] = tuple(b for b in self.links[a] if b == EXIT or b in board.steps[a])
            back = {b: tuple(a for a in links if b in onward[a]) for b, links in self.links.items()}
        ahead, behind = distances([self.head], onward, most), distances([EXIT], back, most)
        return {(a, b) for a in ahead for b in onward[a] if ahead[a] + 1 + behind.get(b, most) <= most}

    def degree(self, vertex: int) -> int:
        """How many edges a vertex has if it is used."""
        return 1 if vertex == EXIT or vertex == self.prefix[-1] else 2

    def colour(self, vertex: int) -> int:
        colours = self.task.board.colours
        if not colours:
            return 0
        return (colours[self.head] + self.left + 1) % 2 if vertex == EXIT else colours[vertex]

    def next_cells(self) -> list[int]:
        return [cell for cell in self.task.board.steps[self.head] if cell in self.links[self.head]]

    def copy(self) -> "PartialPath":
        twin = object.__new__(PartialPath)
        twin.task = self.task
        twin.prefix, twin.left = self.prefix, self.left
        twin.links, twin.joined = self.links.copy(), self.joined.copy()
        twin.far_end = self.far_end.copy()
        twin.needed = self.needed.copy()
        twin.pending = []
        return twin

    def stepped(self, cell: int) -> "PartialPath":
        """The partial path one cell further on. Everything known so far carries over."""
        after = self.copy()
        head = self.head
        after.join(head, cell)
        after.settle()
        for edges in (after.links, after.joined):
            del edges[head]
            edges[cell] = tuple([other for other in edges[cell] if other != head])
        after.needed.remove(head)
        far = after.far_end.pop(head)
        after.far_end[far], after.far_end[cell] = cell, far
        after.prefix = (*self.prefix, cell)
        after.left = self.left - 1
        if after.left == 0:
            after.join(cell, EXIT)
        else:
            after.cut(cell, EXIT)
        after.settle()
        return after

    def fixed_at(self, cells: list[int], edges: Links) -> "PartialPath":
        """A copy in which these cells have exactly these edges, which include all those that are joined already."""
        fixed = set(cells)
        twin = self.copy()
        for a, links in self.links.items():
            own = edges.get(a, ())
            if a in fixed:
                if 0 < len(own) < self.degree(a):
                    raise Contradiction
                twin.links[a] = twin.joined[a] = own
            elif not fixed.isdisjoint(links):
                twin.links[a] = tuple([b for b in links if b not in fixed or b in own])
                twin.joined[a] = tuple([b for b in own if b in fixed or b in self.joined.get(a, ())])
        twin.needed.update(cell for cell in cells if edges.get(cell))
        twin.far_end = {}
        twin.pending = [a for a in self.links if a not in fixed or not edges.get(a)]
        for a in twin.pending:
            if twin.joined.get(a):
                twin.needed.add(a)
        twin._find_chains()
        twin.settle()
        return twin

    def _find_chains(self) -> None:
        """Works out `far_end` from the joined edges. Raises `Contradiction` if some of them form a subtour."""
        joined = self.joined
        passed = 0
        for end, others in joined.items():
            if len(others) == 1 and end not in self.far_end:
                before, cell = end, others[0]
                passed += 2
                while len(joined[cell]) == 2:
                    one, other = joined[cell]
                    before, cell = cell, other if one == before else one
                    passed += 1
                self.far_end[end], self.far_end[cell] = cell, end
        if passed < sum(map(bool, joined.values())):
            raise Contradiction

    def join(self, a: int, b: int) -> None:
        """The edge is used."""
        if b in self.joined.get(a, ()):
            return
        if b not in self.links.get(a, ()):
            raise Contradiction
        for one, other in ((a, b), (b, a)):
            edges = self.joined[one] = (*self.joined.get(one, ()), other)
            if len(edges) > self.degree(one):
                raise Contradiction
            self.needed.add(one)
            self.pending.append(one)
        x, y = self.far_end.pop(a, a), self.far_end.pop(b, b)
        if x == b:
            raise Contradiction
        self.far_end[x], self.far_end[y] = y, x
        if (x, y) != (a, b):
            self.cut(x, y)  # that edge would close the chain into a subtour

    def cut(self, a: int, b: int) -> None:
        """The edge is not used."""
        if b not in self.links.get(a, ()):
            return
        if b in self.joined.get(a, ()):
            raise Contradiction
        for one, other in ((a, b), (b, a)):
            self.links[one] = tuple([vertex for vertex in self.links[one] if vertex != other])
            self.pending.append(one)

    def drop(self, cells: Iterable[int]) -> None:
        """The cells are not used."""
        for cell in cells:
            if cell in self.needed:
                raise Contradiction
            for other in self.links[cell]:
                self.cut(cell, other)
            del self.links[cell]

    def need(self, cells: Iterable[int]) -> None:
        """The cells are used."""
        for cell in cells:
            self.needed.add(cell)
            self.pending.append(cell)

    def settle(self) -> bool:
        """Draws the conclusions that follow from each vertex's degree. Says whether there was any news."""
        news = bool(self.pending)
        while self.pending:
            vertex = self.pending.pop()
            if vertex not in self.links:
                continue
            links = self.links[vertex]
            joined = self.joined.get(vertex, ())
            degree = self.degree(vertex)
            if len(links) < degree:
                self.drop([vertex])
            elif len(joined) == degree:
                for other in links:
                    if other not in joined:
                        self.cut(vertex, other)
            elif len(links) == degree and vertex in self.needed:
                for other in links:
                    self.join(vertex, other)
        return news
