"""Whether a problem's exchange suits its puzzle: it must carry every case, and ask only what the best paths settle."""

from collections.abc import Iterator

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.judge.exchange.outputs import Outputs
from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.basics.grid import OPEN
from gridwalk.models.basics.ranges import Range
from gridwalk.models.genres.genre import SettableGenre
from gridwalk.models.measures.ratio import Ratio
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.exchange.table import AMOUNTS, FRAMES, GRID_FORMS, MEASURED, SIDES
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.splitting import split_row
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.puzzle.translation import NAMED
from gridwalk.showing.paths import require_form


def input_faults(puzzle: Puzzle, inputs: Inputs) -> Iterator[str]:
    board = board_of(puzzle)
    names = inputs.names
    if not names:
        yield "it names no field, so every case would be the same"
    if names.isdisjoint(GRID_FORMS) and legend_of(puzzle).meanings.keys() != {OPEN}:
        yield "it has no {grid}, {map} or {json}, so a program would not see the cells"
    for key, cells in (("start", board.starts), ("end", board.ends)):
        may_be_one_cell = len(cells) == 1 or getattr(puzzle, key) == "any"
        if key in names and (puzzle.closed or not may_be_one_cell):
            yield f"{{{key}}} is one cell, but the puzzle's {key} is not"
    for key in names.intersection(AMOUNTS):
        if (own := getattr(puzzle, key)) is None:
            yield f"{{{key}}} needs the key {key}, whose value it varies"
        elif isinstance(own, Range) and None not in (own.min, own.max) and own.min != own.max:
            yield f"{{{key}}} could be either end of the range {own}"
    for name in names & inputs.notation.texts:
        if len(str(inputs.constants[name]).split()) != 1:
            yield f"{{{name}}} is one word, which {quoted(inputs.constants[name])} is not"
    told = {field.name for field in inputs.template.fields if not field.is_formula}
    if "json" in names:
        told.update(SIDES)
    elif told.intersection(GRID_FORMS):
        told.add("columns")
    for field in inputs.template.fields * len(inputs.template.fields):
        if inputs.can_solve(field, field.needs - told):
            told |= field.needs
    for name in sorted(names - told):
        yield f"{name} cannot be worked out from it; give it a field of its own"
    order = [name for field in inputs.template.fields for name in sorted(field.needs)]
    if "rows" in order and any(name in ("grid", "map") for name in order[: order.index("rows")]):
        yield "{rows} must come before the grid, or nothing shows where the grid ends"
    if inputs.frame not in FRAMES and (closing := inputs.notation.read(inputs.lines[0], inputs.frame)):
        sides = [text for field, text in closing if field.name in ("rows", "columns")]
        if sides and all(int(text) > 0 for text in sides):
            yield f"the closing line {quoted(inputs.frame)} could also begin a case"


def unwritable_cells(alphabet: Alphabet, inputs: Inputs) -> Iterator[str]:
    advice = "use {grid}, or say packed = true if each digit of the file's grid is a cell"
    for text in map(str, alphabet.extremes()):
        if "map" in inputs.names and (len(text) != 1 or text.isspace()):
            yield f"{{map}} has one visible character a cell, so it cannot hold {quoted(text)}; {advice}"
        if "grid" in inputs.names and split_row(text) != [text]:
            yield f"{{grid}} separates cells with spaces, so it cannot hold {quoted(text)}; use {{json}}"


def unfit_for_clues(puzzle: Puzzle, inputs: Inputs, has_values: bool) -> Iterator[str]:
    """The cases of a named puzzle are made of its clues alone."""
    if not isinstance(legend_of(puzzle).genre, SettableGenre):
        yield f"cases cannot be made for {puzzle.genre}; solve --problem and check --problem still take it"
    if has_values or inputs.names - {"rows", "columns", *GRID_FORMS} or not inputs.names.intersection(GRID_FORMS):
        yield f"the cases of {puzzle.genre} vary only in their size and their clues"
    for key in ("slide", "jump", "portals", "floors"):
        if key in keys_in_force(puzzle):
            yield f"cases cannot be made for {puzzle.genre} with {key}; solve and check still take it"
    if "map" in inputs.names and puzzle.genre in ("hidato", "numbrix", "zip", "numberlink"):
        yield "{map} has one character a cell, so it cannot hold the number 10; use {grid}"


def output_faults(puzzle: Puzzle, outputs: Outputs) -> Iterator[str]:
    names = outputs.names
    for field in [*outputs.claims[True], *outputs.claims[False]]:
        if "case" in field.needs:
            yield f"{field} mixes the case's number with its answer"
    if legend_of(puzzle).has_pairs:
        for name in sorted(names & {"moves", "cells", "values"}):
            yield f"{{{name}}} is one path, so it cannot go with pairs; use {{grid}}"
    is_a_ratio = any(isinstance(objective.measure, Ratio) for objective in objectives_in(puzzle)[:1])
    is_in_a_formula = any(field.is_formula and "value" in field.needs for field in outputs.claims[True])
    if is_a_ratio and is_in_a_formula:
        yield "{value} is a ratio, so it stands alone, and in no formula"
    if "count_ends" in names and legend_of(puzzle).has_pairs:
        yield "with pairs the ends are given, so {count_ends} has nothing to count"
    if "value" in names and not puzzle.objective:
        yield "{value} needs an objective"
    if outputs.output == outputs.none and not outputs.counts:
        yield "it is the same as none, so an answer would say nothing"
    for form in ("moves", "grid"):
        try:
            require_form(puzzle, form if form in names else None)
        except InputError as error:
            yield str(error).replace("--print moves", "{moves}").replace("--print cells", "{cells}")
    for name in unsettled(puzzle):
        if name in names and not outputs.prints_path:
            yield f"best paths may differ in {{{name}}}; print the path too, or make {name} an objective"


def unsettled(puzzle: Puzzle) -> list[str]:
    return [name for name in MEASURED if not _is_settled(puzzle, name)]


def _is_settled(puzzle: Puzzle, name: str) -> bool:
    alike = ("length", "steps") if name in ("length", "steps") else (name,)
    if any(each.measure == NAMED[other] for each in objectives_in(puzzle) for other in alike):
        return True
    allowed = getattr(puzzle, alike[0], None)
    return (allowed is not None and allowed.min == allowed.max) or (
        puzzle.visit_all and not puzzle.revisits and name != "turns"
    )
