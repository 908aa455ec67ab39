"""A colour for each of several paths, on a terminal and in a picture."""

import colorsys
from collections.abc import Mapping
from typing import Self

_TERMINAL = [9, 12, 10, 11, 13, 14, 1, 4, 2, 3, 5, 6, *(16 + 43 * step % 216 for step in range(1, 216))]
"""First those that every terminal has."""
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


def on_a_terminal(number: int) -> str:
    return f"color({_TERMINAL[number % len(_TERMINAL)]})"


def in_a_picture(number: int) -> str:
    """Each is dark enough for white text."""
    parts = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, (0.42, 0.3, 0.36)[number % 3], 0.75)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)
