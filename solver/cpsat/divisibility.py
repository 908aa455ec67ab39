"""Encodings of remainders: of the path's sum, and of the number that it spells."""

from math import gcd

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwalk.solver.cpsat.model import Expression, PathModel
from gridwalk.solver.cpsat.spelling import carry

_LIMB = 10**10
"""Small enough that the domains of all the variables on the largest grid add up to less than 2^63."""


def sum_leaves(model: PathModel, modulus: int, remainder: int) -> None:
    values = model.board.values
    # The smaller of a value and its remainder keeps the weights low, and within 64 bits for any modulus.
    weights = [min(value, value % modulus, key=abs) for value in values]
    low, high = sum(min(0, w) for w in weights), sum(max(0, w) for w in weights)
    quotients = range(-((remainder - low) // modulus), (high - remainder) // modulus + 1)
    total = model.total(weights.__getitem__)
    if not quotients:
        model.cp.add_bool_or([])
    elif len(quotients) == 1:
        model.cp.add(total == quotients[0] * modulus + remainder)
    else:
        model.cp.add(total == model.cp.new_int_var(quotients[0], quotients[-1], "") * modulus + remainder)


def number_is_multiple(model: PathModel, divisor: int) -> None:
    """Threes and nines show in the digit sum, twos and fives in the last digit. The rest takes long division."""
    if gcd(divisor, 9) > 1:
        sum_leaves(model, gcd(divisor, 9), 0)
    for cell, last in model.last.items():
        if model.board.values[cell] % gcd(divisor, 10):
            model.cp.add(last == 0)
    if 90 % divisor:
        _divide_along_path(model, divisor)


def _divide_along_path(model: PathModel, divisor: int) -> None:
    """Each cell turns the remainder r that it is handed into (10 r + its digit) mod divisor.

    A remainder is written in limbs of 10 digits, so no divisor overflows.
    """
    limbs = _limbs(divisor)
    top = min(divisor, _LIMB) - 1

    def number() -> list[IntVar]:
        return [model.cp.new_int_var(0, top, "") for _ in limbs]

    before, after = {}, {}
    for cell in model.paced(model.used):
        before[cell], after[cell] = number(), number()
        times = model.cp.new_int_var(0, 9, "")
        columns: list[Expression] = [
            10 * old - times * limb - new for old, limb, new in zip(before[cell], limbs, after[cell], strict=True)
        ]
        _adds_to_zero(model, [columns[0] + model.board.values[cell], *columns[1:]])
        if len(limbs) > 1:  # the remainder is below the divisor: with some gap it makes divisor - 1
            gap = zip(after[cell], number(), limbs, strict=True)
            columns = [new + slack - limb for new, slack, limb in gap]
            _adds_to_zero(model, [columns[0] + 1, *columns[1:]])
    for index in range(len(limbs)):
        carry(model, {cell: before[cell][index] for cell in before}, {cell: after[cell][index] for cell in after})
    for cell, last in model.last.items():
        model.cp.add(LinearExpr.sum(after[cell]) == 0).only_enforce_if(last)


def _limbs(number: int) -> list[int]:
    return [number] if number < _LIMB else [number % _LIMB, *_limbs(number // _LIMB)]


def _adds_to_zero(model: PathModel, columns: list[Expression]) -> None:
    """Column addition, lowest limb first."""
    carried: Expression = 0
    for column in columns[:-1]:
        onward = model.cp.new_int_var(-11, 11, "")
        model.cp.add(column + carried == onward * _LIMB)
        carried = onward
    model.cp.add(columns[-1] + carried == 0)
