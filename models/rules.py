"""The plain-Python meaning of each rule. It checks every answer and drives the `search` engine."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from itertools import pairwise
from math import gcd
from typing import ClassVar

from gridwalk.models import measures
from gridwalk.models.board import Board, Path
from gridwalk.models.errors import quoted
from gridwalk.models.keys import Congruence, Range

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

    @property
    def limits_sum(self) -> bool:
        return self.least_sum > -UNBOUNDED or self.most_sum < UNBOUNDED


class Rule(ABC):
    remembers_route: ClassVar[bool] = False
    """Can the rule tell apart two unfinished paths with the same ends, cells and digits?"""

    @abstractmethod
    def fault(self, board: Board, path: Path) -> str | None:
        """Why a finished path breaks the rule, or None."""

    def blocks(self, board: Board, path: Path) -> bool:
        """Has the last step of an unfinished path broken the rule for good? Only a speed-up."""
        return False

    def add_demands(self, board: Board, demands: Demands) -> bool:
        """Adds what follows from the rule, and says whether that is the whole rule."""
        return False


@dataclass(frozen=True)
class Sum(Rule):
    allowed: Range

    def fault(self, board: Board, path: Path) -> str | None:
        total = measures.total(board, path)
        return None if total in self.allowed else f"its sum is {total}, not {self.allowed}"

    def add_demands(self, board: Board, demands: Demands) -> bool:
        if self.allowed.min is not None:
            demands.least_sum = max(demands.least_sum, self.allowed.min)
        if self.allowed.max is not None:
            demands.most_sum = min(demands.most_sum, self.allowed.max)
        return True


@dataclass(frozen=True)
class Length(Rule):
    allowed: Range

    def fault(self, board: Board, path: Path) -> str | None:
        return None if len(path) in self.allowed else f"its length is {len(path)}, not {self.allowed}"

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.shortest = max(demands.shortest, self.allowed.min or 0)
        if self.allowed.max is not None:
            demands.longest = min(demands.longest, self.allowed.max)
        return True


@dataclass(frozen=True)
class SumMod(Rule):
    congruence: Congruence

    def fault(self, board: Board, path: Path) -> str | None:
        total = measures.total(board, path)
        holds = total % self.congruence.modulus == self.congruence.remainder
        return None if holds else f"its sum is {total}, which is not {self.congruence}"

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.congruences.append(self.congruence)
        return True


@dataclass(frozen=True)
class DivisibleBy(Rule):
    divisor: int

    def fault(self, board: Board, path: Path) -> str | None:
        left = measures.remainder(measures.number(board, path), self.divisor)
        return f"it is not divisible by {self.divisor}" if left else None

    def add_demands(self, board: Board, demands: Demands) -> bool:
        # A number and its digit sum leave the same remainder modulo 3 and 9.
        if gcd(self.divisor, 9) > 1:
            demands.congruences.append(Congruence(modulus=gcd(self.divisor, 9)))
        return 9 % self.divisor == 0


@dataclass(frozen=True)
class Visit(Rule):
    cells: tuple[int, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        missed = set(self.cells).difference(path)
        return f"it misses cell {board.name(min(missed))}" if missed else None

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return True


@dataclass(frozen=True)
class InOrder(Rule):
    cells: tuple[int, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        if missed := Visit(self.cells).fault(board, path):
            return missed
        for a, b in pairwise(self.cells):
            if path.index(b) < path.index(a):
                return f"it reaches cell {board.name(b)} before cell {board.name(a)}"
        return None

    def blocks(self, board: Board, path: Path) -> bool:
        return path[-1] in self.cells[1:] and self.cells[self.cells.index(path[-1]) - 1] not in path

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return False


@dataclass(frozen=True)
class Numbered(Rule):
    clues: tuple[tuple[int, int], ...]
    """Each clue's step number and cell, in rising order."""

    def fault(self, board: Board, path: Path) -> str | None:
        for step, cell in self.clues:
            if step > len(path) or path[step - 1] != cell:
                return f"step {step} should be on cell {board.name(cell)}"
        return None

    def blocks(self, board: Board, path: Path) -> bool:
        if board.values[path[-1]] > 0:
            return board.values[path[-1]] != len(path)
        return any(step == len(path) for step, _ in self.clues)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(cell for _, cell in self.clues)
        demands.shortest = max([demands.shortest, *(step for step, _ in self.clues)])
        return False


@dataclass(frozen=True)
class Distinct(Rule):
    def fault(self, board: Board, path: Path) -> str | None:
        seen: set[int] = set()
        for step, cell in enumerate(path, 1):
            if board.values[cell] in seen:
                return f"step {step} repeats the value {board.values[cell]}"
            seen.add(board.values[cell])
        return None

    def blocks(self, board: Board, path: Path) -> bool:
        return any(board.values[cell] == board.values[path[-1]] for cell in path[:-1])

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.longest = min(demands.longest, len({board.values[cell] for cell in board.cells}))
        return False


@dataclass(frozen=True)
class Increasing(Rule):
    def fault(self, board: Board, path: Path) -> str | None:
        for step, (a, b) in enumerate(pairwise(path), 2):
            if board.values[b] <= board.values[a]:
                return f"step {step} does not rise: {board.values[b]} follows {board.values[a]}"
        return None

    def blocks(self, board: Board, path: Path) -> bool:
        return self.fault(board, path[-2:]) is not None

    def add_demands(self, board: Board, demands: Demands) -> bool:
        return Distinct().add_demands(board, demands)


@dataclass(frozen=True)
class EndsAdjacent(Rule):
    def fault(self, board: Board, path: Path) -> str | None:
        return None if path[0] in board.steps[path[-1]] else "no legal step leads from its last cell to its first"


@dataclass(frozen=True)
class Turns(Rule):
    """Holds a finished turns objective at its optimum."""

    count: int
    remembers_route = True

    def fault(self, board: Board, path: Path) -> str | None:
        turns = measures.turns(board, path)
        return None if turns == self.count else f"it has {turns} turns, not {self.count}"

    def blocks(self, board: Board, path: Path) -> bool:
        # The closing step of an unfinished loop can add two turns that the finished loop does not have.
        return measures.turns(board, path) > self.count + 2 * board.closed


@dataclass(frozen=True)
class Spells(Rule):
    """Holds a finished number objective at its optimum: these digits, after any leading zeros."""

    digits: str

    def fault(self, board: Board, path: Path) -> str | None:
        return None if measures.significant(board, path) == self.digits else f"it does not spell {quoted(self.digits)}"

    def blocks(self, board: Board, path: Path) -> bool:
        return not self.digits.startswith(measures.significant(board, path))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.shortest = max(demands.shortest, len(self.digits))
        total = sum(map(int, self.digits))
        Sum(Range(min=total, max=total)).add_demands(board, demands)
        return False
