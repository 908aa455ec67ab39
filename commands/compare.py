"""`compare`."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from typer import Option

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.batches import Solved, solve_all
from gridwalk.commands.console import Exit
from gridwalk.commands.front import print_front
from gridwalk.commands.options import Engines, File, Inside, Json, Limits, Pictures, PuzzleFlags, solving_options
from gridwalk.models.basics.errors import InputError, PuzzleError
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.reading.flags import flag_value
from gridwalk.showing.answers import describe_states
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw, side_by_side


def compare(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    pictures: Pictures,
    pareto: Annotated[bool, Option("--pareto", help="For two objectives: the pairs that no path beats.")] = False,
    json: Json = False,
) -> Exit:
    """Solve a puzzle once for each --objective, and print a row for each.

    \b
    gridwalk compare sum-path --objective min-length --objective min-turns,max-length --show
    gridwalk compare toll-road --objective min-length --objective max-sum --pareto
    """
    options = solving_options(engines, limits, inside)
    if pareto:
        return print_front(flags.read(file), options, pictures, json)
    if not flags.objective:
        raise InputError("compare needs objectives, as in --objective min-length --objective max-sum,min-turns")
    source = replace(flags, objective=flags.objective[:1]).read(file)
    objectives = [flag_value("objective", written) for written in flags.objective]

    def variants() -> Iterator[Puzzle]:
        try:
            yield from (changed(puzzle, objective=each) for puzzle in source.puzzles() for each in objectives)
        except PuzzleError as error:
            raise source.text.error(None, str(error)) from None

    code, group, panels = Exit.ANSWERED, list[Solved](), list[Panel]()
    for index, (puzzle, result) in enumerate(solve_all(variants(), sum(1 for _ in variants()), options)):
        if result.status == "infeasible" and not group:  # the reason is the same for every objective
            result = result.model_copy(update={"reason": api.explanation(puzzle, result.seconds, **options)})
        group.append((puzzle, result))
        code = code if result.proved else Exit.STOPPED
        if json:
            console.out_json({"objective": _name(puzzle), **result.model_dump()})
        if pictures.wants(panels):
            panels.append(Panel(puzzle, result, _name(puzzle)))
        if len(group) == len(objectives):
            _report(group, json, pictures.show, is_first=index < len(objectives))
            group.clear()
    pictures.save(panels)
    return code


def _name(puzzle: Puzzle) -> str:
    return ",".join(puzzle.objective)


def _report(group: list[Solved], json: bool, show: bool, is_first: bool) -> None:
    if not json:
        rows = [["objective", "number", "sum", "length", "turns", "status", "seconds"]]
        for puzzle, result in group:
            measures = ["-" if m is None else str(m) for m in (result.number, result.sum, result.length, result.turns)]
            rows.append([_name(puzzle), *measures, result.status, f"{result.seconds:.2f}"])
        if any(" " in _name(puzzle) for puzzle, _ in group):  # a formula's value is in none of those columns
            for row, values in zip(rows, [["value"], *(result.values or "-" for _, result in group)], strict=True):
                row.insert(1, ",".join(map(str, values)))
        console.show([*[""] * (not is_first), *console.table(rows)])
    if group[0][1].status == "infeasible":
        console.note(f"no path: {group[0][1].reason}")
    if show:
        blocks = [
            [_name(p) + " (not proved)" * (not result.proved), *draw(p, result._cells), *describe_states(result)]
            for p, result in group
        ]
        console.show(["", *side_by_side(blocks, shutil.get_terminal_size((120, 24)).columns)], as_note=json)
