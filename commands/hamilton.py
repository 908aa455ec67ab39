"""`hamilton` and `crosscheck`, and `solve` on the hamilton problem's input."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, Json, Limits
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import EngineFault, PuzzleError, plural
from gridwalk.models.basics.grid import require_size
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.puzzle.classics import Shape, hamilton_keys
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.tours import RULE, Tour, Tours, compared_with_rule, model_tour, tour_result, yes_or_no
from gridwalk.reading.contest import Cases, read_side
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw
from gridwalk.solver.control.pool import in_order
from gridwalk.solver.cpsat.circuit import load_cpsat


def hamilton(
    rows: Annotated[str, Argument(metavar="N")],
    columns: Annotated[str, Argument(metavar="M")],
    engines: Engines,
    limits: Limits,
    output: Output,
) -> Exit:
    """Can a path cover an N by M grid and end beside its start? Prints Yes or No, and why.

    \b
    gridwalk hamilton 4 5 --show
    gridwalk hamilton 21 21 --engine cpsat
    """
    shape = read_side(rows), read_side(columns)
    tours = _tours(engines, limits, output)
    if tours.uses_model(shape):
        _require_model(shape)
    with progress("solving"):
        tour = tours.answer(shape)
    _print(tour, output)
    agreement = " and ".join(tour.engines) + (" agree" if len(tour.engines) > 1 else "")
    if tour.exists is None:
        output.stopped(f"{tour.reason} ({agreement})")
    elif not output.json:
        console.out(f"{tour.reason} ({agreement})")
    _illustrate(tour, output)
    return output.finish()


def answer_shapes(shapes: Cases[Shape], engines: Engines, limits: Limits, output: Output, parameters: str) -> Exit:
    tours = _tours(engines, limits, output, parameters)
    unchecked = 0
    if engines.engine == "cpsat":
        for line, shape in shapes.with_lines():
            try:
                _require_model(shape)
            except PuzzleError as error:
                raise shapes.text.error(line, str(error)) from None
    with progress("solving", shapes.count) as bar:
        for shape in shapes:
            if tours.uses_model(shape):
                console.flush()  # lines go out in bulk, but never wait behind a solve
            tour = tours.answer(shape)
            _print(tour, output)
            if tour.exists is None:
                output.stopped(f"{shape[0]}x{shape[1]}: {tour.reason}")
            _illustrate(tour, output)
            unchecked += tour.engines == (RULE,)
            bar.done += 1
    if engines.cross_check and unchecked:
        console.note(f"{plural(unchecked, 'shape is', 'shapes are')} too large for a second engine; the rule answered")
    return output.finish()


def crosscheck(
    limits: Limits,
    up_to: Annotated[int, Option(min=1, metavar="SIDE", help="Check every shape with both sides up to this.")] = 12,
    json: Json = False,
) -> Exit:
    """Test the AddCircuit model and the closed-form rule against each other, on every shape.

    \b
    gridwalk crosscheck --up-to 12
    """
    _require_model((up_to, up_to))
    sides = range(1, up_to + 1)
    workers = limits.budget().workers
    load_cpsat(limits.budget())  # once, before the workers are forked
    work = partial(_model_one, replace(limits, workers=1))
    marks: dict[Shape, str] = {}
    faults = []
    with (
        progress("solving", up_to**2) as bar,
        closing(in_order(work, product(sides, sides), workers)) as found,
    ):
        for tour in found:
            try:
                compared_with_rule(tour)
                marks[tour.shape] = yes_or_no(tour.exists)[0]
            except EngineFault as fault:
                marks[tour.shape] = "!"
                faults.append(str(fault))
            bar.done += 1
            if json:
                agrees = None if tour.exists is None else marks[tour.shape] != "!"
                console.out_json({**_fields(tour), "agrees": agrees})
    stopped = list(marks.values()).count("?")
    if not json:
        console.out("   " + "".join(f"{side:>4}" for side in sides))
        for rows in sides:
            console.out(f"{rows:>3}" + "".join(f"{marks[rows, columns]:>4}" for columns in sides))
        console.out("Y: both say Yes, and the tour was checked. N: both say No.")
        summary = f"CP-SAT and the rule agree on {len(marks) - len(faults) - stopped} of {len(marks)} shapes"
        if faults:
            summary += f"; {len(faults)} disagree (!)"
        if stopped:
            summary += f"; {stopped} unproved (?)"
        console.out(summary)
    for message in faults:
        console.note(message)
    if faults:
        return Exit.FAULT
    return Exit.STOPPED if stopped else Exit.ANSWERED


def _model_one(limits: Limits, shape: Shape) -> Tour:
    return model_tour(shape, "cpsat", limits.budget())


def _tours(engines: Engines, limits: Limits, output: Output, parameters: str = "") -> Tours:
    is_drawn = output.show or output.draw is not None
    return Tours(engines.engine, partial(limits.budget, parameters), engines.cross_check, is_drawn)


def _require_model(shape: Shape) -> None:
    try:
        require_size(*shape, MAX_MODEL_CELLS)
    except PuzzleError as error:
        raise PuzzleError(f"{error} for a model; the rule answers any size") from None


def _fields(tour: Tour) -> dict[str, object]:
    shape = {"rows": tour.shape[0], "columns": tour.shape[1]}
    answer = {"answer": None if tour.exists is None else yes_or_no(tour.exists), "engines": tour.engines}
    return {**tour_result(tour).model_dump(exclude={"seconds"}), **shape, **answer}


def _print(tour: Tour, output: Output) -> None:
    if output.json:
        console.out_json(_fields(tour))
    else:
        console.out(yes_or_no(tour.exists), flush=False)


def _illustrate(tour: Tour, output: Output) -> None:
    if not (output.show or output.draw):
        return
    name = f"{tour.shape[0]}x{tour.shape[1]}"
    if tour.engines == (RULE,):
        console.note(f"{name}: the rule builds no tour to draw; --engine cpsat does")
        return
    puzzle = Puzzle(**hamilton_keys(tour.shape))
    if output.show and tour.path:
        output.drawing(draw(puzzle, tour.path))
    output.add(Panel(puzzle, tour_result(tour), name))
