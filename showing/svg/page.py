"""A page of puzzles to print. It fits both A4 and Letter, inside a printer's margins."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_ON_A_PAGE
from gridwalk.models.genres import GENRES
from gridwalk.models.hint import Level
from gridwalk.models.result import Result
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.svg.board import Drawn
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.svg.shapes import CELL, FAINT, INK, document, text

_WIDTH_MM, _HEIGHT_MM = 186, 250
_UNITS_A_MM = 4
_WIDTH, _HEIGHT = _UNITS_A_MM * _WIDTH_MM, _UNITS_A_MM * _HEIGHT_MM
_LARGEST_CELL = 16 * _UNITS_A_MM
_GAP = 28
_LABEL = 24
_RULE_LINE = 17
_LETTERS_A_LINE = 115


def require_a_page(puzzles: int) -> None:
    if not 1 <= puzzles <= MAX_ON_A_PAGE:
        raise InputError(f"a page holds from 1 to {MAX_ON_A_PAGE} puzzles, not {puzzles}")


def page(rated: Sequence[tuple[Puzzle, Result, Level]], has_solutions: bool) -> str:
    panels = [
        Panel(puzzle, solution if has_solutions else None, f"{number}. {level}")
        for number, (puzzle, solution, level) in enumerate(rated, 1)
    ]
    genres = [GENRES[name] for name in dict.fromkeys(panel.puzzle.genre for panel in panels) if name]
    title = ", ".join(genre.name.capitalize() for genre in genres) or "Puzzles"
    rules = [line for genre in genres for line in textwrap.wrap(genre.rule, _LETTERS_A_LINE)]
    parts = [text((_WIDTH / 2, 24), f"{title}: solutions" if has_solutions else title, 28, INK, bold=True)]
    parts += [text((_WIDTH / 2, 58 + _RULE_LINE * row), line, 13, FAINT) for row, line in enumerate(rules)]
    parts += _boards(panels, top=60 + _RULE_LINE * len(rules))
    return document(_WIDTH, _HEIGHT, parts, (f"{_WIDTH_MM}mm", f"{_HEIGHT_MM}mm"))


def _boards(panels: Sequence[Panel], top: float) -> Iterator[str]:
    """In as many columns as make the cells largest."""
    boards = [Drawn(panel.as_look(), is_large=False) for panel in panels]
    widest, tallest = max(board.width for board in boards), max(board.height for board in boards)

    def room(across: int) -> tuple[float, float]:
        return _WIDTH / across, (_HEIGHT - top) / math.ceil(len(boards) / across)

    def scale(across: int) -> float:
        width, height = room(across)
        return min((width - _GAP) / widest, (height - _GAP - _LABEL) / tallest, _LARGEST_CELL / CELL)

    across = max(range(1, len(boards) + 1), key=scale)
    width, height = room(across)
    size = scale(across)
    for index, (panel, board) in enumerate(zip(panels, boards, strict=True)):
        middle = (index % across + 0.5) * width
        y = top + index // across * height + (height - tallest * size + _LABEL) / 2
        yield text((middle, y - _LABEL / 2 - 2), panel.heading, 15, INK, bold=True)
        yield f'<g transform="translate({middle - board.width * size / 2:.1f} {y:.1f}) scale({size:.4f})">'
        yield from board.parts()
        yield "</g>"
