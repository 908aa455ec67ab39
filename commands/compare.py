"""`compare`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.batches import Solved, solve_all
from gridwalk.commands.console import Exit
from gridwalk.commands.front import print_front
from gridwalk.commands.options import Engines, File, Inside, Limits, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.models.result import Result
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.questions.question import Question
from gridwalk.questions.solving import explained
from gridwalk.reading.flags import flag_value
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw_result, side_by_side


def compare(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    output: Output,
    pareto: Annotated[bool, Option("--pareto", help="For two objectives: the pairs that no path beats.")] = False,
) -> Exit:
    """Solve a puzzle once for each --objective, and print a row for each.

    \b
    gridwalk compare sum-path --objective min-length --objective min-turns,max-length --show
    gridwalk compare toll-road --objective min-length --objective max-sum --pareto
    """
    options = solving_options(engines, limits, inside)
    if pareto:
        return print_front(Question(flags.read_one(file, "--pareto"), **options), output)
    if not flags.objective:
        raise InputError("compare needs objectives, as in --objective min-length --objective max-sum,min-turns")
    source = replace(flags, objective=flags.objective[:1]).read(file, unsaid="objective")  # each row names its own
    objectives = [flag_value("objective", written) for written in flags.objective]

    def variants() -> Iterator[Puzzle]:
        try:
            yield from (changed(puzzle, objective=each) for puzzle in source.puzzles() for each in objectives)
        except PuzzleError as error:
            raise source.text.error(None, str(error)) from None

    group: list[Solved] = []
    for number, (puzzle, result) in enumerate(solve_all(variants(), sum(1 for _ in variants()), options), 1):
        if not group:  # the reason is the same for every objective
            result = explained(puzzle, result, options)
        group.append((puzzle, result))
        if not result.proved:
            output.code = Exit.STOPPED
        output.emit("" if number > 1 and len(group) == 1 else None, {"objective": _name(puzzle), **result.model_dump()})
        output.add(Panel(puzzle, result, _name(puzzle)))
        if len(group) == len(objectives):
            _report(group, output)
            group.clear()
    return output.finish()


def _name(puzzle: Puzzle) -> str:
    return ",".join(puzzle.objective)


def _report(group: list[Solved], output: Output) -> None:
    if not output.json:
        rows = [["objective", "value", "number", "sum", "length", "turns", "status", "seconds"]]
        rows += [_row(puzzle, result) for puzzle, result in group]
        has_formulas = any(" " in _name(puzzle) for puzzle, _ in group)  # other values have a column already
        console.show(console.table(rows if has_formulas else [[name, *rest] for name, _, *rest in rows]))
    _, first = group[0]
    if first.status == "infeasible":
        output.note(f"no path: {first.reason}")
    if output.show:
        headings = [_name(puzzle) if result.proved else f"{_name(puzzle)} (not proved)" for puzzle, result in group]
        blocks = [[heading, *draw_result(*solved)] for heading, solved in zip(headings, group, strict=True)]
        output.drawing(["", *side_by_side(blocks)])


def _row(puzzle: Puzzle, result: Result) -> list[str]:
    measures = ["-" if each is None else str(each) for each in (result.number, result.sum, result.length, result.turns)]
    return [_name(puzzle), ",".join(map(str, result.values)) or "-", *measures, result.status, f"{result.seconds:.2f}"]
