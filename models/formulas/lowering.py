"""A formula on one board, in integers alone. Facts about cells, and all that is done with text, become lookups."""

from collections.abc import Callable, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import NamedTuple

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_TEXT_PAIRS
from gridwalk.models.board import Board
from gridwalk.models.board.directions import LETTERS
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.plain import distances_from
from gridwalk.models.formulas.tree import COMPARISONS, ZERO, Node, all_of, applied, constant, meaning, plus, times


class Table:
    def __init__(self, entries: Sequence[int] | Array) -> None:
        self.array = numpy.asarray(entries, numpy.int64)
        self.span = int(self.array.min()), int(self.array.max())

    @cached_property
    def entries(self) -> list[int]:
        return list(self.array.tolist())

    def at(self, place: Node) -> Node:
        """The place must be within the table."""
        return Node("lookup", (place,), self)

    def folded_at(self, place: Node) -> Node:
        """A constant, if it can be. Only lowering may fold, as a test must still show whether it is about a step."""
        if self.span[0] == self.span[1] and not place.may_fail:
            return constant(self.span[0])
        return self.at(place)


class _Choice(NamedTuple):
    """A text, as which one it is of the few that it can be."""

    options: Sequence[str]
    place: Node

    def mapped(self, function: Callable[[str], int]) -> Node:
        return Table(list(map(function, self.options))).folded_at(self.place)


def lowered(node: Node, board: Board) -> Node:
    """Text becomes a number that is the same for the same text. Equal parts become one object."""
    return board.whole.cached((node, "lowered"), lambda: _lowered(node, board.whole))


def _lowered(node: Node, board: Board) -> Node:
    if node.is_text:
        return _ranked([_choice(node, board)])[0]
    if not node.operands:
        return node
    if node.op in ("len", "in text"):
        return _about_text(node.op, *(_choice(each, board) for each in node.operands))
    if node.operands[0].is_text:
        parts = _ranked([_choice(each, board) for each in node.operands])
    else:
        parts = [lowered(each, board) for each in node.operands]
    match node.op:
        case "value" | "row" | "column" | "distance":
            return board.cached((node.op, node.word), lambda: _facts(node, board)).folded_at(parts[0])
        case "lookup":
            table: Table = node.word
            return table.folded_at(parts[0])
        case "cell":
            sizes = {"height": board.rows, "width": board.columns}
            index = "(r - 1)*width + c - 1 if 0 < r and r <= height and 0 < c and c <= width else height*width"
            return _clamped(stated(index, r=parts[0], c=parts[1], **sizes), len(board.values))
        case "after":
            return parts[0]
        case "max" | "min":
            return reduce(lambda a, b: applied(node.op, a, b), parts)
        case "in":
            return applied("not", all_of(applied("!=", parts[0], option) for option in parts[1:]))
        case chain if chain.split()[0] in COMPARISONS:
            return all_of(applied(op, a, b) for op, (a, b) in zip(chain.split(), pairwise(parts), strict=True))
    return applied(node.op, *parts)


def _clamped(place: Node, most: int) -> Node:
    return applied("max", ZERO, applied("min", place, constant(most)))


def _facts(node: Node, board: Board) -> Table:
    """One entry more than there are cells stands for all that is outside the grid."""
    if node.op in ("row", "column"):
        return Table(numpy.divmod(numpy.arange(len(board.values)), board.columns)[node.op == "column"] + 1)
    return Table([*board.values, 0] if node.op == "value" else distances_from(node.word, board))


def _choice(node: Node, board: Board) -> _Choice:
    match node.op, node.operands:
        case "symbol", [cell]:
            symbols, places = board.cached("symbols", lambda: _symbols(board))
            return _Choice(symbols, places.folded_at(lowered(cell, board)))
        case "move", [way]:
            return _Choice([LETTERS.get(direction, "") for direction in board.directions], way)
        case "if", [test, *texts]:
            yes, no = (_choice(each, board) for each in texts)
            place = applied("if", lowered(test, board), yes.place, plus(no.place, constant(len(yes.options))))
            return _Choice([*yes.options, *no.options], place)
        case "letter", [text, index]:
            options, which = _choice(text, board)
            reach = 1 + max(map(len, options))  # from here on, either way, every index gives ""
            letters = _every_pair("letter", options, range(-reach, reach + 1))
            place = _clamped(plus(lowered(index, board), constant(reach)), 2 * reach)
            return _Choice(letters, plus(times(2 * reach + 1, which), place))
    return _Choice([node.word], ZERO)


def _symbols(board: Board) -> tuple[list[str], Table]:
    place_of = {entry: place for place, entry in enumerate(dict.fromkeys([*board.written, BLOCKED]))}
    return list(map(str, place_of)), Table([*map(place_of.__getitem__, board.written), place_of[BLOCKED]])


def _ranked(choices: list[_Choice]) -> list[Node]:
    """Numbers that compare as the texts do."""
    texts = sorted({text for each in choices for text in each.options})
    rank = {text: place for place, text in enumerate(texts)}
    return [choice.mapped(rank.__getitem__) for choice in choices]


def _about_text(op: str, first: _Choice, second: _Choice | None = None) -> Node:
    if second is None:
        return first.mapped(meaning(op))
    place = plus(times(len(second.options), first.place), second.place)
    return Table(_every_pair(op, first.options, second.options)).folded_at(place)


def _every_pair(op: str, texts: Sequence[str], others: Sequence[object]) -> list:  # type: ignore[type-arg]
    if len(texts) * len(others) > MAX_TEXT_PAIRS:
        raise PuzzleError(f"a formula pairs texts in more ways than the limit of {MAX_TEXT_PAIRS:,}")
    return [meaning(op)(text, other) for text in texts for other in others]
