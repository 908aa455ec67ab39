"""`straight`: how many steps each straight stretch may have."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Flag, PathModel
from gridwalk.models.errors import plural
from gridwalk.models.keys import Range
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.trackers import Tracker


@dataclass(frozen=True)
class Straight(Rule):
    allowed: Range

    def fault(self, board: Board, path: Path) -> str | None:
        if board.closed:  # start on a turn, so that no stretch is cut in two
            turn = board.turns_along(path).index(True)
            path = [*path[turn:], *path[:turn]]
        for _, stretch in groupby(board.steps_along(path), lambda step: board.move(*step)):
            if len(steps := list(stretch)) not in self.allowed:
                return (
                    f"it goes {plural(len(steps), 'step')} straight from {board.name(steps[0][0])}, not {self.allowed}"
                )
        return None

    def encode(self, model: PathModel) -> None:
        board = model.board
        fewest = min(self.allowed.min or 1, len(board.values) + 1)
        most = len(board.values) if self.allowed.max is None else min(self.allowed.max, len(board.values))
        for (a, b), arc in model.paced(model.arcs.items()):
            line = list(islice(_line_from(model, a, b), fewest if most == len(board.values) else most + 1))
            if len(line) > most:
                model.cp.add_bool_or([~each for each in line])
            # An arc that does not carry on from the one behind it begins a stretch.
            behind = model.arcs.get((2 * a - b, a)) if not board.is_turn(2 * a - b, a, b) else None
            onward = line[1:fewest] if len(line) >= fewest else [model.false]
            model.cp.add_bool_and(onward).only_enforce_if([arc] if behind is None else [arc, ~behind])

    def blocks(self, board: Board, path: Path) -> bool:
        stretches = [len(list(run)) for _, run in groupby(pairwise(path), lambda step: board.move(*step))]
        finished = stretches[board.closed : -1]  # a loop's first stretch may yet grow at its start
        is_too_long = self.allowed.max is not None and max(stretches, default=0) > self.allowed.max
        return is_too_long or any(steps not in self.allowed for steps in finished)

    def tracker(self, board: Board) -> Tracker:
        """It remembers the steps of the current stretch."""
        fewest, most = self.allowed.min or 0, self.allowed.max

        def advance(steps: int, a: int, b: int, turned: bool) -> int | None:
            if turned and steps < fewest:
                return None
            steps = 1 if turned else steps + 1
            return min(steps, max(1, fewest)) if most is None else steps if steps <= most else None

        return Tracker(lambda cell: 0, advance, lambda steps, cell: steps == 0 or steps >= fewest, sees_turns=True)


def _line_from(model: PathModel, a: int, b: int) -> Iterator[Flag]:
    """The arc from a to b, and those that follow it in a straight line."""
    while (a, b) in model.arcs:
        yield model.arcs[a, b]
        if model.board.is_turn(a, b, 2 * b - a):
            return
        a, b = b, 2 * b - a
