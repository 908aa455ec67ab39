"""`PathModel`: the variables and the circuit that make a set of cells and arcs one path."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from gridwalk.models.board import Board, Path
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.sketch import EXIT, Sketch

Expression = LinearExpr | int


class PathModel:
    """A boolean for each cell in use and each arc, tied together by one circuit.

    An unused cell loops on itself, and a depot joins an open path's ends. With a sketch, whatever is certain is a
    constant, and a chain of joined edges is one node with one pair of arcs, so the model is as small as the doubt.
    A cell, an arc or an end that has no entry is not used.
    """

    def __init__(self, board: Board, budget: Budget, sketch: Sketch | None = None) -> None:
        self.board, self.budget, self.sketch = board, budget, sketch
        self.cp = CpModel()
        self.true, self.false = self.cp.new_constant(1), self.cp.new_constant(0)
        self.arcs: dict[tuple[int, int], IntVar] = {}
        self.leading_zeros: dict[int, IntVar] | None = None
        """Filled in by `spelling` on first use."""
        prefix = sketch.prefix if sketch else ()
        links = sketch.links if sketch else {cell: board.links[cell] for cell in board.cells}
        joined, needed = (sketch.joined, sketch.needed) if sketch else ({}, set())
        self.used = dict.fromkeys(prefix, self.true)
        self.used |= {cell: self.true if cell in needed else self.flag() for cell in links if cell != EXIT}
        self.arcs |= dict.fromkeys(pairwise(prefix), self.true)
        if sketch:
            self.first, self.last = {prefix[0]: self.true}, self._flags(links[EXIT])
        elif board.closed:
            self.first, self.last = {}, {}
        else:
            self.first, self.last = self._flags(board.starts), self._flags(board.ends)

        self._in_reach = sketch.steps_in_reach() if sketch and not sketch.is_crowded else None
        self._inner = {cell for cell, others in joined.items() if len(others) == 2 and EXIT not in others}
        self._edges: dict[int, list[IntVar]] = {cell: [] for cell in links if cell != EXIT and cell not in self._inner}
        self._circuit: list[tuple[int, int, IntVar]] = []
        for a in self.paced(self._edges):
            for b in links[a]:
                chain = [a, b]
                while chain[-1] in self._inner:
                    chain += [cell for cell in joined[chain[-1]] if cell != chain[-2]]
                if a < chain[-1]:
                    self._add_chain(chain, certain=b in joined.get(a, ()))
        self._add_circuit()

    def flag(self) -> IntVar:
        return self.cp.new_bool_var("")

    def paced(self, cells: Iterable[int]) -> Iterator[int]:
        """The cells, with a look at the clock before each: a large model takes seconds to build."""
        for cell in cells:
            self.budget.check()
            yield cell

    def each_arc(self) -> Iterator[tuple[int, int, IntVar]]:
        for (a, b), arc in self.arcs.items():
            self.budget.check()
            yield a, b, arc

    def total(self, weight: Callable[[int], int]) -> LinearExpr:
        """The sum of a weight over the path's cells."""
        doubtful = [cell for cell, used in self.used.items() if used is not self.true]
        certain = sum(map(weight, self.used)) - sum(map(weight, doubtful))
        return LinearExpr.weighted_sum([self.used[c] for c in doubtful], [weight(c) for c in doubtful]) + certain

    @property
    def length(self) -> LinearExpr:
        return self.total(lambda cell: 1)

    def dark_ends(self, colours: Sequence[int]) -> LinearExpr:
        """How many of the path's two ends have the colour 1."""
        return LinearExpr.sum([flag for ends in (self.first, self.last) for c, flag in ends.items() if colours[c]])

    def count_colours(self) -> None:
        """Steps alternate colours, so the two counts differ only by the ends. CP-SAT is slow to see that."""
        if not (colours := self.board.colours):
            return
        if self.sketch:
            length = len(self.sketch.prefix) + self.sketch.left
            for colour in (0, 1):
                share = (length + (colour == colours[self.sketch.prefix[0]])) // 2
                self.cp.add(self.total([int(c == colour) for c in colours].__getitem__) == share)
            return
        surplus = 0 if self.board.closed else self.dark_ends(colours) - 1
        self.cp.add(self.total(lambda cell: 2 * colours[cell] - 1) == surplus)

    def start_with(self, prefix: Path) -> None:
        """Keeps only the paths with this prefix. A loop starts from its lowest cell."""
        if self.board.closed:
            self.cp.add_bool_and([~used for cell, used in self.used.items() if cell < prefix[0]])
        first = (self.used if self.board.closed else self.first)[prefix[0]]
        self.cp.add_bool_and([first, *(self.arcs[step] for step in pairwise(prefix))])

    def hint(self, path: Path) -> None:
        self.cp.clear_hints()  # type: ignore[no-untyped-call]
        steps = set(self.board.steps_along(path))
        hints = {arc.index: (arc, step in steps) for step, arc in self.arcs.items() if arc is not self.true}
        for arc, taken in hints.values():
            self.cp.add_hint(arc, taken)

    def path(self, solution: Sequence[int]) -> Path:
        """The path in a solution. A loop starts from its lowest cell."""
        after = {a: b for (a, b), arc in self.arcs.items() if solution[arc.index]}
        path = [min(after) if self.board.closed else next(c for c, flag in self.first.items() if solution[flag.index])]
        while path[-1] in after and after[path[-1]] != path[0]:
            path.append(after.pop(path[-1]))
        return tuple(path)

    def _flags(self, cells: Iterable[int]) -> dict[int, IntVar]:
        flags = {cell: self.flag() for cell in sorted(cells)}
        self.cp.add_exactly_one(flags.values())
        return flags

    def _add_chain(self, chain: list[int], certain: bool) -> None:
        """An undirected edge, and an arc for each legal direction along it."""
        edge, directions = self.true if certain else self.flag(), []
        for cells in (chain, chain[::-1]):
            steps = list(pairwise(cells))
            if self.sketch and cells[-1] == self.sketch.head:
                continue
            if self._in_reach is not None and not self._in_reach.issuperset(steps):
                continue
            if self.board.two_way or all(b in self.board.steps[a] for a, b in steps):
                directions.append(arc := self.flag())
                self.arcs |= dict.fromkeys(steps, arc)
                nodes = cells if len(cells) == 2 else (cells[0], chain[1], cells[-1])
                self._circuit += [(a, b, arc) for a, b in pairwise(nodes)]
        self.cp.add_exactly_one([*directions, ~edge])
        self._edges[chain[0]].append(edge)
        self._edges[chain[-1]].append(edge)

    def _add_circuit(self) -> None:
        # With a sketch the prefix is left out of the circuit, and its head serves as the depot.
        depot = self.sketch.head if self.sketch else len(self.board.values)
        circuit = [*self._circuit, *((cell, depot, flag) for cell, flag in self.last.items())]
        if not self.sketch:
            circuit += [(depot, cell, flag) for cell, flag in self.first.items()]
        for cell in self.paced(self._edges):
            edges, used = self._edges[cell], self.used[cell]
            if cell == depot:
                self.cp.add_exactly_one(edges)
                continue
            ends = [flags[cell] for flags in (self.first, self.last) if cell in flags]
            self.cp.add(LinearExpr.sum(edges + ends) == 2 * used)
            if used is not self.true:
                circuit.append((cell, cell, ~used))  # type: ignore[arg-type]
        if self.sketch:
            self.cp.add(self.length == len(self.sketch.prefix) + self.sketch.left)
        if self.board.closed:
            self.cp.add(self.length >= 3)  # add_circuit would accept a self-loop on every cell
        if circuit:
            self.cp.add_circuit(circuit)
