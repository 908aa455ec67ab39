"""`unique`."""

from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, File, Inside, Limits, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import LimitReached, short
from gridwalk.models.basics.grid import Cell, cell_name
from gridwalk.models.result import Result
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Question
from gridwalk.questions.uniqueness import uniqueness_of
from gridwalk.showing.answers import UNPROVED, describe_values
from gridwalk.showing.looks import look_of
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw, draw_result, side_by_side


def unique(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    output: Output,
) -> Exit:
    """Is the solution the only one? Prints unique, several or none.

    With an objective, it asks that of the best paths.

    \b
    gridwalk unique masyu
    gridwalk unique mine.txt --as zip --show
    """
    source, options = flags.read(file), solving_options(engines, limits, inside)
    for puzzle in output.each_of(source):
        question = Question(puzzle, **options)
        try:
            with progress("solving"):
                answer = uniqueness_of(question)
        except LimitReached as stop:
            output.emit(UNPROVED, {"answer": None, "paths": []})
            output.stopped(f"{stop}; whether the solution is unique is not known")
            continue
        if not answer:
            output.code = max(output.code, Exit.WRONG)
        output.emit(answer, {"answer": answer, "paths": [result.paths or result.path for result in answer.results]})
        if not answer.results:
            output.explain(question, source)
        _illustrate(puzzle, answer.results, output)
    return output.finish()


def _illustrate(puzzle: Puzzle, results: list[Result], output: Output) -> None:
    differing = _where_they_differ(puzzle, *results) if len(results) == 2 and results[0].paths else []
    if differing:
        output.note(f"two solutions differ on the cells {short(' '.join(map(cell_name, differing)), 200)}")
    if output.show:
        drawings = [draw_result(puzzle, result, differing) + describe_values(puzzle, result) for result in results]
        output.drawing(side_by_side(drawings or [draw(puzzle, None)]))
    headings = ["the only solution"] if len(results) == 1 else ["one solution", "another"]
    for result, heading in zip(results, headings, strict=False):
        output.add(Panel(puzzle, result, output.label + heading, look_of(puzzle, result.cells, differing)))
    if not results:
        output.add(Panel(puzzle, None, f"{output.label}no solution"))


def _where_they_differ(puzzle: Puzzle, *results: Result) -> list[Cell]:
    one, other = ({frozenset(step) for step in look_of(puzzle, each.cells).steps} for each in results)
    return board_of(puzzle).cells_along(sorted(set().union(*one ^ other)))
