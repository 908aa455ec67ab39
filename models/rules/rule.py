"""`Rule`: something that a path must obey, stated once in plain Python and once to CP-SAT."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from gridwalk.models.basics.lazy import numpy
from gridwalk.models.basics.ranges import Congruence
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas import plain
from gridwalk.models.formulas.arrays import Places, evaluate, on_arcs, on_cells
from gridwalk.models.formulas.links import across_links
from gridwalk.models.formulas.memory import Memory, is_fixed, spread
from gridwalk.models.formulas.tree import ONE, Node, State, all_of, states_in
from gridwalk.models.measures.weights import Weights

UNBOUNDED = 10**200


class Residues(NamedTuple):
    """A weight for each cell, and the remainder that the weights of a path's cells must leave."""

    weights: Sequence[int]
    modulus: int
    remainder: int


@dataclass
class Demands:
    """What the rules ask of a path's cells, whatever their order. Engines prune and count with it."""

    cells: set[int] = field(default_factory=set)
    shortest: int = 1
    longest: int = UNBOUNDED
    least_sum: int = -UNBOUNDED
    most_sum: int = UNBOUNDED
    congruences: list[Congruence] = field(default_factory=list)
    residues: list[Residues] = field(default_factory=list)
    """Like `congruences`, for other weights than the values. None of them counts as a whole rule."""
    caps: list[tuple[Weights, int]] = field(default_factory=list)
    """Weights that never fall, each with the most that it may add up to. A cap never counts as a whole rule."""

    def allows_the_remainder(self, total: int) -> bool:
        return all(total % each.modulus == each.remainder for each in self.congruences)

    @property
    def limits_sum(self) -> bool:
        return self.least_sum > -UNBOUNDED or self.most_sum < UNBOUNDED


class Rule(ABC):
    """Only `fault` and `encode` are required. The rest lets shortcuts help, and every default is the safe one."""

    remembers_route: ClassVar[bool] = True
    """False promises that two unfinished paths which `blocks` lets pass are alike to this rule, if they have the same
    ends, spell the same digits and leave the same cells."""
    is_met_by_chance: ClassVar[bool] = False
    """Like a remainder, it says little about a path's shape, and nearly any small change to a path may mend it."""

    @property
    def is_encoded(self) -> bool:
        """If not, CP-SAT can only pass over the paths that break it, one by one."""
        return True

    @abstractmethod
    def fault(self, board: Board, path: Path) -> str | None:
        """Why a finished path breaks the rule, or None."""

    @abstractmethod
    def encode(self, model: PathModel) -> None: ...

    def encode_for_hints(self, model: PathModel) -> None:
        """As a player sees it. Hints can follow only booleans."""
        self.encode(model)

    def memory(self, board: Board) -> Memory | None:
        """The whole rule, as a walk that is no loop can keep to it step by step, if a few states are enough."""
        return None

    def cached_memory(self, board: Board) -> Memory | None:
        """The same, with the same states each time."""
        return board.cached((self, "memory"), lambda: across_links(self.memory(board), board))

    def blocks(self, board: Board, path: Path) -> bool:
        """Has the last step of an unfinished path broken the rule for good?"""
        read, states = board.cached((self, "last step"), lambda: _last_step_test(self, board))
        if read is None:
            return False
        on_the_first_cell, on_a_step = read
        test = on_a_step if len(path) > 1 else on_the_first_cell
        tail = max(0, len(path) - 2)
        known = plain.states_along(states, board, path)[tail] if states else {}
        is_turn = len(path) > 2 and board.is_turn(*path[-3:])
        return not test(path[tail], path[-1], is_turn, known)

    def narrow(self, board: Board) -> Board:
        """The board without the cells, steps and ends that the rule forbids outright."""
        always, first, last = self.cached_memory(board) or Memory()
        if always != ONE and "state" not in always.ops:
            places = on_arcs if always.is_by_step else on_cells
            turns = {0, "turn" in always.ops}
            may_hold = numpy.any([evaluate(always, board, places(board, turn)) != 0 for turn in turns], axis=0)
            if always.is_by_step:
                board = board.keeping(arcs=may_hold)
            else:
                board = board.keeping(places(board).here[may_hold].tolist())
        if (first, last) != (ONE, ONE) and not board.closed:
            starts, ends = _passing(first, board, board.starts), _passing(last, board, board.ends)
            if (starts, ends) != (board.starts, board.ends):
                board = replace(board.keeping(), starts=starts, ends=ends)
        return board

    def is_said_by_narrowing(self, board: Board) -> bool:
        """Every path on the narrowed board obeys it."""
        memory = self.cached_memory(board)
        return bool(memory and all(map(is_fixed, memory)) and (not board.closed or memory[1:] == (ONE, ONE)))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        """Adds what follows from the rule, and says whether that is the whole rule."""
        return False


def _last_step_test(rule: Rule, board: Board) -> tuple[list[plain.Reader] | None, tuple[State, ...]]:
    """For a path of one cell, and for a longer one. A loop's states and first turn are not known until it closes."""
    always, first, _ = rule.cached_memory(board) or Memory()
    if (always, first) == (ONE, ONE) or (board.closed and not is_fixed(always)):
        return None, ()
    tests = spread(always, ONE)
    return [plain.reader(test, board) for test in (all_of([first, tests.first]), tests.step)], states_in(first, always)


def _passing(test: Node, board: Board, cells: frozenset[int]) -> frozenset[int]:
    if not is_fixed(test):
        return cells
    places = Places(numpy.fromiter(cells, int))
    return frozenset(places.here[evaluate(test, board, places) != 0].tolist())
