"""`solve --problem`: a problem's own input in, and its own output out."""

from typing import Any

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.batches import solve_all
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Pictures
from gridwalk.judge.problem import Problem
from gridwalk.judge.referees.fields import answer_for
from gridwalk.models.basics.errors import LimitReached, quoted
from gridwalk.models.result import Result
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.text.exchange import Case
from gridwalk.reading.files.text import read_text
from gridwalk.showing.answers import UNPROVED, describe_stop
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def solve_problem(problem: Problem, file: str, options: dict[str, Any], pictures: Pictures, json: bool) -> Exit:
    pictures.spare(file)
    cases, code, panels = problem.read(read_text(file)), Exit.ANSWERED, list[Panel]()
    for number, (puzzle, result) in enumerate(solve_all(map(problem.referee.puzzle, cases), len(cases), options), 1):
        if problem.promises and (promise := problem.promises.broken_by_the_cells(cases[number - 1])):
            console.note(f"note: case {number} breaks the promise {quoted(promise, 200)}")
        try:
            output = _output(problem, cases[number - 1], result, number, options)
        except LimitReached as stop:
            code, output = Exit.STOPPED, None
            console.note(f"case {number}: {stop}")
        if json:
            console.out_json({**result.model_dump(), "output": output})
        else:
            console.out(UNPROVED if output is None else output.removesuffix("\n"))
        if pictures.show:
            console.show(draw(puzzle, result._cells), as_note=json or not result.proved)
        if pictures.wants(panels):
            panels.append(Panel(puzzle, result, f"case {number}"))
    pictures.save(panels)
    return code


def _output(problem: Problem, case: Case, result: Result, number: int, options: dict[str, Any]) -> str:
    puzzle = problem.referee.puzzle(case)
    if not result.proved:
        raise LimitReached(describe_stop(puzzle, result))
    task = task_of(puzzle)
    count = api.count(puzzle, optimal=True, **options) if "count" in problem.outputs.names and result._cells else 0
    path = [task.board.index(cell) for cell in result._cells or ()]
    return problem.outputs.write(answer_for(problem.outputs, task, case, path, count), case, number)
