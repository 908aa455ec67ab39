"""A promise as a formula. Its `all`, `count` and the like range over the whole grid, or over every legal step."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from random import Random
from typing import Any

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.board import Board, Step
from gridwalk.models.formulas.parsing import Scope, parse
from gridwalk.models.formulas.plain import reader
from gridwalk.models.formulas.tree import COMPARISONS, VALUE, Node, conjuncts, constant
from gridwalk.puzzle.exchange.fields import FieldValues

_AGGREGATES: dict[str, Callable[[list[Any]], int]] = {
    "sum": sum,
    "count": lambda values: sum(map(bool, values)),
    "max": lambda values: max(values, default=0),
    "min": lambda values: min(values, default=0),
    "all": all,
    "any": any,
    "distinct": lambda values: len(set(values)),
}


def parts_of(text: str, known: FieldValues) -> list[Node]:
    """What must each hold. The size is worked in at once, but the constants may yet change."""
    size = int(known["rows"]), int(known["columns"])
    return _parts(text, size, tuple((name, isinstance(value, str)) for name, value in known.items()))


@lru_cache(maxsize=1024)
def _parts(text: str, size: tuple[int, int], names: tuple[tuple[str, bool], ...]) -> list[Node]:
    leaves = {name: Node("measure", word=name, is_text=is_text) for name, is_text in names}
    tree = parse(text, Scope(leaves | {"rows": constant(size[0]), "columns": constant(size[1])}))
    if set(tree.words("name")) - {"first", "last"} or not tree.ops.isdisjoint(("state", "turn", "modulo")):
        raise PuzzleError(f"{quoted(text, 80)} is about a path, but a promise is about the input; try sum(value)")
    if "/" in tree.ops:
        raise PuzzleError(f"in {quoted(text, 80)}: a promise takes no ratio; multiply both sides instead")
    return conjuncts(tree.changed(lambda it: Node("end", (VALUE,), it.word) if it.op == "name" else None))


def leaves_of(node: Node) -> list[Node]:
    """All in it that a change to the case could alter."""
    own = [node] if node.op in ("aggregate", "end", "cell", "measure") else []
    return own + [leaf for operand in node.operands for leaf in leaves_of(operand)]


class Reading:
    """Formulas on one case. One that names `first` or `last` must hold for every start and end."""

    def __init__(self, board: Board, known: FieldValues, starts: Iterable[int], ends: Iterable[int]) -> None:
        self.board = board
        self.ends = {"first": list(starts), "last": list(ends)}
        self.known: dict[str, Any] = dict(known)

    def shortfall(self, part: Node) -> int:
        """0 if it holds. Otherwise roughly how many cells must change, so that mending can tell that it is closer."""
        named = part.words("end")
        ends = (dict(zip(named, cells, strict=True)) for cells in product(*map(self.ends.__getitem__, named)))
        try:
            return sum(self._shortfall(part, each) for each in ends)
        except PuzzleError:  # it divides by zero
            return 1

    def _shortfall(self, node: Node, ends: dict[str, int]) -> int:
        if node.op == "and":
            return self._shortfall(node.operands[0], ends) or self._shortfall(node.operands[1], ends)
        if node.op == "or":
            first = self._shortfall(node.operands[0], ends)
            return first and min(first, self._shortfall(node.operands[1], ends))
        if (node.op, node.word) == ("aggregate", "all"):
            return sum(not value for value in self._everywhere(node.operands[0]).values())
        if self._value(node, ends):
            return 0
        if node.op in COMPARISONS and not node.operands[0].is_text:
            a, b = (self._value(operand, ends) for operand in node.operands)
            return int(1 + abs(a - b))
        return 1

    def _value(self, node: Node, ends: dict[str, int]) -> Any:
        def filled_in(leaf: Node) -> Node | None:
            if leaf.op == "end":
                return constant(reader(leaf.operands[0], self.board)(ends[leaf.word], 0, False, self.known))
            if leaf.op == "aggregate":
                return constant(_AGGREGATES[leaf.word](list(self._everywhere(leaf.operands[0]).values())))
            return None

        return reader(node.changed(filled_in), self.board)(0, 0, False, self.known)

    def _everywhere(self, term: Node) -> dict[Step, Any]:
        cells = range(len(self.board.values))
        read = reader(term, self.board)
        places = self.board.each_step() if term.is_by_step else zip(cells, cells, strict=True)
        return {(a, b): read(a, b, False, self.known) for a, b in places}

    def suspects(self, leaf: Node, rng: Random) -> list[int]:
        """Cells at which a change may bring this leaf nearer to what is promised."""
        if leaf.op == "end":
            return self.ends[leaf.word]
        if leaf.op == "cell" and leaf.ops.isdisjoint(("here", "next", "end")):
            cell = self._value(leaf, {})
            return [] if cell is None else [cell]
        if leaf.op != "aggregate":
            return list(range(len(self.board.values)))
        alike: dict[Any, list[int]] = {}
        for step, value in self._everywhere(leaf.operands[0]).items():
            alike.setdefault(value, []).append(rng.choice(step))
        repeats = [cell for cells in alike.values() for cell in cells[1:]]
        if leaf.word == "distinct" and repeats:
            return repeats
        if leaf.word == "all" and 0 in alike:
            return alike[0]
        return rng.choice(list(alike.values()) or [[]])
