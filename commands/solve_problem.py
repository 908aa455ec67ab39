"""`solve --problem`: a problem's own input in, and its own output out."""

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.output import Output
from gridwalk.commands.progress import counted
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.fields import answer_for
from gridwalk.models.basics.errors import LimitReached, quoted
from gridwalk.models.result import Result
from gridwalk.puzzle.exchange.table import COUNTS, Case
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.batches import solve_all
from gridwalk.questions.counting import count
from gridwalk.questions.question import Options
from gridwalk.reading.files.text import read_text
from gridwalk.showing.answers import UNPROVED, describe_stop
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def solve_problem(problem: Problem, file: str, options: Options, output: Output) -> Exit:
    output.spare(file)
    cases = problem.read(read_text(file))
    solved = solve_all((_with_an_end(problem.referee.puzzle(case)) for case in cases), len(cases), options)
    solved_in_turn = zip(cases, counted("solving", solved, len(cases)), strict=True)
    for number, (case, (puzzle, result)) in enumerate(solved_in_turn, 1):
        if problem.promises and (promise := problem.promises.broken_by_the_cells(case)):
            console.note(f"note: case {number} breaks the promise {quoted(promise, 200)}")
        try:
            text = _as_the_contest_prints(problem, case, result, number, options)
        except LimitReached as stop:
            text = None
            output.stopped(f"case {number}: {stop}")
        output.emit(UNPROVED if text is None else text.removesuffix("\n"), {**result.model_dump(), "output": text})
        if output.show:
            output.drawing(draw(puzzle, result.cells), result.proved)
        output.add(Panel(puzzle, result, f"case {number}"))
    return output.finish()


def _with_an_end(puzzle: Puzzle) -> Puzzle:
    """Where any walk will do and nothing bounds it, the shortest is taken."""
    return changed(puzzle, objective="min steps") if puzzle.revisits and not puzzle.objective else puzzle


def _as_the_contest_prints(problem: Problem, case: Case, result: Result, number: int, options: Options) -> str:
    puzzle = problem.referee.puzzle(case)
    if not result.proved:
        raise LimitReached(describe_stop(puzzle, result))
    task = task_of(puzzle)
    names = problem.outputs.counts if result.cells else ()
    counts = {name: count(puzzle, optimal=True, of=COUNTS[name], **options) for name in names}
    answer = answer_for(problem.outputs, task, case, task.board.path_of(result.cells), counts)
    return problem.outputs.write(answer, case, number)
