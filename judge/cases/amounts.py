"""`Amounts`: the numbers and the texts that an input carries beside its grid."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from random import Random

from gridwalk.judge.cases.maker import Change
from gridwalk.judge.cases.routes import winding_route
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.models.basics.errors import InputError, PuzzleError, quoted, suggestion
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS
from gridwalk.models.task import Task
from gridwalk.puzzle.exchange.fields import FieldValues
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.translation import NAMED
from gridwalk.reading.flags import read_values


class Amounts:
    def __init__(self, puzzle: Puzzle, inputs: Inputs) -> None:
        """Raises `PuzzleError` if `vary` has no meaning."""
        own = {
            name: inputs.constants[name] if name in inputs.constants else getattr(puzzle, name)
            for name in inputs.amounts
        }
        self.own: FieldValues = {name: _bound(it) if isinstance(it, Range) else it for name, it in own.items()}
        self.ranges = {name: _usual_range(name, it) for name, it in self.own.items() if name not in NAMED}
        """Of each value, or of a text's length. A sum or a length has none, unless it is given: it suits the grid."""
        if puzzle.exchange:
            for name, written in puzzle.exchange.vary:
                self._vary(name, written)

    def _vary(self, name: str, written: str) -> None:
        if name not in self.own:
            hint = f"; {suggestion(name, self.own)}" if self.own else ""
            raise PuzzleError(f"the input has no field {quoted(name)} to vary{hint}")
        try:
            self.ranges[name] = read_values(written)
        except InputError:
            raise PuzzleError(f"{name} takes a range such as 1..20, or a list, not {quoted(written)}") from None
        if isinstance(self.own[name], str) and self.ranges[name][0] < 1:
            raise PuzzleError(f"{name} is text, so its range is that of its length, from 1 up")

    def allows(self, case: Case) -> bool:
        return all(_size(value) in self.ranges.get(name, [value]) for name, value in case.amounts)

    def floors(self, rng: Random, rows: int) -> FieldValues:
        """They shape the board, so they are drawn before the grid."""
        counts = [count for count in range(1, rows + 1) if rows % count == 0 and count in self.ranges.get("floors", ())]
        return {"floors": rng.choice(counts)} if counts else {}

    def drawn(self, rng: Random, board: Callable[[], Board]) -> FieldValues:
        """Only a text, a sum or a length needs the board."""
        return {name: self._drawn(rng, board, name) for name in self.own if name != "floors"}

    def at(self, place: int) -> FieldValues:
        """Each integer at this place in its range, or at its end."""
        spans = {name: span for name, span in self.ranges.items() if isinstance(self.own[name], int)}
        return {name: span[min(place, len(span) - 1)] for name, span in spans.items() if name != "floors"}

    def _drawn(self, rng: Random, board: Callable[[], Board], name: str) -> int | str:
        own = self.own[name]
        if name not in self.ranges:  # mostly that of some path, and sometimes just beside it
            route = winding_route(Task(board()), rng)
            if not route:
                return own
            amount = NAMED[name].value(board(), route)
            return max(amount + rng.choice([0, 0, 0, -1, 1]), min(amount, 1))
        # A small grid cannot use up a large number, so the first few of a wide range come more often.
        span = self.ranges[name]
        amount = rng.choice(rng.choice([span, span, span[:4], span[:10], span[:10], [span[0], span[-1]]]))
        return drawn_text(rng, board(), own, amount) if isinstance(own, str) else amount

    def lower(self, case: Case) -> list[Change]:
        changes: list[Change] = []
        for name, value in case.amounts:
            if isinstance(value, str):
                plainer: Sequence[int | str] = [value[1:], value[:-1]]
            else:
                least = self.ranges.get(name, [1])[0]
                plainer = [(value + least) // 2, value - 1] if value > least else []
            changes += [partial(self._if_allowed, case, name, each) for each in plainer]
        return changes

    def _if_allowed(self, case: Case, name: str, value: int | str) -> Case | None:
        span = self.ranges.get(name, [_size(value)])
        is_on_the_way = _size(value) > span[-1]  # a sample may lie beyond the range
        return case.saying({name: value}) if _size(value) in span or is_on_the_way else None


def _bound(allowed: Range) -> int:
    if allowed.max is not None:
        return allowed.max
    return allowed.min or 0


def _size(value: int | str) -> int:
    return len(value) if isinstance(value, str) else value


def _usual_range(name: str, own: int | str) -> Sequence[int]:
    if name == "divisible_by":
        return range(2, max(9, _size(own)) + 1)
    least = 1 if isinstance(own, str) or name == "floors" else min(0, 2 * own)
    return range(least, max(0, 2 * _size(own)) + 1)


def drawn_text(rng: Random, board: Board, own: str, length: int) -> str:
    """The file's own text shows whether it is made of moves or of the cells' symbols."""
    symbols = sorted({board.symbol(cell) for cell in board.cells})
    is_moves = set(own) <= set(LETTERS.values()) and set(own).isdisjoint(symbols)
    kind = rng.choice(["spelled", "crossing", "near miss"])
    walk = _walk(rng, board, length + is_moves, may_cross=kind == "crossing")
    if is_moves:
        letters = [LETTERS.get(board.direction(a, b), own[0]) for a, b in pairwise(walk)]
    else:
        letters = [symbol if len(symbol) == 1 else own[0] for symbol in map(board.symbol, walk)]
    for place, letter in enumerate(letters):
        if not letter.isalnum() and letter not in own:  # a dot or a mark is no letter of a word
            letters[place] = rng.choice(own)
    letters += rng.choices(own, k=length - len(letters))
    if kind == "near miss":
        letters[rng.choice([-1, rng.randrange(length)])] = rng.choice([*own, *letters])
    return "".join(letters)


def _walk(rng: Random, board: Board, length: int, may_cross: bool) -> Path:
    walk = [rng.choice(sorted(board.starts))] if board.starts else []
    while 0 < len(walk) < length:
        steps = [b for b in board.steps[walk[-1]] if may_cross or b not in walk]
        if not steps:
            break
        walk.append(rng.choice(steps))
    return walk
