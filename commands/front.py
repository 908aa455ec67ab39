"""`compare --pareto`."""

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import LimitReached, plural
from gridwalk.models.result import Result
from gridwalk.questions.explain import why_no_path
from gridwalk.questions.fronts import front_of
from gridwalk.questions.question import Question
from gridwalk.showing.paths import write_line
from gridwalk.showing.svg.plot import front_plot
from gridwalk.showing.terminal.drawing import draw


def print_front(question: Question, output: Output) -> Exit:
    puzzle = question.puzzle
    board = question.task.board
    front: list[Result] = []
    with progress("tracing the front") as bar:
        try:
            for result in front_of(question):
                front.append(result)
                bar.done += 1
                output.emit(None, result.model_dump(exclude={"seconds"}))
        except LimitReached as stop:
            output.stopped(f"{stop} after {plural(len(front), 'point')}; the front may be incomplete")
    is_whole = output.code == Exit.ANSWERED
    if front and not output.json:
        rows = [[*map(str, result.values), write_line(board, board.path_of(result.cells))] for result in front]
        console.show(console.table([[*puzzle.objective, "path"], *rows]))
    if is_whole and not front:
        output.note(f"no path: {why_no_path(question)}")
    if output.show:
        for result in front:
            output.drawing(["", ", ".join(map(str, result.values)), *draw(puzzle, result.cells)])
    output.save(front_plot(puzzle.objective, [result.values for result in front], puzzle.base, is_whole))
    return output.code
