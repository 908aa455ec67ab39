"""Which combinations of a puzzle's keys have a meaning."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from gridwalk.models.basics.errors import LimitReached, PuzzleError, plural, quoted
from gridwalk.models.basics.grid import Entry, cell_name, cells_showing, require_size
from gridwalk.models.basics.limits import MAX_CHECKING_WORK, MAX_MODEL_CELLS, MAX_REQUIREMENTS
from gridwalk.models.board.directions import COMPASS, WAIT
from gridwalk.models.formulas.tree import ZERO, states_in
from gridwalk.models.genres.genre import Genre
from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.ratio import Ratio
from gridwalk.models.measures.totals import Total
from gridwalk.models.number.remainder import NumberModulo
from gridwalk.models.task import ENDLESS
from gridwalk.puzzle.boards import board_of, moves_of
from gridwalk.puzzle.exchange.table import template_faults
from gridwalk.puzzle.formulas import divisors_of, read_objective, scope_of, tree_of
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.shapes import Faults, mispaired, misplaced_cells, misshapen
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.traits import keys_in_force, traits_of
from gridwalk.puzzle.translation import as_measure, check_on, terms_in

Stated = list[tuple[str, str, Measure]]
"""Each formula's key, its text and its measure."""


def _numbers_in(measure: Measure) -> bool:
    return any(part.is_spelled or isinstance(part, NumberModulo) for part in measure.leaves)


def meaningless(puzzle: Keys) -> Faults:
    grid = legend_of(puzzle).rows
    if not grid:
        yield "grid", "a puzzle needs a grid or a size"
    if puzzle.size and puzzle.grid and puzzle.size != (len(puzzle.grid), len(puzzle.grid[0])):
        yield "size", f"the grid is {len(puzzle.grid)} by {len(puzzle.grid[0])}; give only one of grid and size"
    formulas: Stated = []
    yield from _unreadable(puzzle, formulas)
    if puzzle.exchange:
        yield from (("exchange", fault) for fault in template_faults(puzzle.exchange, dict(puzzle.let)))
    yield from misplaced_cells(puzzle)
    genre = legend_of(puzzle).genre
    for clue in legend_of(puzzle).clues.values():
        if not (genre and genre.meaning(clue)):
            cause = "is neither a cell's value, a known word, nor a clue of this puzzle's genre"
            yield "symbols", f"{quoted(clue)} {cause}"
    _ = legend_of(puzzle).meanings  # a symbol without a meaning is refused here
    for key, counts, lines in (("row", puzzle.row_counts, len(grid)), ("column", puzzle.column_counts, len(grid[0]))):
        if counts and len(counts) != lines:
            cause = f"there are {plural(lines, key)}, but {plural(len(counts), 'count')}; '.' is no count"
            yield f"{key}_counts", cause
    if legend_of(puzzle).has_pairs:
        yield from _unfit_for_pairs(puzzle, formulas)
    if genre and puzzle.base != 10:
        yield "base", f"the clues of {genre.name} are no digits of a number"
    if genre:
        require_fit(puzzle, genre)
    if legend_of(puzzle).has_pairs:
        yield from mispaired(puzzle)
    yield from misshapen(puzzle)
    if genre:
        yield from (("grid", fault) for fault in genre.faults(board_of(puzzle)))
    if puzzle.closed:
        yield from _unfit_for_loops(puzzle, formulas)
    yield from _unfit_for_the_board(puzzle, formulas)
    yield from _unfit_for_revisits(puzzle, formulas) if puzzle.revisits else _needing_revisits(puzzle)
    keys: list[str] = [key for key in ("base", "divisible_by") if key in keys_in_force(puzzle)]
    keys += [key for key, _, measure in formulas if _numbers_in(measure)]
    if keys:
        yield from _no_digits(puzzle, keys[0])


def _no_digits(puzzle: Keys, key: str) -> Faults:
    legend = legend_of(puzzle)
    most = puzzle.base - 1
    unfit = {entry for entry, it in legend.meanings.items() if isinstance(it, int) and not 0 <= it <= most}
    for cell, entry in cells_showing(legend.rows, unfit):
        value = legend.meanings[entry]
        yield key, f"a number is spelled by cells of 0 to {most}, but cell {cell_name(cell)} is {value}"


