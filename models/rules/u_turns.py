"""`u_turns = false`: no step straight back."""

from dataclasses import dataclass
from functools import lru_cache

from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import WAIT, Direction
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HEADING, HERE, WAY, Node, State, all_of, constant
from gridwalk.models.rules.remembering import Remembering

_LEFT_BEHIND = State("the cell before", constant(-1), lambda now: HERE)


@dataclass(frozen=True)
class NoUTurns(Remembering):
    """Neither in the opposite direction nor to the cell just left. On a flat board those are the same."""

    def memory(self, board: Board) -> Memory:
        return _memory(board.directions, board.is_flat)

    def breach(self, board: Board, path: Path, place: int, test: Node) -> str:
        return f"step {place + 2} goes straight back from {board.name(path[place])}"


@lru_cache(maxsize=64)
def _memory(directions: tuple[Direction, ...], is_flat: bool) -> Memory:
    """Like boards get the very same formulas, so what is worked out for one serves the next."""
    ways = {direction: way for way, direction in enumerate(directions) if direction != WAIT}
    opposite = Table([ways.get(direction.opposite, -2) for direction in directions]).at(WAY)
    tests = [stated("heading != opposite", heading=HEADING.now, opposite=opposite)]
    if not is_flat:
        tests.append(stated("next.here != before or next.here == here", here=HERE, before=_LEFT_BEHIND.now))
    return Memory(always=all_of(tests))
