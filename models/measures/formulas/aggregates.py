"""The measures that run a term over the whole path."""

from dataclasses import dataclass
from itertools import pairwise

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.measures.formulas.terms import Term
from gridwalk.models.measures.measure import Measure, Span, Total
from gridwalk.models.measures.weights import Weights


@dataclass(frozen=True)
class SumOf(Total):
    term: Term

    def value(self, board: Board, path: Path) -> int:
        return sum(self.term.along(board, path))

    def find_weights(self, board: Board) -> Weights:
        read, sees_turns = self.term.reader(board), self.term.sees_turns
        if self.term.is_by_step:
            turn = (lambda a, b: read(a, b, True) - read(a, b, False)) if sees_turns else None
            return Weights(board, step=lambda a, b: int(read(a, b, False)), turn=turn)
        straight = [0] * len(board.values)
        for cell in board.whole.cells:
            straight[cell] = int(read(cell, cell, False))
        return Weights(board, cell=straight, turn=(lambda a, b: read(a, a, True) - straight[a]) if sees_turns else None)


@dataclass(frozen=True)
class Extreme(Measure):
    """The largest value of the term along the path, or with the sign -1, the smallest. Over no steps it is 0."""

    term: Term
    sign: int

    def value(self, board: Board, path: Path) -> int:
        return self.sign * max((self.sign * value for value in self.term.along(board, path)), default=0)

    def encode(self, model: PathModel) -> Expression:
        """A boolean for each value says that the path reaches it or a more extreme one. Each adds its gap."""
        flags = {self.sign * value: each for value, each in self.term.flags_by_value(model).items()}
        if self.term.is_by_step and not model.board.closed:
            alone = [model.both(first, model.last[cell]) for cell, first in model.first.items() if cell in model.last]
            flags[0] = [*flags.get(0, ()), *alone]
        levels, reached, gaps = sorted(flags, reverse=True), [model.false], [0]
        for level, below in model.paced(pairwise(levels)):
            reached.append(model.any_of([*flags[level], reached[-1]]))
            gaps.append(level - below)
        return self.sign * (model.weighted(reached, gaps) + min(levels, default=0))

    def peak(self, board: Board) -> tuple[int, Weights] | None:
        may_have_no_step = self.term.is_by_step and not board.starts.isdisjoint(board.ends)
        return None if may_have_no_step else (self.sign, SumOf(self.term).find_weights(board).times(self.sign))

    def span(self, board: Board) -> Span:
        values = board.remembered(self, lambda: self.term.anywhere(board) | ({0} if self.term.is_by_step else set()))
        return int(min(values, default=0)), int(max(values, default=0))


@dataclass(frozen=True)
class DistinctOf(Measure):
    term: Term

    def value(self, board: Board, path: Path) -> int:
        return len(set(self.term.along(board, path)))

    def encode(self, model: PathModel) -> Expression:
        return model.count(map(model.any_of, self.term.flags_by_value(model).values()))

    def span(self, board: Board) -> Span:
        return 0, board.remembered(self, lambda: len(self.term.anywhere(board)))
