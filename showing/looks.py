"""`Look`: a puzzle and a path, ready for either renderer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.genres.look import CellMark, LineStyle, Marks, as_written, given_ends
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.colours import colour_numbers


@dataclass(frozen=True)
class Look:
    puzzle: Puzzle
    board: Board
    path: Path
    """Empty where there are only pieces, or several paths."""
    steps: list[Step]
    marks: Marks
    line: LineStyle
    names: Sequence[str] = ()
    """Of the pairs."""
    owners: Mapping[int, int] = field(default_factory=dict)
    """For each cell of one of several paths: its pair's place among the names."""
    ringed: Collection[int] = ()
    """Cells to which the reader's eye is drawn."""
    advised: Sequence[Step] = ()
    crossed: Sequence[Step] = ()
    supposed: Sequence[Step] = ()
    has_axes: bool = False
    """Its rows and columns are numbered, as words beside it name cells."""

    def colour_of(self, cell: int) -> int:
        """For a cell that one of several paths owns."""
        return colour_numbers(tuple(self.names))[self.owners[cell]]

    def kind_of(self, a: int, b: int) -> str:
        """`portal`, `stairs`, `seam` or `plain`; or `illegal`, as a judged program's path may be."""
        if b not in self.board.steps[a]:
            return "illegal"
        direction = self.board.direction(a, b)
        if direction.kind in ("portal", "stairs"):
            return direction.kind
        (row, column), (to_row, to_column) = self.place(a), self.place(b)
        down, right = to_row - row, (to_column - column) * (2 if direction.kind == "slant" else 1)
        is_parallel = down * direction.right == right * direction.down
        is_forward = down * direction.down + right * direction.right >= 0
        return "plain" if is_parallel and is_forward else "seam"

    def place(self, cell: int) -> tuple[float, float]:
        """Its row and column on the page, from 0. Hexagons are staggered, and floors stand a row apart."""
        lattice = self.board.lattice
        row, column = divmod(cell, self.board.columns)
        floor, on_floor = divmod(row, lattice.height)
        return row + floor, column + lattice.is_hex * (on_floor % 2) / 2


def look_of(puzzle: Puzzle, cells: Sequence[Cell] | None, ringed: Collection[Cell] = ()) -> Look:
    board = board_of(puzzle)
    path = [board.index(cell) for cell in cells or ()]
    rings = set(map(board.index, ringed))
    if genre := legend_of(puzzle).genre:
        marks = genre.look(board, path)
        line = genre.line
    elif puzzle.row_counts or puzzle.column_counts:
        marks = as_written(board) | given_ends(board.unchained)
        line = "thin"
    else:
        marks = as_written(board, blanks=("", "."))
        line = "arrows"
    look = Look(puzzle, board.unchained, path, board.steps_along(path) if path else [], marks, line)
    look = replace(look, ringed=rings, has_axes=bool(rings))
    return _with_pairs(look, board) if board.pairs else look


def _with_pairs(look: Look, board: Board) -> Look:
    marks = dict(look.marks)
    owners: dict[int, int] = {}
    for number, (name, pair) in enumerate(board.pairs.items()):
        owners |= dict.fromkeys(pair, number)
        for cell in pair:
            shown = marks.get(cell, CellMark("clue", name)).text
            marks[cell] = CellMark("badge", name if shown == name else f"{name}:{shown}")
    owners |= {cell: number for number, part in enumerate(board.parts(look.path)) for cell in part}
    steps = [(a, b) for a, b in look.steps if a not in board.pair_ends]
    return replace(look, path=(), steps=steps, marks=marks, line="thin", names=list(board.pairs), owners=owners)
