"""What forces a step where no clue does, and where a wrong supposition gets stuck, in words."""

from collections import Counter
from collections.abc import Sequence

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Reason
from gridwalk.models.rules.takes import Fact
from gridwalk.questions.hints.trace import Argument, Trace


def _cell_of(trace: Trace, argument: Argument) -> int | None:
    """The cell whose lines the last constraint counts, if it is one of the circuit's own."""
    model, last = trace.rules.model, argument.last
    if last is None or last.reason:
        return None
    variables = dict(last.terms)
    for cell, used in model.used.items():
        if used.index in variables and len(variables) > 1:
            return cell
    edges = {trace.rules.edge_of[variable] for variable in variables if variable in trace.rules.edge_of}
    common = set(model.used).intersection(*edges)
    return common.pop() if len(common) == 1 else None


def _marked(board: Board, cell: int) -> tuple[int, ...]:
    """Where the cells are corners, a mark would stand for a square."""
    return () if board.faces else (cell,)


def where_stuck(trace: Trace, argument: Argument) -> Reason:
    """The cell or the clue, and what it would lack."""
    board, cell = trace.rules.model.board, _cell_of(trace, argument)
    clues = [ground for ground in argument.grounds if isinstance(ground, Reason)]
    clue = argument.last.reason if argument.last and argument.last.reason else next(reversed(clues), None)
    if cell is not None and not trace.rules.is_directed:
        lines, most = len(trace.lines_at(cell)), 1 if cell in board.certain_ends and not board.pairs else 2
        lack = "would have too many lines" if lines >= most else "would have no way to go on"
        return Reason(
            f"{board.name(cell)} {lack if lines else 'would have too few ways in and out'}", _marked(board, cell)
        )
    if cell is not None:
        return Reason(f"no number could stand on {board.name(cell)}, or two would have to", _marked(board, cell))
    if clue:
        return Reason(f"a rule would be broken: {clue.words}", clue.cells)
    return Reason("the line could run neither way")


def no_other_way(trace: Trace, argument: Argument, steps: Sequence[Fact]) -> list[Reason]:
    """For a step that a cell's own count of lines forces: what bars its other ways."""
    board, cell = trace.rules.model.board, _cell_of(trace, argument)
    if cell is None:
        return []
    grid, advised = board.unchained, {other for step in steps for other in step.edge}
    drawn = [it.edge for it in argument.grounds if isinstance(it, Fact) and it.is_taken and cell not in it.edge]
    lines_at = Counter(end for edge in drawn for end in edge)
    full = [other for other in grid.links[cell] if other not in advised and lines_at[other] > 1]
    bars = [reason.words for reason in by_the_rim(grid, cell)]
    if len(grid.links[cell]) < len(grid.directions) and not bars:
        bars.append("some of its sides are shut")
    bars += [f"{board.name(other)} is taken" for other in full]
    crossed = [it.edge for it in argument.grounds if isinstance(it, Fact) and not it.is_taken]
    for other in set(board.links[cell]).intersection(grid.links[cell]).difference(full):
        edge = Fact(cell, other)
        if trace.values.get(edge.flag(trace.rules.model).index) == 0 and edge.edge not in crossed:
            bars.append(f"no line can go to {board.name(other)}")
    said = f"{board.name(cell)} has no other way"
    return [Reason(f"{said} ({', '.join(bars)})" if bars else said, _marked(board, cell))]


def by_the_rim(board: Board, cell: int, span: int = 0, reach: int = 0) -> list[Reason]:
    """For a cell, or with a span of 1 for the square of which it is the first corner."""
    row, column = board.cell(cell)
    away = [min(row - 1, board.rows - row - span), min(column - 1, board.columns - column - span)]
    if not board.is_flat or min(away) > reach:
        return []
    if max(away) == 0:
        return [Reason("it lies in a corner")]
    return [Reason("it lies on the rim" if min(away) == 0 else "it lies only one cell from the rim")]
