"""A line of a template as a pattern that reads what the line writes, however it is spaced."""

import re
from dataclasses import dataclass
from functools import cache

from gridwalk.formats.keys.templates import Field, Line

_INTEGER = r"-?[0-9]++"
_PAIR = r"[0-9]++,[0-9]++"
_PATTERNS = {
    "start": r"[0-9]++\s++[0-9]++",
    "end": r"[0-9]++\s++[0-9]++",
    "json": r'\[(?:\s*+\[(?:"(?:[^"\\]|\\.)*+"|[^\[\]"])*+\]\s*+,?)++\s*+\]',
    "moves": r"[UDLR]*+",
    "cells": rf"{_PAIR}(?:\s++{_PAIR})*",
    "values": rf"{_INTEGER}(?:\s++{_INTEGER})*",
}


@dataclass(frozen=True)
class LinePattern:
    fields: tuple[Field, ...]
    exact: re.Pattern[str]
    any_case: re.Pattern[str]

    def read(self, text: str, any_case: bool = False) -> list[tuple[Field, str]] | None:
        found = (self.any_case if any_case else self.exact).fullmatch(text.strip())
        return found and list(zip(self.fields, found.groups(), strict=True))


@cache
def pattern_of(line: Line) -> LinePattern:
    pieces = [
        _spaced_freely(piece) if isinstance(piece, str) else f"((?-i:{_PATTERNS.get(piece.name, _INTEGER)}))"
        for piece in line
    ]
    fields, pattern = tuple(piece for piece in line if isinstance(piece, Field)), "".join(pieces)
    return LinePattern(fields, re.compile(pattern), re.compile(pattern, re.IGNORECASE))


def _spaced_freely(text: str) -> str:
    """A space stands for any run of them, which may be missing at either end of the line."""
    return r"(?:\s++|\A|\Z|(?<=\s))".join(map(re.escape, re.split(r"\s+", text)))


def line_text(line: Line) -> str:
    return "".join(map(str, line))
