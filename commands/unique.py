"""`unique`."""

from itertools import product

from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, File, Inside, Limits, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import LimitReached, short
from gridwalk.models.basics.grid import Cell, cell_name
from gridwalk.models.result import Result, Uniqueness
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Question
from gridwalk.questions.uniqueness import uniqueness_of
from gridwalk.showing.answers import UNPROVED, describe_values
from gridwalk.showing.attempts import look_of_pieces
from gridwalk.showing.looks import look_of
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw, draw_look, draw_result, side_by_side

_ADVICE = "A clue is needed where the lines of every solution leave a gap."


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
    source = flags.read(file)
    options = solving_options(engines, limits, inside)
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
        shared = _shared(answer, output)
        paths = [result.paths or result.path for result in answer.results]
        output.emit(answer, {"answer": answer, "paths": paths} | ({"shared": shared} if answer == "several" else {}))
        if not answer.results:
            output.explain(question, source)
        _illustrate(puzzle, answer.results, shared, output)
    return output.finish()


def _shared(answer: Uniqueness, output: Output) -> list[tuple[Cell, Cell]] | None:
    try:
        with progress("finding what all solutions share"):
            return answer.shared if output.json or output.show or output.draw else None
    except LimitReached as stop:
        output.note(f"{stop}; what all solutions share is not known")
        return None


def _illustrate(puzzle: Puzzle, results: list[Result], shared: list[tuple[Cell, Cell]] | None, output: Output) -> None:
    differing = _where_they_differ(puzzle, *results) if len(results) == 2 else []
    if differing and results[0].paths:
        output.note(f"two solutions differ on the cells {short(' '.join(map(cell_name, differing)), 200)}")
    headings = ["the only solution"] if len(results) == 1 else ["one solution", "another"]
    panels = [
        Panel(puzzle, result, output.label + heading, look_of(puzzle, result.cells, differing))
        for result, heading in zip(results, headings, strict=False)
    ]
    drawings = [
        draw_result(puzzle, result, differing) + describe_values(puzzle, result) for result in results if output.show
    ]
    if shared is not None:
        board = board_of(puzzle)
        look = look_of_pieces(puzzle, [(board.index(a), board.index(b)) for a, b in shared])
        panels.append(Panel(puzzle, None, f"{output.label}in every solution", look, _ADVICE))
        if output.show:
            drawings.append([*draw_look(look), "in every solution"])
    if output.show:
        output.drawing(side_by_side(drawings or [draw(puzzle, None)]))
    if output.show and differing:
        output.drawing([f"The two differ on the cells in {{ }}. {_ADVICE}"])
    for panel in panels or [Panel(puzzle, None, f"{output.label}no solution")]:
        output.add(panel)


def _where_they_differ(puzzle: Puzzle, *results: Result) -> list[Cell]:
    """Where the path runs on corners: the squares whose clue would tell the two apart."""
    board = board_of(puzzle)
    one, other = ({frozenset(step) for step in look_of(puzzle, each.cells).steps} for each in results)
    cells = sorted(set().union(*one ^ other))
    if not legend_of(puzzle).is_on_corners:
        return board.cells_along(cells)

    def sides(edges: set[frozenset[int]], row: int, column: int) -> int:
        corners = {board.index(cell) for cell in product((row, row + 1), (column, column + 1))}
        return sum(edge <= corners for edge in edges)

    squares = product(range(1, board.rows), range(1, board.columns))
    return [square for square in squares if sides(one, *square) != sides(other, *square)]
