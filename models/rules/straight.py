"""`straight`: how many steps each straight stretch may have."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from gridwalk.models.basics.errors import plural
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import State
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class Straight(Rule):
    """A loop has no first cell for a memory to begin on, so this rule keeps a check and an encoding of its own."""

    allowed: Range

    def memory(self, board: Board) -> Memory:
        return self._memory()

    @lru_cache(maxsize=64)  # noqa: B019
    def _memory(self) -> Memory:
        """Every board gets the same state, so what is worked out for one serves the next."""
        fewest = self.allowed.min or 0
        most = self.allowed.max
        enough = max(1, fewest) if most is None else most + 1
        run = State("straight", after=lambda now: stated("1 if turn else min(run + 1, enough)", run=now, enough=enough))
        names = {"run": run.now, "fewest": fewest, "most": enough if most is None else most}
        always = stated("next.run <= most and (run >= fewest or not turn)", **names)
        return Memory(always, at_the_end=stated("run == 0 or run >= fewest", **names))

    def fault(self, board: Board, path: Path) -> str | None:
        turns = board.turns_along(path) if board.closed else []
        if any(turns):  # a loop starts on a turn, so that no stretch is cut in two
            path = [*path[turns.index(True) :], *path[: turns.index(True)]]
        for _, stretch in groupby(board.steps_along(path), lambda step: board.way(*step)):
            steps = list(stretch)
            if len(steps) not in self.allowed and steps[0][0] not in board.pair_ends:
                start = board.name(steps[0][0])
                return f"it goes {plural(len(steps), 'step')} straight from {start}, not {self.allowed}"
        return None

    def encode(self, model: PathModel) -> None:
        """No line has too many arcs, and an arc that begins a stretch implies the next few."""
        board, arcs = model.board, model.steps
        fewest = min(self.allowed.min or 1, len(board.values) + 1)
        most = len(board.values) if self.allowed.max is None else min(self.allowed.max, len(board.values))
        for (a, b), arc in model.paced(arcs.items()):
            line = _line_from(model, a, b, fewest if most == len(board.values) else most + 1)
            is_short_ring = line[-1][1] == a and len(line) < fewest  # round a torus, no arc begins the stretch
            if len(line) > most or is_short_ring:
                model.cp.add_bool_or([~arcs[step] for step in line])
            behind = [arcs[c, a] for c in board.steps_into[a] if (c, a) in arcs and not board.is_turn(c, a, b)]
            onward = [arcs[step] for step in line[1:fewest]] if len(line) >= fewest else [model.false]
            model.cp.add_bool_and(onward).only_enforce_if([arc, *(~each for each in behind)])


def _line_from(model: PathModel, a: int, b: int, most: int) -> list[Step]:
    """The step from a to b, and those that follow it in a straight line, each once."""
    line = {a: b}
    direction = model.board.direction(a, b)
    while len(line) < most and b not in line:
        c = model.board.ahead(b, direction)
        if c is None or (b, c) not in model.arcs:
            break
        line[b] = c
        b = c
    return list(line.items())
