"""The plain-Python meaning of each objective."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gridwalk.models import measures, rules
from gridwalk.models.board import Board, Path
from gridwalk.models.keys import Range


@dataclass(frozen=True)
class Objective(ABC):
    maximize: bool

    @abstractmethod
    def value(self, board: Board, path: Path) -> int | str:
        """The measure as users see it."""

    @abstractmethod
    def held_at(self, board: Board, path: Path) -> rules.Rule:
        """The rule that a path is exactly as good as this one."""

    def rank(self, board: Board, path: Path) -> tuple[int, str]:
        """A key that orders paths by their measure."""
        return int(self.value(board, path)), ""

    def prefers(self, board: Board, path: Path, other: Path) -> bool:
        mine, theirs = self.rank(board, path), self.rank(board, other)
        return mine > theirs if self.maximize else mine < theirs


class BestSum(Objective):
    def value(self, board: Board, path: Path) -> int:
        return measures.total(board, path)

    def held_at(self, board: Board, path: Path) -> rules.Rule:
        return rules.Sum(Range(min=self.value(board, path), max=self.value(board, path)))


class BestLength(Objective):
    def value(self, board: Board, path: Path) -> int:
        return len(path)

    def held_at(self, board: Board, path: Path) -> rules.Rule:
        return rules.Length(Range(min=len(path), max=len(path)))


class BestTurns(Objective):
    def value(self, board: Board, path: Path) -> int:
        return measures.turns(board, path)

    def held_at(self, board: Board, path: Path) -> rules.Rule:
        return rules.Turns(self.value(board, path))


class BestNumber(Objective):
    def value(self, board: Board, path: Path) -> str:
        return measures.number(board, path) if measures.significant(board, path) else "0"

    def rank(self, board: Board, path: Path) -> tuple[int, str]:
        return measures.magnitude(measures.number(board, path))

    def held_at(self, board: Board, path: Path) -> rules.Rule:
        return rules.Spells(measures.significant(board, path))


_BY_MEASURE: dict[str, type[Objective]] = {
    "number": BestNumber,
    "sum": BestSum,
    "length": BestLength,
    "turns": BestTurns,
}


def objective_named(name: str) -> Objective:
    direction, measure = name.split("-")
    return _BY_MEASURE[measure](maximize=direction == "max")
