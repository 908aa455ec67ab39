"""Which sizes a problem's cases get: those that the user asks for, if the input can carry them."""

from collections.abc import Sequence
from dataclasses import replace

from gridwalk.judge.cases.sizes import Sizes
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.judge.exchange.outputs import Outputs
from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import Size, require_size
from gridwalk.puzzle.boards import lattice_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.traits import cells_by_key
from gridwalk.questions import oracle

_EASY_SIDE = 8
_GROWN_SIDE = 12
"""Beyond it, a right program's arrays may be too small for what no contest would ask."""
_SIDE_TO_OVERFLOW = 36
"""The ways right and down across a square of this side are more than 2^64."""


def sizes_for(puzzle: Puzzle, inputs: Inputs, outputs: Outputs, wanted: Sequence[Size]) -> Sizes:
    own = inputs.own_size
    says = [name in inputs.names or "json" in inputs.names for name in ("rows", "columns")]
    is_square = own[0] == own[1] and not all(says)
    lattice = lattice_of(puzzle)
    floors = 1 if "floors" in inputs.names else lattice.floors
    shape = floors, 2 if lattice.is_hex and lattice.wraps_rows else 1
    if not wanted:
        least, most = _by_default(puzzle, inputs, outputs)
        varies = [any(says)] * 2 if is_square else says
        if _is_tied_to_its_size(puzzle, inputs):
            varies = [False, False]

        def where_it_varies(size: Size) -> Size:
            return size[0] if varies[0] else own[0], size[1] if varies[1] else own[1]

        side = _SIDE_TO_OVERFLOW if _is_modular(outputs) else _GROWN_SIDE
        least, most, reach = map(where_it_varies, (least, most, (side, side)))
        return Sizes(least, most, is_square, *shape, own=own, reach=reach)
    least, most = wanted[0], wanted[-1]
    require_size(*most)
    is_free = inputs.ends_with_grid and not any(says)
    if is_square and any(rows != columns for rows, columns in wanted):
        if not is_free:
            raise InputError("the input does not give both sides, so the grid is square, and --size takes one side")
        is_square = False
    for axis, name in enumerate(("rows", "columns")):
        if not (says[axis] or is_square or is_free or least[axis] == most[axis] == own[axis]):
            raise InputError(f"the input has no {{{name}}}, so --size must keep the file's {own[axis]} {name}")
    sizes = Sizes(least, most, is_square and not is_free, *shape)
    if not least[0] <= sizes.nearest(most)[0] <= most[0]:
        raise InputError(f"on this board the rows are a multiple of {shape[0] * shape[1]}, which --size must allow")
    return sizes


def sizes_like(puzzle: Puzzle, inputs: Inputs, outputs: Outputs, wanted: Sequence[Size], has_values: bool) -> Sizes:
    """A plain puzzle keeps its size, unless all its cells are alike, so that nothing else could vary."""
    rows, columns = size = wanted[0] if wanted else inputs.own_size
    require_size(*size)
    if not (wanted or has_values) and len(legend_of(puzzle).meanings) == 1:
        more = 1 if rows * columns <= _EASY_SIDE * 2 or _is_tied_to_its_size(puzzle, inputs) else 0
        return Sizes((max(1, rows - _EASY_SIDE), max(1, columns - _EASY_SIDE)), (rows + more, columns + more), own=size)
    sizes = replace(sizes_for(puzzle, inputs, outputs, ()), least=size, most=size, shrinks_further=True)
    return replace(sizes, own=None, reach=(0, 0)) if wanted else sizes


def _is_tied_to_its_size(puzzle: Puzzle, inputs: Inputs) -> bool:
    """On another size, [3, 3] might be meant as the last cell."""
    places = cells_by_key(puzzle, "ends", "cells", "pairs", "partners")
    cells = [place for key, place in places if key not in inputs.names and not isinstance(place, str)]
    return bool(puzzle.row_counts or puzzle.column_counts or set(cells) - {(1, 1)})


def _by_default(puzzle: Puzzle, inputs: Inputs, outputs: Outputs) -> tuple[Size, Size]:
    """Up to the file's own size, or further where a right program cannot be slow."""
    own = inputs.own_size
    if not oracle.is_easy(task_of(puzzle), "count" in outputs.counts):
        return (1, 1), own
    side = _SIDE_TO_OVERFLOW if _is_modular(outputs) else _EASY_SIDE
    return (1, 1), (max(own[0], side), max(own[1], side))


def _is_modular(outputs: Outputs) -> bool:
    """Only a large grid has a count that needs reducing."""
    return any(field.modulus for field in outputs.output.fields)
