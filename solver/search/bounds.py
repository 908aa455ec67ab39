"""Branch and bound. It cuts by a measure's weights, and tries every path for a measure that has none."""

from gridwalk.solver.cheapest import cheapest_costs
from gridwalk.solver.record import Record
from gridwalk.solver.search.lookahead import CellWeights, Lookahead, Walk
from gridwalk.solver.search.walker import Guide


class ScoreGuide(Guide):
    """Follows only the walks that may yet beat the best path."""

    def __init__(self, lookahead: Lookahead, record: Record) -> None:
        super().__init__(lookahead)
        board = self.board = lookahead.board
        self.record, self.costs = record, record.stage.costs(board)
        self.spent: list[int] = []
        """What the walk has cost up to each of its cells."""
        if self.costs:
            least = self.costs.least_into
            self.cheapest_steps = CellWeights(board, least)
            ends = dict.fromkeys(board.ends if self.costs.never_falls and not board.closed else (), 0)
            self.to_an_end = cheapest_costs(ends, board.steps_into, lambda b, a: least[b])
            self.steps = [sorted(steps, key=lambda b: least[b] + self.to_an_end.get(b, 0)) for steps in self.steps]

    def admits(self, walk: Walk) -> bool:
        if self.costs:
            path = walk.path
            del self.spent[len(path) - 1 :]
            if len(path) == 1:
                self.spent.append(self.costs.opening(path[0]))
            else:
                turned = len(path) > 2 and self.board.is_turn(*path[-3:])
                self.spent.append(self.spent[-1] + self.costs.onto(path[-2], path[-1], turned))
        return True

    def wants(self, walk: Walk) -> bool:
        return self._may_beat(0)

    def may_improve(self, walk: Walk) -> bool:
        if not self.costs:
            return True
        ahead = self.cheapest_steps.ahead(walk, self.lookahead.most_steps(walk))[0]
        return self._may_beat(max(ahead, self.to_an_end.get(walk.path[-1], ahead)))

    def _may_beat(self, cost_ahead: int) -> bool:
        return not self.costs or -(self.spent[-1] + cost_ahead + self.costs.least_closing) > self.record.score
