"""The path takes these steps, or avoids them. That is what a player has drawn so far."""

from dataclasses import dataclass
from typing import NamedTuple

from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import Flag, PathModel
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, NEXT
from gridwalk.models.rules.rule import Rule


class Fact(NamedTuple):
    a: int
    b: int
    is_taken: bool = True
    is_directed: bool = False
    """It is about the step from a to b, and not about the one back."""

    @property
    def opposite(self) -> "Fact":
        return self._replace(is_taken=not self.is_taken)

    @property
    def edge(self) -> Step:
        return min(self.a, self.b), max(self.a, self.b)

    def holds_on(self, steps: set[Step]) -> bool:
        return ((self.a, self.b) in steps or (not self.is_directed and (self.b, self.a) in steps)) == self.is_taken

    def flag(self, model: PathModel) -> Flag:
        if self.is_directed or not ((self.a, self.b) in model.steps or (self.b, self.a) in model.steps):
            return model.steps.get((self.a, self.b), model.false)
        return model.edges[self.a, self.b]


def steps_of(board: Board, path: Path) -> set[Step]:
    return {(a, b) for a, b in board.steps_along(path) if a not in board.pair_ends}


@dataclass(frozen=True)
class Takes(Rule):
    facts: tuple[Fact, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        steps = steps_of(board, path)
        broken = next((fact for fact in self.facts if not fact.holds_on(steps)), None)
        return broken and f"it differs from the attempt between {board.name(broken.a)} and {board.name(broken.b)}"

    def encode(self, model: PathModel) -> None:
        model.cp.add_bool_and([fact.flag(model) if fact.is_taken else ~fact.flag(model) for fact in self.facts])


@dataclass(frozen=True)
class LacksOne(Rule):
    """Not all of these edges are on the path."""

    edges: tuple[Step, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        return "it has all of those edges" if edges_on(board, path).issuperset(self.edges) else None

    def encode(self, model: PathModel) -> None:
        model.cp.add_bool_or([~Fact(*edge).flag(model) for edge in self.edges])

    def memory(self, board: Board) -> Memory | None:
        if len(self.edges) != 1 or board.pairs:
            return None
        ((a, b),) = self.edges
        return Memory(stated("min(here, there) != a or max(here, there) != b", here=HERE, there=NEXT, a=a, b=b))


def edges_on(board: Board, path: Path) -> set[Step]:
    return {Fact(*step).edge for step in steps_of(board, path)}
