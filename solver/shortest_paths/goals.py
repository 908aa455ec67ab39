"""`Goal`: an objective as a walk meets it, turned so that lower is better."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.board import Board
from gridwalk.models.formulas.memory import Along, spread
from gridwalk.models.formulas.spans import Spans, state_spans
from gridwalk.models.formulas.tree import Node, constant, states_in, times
from gridwalk.models.measures.aggregates import Extreme
from gridwalk.models.measures.totals import LENGTH, Total, least_ahead
from gridwalk.models.objectives import ANY_PATH, Objective

_BOUNDLESS = MAX_MEASURE // 4
"""So wide a span comes of a state that may grow without end."""


class Goal(NamedTuple):
    weights: Along
    lower_bound: int | None
    """The least that a walk can still add if it takes another step. None if there is no telling."""
    is_peak: bool = False
    """The largest weight counts, not their total."""

    @property
    def is_fewest_steps(self) -> bool:
        is_constant = all(part.op == "constant" for part in self.weights)
        return is_constant and self.weights.step.word > 0 and not self.is_peak


def goals_of(objectives: Sequence[Objective], board: Board, with_peaks: bool = True) -> list[Goal] | None:
    """None if a walk cannot remember one of them."""
    wanted = list(map(or_the_shortest, objectives))
    if all(objective.measure.summands for objective in wanted):
        return [_goal(objective, board, with_peaks) for objective in wanted]
    return None


def or_the_shortest(objective: Objective) -> Objective:
    """Where any walk will do, the shortest is sought."""
    return Objective(LENGTH, maximize=False) if objective is ANY_PATH else objective


@lru_cache(maxsize=256)
def costs_along(objective: Objective) -> Along:
    return Along(*(times(-objective.sign, part) for part in objective.measure.summands or ()))


def _goal(objective: Objective, board: Board, with_peaks: bool) -> Goal:
    measure, sign = objective.measure, -objective.sign

    def least(node: Node) -> int:
        return Spans(board, state_spans(states_in(node), board))(node)[0]

    if with_peaks and isinstance(measure, Extreme) and measure.sign == sign:
        may_have_no_step = measure.term.is_by_step and not board.starts.isdisjoint(board.ends)
        if not may_have_no_step:
            term = times(sign, measure.term)
            return Goal(spread(term, constant(least(term))), least(term), is_peak=True)
    weights = costs_along(objective)
    if isinstance(measure, Total):
        ahead = least_ahead(measure.times(sign), board)
    else:
        ahead = least(weights.last) if least(weights.last) > -_BOUNDLESS else None
    return Goal(weights, None if ahead is None else ahead + max(0, least(weights.step)))
