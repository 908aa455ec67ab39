"""Formulas and states for CP-SAT. A state is a variable for each cell, and a relation for each arc."""

from collections.abc import Callable, Iterator, Mapping

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.limits import MAX_DISTINCT_VALUES
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Expression, Flag, PathModel, negated, require_64_bits
from gridwalk.models.encodings.operators import Bounded, operate
from gridwalk.models.encodings.turns import turn_flags
from gridwalk.models.formulas.arrays import values_by_place
from gridwalk.models.formulas.lowering import lowered
from gridwalk.models.formulas.product_graph import reached_spans
from gridwalk.models.formulas.spans import Span, span_of, state_spans
from gridwalk.models.formulas.tree import ZERO, Node, State, states_in

__all__ = ["Bounded", "each_place", "encoded", "flags_by_value", "on_place", "path_spans", "summed"]
_ROOMY = 2**44
"""CP-SAT wants the sizes of all its variables' domains to add up within 64 bits."""


def encoded(model: PathModel, node: Node, leaf: Callable[[Node], Bounded]) -> Bounded:
    """A part whose bounds leave one value needs no variable, so most of a formula vanishes on any one cell."""
    done: dict[int, Bounded] = {}

    def of(node: Node) -> Bounded:
        if id(node) not in done:
            done[id(node)] = worked_out(node)
        return done[id(node)]

    def worked_out(node: Node) -> Bounded:
        if not node.operands:
            return _fixed(node.word) if node.op == "constant" else leaf(node)
        test = of(node.operands[0])
        if node.op in ("if", "and", "or") and (test.span == (0, 0) or not test.span[0] <= 0 <= test.span[1]):
            yes, no = {"if": (1, 2), "and": (1, 0), "or": (0, 1)}[node.op]
            return of(node.operands[no if test.span == (0, 0) else yes])
        parts = list(map(of, node.operands))
        low, high = span = span_of(node, [part.span for part in parts])
        require_64_bits(low, high)
        return _fixed(low) if low == high else Bounded(operate(model, node, parts, span), span)

    return of(lowered(node, model.board))


def _fixed(number: int) -> Bounded:
    require_64_bits(number)
    return Bounded(number, (number, number))


def on_place(model: PathModel, term: Node, a: int, b: int) -> Bounded:
    """The term's value on a step, or on the cell a if b is the same. It means something only if the path is there."""

    def leaf(node: Node) -> Bounded:
        match node.op:
            case "state":
                return _carried(model, node.word)[a]
            case "turn":
                return Bounded(turn_flags(model)[a], (0, 1))
            case "way":
                return _fixed(model.board.way(a, b))
        return _fixed(a if node.op == "here" else b)

    return encoded(model, term, leaf)


def _places(model: PathModel, term: Node) -> Mapping[Step, Flag]:
    return model.steps if term.is_by_step else {(cell, cell): used for cell, used in model.used.items()}


def each_place(model: PathModel, term: Node) -> Iterator[tuple[Flag, Expression]]:
    """For each cell, or each step if the term names one: the path is there, and the term's value."""
    return ((taken, on_place(model, term, a, b).value) for (a, b), taken in model.paced(_places(model, term).items()))


def summed(model: PathModel, term: Node, places: Mapping[Step, Flag]) -> Expression:
    """The term, added up over those of these places that the path takes."""
    total: list[Expression] = []
    for (a, b), taken in model.paced(places.items() if term != ZERO else ()):
        value, (low, high) = on_place(model, term, a, b)
        total.append(low * taken if low == high else model.chosen(taken, value, 0, (min(0, low), max(0, high))))
    return sum(total)


def flags_by_value(model: PathModel, term: Node) -> dict[int, list[Flag]]:
    """For each value, the booleans of which any one says that the term takes it somewhere on the path."""
    found: dict[int, list[Flag]] = {}
    for taken, value in (_with_states if states_in(term) else _without_states)(model, term):
        found.setdefault(value, []).append(taken)
    return found


def _without_states(model: PathModel, term: Node) -> Iterator[tuple[Flag, int]]:
    values = values_by_place(term, model.board)
    for (a, b), taken in model.paced(_places(model, term).items()):
        straight, turning = values[a, b]
        if straight == turning:
            yield taken, straight
        else:
            yield model.both(taken, negated(turn_flags(model)[a])), straight
            yield model.both(taken, turn_flags(model)[a]), turning


def _with_states(model: PathModel, term: Node) -> Iterator[tuple[Flag, int]]:
    for (a, b), taken in model.paced(_places(model, term).items()):
        value, (low, high) = on_place(model, term, a, b)
        if high - low >= MAX_DISTINCT_VALUES:
            raise LimitReached(f"distinct(...) of a state is past CP-SAT's limit of {MAX_DISTINCT_VALUES:,} values")
        yield from ((model.both(taken, model.holds(value, "==", each)), each) for each in range(low, high + 1))


def path_spans(states: tuple[State, ...], board: Board) -> dict[State, Span]:
    """Bounds on the states along any path."""

    def find() -> dict[State, Span]:
        spans = state_spans(states, board, len(board.cells) - 1)
        return reached_spans(states, board) if max(max(-low, high) for low, high in spans.values()) > _ROOMY else spans

    return board.cached((states, "spans"), find)


def _carried(model: PathModel, state: State) -> dict[int, Bounded]:
    """The state's value on each cell. Off the path it is the lowest, so that the path determines it."""
    made: dict[State, dict[int, Bounded]] = model.once("states", dict)
    if state not in made:
        span = path_spans(states_in(state.now), model.board)[state]
        made[state] = {cell: Bounded(model.integer(*span, state.name, cell), span) for cell in model.paced(model.used)}
        for cell, used in model.paced(model.used.items()):
            model.cp.add(made[state][cell].value == span[0]).only_enforce_if(~used)
        for cell, first in model.paced(model.first.items()):
            at_first = on_place(model, state.first, cell, cell)
            model.cp.add(made[state][cell].value == at_first.value).only_enforce_if(first)
        for (a, b), arc in model.paced(model.arcs.items()):
            model.cp.add(made[state][b].value == on_place(model, state.next, a, b).value).only_enforce_if(arc)
    return made[state]
