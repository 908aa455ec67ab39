"""`Plan`: a task as the sweep takes it. Each rule is a total that the sweep tallies, and its cost is known at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from math import prod

from gridwalk.models.basics.ranges import Congruence, Range
from gridwalk.models.board import Board
from gridwalk.models.measures.totals import SUM
from gridwalk.models.measures.weights import Weights
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.remainder import Remainder
from gridwalk.models.rules.rule import Demands, Rule
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.shortcuts.sweep.order import OUTSIDE, Order, Passage, best_order

Increments = list[list[int]]
"""For each cell in order, what each of its passages adds to a total."""


class Unsuitable(Exception):
    """It says why the sweep stands aside."""


@dataclass(frozen=True)
class TalliedTotal:
    """A total that is part of the state."""

    amounts: Increments
    ranges: list[range]
    """After each cell: the values that it can have, and still come right in the end."""
    modulus: int | None = None

    def after(self, value: int, rank: int, passage: int) -> int | None:
        value += self.amounts[rank][passage]
        if self.modulus:
            value %= self.modulus
        return value if value in self.ranges[rank] else None


class Plan:
    def __init__(self, task: Task, measured: Sequence[Weights]) -> None:
        """`measured` are the totals whose amounts will be asked for."""
        board = task.board
        _require_a_narrow_board(board)
        needed, conditions = _conditions(task.beyond_the_board, board)
        totals = [*measured, *(weights for weights, _ in conditions)]
        if not needed.issubset(board.cells):
            raise Unsuitable("a cell to visit is out of reach")
        if board.closed and any(any(weights.first + weights.last) for weights in totals):
            raise Unsuitable("a loop has no first cell")
        is_reversible = board.is_reversible and all(map(_is_symmetric, totals))
        self.order = best_order(board, is_directed=not is_reversible)
        if max(self.order.most_states) > tuning.SWEEP_STATES:
            raise Unsuitable("the grid is too wide for a sweep")
        self.passages = [self.order.passages(cell, cell in needed) for cell in self.order.cells]
        tallies = [self.tally(weights, condition) for weights, condition in conditions]
        self.tallies = [tally for tally in tallies if tally]

    def amounts(self, weights: Weights) -> Increments:
        """The first cell adds the constant too."""
        amounts = [
            [_amount(weights, self.order, cell, passage) for passage in passages]
            for cell, passages in zip(self.order.cells, self.passages, strict=True)
        ]
        amounts[0] = [amount + weights.constant for amount in amounts[0]]
        return amounts

    def tally(self, weights: Weights, condition: Range | Congruence) -> TalliedTotal | None:
        """None if every path meets the condition."""
        amounts = self.amounts(weights)
        if isinstance(condition, Congruence):
            ranges = [range(condition.modulus)] * len(amounts)
            ranges[-1] = range(condition.remainder, condition.remainder + 1)
            return TalliedTotal(amounts, ranges, condition.modulus)
        ranges = partial_sums(amounts, condition)
        return None if ranges[-1] == partial_sums(amounts, Range())[-1] else TalliedTotal(amounts, ranges)

    @cached_property
    def tally_values(self) -> list[int]:
        """After each cell: how many values the tallies can have together."""
        sizes = [[max(0, values.stop - values.start) for values in tally.ranges] for tally in self.tallies]
        return [prod(size[rank] for size in sizes) for rank in range(len(self.passages))]

    @property
    def entries(self) -> int:
        """One for each state and value of the tallies, after each cell."""
        return sum(states * values for states, values in zip(self.order.most_states, self.tally_values, strict=True))

    @property
    def distinct_states(self) -> int:
        """A guess. On an open board the layers come round again, once the sweep has gone half as far as it is wide."""
        layers = max(self.order.widths) ** 2 // 2
        return sum(nlargest(layers, self.order.most_states))

    @property
    def work(self) -> float:
        calls = sum(values * len(passages) for values, passages in zip(self.tally_values, self.passages, strict=True))
        return (
            self.distinct_states // tuning.SWEEP_STATES_A_WORK
            + self.entries // tuning.SWEEP_ENTRIES_A_WORK
            + calls * tuning.SWEEP_WORK_A_CALL
        )


def partial_sums(amounts: Increments, allowed: Range) -> list[range]:
    """After each cell: the values of a total from which it can end in the range."""
    lows = list(accumulate(min(row, default=0) for row in amounts))
    highs = list(accumulate(max(row, default=0) for row in amounts))
    least = lows[-1] if allowed.min is None else allowed.min
    most = highs[-1] if allowed.max is None else allowed.max
    ranges = []
    for low, high in zip(lows, highs, strict=True):
        least_to_come, most_to_come = lows[-1] - low, highs[-1] - high
        ranges.append(range(max(low, least - most_to_come), min(high, most - least_to_come) + 1))
    return ranges


def _require_a_narrow_board(board: Board) -> None:
    if board.revisits or board.pairs or not (board.starts and board.ends):
        raise Unsuitable("a sweep takes one path, with no cell twice")
    if board.closed and not board.starts == board.ends == set(board.cells):
        raise Unsuitable("a sweep takes no loop with a given start")
    if len(board.cells) > tuning.SWEEP_WIDTH * max(board.rows, board.columns):
        raise Unsuitable("the grid is too wide for a sweep")


def _conditions(rules: Sequence[Rule], board: Board) -> tuple[set[int], list[tuple[Weights, Range | Congruence]]]:
    """The cells to visit, and each total with what it must come to."""
    needed: set[int] = set()
    conditions: list[tuple[Weights, Range | Congruence]] = []
    for rule in rules:
        if isinstance(rule, Bound | Remainder) and (weights := rule.measure.weights(board)):
            conditions.append((weights, rule.allowed if isinstance(rule, Bound) else rule.congruence))
            continue
        demands = Demands()
        is_whole = rule.add_demands(board, demands)
        if not is_whole or demands != Demands(demands.cells, congruences=demands.congruences):
            raise Unsuitable("a rule is about more than the cells to visit and totals")
        needed |= demands.cells
        for congruence in demands.congruences:
            conditions += _conditions([Remainder(SUM, congruence)], board)[1]
    return needed, conditions


def _is_symmetric(weights: Weights) -> bool:
    """A path adds up the same backwards, but for its ends."""
    steps, turns = weights.step, weights.turn
    turn_on = {cell: weight for (cell, _), weight in turns.items()}
    is_alike_both_ways = all(steps.get((b, a)) == weight for (a, b), weight in steps.items())
    return is_alike_both_ways and all(turn_on[cell] == weight for (cell, _), weight in turns.items())


def _amount(weights: Weights, order: Order, cell: int, passage: Passage) -> int:
    """A step is counted at whichever of its two cells the sweep meets first."""
    if not passage:
        return 0
    before, after = passage
    amount = weights.cell[cell]
    if before == OUTSIDE:
        amount += weights.first[cell]
    if after == OUTSIDE:
        amount += weights.last[cell]
    if weights.step and order.is_later(before, cell):
        amount += weights.step[before, cell]
    if weights.step and order.is_later(after, cell):
        amount += weights.step[cell, after]
    if weights.turn and OUTSIDE not in passage and order.board.is_turn(before, cell, after):
        amount += weights.turn[cell, after]
    return amount
