"""A link between several paths is no step, so a formula about steps says nothing of it."""

from gridwalk.models.board import Board
from gridwalk.models.formulas.lowering import Table
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import HERE, ONE, ZERO, Node, applied


def but_on_links(term: Node, board: Board, there: Node = ZERO) -> Node:
    if not board.pairs:
        return term
    is_link = board.whole.cached("is link", lambda: Table(board.flagged(board.pair_ends)).at(HERE))
    return applied("if", is_link, there, term)


def across_links(memory: Memory | None, board: Board) -> Memory | None:
    """A state would count the links as steps, so a rule that needs one has no memory here."""
    if memory is None or not board.pairs:
        return memory
    always = but_on_links(memory.always, board, ONE) if memory.always.is_by_step else memory.always
    return None if memory.states else memory._replace(always=always)
