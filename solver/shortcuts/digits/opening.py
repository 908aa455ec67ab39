"""`Opening`: a question about the first digits, for all the prefixes that tie on them.

It goes first to a relaxation: a small model of the prefix alone, in which the rest of the path is only degrees and
counts. So its "no" is a proof. Its "yes" is a prefix, which rerouting nearly always completes.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Flags, negated
from gridwalk.models.encodings.places import Layers, by_cell
from gridwalk.models.number import spelling
from gridwalk.models.number.measure import significant
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import Circuit, build
from gridwalk.solver.cpsat.optimising import Undecided, decide, improve, size_of
from gridwalk.solver.shortcuts.digits import sides
from gridwalk.solver.shortcuts.digits.completion import complete_quickly
from gridwalk.solver.shortcuts.digits.deduce import longest_from
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath
from gridwalk.solver.shortcuts.reductions.graph import Graph, SmallerCircuit, link_along

_A_PLACE = 2
"""The weight of one place in a run, in units of the base. It outweighs any difference between two grades."""


class DigitRun(NamedTuple):
    """At least so many cells of one digit follow the layers, and then one of the others: soon, or else late."""

    least: int
    alike: set[int]
    others: set[int]
    is_rising: bool


@dataclass
class Opening:
    task: Task
    count: int
    layers: Layers
    so_far: BestSoFar

    def by_relaxation(self) -> Path | None:
        """A path that opens so, or None if there is none. Raises `Undecided` if that takes the whole model."""
        board, budget = self.task.board, self.so_far.budget
        is_crowded = 3 * self.count >= 2 * len(board.cells)
        if len(board.cells) < tuning.RELAXATION_CELLS or self._is_far_on or not (is_crowded and sides.has_sides(board)):
            raise Undecided
        cells = set(self._leading).union(*self.layers)
        edges = [(a, b) for a in sorted(cells) for b in board.links[a]]
        links = [link_along(board, [a, b]) for a, b in edges if a < b and b in cells]
        model = SmallerCircuit(board, Graph(sorted(cells), links, board.starts & cells, cells), budget)
        skipped = {cell: model.flag("skipped", cell) for cell in board.cells}
        early = self._early(model, spelling.place_digits(model, self.layers), skipped)
        sides.relax_the_late_part(model, self.task, early, skipped)
        self.so_far.by = "cpsat"
        self.so_far.size = size_of(model)
        for _ in range(tuning.RELAXED_PREFIXES):
            if (prefix := decide(model)) is None:
                return None
            with suppress(Contradiction):
                partial = PartialPath(self.task, tuple(prefix), self.count - len(significant(board, prefix)))
                return complete_quickly(partial, self.so_far.path, budget)
            model.exclude(prefix)
        raise Undecided

    def in_full(self, grades: list[int], offer: Callable[[Path], None], run: DigitRun | None = None) -> None:
        """Offers ever better paths, up to one that is best in the last layer's digit, or in the run and the next."""
        model = build(self.task, self.so_far.budget)
        model.cp.add(spelling.significant_length(model) == self.count)
        model.hint(self.so_far.path or ())
        placed = spelling.place_digits(model, self.layers)
        goal = model.count([])
        if run:
            placed += spelling.place_run(model, placed[-1], run.alike, run.others)
            length = model.count(placed[-2].values())
            model.cp.add(length >= run.least)
            goal = (-_A_PLACE if run.is_rising else _A_PLACE) * model.board.base * length
            if run.is_rising:
                model.cp.add_exactly_one(placed[-1].values())
        if sides.has_sides(model.board):
            early = self._early(model, placed, {cell: negated(used) for cell, used in model.used.items()})
            is_level_run = run and not run.is_rising
            if placed[-1] and (self._is_far_on or is_level_run):
                sides.late_part_as_a_circuit(model, early, placed[-1])
        self.so_far.by = "cpsat"
        self.so_far.size = size_of(model)
        improve(model, goal + model.weighted(list(placed[-1].values()), [grades[cell] for cell in placed[-1]]), offer)

    @property
    def _is_far_on(self) -> bool:
        """After a long run that could wander anywhere, the late part is the smaller question."""
        return sum(map(len, self.layers)) > tuning.RELAXATION_PLACES * len(self.task.board.cells)

    def _early(self, model: Circuit, placed: list[Flags], skipped: Flags) -> Flags:
        """Flags for the cells that the question is about, with all that follows for them in the plane."""
        zeros = self._limit_the_zeros(model)
        early: Flags = {}
        for cell, flags in by_cell([zeros, *placed]).items():
            early[cell] = model.flag("early", cell)
            model.cp.add_exactly_one([*flags, ~early[cell]])
        for (a, b), arc in model.paced(model.arcs.items()):
            model.cp.add_bool_or([~arc, ~early.get(b, model.false), early.get(a, model.false)])
        sides.keep_apart(model, early, skipped)
        sides.count_skips(model, skipped, self.count + model.count(zeros.values()), self.count + self._most_zeros)
        return early

    @cached_property
    def _most_zeros(self) -> int:
        return longest_from(self.task, min(self.task.board.starts)) - self.count

    @cached_property
    def _leading(self) -> dict[int, tuple[int, int]]:
        """The cells that there is room for as leading zeros, with their steps from the start and to a first digit."""
        board = self.task.board
        zeros = spelling.zeros_from_start(self.task.board)
        ahead = distances(zeros & board.starts, [[b for b in steps if b in zeros] for steps in board.steps])
        behind = distances(self.layers[0], [[a for a in steps if a in zeros] for steps in board.steps_into])
        near = (cell for cell in zeros & behind.keys() if ahead[cell] + behind[cell] <= self._most_zeros)
        return {cell: (ahead[cell], behind[cell]) for cell in near}

    def _limit_the_zeros(self, model: Circuit) -> Flags:
        zeros = spelling.leading_zeros(model)
        leading = self._leading
        model.cp.add_bool_and([~flag for cell, flag in zeros.items() if cell not in leading])
        model.cp.add(model.count(zeros.values()) >= min(map(sum, leading.values()), default=0))
        for (a, b), arc in model.arcs.items():
            if a in leading and b in leading:
                to_a, _ = leading[a]
                _, from_b = leading[b]
                if to_a + 1 + from_b > self._most_zeros:
                    model.cp.add_bool_or([~zeros[a], ~arc])
        return {cell: zeros[cell] for cell in leading}
