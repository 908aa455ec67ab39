"""Putting a problem together from what a user names: `matrix`, `hamilton` or a puzzle."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from gridwalk.formats.examples import shipped
from gridwalk.formats.exchange.inputs import Inputs
from gridwalk.formats.exchange.outputs import Outputs
from gridwalk.formats.flags import read_sizes, read_values
from gridwalk.formats.keys.exchange import Exchange
from gridwalk.formats.reading import Format, contest_named, read_input
from gridwalk.judge import suitability
from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.hamilton import Shapes
from gridwalk.judge.cases.like_file import LikeFile
from gridwalk.judge.cases.maker import Maker, Size
from gridwalk.judge.cases.matrix import CONTEST_SIDE, Matrices
from gridwalk.judge.cases.named import NamedPuzzles
from gridwalk.judge.cases.ranges import sizes_for
from gridwalk.judge.cases.varied import Varied
from gridwalk.judge.problem import Problem
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.tours import TourReferee
from gridwalk.models.errors import InputError, quoted
from gridwalk.models.grid import require_size
from gridwalk.models.puzzle import Puzzle, with_meanings_written
from gridwalk.models.puzzle.classics import HAMILTON_EXCHANGE, MATRIX_EXCHANGE, matrix_puzzle
from gridwalk.solver.budget import Budget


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
    if contest := contest_named(name):
        if changes or wishes.values:
            raise InputError(
                f"{name} has the contest's rules and values; for others, give a puzzle file as the problem"
            )
        return (_hamilton if contest == "hamilton" else _matrix)(budget, wishes.sizes)
    if not (os.path.lexists(name) or name in shipped() or name == "-"):
        raise InputError(f"a problem is matrix, hamilton or a puzzle file, but there is no file {quoted(name, 200)}")
    source = read_input(name, format, changes, skipped)
    if source.puzzle is None:
        raise InputError(f"{name} is contest input, not a puzzle file; name the problem as {source.format}")
    return problem_of(source.puzzle, budget, wishes, f"{source.text.name}: ")


def _hamilton(budget: Callable[[], Budget], sizes: Sequence[Size]) -> Problem:
    if len(sizes) == 1:
        raise InputError("hamilton's cases are sizes, so --size takes a range, such as 1..100")
    exchange = HAMILTON_EXCHANGE
    return Problem(lambda: Shapes(*sizes), TourReferee(budget), Inputs(exchange, (1, 1)), Outputs(exchange, False))


def _matrix(budget: Callable[[], Budget], sizes: Sequence[Size]) -> Problem:
    for rows, columns in sizes:
        require_size(rows, columns)
        if rows != columns:
            raise InputError("a matrix is square, so --size takes one side")
    least, most = (sizes[0][0], sizes[-1][0]) if sizes else (CONTEST_SIDE, CONTEST_SIDE)
    outputs = Outputs(MATRIX_EXCHANGE, True)
    referee = GridReferee(budget, matrix_puzzle(((0,),)), outputs, contest=True)
    return Problem(lambda: Matrices(least, most), referee, Inputs(MATRIX_EXCHANGE, (most, most)), outputs)


def problem_of(puzzle: Puzzle, budget: Callable[[], Budget], wishes: Wishes, place: str = "") -> Problem:
    puzzle, grid = with_meanings_written(puzzle), puzzle._written()
    exchange = puzzle.exchange or Exchange()
    inputs = Inputs(exchange, (len(grid), len(grid[0])))
    outputs = Outputs(exchange, bool(puzzle.objective), puzzle._is_on_corners())
    for fault in suitability.input_faults(puzzle, inputs):
        raise InputError(f"{place}exchange: input: {fault}")
    for fault in suitability.output_faults(puzzle, outputs):
        raise InputError(f"{place}exchange: output: {fault}")
    referee = GridReferee(budget, puzzle, outputs)

    def maker() -> Maker:
        if puzzle.genre:
            for fault in suitability.unfit_for_clues(puzzle, inputs, bool(wishes.values)):
                raise InputError(f"{place}{fault}")
            return NamedPuzzles(referee, sizes_for(puzzle, inputs, outputs, wishes.sizes or [inputs.own_size]))
        for fault in suitability.unwritable_cells(Alphabet.of(puzzle, wishes.values), inputs):
            raise InputError(f"{place}exchange: input: {fault}")
        has_symbols = puzzle.symbols or puzzle._named()
        if puzzle.exchange or has_symbols or len(wishes.sizes) == 2:
            return Varied(referee, inputs, sizes_for(puzzle, inputs, outputs, wishes.sizes), wishes.values)
        return LikeFile(
            referee, wishes.sizes[0] if wishes.sizes else None, wishes.values, sizes_for(puzzle, inputs, outputs, ())
        )

    return Problem(maker, referee, inputs, outputs)
