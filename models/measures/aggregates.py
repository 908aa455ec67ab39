"""The measures that run a formula over the whole path, but do not add it up."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.formulas import each_place, flags_by_value, path_spans
from gridwalk.models.encodings.model import Expression, Flag, PathModel
from gridwalk.models.formulas import plain
from gridwalk.models.formulas.arrays import evaluate, on_arcs, on_cells
from gridwalk.models.formulas.links import but_on_links
from gridwalk.models.formulas.memory import Memory, spread
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.spans import Span, Spans
from gridwalk.models.formulas.tree import ONE, ZERO, Node, State, applied, constant, on_the_first_cell, states_in
from gridwalk.models.measures.measure import Measure, is_within

_MOVED = State("has moved", after=lambda now: ONE).now


@dataclass(frozen=True)
class Extreme(Measure):
    """The largest value of the term along the path, or with the sign -1, the smallest. Over no steps it is 0."""

    term: Node
    sign: int

    def value(self, board: Board, path: Path) -> int:
        return self.sign * max((self.sign * value for value in plain.along(self.term, board, path)), default=0)

    def encode(self, model: PathModel) -> Expression:
        alone = []  # the path has one cell, and so no step
        if self.term.is_by_step and not model.board.closed:
            alone = [model.both(first, model.last[cell]) for cell, first in model.first.items() if cell in model.last]
        return self._by_integers(model, alone) if states_in(self.term) else self._by_levels(model, alone)

    def _by_levels(self, model: PathModel, alone: list[Flag]) -> Expression:
        """A boolean for each value says that the path reaches it or a more extreme one. Each adds its gap."""
        flags = {self.sign * value: each for value, each in flags_by_value(model, self.term).items()}
        if alone:
            flags[0] = [*flags.get(0, ()), *alone]
        levels = sorted(flags, reverse=True)
        reached = [model.false]
        gaps = [0]
        for level, below in model.paced(pairwise(levels)):
            reached.append(model.any_of([*flags[level], reached[-1]]))
            gaps.append(level - below)
        return self.sign * (model.weighted(reached, gaps) + min(levels, default=0))

    def _by_integers(self, model: PathModel, alone: list[Flag]) -> Expression:
        """No place on the path passes the result, and some place meets it."""
        result = model.integer(*self.span(model.board), "extreme")
        meets = []
        for taken, value in [*each_place(model, self.term), *((flag, 0) for flag in alone)]:
            model.cp.add(self.sign * (result - value) >= 0).only_enforce_if(taken)
            meets.append(model.both(taken, model.holds(result, "==", value)))
        model.cp.add_bool_or(meets)
        return result

    def span(self, board: Board) -> Span:
        if states := states_in(self.term):
            values = set(Spans(board, path_spans(states, board))(self.term))
        else:
            values = values_anywhere(self.term, board)
        if self.term.is_by_step:  # a path may have no step
            values = values | {0}
        return min(values, default=0), max(values, default=0)

    @cached_property
    def at_the_end(self) -> Node:
        op = "max" if self.sign > 0 else "min"
        first, step, last = spread(self.term, ZERO)
        name = f"{op}(...)"
        if not self.term.is_by_step and "turn" not in self.term.ops:
            return State(name, on_the_first_cell(first), lambda now: applied(op, now, step)).now
        with_one_more = f"{op}(now, more) if moved else more"
        so_far = State(name, ZERO, lambda now: stated(with_one_more, now=now, more=step, moved=_MOVED)).now
        return so_far if self.term.is_by_step else stated(with_one_more, now=so_far, more=last, moved=_MOVED)

    def within(self, allowed: Range, board: Board) -> Memory:
        near, far = (allowed.min, allowed.max)[:: self.sign]
        always = ONE if far is None else applied("<=" if self.sign > 0 else ">=", self.term, constant(far))
        is_enough = near is None and (not self.term.is_by_step or 0 in allowed)
        return Memory(always, at_the_end=ONE if is_enough else is_within(self.at_the_end, allowed))


@dataclass(frozen=True)
class DistinctOf(Measure):
    term: Node

    def value(self, board: Board, path: Path) -> int:
        return len(set(plain.along(self.term, board, path)))

    def encode(self, model: PathModel) -> Expression:
        return model.count(map(model.any_of, flags_by_value(model, self.term).values()))

    def span(self, board: Board) -> Span:
        return 0, len(board.cells if states_in(self.term) else values_anywhere(self.term, board))


def values_anywhere(term: Node, board: Board) -> set[int]:
    """Every value that a term without states has on the board."""

    def find() -> set[int]:
        places = on_arcs if term.is_by_step else on_cells
        turns = range(1 + ("turn" in term.ops))
        safe = but_on_links(term, board) if term.is_by_step else term
        return {value for turn in turns for value in set(evaluate(safe, board, places(board, turn)).tolist())}

    return board.cached((term, "values"), find)
