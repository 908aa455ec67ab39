"""Whether a puzzle's grid and other keys fit its genre."""

from collections.abc import Iterator

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import Entry, cell_name, cells_showing, require_size
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.models.board.directions import COMPASS
from gridwalk.models.genres.genre import Genre
from gridwalk.puzzle.boards import moves_of
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.traits import keys_in_force


def require_fit(puzzle: Keys, genre: Genre) -> None:
    grid = legend_of(puzzle).written
    try:
        require_size(len(grid) + genre.is_on_corners, len(grid[0]) + genre.is_on_corners, MAX_MODEL_CELLS)
    except PuzzleError as error:
        raise PuzzleError(f"grid: {error} for {genre.name}", "grid") from None
    for cell, entry in cells_showing(grid, set(_foreign_entries(puzzle, genre))):
        shown = "empty" if entry == "" else quoted(str(entry))
        cause = f"which {genre.name} does not have; its cells are {genre.cells_are}"
        raise PuzzleError(f"grid: cell {cell_name(cell)} is {shown}, {cause}", "grid", cell[0])
    if puzzle.closed != genre.keys.get("closed", False):
        raise PuzzleError(f"closed: {genre.name} asks for {'no' if puzzle.closed else 'a'} loop", "closed")
    if genre.needs_square_steps:
        others = [
            key for key, traits in keys_in_force(puzzle).items() if traits.role == "board" and key != "cut_corners"
        ]
        if not set(COMPASS.values()).issuperset(moves_of(puzzle)):
            others.append("moves")
        for key in others:
            raise PuzzleError(f"{key}: the rules of {genre.name} speak only of steps up, down, left and right", key)


def _foreign_entries(puzzle: Keys, genre: Genre) -> Iterator[Entry]:
    """A genre without numbers still takes those that the key `symbols` gives, for the sake of an objective."""
    said = dict(puzzle.symbols)
    for entry, meaning in legend_of(puzzle).meanings.items():
        if isinstance(meaning, int):
            fits = meaning in genre.numbers or (not genre.numbers and str(entry) in said)
        else:
            fits = meaning in genre.marks or (str(entry) in said and meaning in COMPASS and not genre.is_on_corners)
        if not fits:
            yield entry