def _unreadable(puzzle: Keys, formulas: Stated) -> Faults:
    """Fills in `formulas`."""
    key = "state"
    try:
        scope = scope_of(puzzle)
        for key in ("objective", "require"):
            texts = getattr(puzzle, key)
            if len(texts) > MAX_REQUIREMENTS:
                yield key, f"{len(texts)} formulas are past the limit of {MAX_REQUIREMENTS}"
            for text in texts:
                if key == "objective":
                    measure = read_objective(text, scope).measure
                else:
                    measure = as_measure(tree_of(text, scope))
                if measure.is_spelled and key == "require":
                    yield key, f"in {quoted(text, 80)}: number is a whole objective, or has % after it"
                if isinstance(measure, Ratio) and key == "require":
                    yield key, f"in {quoted(text, 80)}: compare the ratio with something, as in sum / length >= 4"
                formulas.append((key, text, measure))
    except PuzzleError as error:
        yield key, str(error)


def _unfit_for_loops(puzzle: Keys, formulas: Stated) -> Faults:
    cause = "a loop has no first cell, so this cannot go with closed"
    yield from ((key, cause) for key, traits in keys_in_force(puzzle).items() if not traits.on_loops)
    yield from _needing_a_first_cell(formulas, cause)


def _unfit_for_pairs(puzzle: Keys, formulas: Stated) -> Faults:
    cause = f"this is about one path, so it cannot go with {'pairs' if puzzle.pairs else puzzle.genre}"
    for key, traits in keys_in_force(puzzle).items():
        if key in ("closed", "revisits") or not (traits.on_loops or key == "increasing"):
            yield key, cause
    if puzzle.pairs and puzzle.genre:
        yield "pairs", f"this cannot go with the genre {puzzle.genre}, whose grid gives its clues"
    yield from _needing_a_first_cell(formulas, cause)


def _needing_a_first_cell(formulas: Stated, cause: str) -> Faults:
    for key, text, measure in formulas:
        has_ends = any(isinstance(it, Total) and (it.first, it.last) != (ZERO, ZERO) for it in measure.leaves)
        if has_ends or _numbers_in(measure) or states_in(*terms_in(measure)):
            yield key, f"in {quoted(text, 80)}: {cause}"


def _unfit_for_the_board(puzzle: Keys, formulas: Stated) -> Faults:
    """No time limit is in force yet. So where this would take long, what is wrong shows only in solving."""
    formulas = [(key, text, measure) for key, text, measure in formulas if " " in text or key == "require"]
    if formulas:
        board = board_of(puzzle, _at_most(MAX_CHECKING_WORK))
        with suppress(LimitReached):
            for key, text, measure in formulas:
                try:
                    check_on(board, measure)
                except PuzzleError as error:
                    yield key, f"in {quoted(text, 80)}: {error}"


def _at_most(work: int) -> Callable[[int], None]:
    def spend(more: int) -> None:
        nonlocal work
        work -= more
        if work < 0:
            raise LimitReached

    return spend


def _needing_revisits(puzzle: Keys) -> Iterator[tuple[str, str]]:
    if WAIT in moves_of(puzzle):
        yield "moves", "wait stays on a cell, which needs revisits"
    if not puzzle.u_turns:
        yield "u_turns", "this needs revisits; a path never steps back to a cell"


def _unfit_for_revisits(puzzle: Keys, formulas: Stated) -> Faults:
    unfit = [key for key, traits in traits_of(Keys).items() if not traits.with_revisits and traits.role != "grid"]
    for key in keys_in_force(puzzle):
        if key in unfit:
            yield key, f"this cannot go with revisits; nor can any of {', '.join(unfit)}"
    for key in ("objective", "require"):
        for text in divisors_of(puzzle, key).values():
            yield key, f"in {quoted(text, 80)}: a ratio cannot go with revisits"
    for key, text, measure in formulas:
        if measure.at_the_end is None:
            yield key, f"in {quoted(text, 80)}: with revisits a walk cannot remember a number, or distinct values"
    with suppress(LimitReached):
        task = task_of(puzzle, check_clock=_at_most(MAX_CHECKING_WORK))
        if task.objectives and task.objectives[0].may_gain(task.narrowed.board) and task.is_endless:
            yield "revisits", f"{ENDLESS}, or ask for a minimum where no step costs less than 0"


def require_fit(puzzle: Keys, genre: Genre) -> None:
    grid = legend_of(puzzle).written
    try:
        require_size(len(grid) + genre.is_on_corners, len(grid[0]) + genre.is_on_corners, MAX_MODEL_CELLS)
    except PuzzleError as error:
        raise PuzzleError(f"grid: {error} for {genre.name}", "grid") from None
    if foreign := set(_foreign_entries(puzzle, genre)):
        cell, entry = next(cells_showing(grid, foreign))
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
        if others:
            key = others[0]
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
