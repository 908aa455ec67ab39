"""Branch and bound for the objectives whose value is an integer."""

import math
from functools import cached_property

from gridwalk.models import measures
from gridwalk.models.board import Path
from gridwalk.models.objectives import BestLength, BestSum, BestTurns, Objective
from gridwalk.solver.budget import Best
from gridwalk.solver.cheapest import cheapest_ways
from gridwalk.solver.search.outlook import Outlook, Walk
from gridwalk.solver.search.walker import Guide


class ScoreGuide(Guide):
    """Follows only the walks that may yet beat the best path."""

    def __init__(self, outlook: Outlook, objective: Objective, best: Best) -> None:
        super().__init__(outlook)
        self.board, self.objective, self.best = outlook.board, objective, best
        self._scored: tuple[Path, int] = ((), 0)
        if isinstance(objective, BestSum):
            self.steps = [sorted(steps, key=self._appeal) for steps in self.steps]

    def wants(self, walk: Walk) -> bool:
        if self.best.path is None or not isinstance(self.objective, BestSum | BestLength):
            return True
        value = walk.total if isinstance(self.objective, BestSum) else len(walk.path)
        return self._beats(value, self.best.path)

    def promises(self, walk: Walk) -> bool:
        if self.best.path is None:
            return True
        low, high = self._range(walk)
        return self._beats(high if self.objective.maximize else low, self.best.path)

    def _beats(self, value: float, path: Path) -> bool:
        if self._scored[0] is not path:
            self._scored = path, int(self.objective.value(self.board, path))
        return value > self._scored[1] if self.objective.maximize else value < self._scored[1]

    def _range(self, walk: Walk) -> tuple[float, float]:
        """Bounds on the objective over every longer path."""
        outlook, length = self.outlook, len(walk.path)
        if isinstance(self.objective, BestLength):
            return length + walk.fewest, length + outlook.most_steps(walk)
        if isinstance(self.objective, BestSum):
            low, high = outlook.sum_ahead(walk)
            if outlook.extremes[0] >= 0:
                low = max(low, self._cheapest.get(walk.path[-1], 0))
            return walk.total + low, walk.total + high
        if isinstance(self.objective, BestTurns):
            # On a loop the count includes a closing step that is not final, and that is worth up to two turns.
            turns, closing = measures.turns(self.board, walk.path), 2 * self.board.closed
            return turns - closing, turns + outlook.most_steps(walk) + closing
        return -math.inf, math.inf

    def _appeal(self, cell: int) -> int:
        value = self.board.values[cell]
        return -value if self.objective.maximize else value + self._cheapest.get(cell, 0)

    @cached_property
    def _cheapest(self) -> dict[int, int]:
        """The least that the way from each cell to an end adds, taking negative values as 0."""
        ways = cheapest_ways(self.board, [max(0, value) for value in self.board.values])
        return {cell: cost for cell, (cost, _) in ways.items()}
