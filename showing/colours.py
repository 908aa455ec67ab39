"""A colour for each of several paths, on a terminal and in a picture."""

import colorsys
from collections.abc import Mapping
from functools import lru_cache
from itertools import count, filterfalse
from typing import Self

_NAMED = {"R": "#c81e1e", "B": "#1d4ed8", "G": "#15803d", "Y": "#b89500", "O": "#ea6a0c"}
_TERMINAL = [9, 12, 10, 11, 208, 13, 14, 5, 6, *(16 + 43 * step % 216 for step in range(1, 216))]
"""First the named ones, and then those that every terminal has."""
_PICTURE = [*_NAMED.values(), "#a21caf", "#0e7490", "#6d28d9", "#57534e"]
_GOLDEN_TURN = 0.381966
"""Hues so far apart never come close for long."""


class Coloured(str):
    """A line of a drawing. For some of its columns it knows the number of the path that is drawn there."""

    colours: Mapping[int, int]

    def __new__(cls, text: str, colours: Mapping[int, int]) -> Self:
        line = super().__new__(cls, text)
        line.colours = colours
        return line


def colours_of(line: str) -> Mapping[int, int]:
    return line.colours if isinstance(line, Coloured) else {}


@lru_cache
def colour_numbers(names: tuple[str, ...]) -> list[int]:
    """A pair that is named after a colour gets it, and no other pair does."""
    own = {name: list(_NAMED).index(name.upper()) for name in names if name.upper() in _NAMED}
    if len(set(own.values())) < len(own):  # both r and R
        own = {name: number for name, number in own.items() if name.isupper()}
    spare = filterfalse(set(own.values()).__contains__, count())
    return [own[name] if name in own else next(spare) for name in names]


def on_a_terminal(number: int) -> str:
    return f"color({_TERMINAL[number % len(_TERMINAL)]})"


def in_a_picture(number: int) -> str:
    """Each is dark enough for white text."""
    if number < len(_PICTURE):
        return _PICTURE[number]
    parts = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, (0.42, 0.3, 0.36)[number % 3], 0.75)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
