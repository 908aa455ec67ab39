"""An objective's value as a program may print it: an integer, a number in its base, or a ratio."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from gridwalk.models.measures.ratio import Ratio
from gridwalk.models.number.measure import DIGITS
from gridwalk.models.objectives import Objective

INTEGER = r"-?[0-9]++"
_RATIO = rf"{INTEGER}(?:/[0-9]++|(?:\.[0-9]++)?+(?:[eE][+-]?[0-9]{{1,3}}+)?+)"
_ERROR_OF_A_FLOAT = Fraction(1, 10**12)
_FEWEST_PLACES = 2
_MOST_CHARACTERS = 1000


def value_pattern(objectives: Sequence[Objective], base: int) -> str:
    if objectives and isinstance(objectives[0].measure, Ratio):
        return _RATIO
    is_lettered = bool(objectives) and objectives[0].measure.is_spelled and base > 10
    return f"-?[0-9A-{DIGITS[base - 1]}a-{DIGITS[base - 1].lower()}]++" if is_lettered else INTEGER


def same_integer(a: str, b: str) -> bool:
    """Compared as text, because `int` refuses very long numbers."""
    sizes = [text.lstrip("-").lstrip("0") for text in (a, b)]
    return sizes[0] == sizes[1] and (not sizes[0] or a.startswith("-") == b.startswith("-"))


def same_ratio(expected: str, got: str) -> bool:
    """A decimal need only be right to the places that it shows, if it shows enough, or as far as a float can be."""
    if len(got) > _MOST_CHARACTERS or re.search("/0+$", got):
        return False
    error = abs(Fraction(got) - Fraction(expected))
    if not re.search("[.eE]", got):
        return error == 0
    places = -int(Decimal(got).as_tuple().exponent)
    if places >= _FEWEST_PLACES and error <= Fraction(1, 2 * 10**places):
        return True
    return error <= _ERROR_OF_A_FLOAT * abs(Fraction(expected))
