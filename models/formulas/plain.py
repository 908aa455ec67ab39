"""A formula on one path, in plain Python. Every answer is checked with this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gridwalk.models.basics.errors import LimitReached, PuzzleError, quoted
from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.basics.limits import MAX_MEASURE, MAX_SHIFT
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS
from gridwalk.models.formulas.tree import Node, State, meaning, states_in

Known = Mapping[Any, int]
"""The value of each state, or of each measure."""
Reader = Callable[[int, int, bool, Known], Any]
"""From a cell, the next cell, whether the path turns on the first of them, and what is known there."""
FAR = 10**9


def reader(node: Node, board: Board) -> Reader:
    def make() -> Reader:
        read = _compiled(node, board.whole)

        def guarded(a: int, b: int, turn: bool, known: Known) -> Any:
            try:
                return read(a, b, turn, known)
            except (ZeroDivisionError, ValueError) as error:
                place = f"the step from {board.name(a)} to {board.name(b)}" if a != b else f"cell {board.name(a)}"
                is_zero = isinstance(error, ZeroDivisionError)
                cause = "divides by zero" if is_zero else f"shifts by less than 0, or left by more than {MAX_SHIFT},"
                raise PuzzleError(f"a formula {cause} on {'some path' if 'measure' in node.ops else place}") from None

        return guarded if node.may_fail else read

    return board.whole.cached((node, "reader"), make)


def along(node: Node, board: Board, path: Path) -> list[Any]:
    """Its value on each cell of a path, or on each step if it names one."""
    if len(parts := board.parts(path)) > 1:
        return [value for part in parts for value in along(node, board, part)]
    read = reader(node, board)
    states = states_in(node)
    places = board.steps_along(path) if node.is_by_step else zip(path, path, strict=True)
    turns = board.turns_along(path) if "turn" in node.ops else [False] * len(path)
    carried = states_along(states, board, path) if states else [{}] * len(path)
    return [read(a, b, turn, known) for (a, b), turn, known in zip(places, turns, carried, strict=False)]


def states_along(states: tuple[State, ...], board: Board, path: Path) -> Sequence[Known]:
    """The states on each cell. A search asks again after each step, so what it shares with the last path is kept."""
    last, carried = board.whole.cached((states, "last path"), lambda: (list[int](), list[Known]()))
    kept = min(len(last), len(path) - 1)
    if last[:kept] != list(path[:kept]):
        kept = 0
    del last[kept:], carried[kept:]
    for place in range(kept, len(path)):
        if place == 0:
            carried.append(first_states(states, board, path[0]))
        else:
            turn = place > 1 and board.is_turn(*path[place - 2 : place + 1])
            carried.append(next_states(board, path[place - 1], path[place], turn, carried[-1]))
        last.append(path[place])
    return carried[:]


def first_states(states: Sequence[State], board: Board, cell: int) -> Known:
    return {state: _held(state, reader(state.first, board)(cell, cell, False, {})) for state in states}


def next_states(board: Board, a: int, b: int, turn: bool, known: Known) -> Known:
    return {state: _held(state, reader(state.next, board)(a, b, turn, known)) for state in known}


def _held(state: State, value: int) -> int:
    if abs(value) > MAX_MEASURE:
        raise grown(state, "past 64 bits")
    return int(value)


def grown(state: State, how_far: str) -> LimitReached:
    return LimitReached(f"the state {quoted(state.name)} grew {how_far}; bound it, as with % or min, or by a rule")


def distances_from(symbol: str, board: Board) -> list[int]:
    def find() -> list[int]:
        sources = [cell for cell in range(len(board.values)) if board.symbol(cell) == symbol]
        grid = board.unchained
        if sources and board.entries[sources[0]] == BLOCKED:  # no step leaves it, so the first is a plain move
            found = {cell: away + 1 for cell, away in distances(_open_beside(sources, grid), grid.steps).items()}
            found |= dict.fromkeys(sources, 0)
        else:
            found = distances(sources, grid.steps)
        return [found.get(cell, FAR) for cell in range(len(board.values))]

    return board.cached((symbol, "distances"), find)


def _open_beside(cells: list[int], board: Board) -> set[int]:
    moves = [direction for direction in board.directions if direction.kind != "portal"]
    return {other for move in moves for other in board.lattice.ahead(move)[cells].tolist()}.intersection(board.cells)


def _compiled(node: Node, board: Board) -> Reader:
    """The tree as nested functions. `and`, `or` and `if` skip what Python skips, so they can guard a division."""
    word = node.word
    parts = [_compiled(operand, board) for operand in node.operands]
    match node.op, parts:
        case "constant", []:
            return lambda a, b, turn, known: word
        case "state" | "measure", []:
            return lambda a, b, turn, known: known[word]
        case "here", []:
            return lambda a, b, turn, known: a
        case "next", []:
            return lambda a, b, turn, known: b
        case "way", []:
            return lambda a, b, turn, known: board.way(a, b)
        case "turn", []:
            return lambda a, b, turn, known: turn
        case "and", [x, y]:
            return lambda a, b, turn, known: x(a, b, turn, known) and y(a, b, turn, known)
        case "or", [x, y]:
            return lambda a, b, turn, known: x(a, b, turn, known) or y(a, b, turn, known)
        case "if", [test, x, y]:
            return lambda a, b, turn, known: (x if test(a, b, turn, known) else y)(a, b, turn, known)
    apply = _meaning_on(board, node)
    match parts:
        case [x]:
            return lambda a, b, turn, known: apply(x(a, b, turn, known))
        case [x, y]:
            return lambda a, b, turn, known: apply(x(a, b, turn, known), y(a, b, turn, known))
    return lambda a, b, turn, known: apply(*[part(a, b, turn, known) for part in parts])


def _meaning_on(board: Board, node: Node) -> Callable[..., Any]:
    """A cell is its index, or None outside the grid."""
    facts: dict[str, Callable[..., Any]] = {
        "cell": board.at,
        "value": lambda cell: 0 if cell is None else board.values[cell],
        "symbol": lambda cell: BLOCKED if cell is None else board.symbol(cell),
        "row": lambda cell: board.cell(cell)[0],
        "column": lambda cell: board.cell(cell)[1],
        "distance": lambda cell: distances_from(node.word, board)[cell],
        "move": lambda way: LETTERS.get(board.directions[way], ""),
        "lookup": lambda place: node.word.entries[place],
    }
    return facts.get(node.op) or meaning(node.op)
