"""Numberlink without a circuit: a boolean for each edge, a degree for each cell, and its pair's number in binary.

It allows stray subtours, which `path` leaves out.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import Flag
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import load_cpsat
from gridwalk.solver.cpsat.run import allow, new_solver, race, without_presolve


class EdgeModel:
    widest_domain = 1

    def __init__(self, board: Board, budget: Budget) -> None:
        load_cpsat(budget)
        self.board = board
        self.grid = board.unchained
        self.budget = budget
        self.cp = cp_model.CpModel()
        self.edges: dict[Step, Flag] = {}
        for a, b in self.grid.each_step():
            self.edges[a, b] = self.edges[b, a] if b < a else self.cp.new_bool_var("")
        self.blanks = [cell for cell in self.grid.cells if cell not in board.pair_cells]
        self.subtours: list[set[int]] = []
        """Those of the last solution."""
        self._add_degrees()
        self._add_colours()

    def _at(self, cell: int) -> list[Flag]:
        self.budget.check()
        return [self.edges[cell, other] for other in self.grid.steps[cell]]

    def _add_degrees(self) -> None:
        """An end has one edge. Any other cell has neither three nor one."""
        for cell in sorted(self.board.pair_cells):
            self.cp.add_exactly_one(self._at(cell))
        for edges in map(self._at, self.blanks):
            for three in combinations(edges, 3):
                self.cp.add_bool_or([~edge for edge in three])
            for place, edge in enumerate(edges):
                self.cp.add_bool_or([~edge, *edges[:place], *edges[place + 1 :]])

    def _add_colours(self) -> None:
        numbers = {cell: number for number, pair in enumerate(self.board.pairs.values()) for cell in pair}
        for bit in range((len(self.board.pairs) - 1).bit_length()):
            colour = {cell: self.cp.new_bool_var("") for cell in self.grid.cells}
            self.cp.add_bool_and([colour[c] if number >> bit & 1 else ~colour[c] for c, number in numbers.items()])
            for (a, b), edge in self.edges.items():
                self.cp.add_bool_or([~edge, ~colour[a], colour[b]])
            self.budget.check(len(self.edges))

    def fill(self) -> None:
        for edges in map(self._at, self.blanks):
            for most in combinations(edges, max(0, len(edges) - 1)):
                self.cp.add_bool_or(most)

    def pull_taut(self, downs: Sequence[int]) -> None:
        """No U-turn; and a turn that opens in these directions is repeated diagonally, until it meets an end."""
        if downs:
            for cell, below, beside, inside in self._squares(1):
                sides = [self.edges[step] for step in pairwise([cell, below, inside, beside, cell])]
                for three in combinations(sides, 3):
                    self.cp.add_bool_or([~side for side in three])
        for cell, below, beside, inside in (square for down in downs for square in self._squares(down)):
            if self.board.pair_cells.isdisjoint((cell, inside)):
                for onward in (inside + below - cell, inside + beside - cell):
                    is_repeated = self.edges.get((inside, onward), False)
                    self.cp.add_bool_or([~self.edges[cell, below], ~self.edges[cell, beside], is_repeated])

    def _squares(self, down: int) -> Iterator[tuple[int, int, int, int]]:
        """Four open cells: one, the cell below or above it, the cell beside it, and the one across from it."""
        for cell in self.grid.cells:
            self.budget.check()
            for right in (-1, 1):
                below, beside = cell + down * self.grid.columns, cell + right
                if all(step in self.edges for step in pairwise([cell, below, below + right, beside, cell])):
                    yield cell, below, beside, below + right

    def exclude(self, path: Path) -> None:
        """One of its edges is missing. Were a further edge enough, a stray subtour would pass for another solution."""
        self.cp.add_bool_or([~self.edges[step] for part in self.board.parts(path) for step in pairwise(part)])

    def cut_rings(self) -> None:
        for subtour in self.subtours:
            self.cp.add_bool_or([self.edges[a, b] for a in subtour for b in self.grid.steps[a] if b not in subtour])

    def solve(self) -> Path | None:
        while True:
            self.budget.check()
            solver = new_solver(self.budget, lp=False)
            without_presolve(solver)
            allow(solver, math.inf, self.budget)
            (attempt,) = race(self, [solver])
            if attempt.is_proof:
                return attempt.path()

    def path(self, solution: Sequence[int]) -> Path:
        steps = self.grid.steps
        joined = {a: [b for b in steps[a] if solution[self.edges[a, b].index]] for a in self.grid.cells}
        path = tuple(cell for start, _ in self.board.pairs.values() for cell in distances([start], joined))
        stray = {cell for cell in joined if joined[cell]}.difference(path)
        self.subtours = []
        while stray:
            self.subtours.append(set(distances([min(stray)], joined)))
            stray -= self.subtours[-1]
        return path
