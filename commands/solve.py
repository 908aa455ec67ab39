"""`solve` and `compare`."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, groupby, islice

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.hamilton import answer_shapes
from gridwalk.commands.options import Cells, Engines, File, Json, Limits, Pictures, Rules
from gridwalk.formats.answers import answer_line, describe_result, write_path
from gridwalk.formats.drawing import draw, side_by_side, table
from gridwalk.formats.flags import flag_value
from gridwalk.formats.svg import Panel
from gridwalk.formats.text import one_line
from gridwalk.models.board import Board
from gridwalk.models.errors import InputError, PuzzleError
from gridwalk.models.puzzle import Puzzle, changed
from gridwalk.models.result import Result
from gridwalk.models.task import Task
from gridwalk.solver import solving
from gridwalk.solver.engines import load_engine
from gridwalk.solver.explain import explained
from gridwalk.solver.pool import in_order

_SMALL_SIDE = 5
_BATCH = 16


@dataclass(frozen=True)
class Solved:
    puzzle: Puzzle
    result: Result
    line: str


def solve(
    file: File,
    rules: Rules,
    engines: Engines,
    limits: Limits,
    pictures: Pictures,
    json: Json = False,
    cells: Cells = False,
) -> Exit:
    """Print the best path of each puzzle. Contest input gets the contest's output.

    \b
    gridwalk solve matrix-example --show
    gridwalk solve matrices.txt --objective min-number --divisible-by 7
    gridwalk solve grid.csv --start top-left --end right --objective min-sum
    """
    source = rules.read(file)
    contest = source.has_contest_rules
    if source.shapes and contest:
        return answer_shapes(source.shapes, engines, limits, pictures, json)
    code, panels = Exit.ANSWERED, list[Panel]()
    for index, solved in enumerate(_solve_all(source.puzzles(), source.count, engines, limits, contest, cells), 1):
        result, label = solved.result, f"puzzle {index}: " * (source.count > 1)
        if not json:
            console.out(solved.line)  # at once, as an explanation can take longer than the proof did
        if not contest:
            result = _explained(solved, engines, limits)
        if json:
            console.out_json(result.model_dump())
        if not result.proved:
            code = Exit.STOPPED
            console.note(label + _so_far(solved))
        elif result.reason:
            console.note(f"{label}no path: {result.reason}")
        if pictures.show:
            console.show([*_drawing(solved), *[""] * (index < source.count)], as_note=json or not result.proved)
        if pictures.wants(panels):
            panels.append(Panel(solved.puzzle, result, solved.puzzle.title or label.rstrip(": ")))
    pictures.save(panels)
    return code


def compare(file: File, rules: Rules, engines: Engines, limits: Limits, pictures: Pictures, json: Json = False) -> Exit:
    """Solve a puzzle once for each --objective, and print a row for each.

    \b
    gridwalk compare sum-path --objective min-length --objective min-turns,max-length --show
    """
    if not rules.objective:
        raise InputError("compare needs objectives, as in --objective min-length --objective max-sum,min-turns")
    source = replace(rules, objective=rules.objective[:1]).read(file)
    objectives = [flag_value("objective", written) for written in rules.objective]

    def variants() -> Iterator[Puzzle]:
        try:
            yield from (changed(puzzle, objective=each) for puzzle in source.puzzles() for each in objectives)
        except PuzzleError as error:
            raise source.text.error(None, str(error)) from None

    code, group, panels = Exit.ANSWERED, list[Solved](), list[Panel]()
    for index, solved in enumerate(_solve_all(variants(), sum(1 for _ in variants()), engines, limits)):
        if not group:  # the reason is the same for every objective
            solved = replace(solved, result=_explained(solved, engines, limits))
        group.append(solved)
        code = code if solved.result.proved else Exit.STOPPED
        if json:
            console.out_json({"objective": _name(solved), **solved.result.model_dump()})
        if pictures.wants(panels):
            panels.append(Panel(solved.puzzle, solved.result, _name(solved)))
        if len(group) == len(objectives):
            _report(group, json, pictures.show, is_first=index < len(objectives))
            group.clear()
    pictures.save(panels)
    return code


def _solve_all(
    puzzles: Iterable[Puzzle], count: int, engines: Engines, limits: Limits, contest: bool = False, cells: bool = False
) -> Iterator[Solved]:
    """Several puzzles get a process for each core, and a single one gets all the cores as threads."""
    engine, cores = engines.for_paths(), limits.budget().workers
    processes = max(1, min(cores, count))
    if processes > 1:
        load_engine(engine, limits.budget())  # once, before the workers are forked
    work = partial(_solve_batch, engines, replace(limits, workers=cores // processes), contest, cells)
    batches = _batches(puzzles, min(_BATCH, count // (4 * processes)) if contest and processes > 1 else 1)
    with console.progress("solving", count) as progress, closing(in_order(work, batches, processes)) as results:
        for solved in chain.from_iterable(results):
            progress.done += 1
            yield solved


def _batches(puzzles: Iterable[Puzzle], size: int) -> Iterator[list[Puzzle]]:
    """A small matrix takes less time to solve than to send to a worker. A large one goes alone, to hold up no other."""
    for is_small, run in groupby(puzzles, lambda puzzle: len(puzzle.grid or ()) <= _SMALL_SIDE):
        while batch := list(islice(run, max(1, size) if is_small else 1)):
            yield batch


def _solve_batch(engines: Engines, limits: Limits, contest: bool, cells: bool, puzzles: list[Puzzle]) -> list[Solved]:
    return [_solve_one(engines, limits, contest, cells, puzzle) for puzzle in puzzles]


def _solve_one(engines: Engines, limits: Limits, contest: bool, cells: bool, puzzle: Puzzle) -> Solved:
    budget, task = limits.budget(), Task.of(puzzle)
    result = solving.solve(task, engines.for_paths(), budget, engines.cross_check)
    return Solved(puzzle, result, answer_line(task.board, result, contest, cells))


def _explained(solved: Solved, engines: Engines, limits: Limits) -> Result:
    budget = limits.budget()
    budget.deadline -= solved.result.seconds
    return explained(solved.result, solved.puzzle, engines.for_paths(), budget)


def _so_far(solved: Solved) -> str:
    result = solved.result
    if result.path is None:
        return f"{result.reason}; no path was found, and there may still be one"
    best = write_path(Board(solved.puzzle), result.path) if result.value is None else result.value
    digits = (
        "" if result.proved_digits is None else f", with its first {result.proved_digits} significant digits proved"
    )
    return f"{result.reason}; the best so far is feasible, not proved{digits}: {best}"


def _drawing(solved: Solved) -> list[str]:
    title = [one_line(solved.puzzle.title)] if solved.puzzle.title else []
    return [*title, *draw(solved.puzzle, solved.result.path), describe_result(solved.result)]


def _name(solved: Solved) -> str:
    return ",".join(solved.puzzle.objective)


def _report(group: list[Solved], json: bool, show: bool, is_first: bool) -> None:
    if not json:
        rows = [["objective", "number", "sum", "length", "turns", "status", "seconds"]]
        for solved in group:
            result = solved.result
            measures = ["-" if m is None else str(m) for m in (result.number, result.sum, result.length, result.turns)]
            rows.append([_name(solved), *measures, result.status, f"{result.seconds:.2f}"])
        console.show([*[""] * (not is_first), *table(rows)])
    if group[0].result.status == "infeasible":
        console.note(f"no path: {group[0].result.reason}")
    if show:
        blocks = [
            [_name(each) + " (not proved)" * (not each.result.proved), *draw(each.puzzle, each.result.path)]
            for each in group
        ]
        console.show(["", *side_by_side(blocks, shutil.get_terminal_size((120, 24)).columns)], as_note=json)
