"""Random grids for a puzzle's rules. Some have a path planted in them, as few random grids have one by chance."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, Grid, in_rows
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.measures.totals import LENGTH, SUM
from gridwalk.models.number.measure import Number
from gridwalk.models.rules.bound import Bound
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.meaning import needs_digits
from gridwalk.puzzle.places import find
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.traits import cells_by_key, traits_of
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.search.walker import depth_first, guide_for

_ABOUT_VALUES = ("grid", *(key for key, traits in traits_of(Puzzle).items() if traits.about_values))
_ROUTES = 8
_WORK_A_CELL = 400
_ADJUSTMENTS = 300


@dataclass(frozen=True)
class GridMaker:
    """Grows grids for a puzzle. `dots` is the share of open cells that are `.`, `blocks` of all that are `#`."""

    puzzle: Puzzle
    values: Sequence[int]
    dots: float
    blocks: float
    fixed: Mapping[int, Entry] = field(default_factory=dict)
    """Cells whose entries are given."""

    def by_chance(self, rng: Random, size: tuple[int, int]) -> Grid:
        """A grid left to chance, except that the cells which the rules name are open."""
        board = board_of(self._bare(size))
        named = set(find(board, (cell for _, cell in cells_by_key(self.puzzle, "cells"))))
        named.update(*(ends for ends in (board.starts, board.ends) if len(ends) == 1))
        entries: list[Entry] = [
            BLOCKED if rng.random() < self.blocks and cell not in named else self._open(rng) for cell in board.cells
        ]
        return in_rows([self.fixed.get(cell, entry) for cell, entry in enumerate(entries)], size[1])

    def planted(self, rng: Random, size: tuple[int, int], budget: Budget) -> Grid:
        """A grid built around a legal path. If none can be fitted, one left to chance."""
        grid = self.by_chance(rng, size)
        for _ in range(_ROUTES):
            if not (route := self._route(rng, size, budget)):
                continue
            entries = [entry for row in grid for entry in row]
            on_route = set(route)
            for cell, entry in enumerate(entries):
                if cell in on_route:
                    entries[cell] = self._open(rng) if entry == BLOCKED else entry
                elif self.puzzle.visit_all:
                    entries[cell] = BLOCKED
            if self._fit_values(rng, entries, route, size):
                return in_rows(entries, size[1])
        return grid

    def _open(self, rng: Random) -> Entry:
        return OPEN if rng.random() < self.dots else rng.choice(self.values)

    def _bare(self, size: tuple[int, int]) -> Puzzle:
        """The puzzle on an empty grid, with only the rules about the path's shape."""
        dropped: dict[str, object] = dict.fromkeys([*_ABOUT_VALUES, *["visit_all"] * (self.blocks > 0)])
        if self.puzzle.revisits:  # a path is a walk too
            moves = (
                self.puzzle.moves
                if isinstance(self.puzzle.moves, str)
                else [it for it in self.puzzle.moves if it != "wait"]
            )
            dropped |= {"revisits": None, "u_turns": None, "in_order": None, "moves": moves or None}
        return changed(self.puzzle, size=size, **dropped)

    def _route(self, rng: Random, size: tuple[int, int], budget: Budget) -> Path | None:
        """A random path of a length that can suit the rules about values."""
        task = task_of(self._bare(size))
        shortest, longest = self._lengths(task)
        if shortest > longest:
            return None
        length = rng.randint(shortest, longest)
        task = task.with_rules(Bound(LENGTH, Range(min=max(shortest, length - 1), max=min(longest, length + 1))))
        guide = guide_for(task)
        rng.shuffle(guide.starts)
        guide.steps = [rng.sample(steps, len(steps)) for steps in guide.steps]
        # Work, not time, ends the wandering, so that a seed always gives the same grids.
        with suppress(LimitReached):
            return next(depth_first(guide, budget.share(_WORK_A_CELL * len(task.board.cells))), None)
        budget.check()
        return None

    def _lengths(self, bare: Task) -> tuple[int, int]:
        puzzle, cells = self.puzzle, len(bare.board.cells)
        shortest, longest = bare.demands.shortest, min(bare.demands.longest, 4 * cells)
        lowest, highest = 0 if self.dots else self.values[0], self.values[-1]
        if puzzle.visit_all:
            shortest = max(shortest, min(longest, round(cells * (1 - 1.3 * self.blocks))))
        if (puzzle.distinct or puzzle.increasing) and not puzzle.numbered:
            longest = min(longest, len(self.values))
        if puzzle.sum and puzzle.sum.min and highest > 0:
            shortest = max(shortest, -(-puzzle.sum.min // highest))
        if puzzle.sum and puzzle.sum.max is not None and lowest > 0:
            typical = 3 * puzzle.sum.max // (lowest + highest)
            longest = min(
                longest, puzzle.sum.max // lowest, max(typical, shortest + bare.board.rows + bare.board.columns)
            )
        return shortest, longest

    def _fit_values(self, rng: Random, entries: list[Entry], route: Path, size: tuple[int, int]) -> bool:
        """Changes values along the route until it obeys every rule."""
        if self.puzzle.numbered:
            steps = {cell: step for step, cell in enumerate(route, 1) if rng.random() >= self.dots}
            entries[:] = [entry if entry == BLOCKED else steps.get(cell, OPEN) for cell, entry in enumerate(entries)]
            if needs_digits(self.puzzle):
                entries[:] = [OPEN if isinstance(entry, int) and entry > 9 else entry for entry in entries]
        elif self.puzzle.distinct or self.puzzle.increasing:
            drawn = rng.sample(self.values, len(route))
            for cell, value in zip(route, sorted(drawn) if self.puzzle.increasing else drawn, strict=True):
                entries[cell] = value
        task = task_of(changed(self.puzzle, grid=in_rows(entries, size[1]), size=None))
        values = task.board.values  # changed in place, to spare a new task for each adjustment
        for _ in range(_ADJUSTMENTS // len(route) if self.puzzle.require else _ADJUSTMENTS):  # a formula is met by luck
            if task.fault(route) is None:
                return True
            if self.puzzle.numbered or self.dots == 1:
                break
            for cell, value in self._adjustment(rng, task, route).items():
                if value in self.values and cell not in self.fixed:
                    entries[cell] = values[cell] = value
        return False

    def _adjustment(self, rng: Random, task: Task, route: Path) -> dict[int, int]:
        board, demands, divisor = task.board, task.demands, self.puzzle.divisible_by
        cell, total = rng.choice(route), SUM.value(board, route)
        wanted = min(max(total, demands.least_sum), demands.most_sum)
        if wanted == total and self.puzzle.sum_mod:
            wanted += (self.puzzle.sum_mod.remainder - total) % self.puzzle.sum_mod.modulus
        if wanted != total and rng.random() < 0.8:
            return {cell: min(max(board.values[cell] + wanted - total, self.values[0]), self.values[-1])}
        if divisor and divisor > len(self.values) and rng.random() < 0.5:
            tail = route[-len(str(divisor)) - 1 :]
            digits = Number().value(board, tail) - Number().value(board, route) % divisor
            return dict(zip(tail, map(int, f"{max(0, digits):0{len(tail)}}"), strict=True))
        return {cell: rng.choice(self.values)}
