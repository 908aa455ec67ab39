"""Putting a problem together from what a user names: `matrix`, `hamilton` or a puzzle."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from gridwalk.judge.cases.aimed import Aimed
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.amounts import Amounts
from gridwalk.judge.cases.hamilton import Shapes
from gridwalk.judge.cases.maker import Maker
from gridwalk.judge.cases.named import NamedPuzzles
from gridwalk.judge.cases.ranges import sizes_for, sizes_like
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.cases.space import Space
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.judge.exchange.notation import cells_by_name
from gridwalk.judge.exchange.outputs import Outputs
from gridwalk.judge.mistakes.mistake import Mistake
from gridwalk.judge.problems import suitability
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.promises.keeping import Promises
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.tours import TourReferee
from gridwalk.judge.referees.values import value_pattern
from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.basics.grid import Size, in_rows, require_size
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.classics import HAMILTON_EXCHANGE, MATRIX_EXCHANGE, TRICKY_MATRICES, matrix_puzzle
from gridwalk.puzzle.exchange.table import ENDS, Case, Exchange
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, changed, with_meanings_written
from gridwalk.reading import contest
from gridwalk.reading.files.examples import example, shipped
from gridwalk.reading.flags import read_sizes, read_values
from gridwalk.reading.sources import Format, contest_named, read_input
from gridwalk.solver.control.budget import Budget

_MATRIX_SIDE = 5


@dataclass(frozen=True)
class Wishes:
    """What a user has said about the cases."""

    sizes: Sequence[Size] = ()
    """One size, or the two ends of a range."""
    values: Sequence[int] | None = None

    @classmethod
    def read(cls, size: int | str | None, values: Sequence[int] | str | None) -> "Wishes":
        """From the text of `--size` and `--values`, or from a side and integers."""
        if isinstance(values, range) and values.step == 1:
            values = f"{values.start}..{values.stop - 1}"
        elif isinstance(values, Iterable) and not isinstance(values, str):
            values = ",".join(map(str, values))
        return cls(() if size is None else read_sizes(str(size)), None if values is None else read_values(str(values)))


def problem_named(
    name: str,
    budget: Callable[[], Budget],
    wishes: Wishes,
    changes: Mapping[str, object] | None = None,
    format: Format | None = None,
    skipped: int | None = None,
) -> Problem:
    if classic := contest_named(name):
        if changes or wishes.values:
            raise InputError(
                f"{name} has the contest's rules and values; for others, give a puzzle file as the problem"
            )
        return (_hamilton if classic == "hamilton" else _matrix)(budget, wishes.sizes)
    if not (os.path.lexists(name) or name in shipped() or name == "-"):
        raise InputError(f"a problem is matrix, hamilton or a puzzle file, but there is no file {quoted(name, 200)}")
    source = read_input(name, format, changes, skipped)
    if source.puzzle is None:
        raise InputError(f"{name} is contest input, not a puzzle file; name the problem as {source.format}")
    return problem_of(source.puzzle, budget, wishes, f"{source.text.name}: ")


def _hamilton(budget: Callable[[], Budget], sizes: Sequence[Size]) -> Problem:
    if len(sizes) == 1:
        raise InputError("hamilton's cases are sizes, so --size takes a range, such as 1..100")
    inputs = Inputs(HAMILTON_EXCHANGE, (1, 1))
    outputs = Outputs(HAMILTON_EXCHANGE, inputs, has_objective=False)
    return Problem(lambda _: Shapes(*sizes), TourReferee(budget), inputs, outputs, contest="hamilton")


def _matrix(budget: Callable[[], Budget], sizes: Sequence[Size]) -> Problem:
    for rows, columns in sizes:
        require_size(rows, columns)
        if rows != columns:
            raise InputError("a matrix is square, so --size takes one side")
    least, most = (sizes[0], sizes[-1]) if sizes else [(_MATRIX_SIDE, _MATRIX_SIDE)] * 2
    inputs = Inputs(MATRIX_EXCHANGE, most)
    outputs = Outputs(MATRIX_EXCHANGE, inputs, has_objective=True)
    referee = GridReferee(budget, matrix_puzzle(((0,),)), outputs, contest=True)

    def maker(mistakes: Sequence[Mistake]) -> Maker:
        space = Space(Promises((), referee), Amounts(referee.template, inputs), Alphabet(range(10)))
        published = [grid for name in ("matrix-example", "matrix-test") for grid in contest.matrices(example(name))]
        tricky = [tuple(tuple(map(int, row)) for row in rows.split()) for rows in TRICKY_MATRICES]
        return Aimed(space, Sizes(least, most, is_square=True), mistakes, list(map(Case.of, published + tricky)))

    return Problem(maker, referee, inputs, outputs, contest="matrix")


def problem_of(puzzle: Puzzle, budget: Callable[[], Budget], wishes: Wishes, place: str = "") -> Problem:
    puzzle, grid = with_meanings_written(puzzle), legend_of(puzzle).written
    exchange = puzzle.exchange or Exchange()
    inputs = Inputs(exchange, (len(grid), len(grid[0])), dict(puzzle.let))
    inputs.notation = replace(inputs.notation, value=value_pattern(objectives_in(puzzle), puzzle.base))
    stated = puzzle
    puzzle, hidden = _with_ends_by_place(puzzle, inputs)
    outputs = Outputs(
        exchange, inputs, bool(puzzle.objective), legend_of(puzzle).is_on_corners, suitability.unsettled(puzzle)
    )
    referee = GridReferee(budget, puzzle, outputs)

    @contextmanager
    def blaming(key: str, faults: Iterable[str] = ()) -> Iterator[None]:
        try:
            yield
            if fault := next(iter(faults), None):
                raise InputError(fault)
        except InputError as error:
            raise InputError(f"{place}exchange: {key}: {error}") from None

    with blaming("cell"):
        cells_by_name(inputs.notation, inputs.own_size if math.prod(inputs.own_size) < 1000 else (12, 12))
    with blaming("input", suitability.input_faults(puzzle, inputs)), blaming("promise"):
        promises = Promises(exchange.promise, referee)
    with blaming("output", suitability.output_faults(puzzle, outputs)), blaming("vary"):
        amounts = Amounts(puzzle, inputs)
    with blaming("size"):
        sizes = Wishes.read(exchange.size, None).sizes
    with blaming("values"):
        values = Wishes.read(None, exchange.values).values
    sizes = wishes.sizes or sizes
    values = wishes.values or values

    def maker(mistakes: Sequence[Mistake]) -> Maker:
        if puzzle.genre:
            if fault := next(suitability.unfit_for_clues(puzzle, inputs, bool(values)), None):
                raise InputError(f"{place}{fault}")
            return NamedPuzzles(promises, sizes_for(puzzle, inputs, outputs, sizes or [inputs.own_size]))
        alphabet = Alphabet.of(puzzle, values, hidden)
        if fault := next(suitability.unwritable_cells(alphabet, inputs), None):
            raise InputError(f"{place}exchange: input: {fault}")
        if puzzle.exchange or puzzle.symbols or legend_of(puzzle).named or len(sizes) == 2:
            allowed = sizes_for(puzzle, inputs, outputs, sizes)
        else:
            allowed = sizes_like(puzzle, inputs, outputs, sizes, has_values=bool(values))
        space = Space(promises, amounts, alphabet)
        return Aimed(space, allowed, mistakes, [] if values else [space.own_case()])

    def narrower(more: Sequence[str], only: Sequence[int] | None) -> Problem:
        stricter = exchange.model_copy(update={"promise": (*exchange.promise, *more)})
        wished = replace(wishes, values=only or wishes.values)
        return problem_of(changed(stated, exchange=stricter) if more else stated, budget, wished, place)

    limits = exchange.run_limit, exchange.memory_limit
    return Problem(maker, referee, inputs, outputs, promises, narrower, None, *limits, has_stated_values=bool(values))


def _with_ends_by_place(puzzle: Puzzle, inputs: Inputs) -> tuple[Puzzle, set[str]]:
    """An end that the input gives by its place is not also marked in the map. Returns the symbols that go."""
    board = board_of(puzzle)
    keys: dict[str, object] = {}
    for key, cells in zip(ENDS, (board.starts, board.ends), strict=True):
        if key in inputs.names and len(cells) == 1:
            keys[key] = board.cells_along(list(cells))
    placed = changed(puzzle, **keys) if keys else puzzle
    hidden = legend_of(puzzle).named - legend_of(placed).named
    if not hidden:
        return puzzle, hidden
    alphabet = Alphabet.of(placed, hidden=hidden)
    plain = {entry: alphabet.plainest for entry in board.written if str(entry) in hidden}
    entries = [plain.get(entry, entry) for entry in board.written]
    return changed(placed, grid=in_rows(entries, board.columns)), hidden
