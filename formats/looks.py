"""`Look`: a puzzle and a path, ready for either renderer."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridwalk.models.board import Board, Path, Step
from gridwalk.models.genres.look import Line, Marks, as_written, given_ends
from gridwalk.models.grid import Cell
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.puzzle.boards import board_of


@dataclass(frozen=True)
class Look:
    puzzle: Puzzle
    board: Board
    path: Path
    marks: Marks
    line: Line

    @property
    def steps(self) -> list[Step]:
        return self.board.steps_along(self.path) if self.path else []

    def kind_of(self, a: int, b: int) -> str:
        """`portal`, `stairs`, `seam` or `plain`; or `illegal`, as a judged program's path may be."""
        if b not in self.board.steps[a]:
            return "illegal"
        direction = self.board.direction(a, b)
        if direction.kind in ("portal", "stairs"):
            return direction.kind
        (row, column), (to_row, to_column) = self.place(a), self.place(b)
        down, right = to_row - row, (to_column - column) * (2 if direction.kind == "slant" else 1)
        is_that_way = (
            down * direction.right == right * direction.down and down * direction.down + right * direction.right >= 0
        )
        return "plain" if is_that_way else "seam"

    def place(self, cell: int) -> tuple[float, float]:
        """Its row and column on the page, from 0. Hexagons are staggered, and floors stand a row apart."""
        lattice, (row, column) = self.board.lattice, divmod(cell, self.board.columns)
        floor, on_floor = divmod(row, lattice.height)
        return row + floor, column + lattice.is_hex * (on_floor % 2) / 2


def look_of(puzzle: Puzzle, cells: Sequence[Cell] | None) -> Look:
    board = board_of(puzzle)
    path = [board.index(cell) for cell in cells or ()]
    if genre := puzzle._genre():
        return Look(puzzle, board, path, genre.look(board, path), genre.line)
    if puzzle.row_counts or puzzle.column_counts:
        return Look(puzzle, board, path, as_written(board) | given_ends(board), "thin")
    return Look(puzzle, board, path, as_written(board, blanks=("", ".")), "arrows")
