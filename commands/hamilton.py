"""`hamilton` and `crosscheck`, and `solve` on the hamilton problem's input."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, Json, Limits, Pictures
from gridwalk.commands.pool import in_order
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
from gridwalk.solver.cpsat.stages import load_cpsat


def hamilton(
    rows: Annotated[str, Argument(metavar="N")],
    columns: Annotated[str, Argument(metavar="M")],
    engines: Engines,
    limits: Limits,
    pictures: Pictures,
    json: Json = False,
) -> Exit:
    """Can a path cover an N by M grid and end beside its start? Prints Yes or No, and why.

    \b
    gridwalk hamilton 4 5 --show
    gridwalk hamilton 21 21 --engine cpsat
    """
    shape = read_side(rows), read_side(columns)
    tours = _tours(engines, limits, pictures)
    if tours.uses_model(shape):
        _require_model(shape)
    with progress("solving"):
        tour = tours.answer(shape)
    panels: list[Panel] = []
    _print(tour, json)
    if not json:
        agreement = " and ".join(tour.engines) + (" agree" if len(tour.engines) > 1 else "")
        (console.note if tour.exists is None else console.out)(f"{tour.reason} ({agreement})")
    _illustrate(tour, pictures, json, panels)
    pictures.save(panels)
    return Exit.STOPPED if tour.exists is None else Exit.ANSWERED


def answer_shapes(
    shapes: Cases[Shape], engines: Engines, limits: Limits, pictures: Pictures, json: bool, parameters: str
) -> Exit:
    tours, code, panels = _tours(engines, limits, pictures, parameters), Exit.ANSWERED, list[Panel]()
    if engines.engine == "cpsat":
        for line, shape in shapes.with_lines():
            try:
                _require_model(shape)
            except PuzzleError as error:
                raise shapes.text.error(line, str(error)) from None
    unchecked = 0
    with progress("solving", shapes.count) as bar:
        for shape in shapes:
            if tours.uses_model(shape):
                console.flush()  # lines go out in bulk, but never wait behind a solve
            tour = tours.answer(shape)
            _print(tour, json)
            if tour.exists is None:
                code = Exit.STOPPED
                console.note(f"{shape[0]}x{shape[1]}: {tour.reason}")
            _illustrate(tour, pictures, json, panels)
            unchecked += tour.engines == (RULE,)
            bar.done += 1
    if engines.cross_check and unchecked:
        console.note(f"{plural(unchecked, 'shape is', 'shapes are')} too large for a second engine; the rule answered")
    pictures.save(panels)
    return code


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
    sides, workers = range(1, up_to + 1), limits.budget().workers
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
        console.out(
            summary + f"; {len(faults)} disagree (!)" * bool(faults) + f"; {stopped} unproved (?)" * bool(stopped)
        )
    for message in faults:
        console.note(message)
    return Exit.FAULT if faults else Exit.STOPPED if stopped else Exit.ANSWERED


def _model_one(limits: Limits, shape: Shape) -> Tour:
    return model_tour(shape, "cpsat", limits.budget())


def _tours(engines: Engines, limits: Limits, pictures: Pictures, parameters: str = "") -> Tours:
    drawn = pictures.show or pictures.draw is not None
    return Tours(engines.engine, partial(limits.budget, parameters), engines.cross_check, drawn)


def _require_model(shape: Shape) -> None:
    try:
        require_size(*shape, MAX_MODEL_CELLS)
    except PuzzleError as error:
        raise PuzzleError(f"{error} for a model; the rule answers any size") from None


def _fields(tour: Tour) -> dict[str, object]:
    shape = {"rows": tour.shape[0], "columns": tour.shape[1]}
    answer = {"answer": None if tour.exists is None else yes_or_no(tour.exists), "engines": tour.engines}
    return {**tour_result(tour).model_dump(exclude={"seconds"}), **shape, **answer}


def _print(tour: Tour, json: bool) -> None:
    if json:
        console.out_json(_fields(tour))
    else:
        console.out(yes_or_no(tour.exists), flush=False)


def _illustrate(tour: Tour, pictures: Pictures, json: bool, panels: list[Panel]) -> None:
    if not (pictures.show or pictures.draw):
        return
    name = f"{tour.shape[0]}x{tour.shape[1]}"
    if tour.engines == (RULE,):
        console.note(f"{name}: the rule builds no tour to draw; --engine cpsat does")
        return
    puzzle = Puzzle(**hamilton_keys(tour.shape))
    if pictures.show and tour.path:
        console.show(draw(puzzle, tour.path), as_note=json)
    if pictures.wants(panels):
        panels.append(Panel(puzzle, tour_result(tour), name))
