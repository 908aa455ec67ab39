"""A term is the E of `sum(E)` and the like: a function of one cell or one step, and of whether the path turns there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Flag, PathModel
from gridwalk.models.encodings.turns import turn_flags
from gridwalk.models.errors import PuzzleError
from gridwalk.models.keys import MOVE_LETTERS
from gridwalk.models.measures.formulas.tree import STEP_NAMES, Node, meaning

Reader = Callable[[int, int, bool], Any]
"""From a cell, the next cell, and whether the path turns on the first of them."""


@dataclass(frozen=True)
class Term:
    node: Node

    @cached_property
    def is_by_step(self) -> bool:
        return not self.node.names().isdisjoint(STEP_NAMES)

    @cached_property
    def sees_turns(self) -> bool:
        return "turn" in self.node.names()

    def reader(self, board: Board) -> Reader:
        def make() -> Reader:
            read = _compiled(self.node, board)

            def guarded(a: int, b: int, turn: bool) -> Any:
                try:
                    return read(a, b, turn)
                except ZeroDivisionError:
                    place = f"the step from {board.name(a)} to {board.name(b)}" if a != b else f"cell {board.name(a)}"
                    raise PuzzleError(f"it divides by zero on {place}") from None

            return guarded if any(node.op in ("//", "%") for node in self.node.walk()) else read

        return board.whole.remembered(self, make)

    def along(self, board: Board, path: Path) -> list[Any]:
        """Its value on each cell, or on each step, of a path."""
        read, places = self.reader(board), board.steps_along(path) if self.is_by_step else zip(path, path, strict=True)
        turns = board.turns_along(path) if self.sees_turns else [False] * len(path)
        return [read(a, b, turn) for (a, b), turn in zip(places, turns, strict=False)]

    def anywhere(self, board: Board) -> set[Any]:
        """Every value that it has on the board."""
        read, places = self.reader(board), board.each_step() if self.is_by_step else ((a, a) for a in board.cells)
        return {read(a, b, turn) for a, b in places for turn in {False, self.sees_turns}}

    def flags_by_value(self, model: PathModel) -> dict[Any, list[Flag]]:
        """For each value, the booleans of which any one says that the term takes it somewhere on the path."""
        read, found = self.reader(model.board), dict[Any, list[Flag]]()
        places = model.arcs if self.is_by_step else {(cell, cell): used for cell, used in model.used.items()}
        for (a, b), taken in model.paced(places.items()):
            straight, turning = read(a, b, False), read(a, b, self.sees_turns)
            if straight == turning:
                found.setdefault(straight, []).append(taken)
            else:
                found.setdefault(straight, []).append(model.both(taken, ~turn_flags(model)[a]))
                found.setdefault(turning, []).append(model.both(taken, turn_flags(model)[a]))
        return found


def _compiled(node: Node, board: Board) -> Reader:
    """The tree as nested functions. `and`, `or` and `if` skip what Python skips, so they can guard a division."""
    if node.op == "constant":
        return lambda a, b, turn: node.word
    if node.op == "name":
        return _named(node.word, board)
    parts, apply = [_compiled(operand, board) for operand in node.operands], meaning(node.op)
    match node.op, parts:
        case "and", [x, y]:
            return lambda a, b, turn: x(a, b, turn) and y(a, b, turn)
        case "or", [x, y]:
            return lambda a, b, turn: x(a, b, turn) or y(a, b, turn)
        case "if", [test, x, y]:
            return lambda a, b, turn: x(a, b, turn) if test(a, b, turn) else y(a, b, turn)
        case _, [x, y]:
            return lambda a, b, turn: apply(x(a, b, turn), y(a, b, turn))
    return lambda a, b, turn: apply(*[part(a, b, turn) for part in parts])


def _named(name: str, board: Board) -> Reader:
    if name == "turn":
        return lambda a, b, turn: turn
    if name == "move":
        return lambda a, b, turn: MOVE_LETTERS.get(board.move(a, b), "")
    facts: dict[str, Callable[[int], Any]] = {
        "value": board.values.__getitem__,
        "row": lambda cell: cell // board.columns + 1,
        "column": lambda cell: cell % board.columns + 1,
        "symbol": board.symbol,
    }
    fact = facts[name.removeprefix("next.")]
    return (lambda a, b, turn: fact(b)) if name.startswith("next.") else (lambda a, b, turn: fact(a))
