"""Whether a puzzle's grid and other keys fit its genre."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridwalk.models.board import Board
from gridwalk.models.errors import PuzzleError, quoted
from gridwalk.models.genres.genre import Genre
from gridwalk.models.grid import Entry, require_size
from gridwalk.models.keys import DIRECTIONS, move_vectors
from gridwalk.models.limits import MAX_MODEL_CELLS

if TYPE_CHECKING:
    from gridwalk.models.puzzle import Puzzle


def require_fit(puzzle: "Puzzle", genre: Genre) -> None:
    grid = puzzle._written()
    try:
        require_size(len(grid) + genre.is_on_corners, len(grid[0]) + genre.is_on_corners, MAX_MODEL_CELLS)
    except PuzzleError as error:
        raise PuzzleError(f"grid: {error} for {genre.name}", "grid") from None
    foreign = set(_foreign_entries(puzzle, genre))
    for r, row in enumerate(grid, 1):
        for c, entry in enumerate(row, 1):
            if entry in foreign:
                shown = "empty" if entry == "" else quoted(str(entry))
                cause = f"which {genre.name} does not have; its cells are {genre.cells_are}"
                raise PuzzleError(f"grid: cell {r},{c} is {shown}, {cause}", "grid", r)
    if puzzle.closed != genre.keys.get("closed", False):
        raise PuzzleError(f"closed: {genre.name} asks for {'no' if puzzle.closed else 'a'} loop", "closed")
    if genre.needs_square_steps and not set(DIRECTIONS.values()).issuperset(move_vectors(puzzle.moves)):
        raise PuzzleError(f"moves: the rules of {genre.name} speak only of steps up, down, left and right", "moves")


def clue_faults(puzzle: "Puzzle", genre: Genre) -> Iterator[tuple[str, str]]:
    return (("grid", fault) for fault in genre.faults(Board(puzzle)))


def _foreign_entries(puzzle: "Puzzle", genre: Genre) -> Iterator[Entry]:
    """A genre without numbers still takes those that the key `symbols` gives, for the sake of an objective."""
    said = dict(puzzle.symbols)
    for entry, meaning in puzzle._meanings().items():
        if isinstance(meaning, int):
            fits = meaning in genre.numbers or (not genre.numbers and str(entry) in said)
        else:
            fits = meaning in genre.marks or (str(entry) in said and meaning in DIRECTIONS and not genre.is_on_corners)
        if not fits:
            yield entry
