"""`Rule`: something that a path must obey, stated once in plain Python and once to CP-SAT."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.keys import Congruence
from gridwalk.models.measures.weights import Weights
from gridwalk.models.rules.trackers import Tracker

UNBOUNDED = 10**200


@dataclass
class Demands:
    """What the rules ask of a path's cells, whatever their order. Engines prune and count with it."""

    cells: set[int] = field(default_factory=set)
    shortest: int = 1
    longest: int = UNBOUNDED
    least_sum: int = -UNBOUNDED
    most_sum: int = UNBOUNDED
    congruences: list[Congruence] = field(default_factory=list)
    caps: list[tuple[Weights, int]] = field(default_factory=list)
    """Weights that never fall, each with the most that it may add up to. A cap never counts as a whole rule."""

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

    @abstractmethod
    def fault(self, board: Board, path: Path) -> str | None:
        """Why a finished path breaks the rule, or None."""

    @abstractmethod
    def encode(self, model: PathModel) -> None: ...

    def blocks(self, board: Board, path: Path) -> bool:
        """Has the last step of an unfinished path broken the rule for good?"""
        return False

    def narrow(self, board: Board) -> Board:
        """The board without the cells and steps that the rule forbids outright."""
        return board

    def add_demands(self, board: Board, demands: Demands) -> bool:
        """Adds what follows from the rule, and says whether that, on the narrowed board, is the whole rule."""
        return False

    def tracker(self, board: Board) -> Tracker | None:
        """The whole rule as an automaton that reads an open walk step by step, if it can be put that way."""
        return None
