"""Long division along the path, for the part of a modulus that no sum of digits settles."""

from gridwalk.models.board import Path
from gridwalk.models.encodings.carrying import carry
from gridwalk.models.encodings.model import Expression, PathModel

LIMB = 10**10
"""Small enough that the domains of all the variables on the largest grid add up to less than 2^63."""
_MOST_FOR_CHAINS = 10**9
"""The square of a divisor must fit 64 bits."""


def divide_along_path(model: PathModel, divisor: int) -> list[Expression]:
    """Each cell turns the remainder r that it is handed into (base × r + its digit) mod divisor. Returns the last.

    A remainder is written in limbs of 10 digits, so no divisor overflows.
    """
    limbs = limbs_of(divisor)
    base = model.board.base

    def number(name: str, *cell: int) -> list[Expression]:
        highest = [*(LIMB - 1 for _ in limbs[1:]), limbs[-1] if limbs[1:] else divisor - 1]
        return [model.integer(0, most, name, *cell) for most in highest]

    before = {}
    after = {}
    chains = model.chains if divisor <= _MOST_FOR_CHAINS else []
    inner = {cell for cells in chains for cell in cells[1:-1]}
    for cell in model.paced(cell for cell in model.used if cell not in inner):
        before[cell], after[cell] = number("remainder_before", cell), number("remainder", cell)
        times = model.integer(0, base - 1, "quotient", cell)
        columns: list[Expression] = [
            base * old - times * limb - new for old, limb, new in zip(before[cell], limbs, after[cell], strict=True)
        ]
        _adds_to_zero(model, [columns[0] + model.board.values[cell], *columns[1:]])
        if len(limbs) > 1:  # the remainder is below the divisor: with some gap it makes divisor - 1
            gap = zip(after[cell], number("gap", cell), limbs, strict=True)
            columns = [new + slack - limb for new, slack, limb in gap]
            _adds_to_zero(model, [columns[0] + 1, *columns[1:]])
    for index in range(len(limbs)):
        carry(model, {cell: before[cell][index] for cell in before}, {cell: after[cell][index] for cell in after})
    for cells in (way for chain in chains for way in (chain, chain[::-1]) if (way[0], way[1]) in model.arcs):
        _through_chain(model, cells, divisor, after[cells[0]][0], before[cells[-1]][0])
    final = number("last_remainder")
    for cell, last in model.last.items():
        for limb, own in zip(final, after[cell], strict=True):
            model.cp.add(limb == own).only_enforce_if(last)
    return final


def _through_chain(model: PathModel, cells: Path, divisor: int, handed: Expression, handed_on: Expression) -> None:
    """A shortcut's smaller graph has chains of cells that a path takes whole. Their digits are divided in one step."""
    shift = 1
    digits = 0
    base = model.board.base
    for cell in cells[1:-1]:
        shift, digits = base * shift % divisor, (base * digits + model.board.values[cell]) % divisor
    times = model.integer(0, shift, "quotient")
    model.cp.add(shift * handed + digits == times * divisor + handed_on).only_enforce_if(model.arcs[cells[0], cells[1]])


def limbs_of(number: int) -> list[int]:
    return [number] if number < LIMB else [number % LIMB, *limbs_of(number // LIMB)]


def _adds_to_zero(model: PathModel, columns: list[Expression]) -> None:
    """Column addition, lowest limb first."""
    carried: Expression = 0
    for column in columns[:-1]:
        onward = model.integer(-model.board.base - 1, model.board.base + 1, "carry")
        model.cp.add(column + carried == onward * LIMB)
        carried = onward
    model.cp.add(columns[-1] + carried == 0)
