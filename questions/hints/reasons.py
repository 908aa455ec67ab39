"""What bars a cell's other ways, and where a wrong supposition gets stuck, in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from gridwalk.models.basics.graphs import neighbours_by
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Reason
from gridwalk.models.rules.takes import Fact
from gridwalk.questions.hints.trace import NO_SUBTOUR, Trace


class Picture:
    """What a player sees without thinking: the lines and the crosses that are drawn."""

    def __init__(self, trace: Trace, facts: Iterable[Fact]) -> None:
        self.trace = trace
        self.model = trace.constraints.model
        facts = list(facts)
        self.grid = self.model.board.unchained
        self.lines = defaultdict(list, neighbours_by([fact.edge for fact in facts if fact.is_taken]))
        self.crosses = {fact.edge for fact in facts if not fact.is_taken}

    def _along(self, before: int, cell: int) -> Iterator[int]:
        """The cells of a line, from this one on."""
        seen = {before}
        while cell not in seen:
            yield cell
            seen.add(cell)
            cell = next((other for other in self.lines[cell] if other not in seen), cell)

    def wrong_join(self, a: int, b: int) -> str | None:
        """The two marks between which a line through this edge would run, if no part of a solution does."""
        marks, grid = self.model.marks, self.grid
        first = next(filter(marks.__contains__, self._along(b, a)), None)
        last = next(filter(marks.__contains__, self._along(a, b)), None)
        if first is None or last is None or marks[first] & marks[last]:
            return None
        names = [f"the {grid.symbol(cell)} at {grid.name(cell)}" for cell in (first, last)]
        return f"would join {names[0]} to {names[1]}"

    def room_at(self, cell: int) -> int:
        """For how many more lines."""
        return 2 - len(self.lines[cell]) - bool(self.trace.is_an_end(cell))

    def bar(self, cell: int, other: int) -> str | None:
        """Why no line can go from the cell to this neighbour, if that is plain to see."""
        name = self.grid.name(other)
        cross = Fact(cell, other, is_taken=False)
        if cross not in self.trace:
            return None
        if not self.room_at(other):
            return f"{name} is taken"
        if cross.edge in self.crosses:
            return f"the way to {name} is crossed out"
        if any(other in self._along(cell, first) for first in self.lines[cell]):
            return f"a line to {name} would close a loop too soon"
        join = self.wrong_join(cell, other)
        return join and f"a line to {name} {join}"

    def ways(self, cell: int) -> list[int]:
        return [other for other in self.grid.links[cell] if other not in self.lines[cell]]

    def no_other_way(self, cell: int) -> Reason:
        bars = [reason.words for reason in by_the_rim(self.grid, cell)]
        if len(self.grid.links[cell]) < len(self.grid.directions) and not bars:
            bars.append("some of its sides are shut")
        for other in self.ways(cell):
            if Fact(cell, other, is_taken=False) in self.trace:
                bars.append(self.bar(cell, other) or f"no line can go to {self.grid.name(other)}")
        said = f"{self.grid.name(cell)} has no other way"
        return _at(self.grid, cell, f"{said} ({', '.join(bars)})" if bars else said)


def counted_cell(trace: Trace, fact: Fact | None = None) -> int | None:
    """The cell whose count of lines settles the fact, or gets stuck, if it is that."""
    model = trace.constraints.model
    edge_of = trace.constraints.edge_of
    last = trace.last_word(fact)
    if last is None or last.reason:
        return None
    edges = [edge_of[variable] for variable, _ in last.terms if variable in edge_of]
    for cell in sorted(set(model.used).intersection(*edges)):
        if model.used[cell].index in dict(last.terms) and edges:
            return cell
    return None


def _at(board: Board, cell: int, words: str) -> Reason:
    """Where the cells are corners, a mark would stand for a square."""
    return Reason(words, () if board.faces else (cell,))


def where_stuck(trace: Trace, lines: list[Step]) -> Reason:
    """The cell or the clue, and what it would lack. `lines` are those that the argument uses."""
    board = trace.constraints.model.board
    last = trace.last_word()
    cell = counted_cell(trace)
    picture = Picture(trace, (Fact(*line) for line in lines))
    for line in lines:
        if join := picture.wrong_join(*line):
            return Reason(f"a line {join}")
    if last is NO_SUBTOUR:
        return Reason("a line would close into a loop too soon")
    if last and last.reason:
        return Reason(f"a rule would be broken: {last.reason.words}", last.reason.cells)
    is_about_direction = last is None or trace.constraints.edges.keys().isdisjoint(dict(last.terms))
    if (cell is None or is_about_direction) and picture.model.marks and not board.pairs:
        return Reason("the line would meet the numbers out of order")
    if cell is None or is_about_direction:
        return Reason("the line could not lead from its start to its end")
    count = len(trace.lines_at(cell))
    if count + bool(trace.is_an_end(cell)) >= 2:
        return _at(board, cell, f"{board.name(cell)} would have too many lines")
    lack = "would have no way to go on" if count else "would have too few ways in and out"
    return _at(board, cell, f"{board.name(cell)} {lack}")


def by_the_rim(board: Board, cell: int, span: int = 0, reach: int = 0) -> list[Reason]:
    """For a cell, or with a span of 1 for the square of which it is the first corner."""
    row, column = board.cell(cell)
    away = [min(row - 1, board.rows - row - span), min(column - 1, board.columns - column - span)]
    if not board.is_flat or min(away) > reach:
        return []
    if max(away) == 0:
        return [Reason("it lies in a corner")]
    return [Reason("it lies on the rim" if min(away) == 0 else "it lies only one cell from the rim")]
