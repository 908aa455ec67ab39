"""Boards as the panels of one SVG picture."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridwalk.models.result import Result
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.answers import describe_result
from gridwalk.showing.looks import Look, look_of
from gridwalk.showing.safe_text import one_line
from gridwalk.showing.svg.board import Drawn
from gridwalk.showing.svg.shapes import CELL, END, FAINT, INK, START, Point, disc, document, square, text

_MARGIN = 20
_HEADING = 34
_FOOTER = 62
_COUNTS = 36
_SEAM, _AXES = 16, 32
_LETTERS_A_LINE, _LINE = 70, 18
_MOST_LARGE_CELLS = 2500
_SMALL_CELL = 10


@dataclass(frozen=True)
class Panel:
    puzzle: Puzzle
    result: Result | None = None
    heading: str = ""
    look: Look | None = None
    """In place of the result's plain one."""
    words: str = ""
    """Sentences to stand under it."""

    def as_look(self) -> Look:
        return self.look or look_of(self.puzzle, self.result.cells if self.result else None)


def picture(panels: Sequence[Panel]) -> str:
    """One document, with the panels in rows."""
    looks = [panel.as_look() for panel in panels]
    is_large = any(len(look.board.values) > _MOST_LARGE_CELLS and look.line == "arrows" for look in looks)
    boards = [Drawn(look, is_large) for look in looks]
    scale = _SMALL_CELL / CELL if is_large else 1
    headings = [one_line(panel.heading or panel.puzzle.title or "")[:120] for panel in panels]
    captions = list(map(_caption, panels))
    has_counts = any(panel.puzzle.row_counts or panel.puzzle.column_counts for panel in panels)
    rim = 0 if all(look.board.is_flat for look in looks) else _SEAM
    if any(look.has_axes for look in looks):
        rim = _AXES
    edge = _COUNTS if has_counts else rim
    sentences = [textwrap.wrap(one_line(panel.words), _LETTERS_A_LINE) for panel in panels]
    widths = [board.width * scale + 2 * edge for board in boards]
    widths += [10 * len(heading) for heading in headings] + [7 * len(caption) for caption in captions]
    widths += [7 * len(line) for lines in sentences for line in lines]
    width = math.ceil(max(widths, default=0)) + 2 * _MARGIN
    top = _MARGIN + edge + (_HEADING if any(headings) else 0)
    has_footer = any(captions) or any(look.line == "arrows" for look in looks)
    tallest = max((board.height for board in boards), default=0)
    height = top + math.ceil(tallest * scale) + rim + (_FOOTER if has_footer else _MARGIN)
    height += _LINE * max(map(len, sentences), default=0)
    across = max(1, len(panels) if len(panels) <= 4 else math.ceil(math.sqrt(len(panels))))
    parts: list[str] = []
    for index, board in enumerate(boards):
        middle, bottom = board.width * scale / 2, board.height * scale + rim
        x, y = index % across * width + width / 2 - middle, index // across * height + top
        parts += [f'<g transform="translate({x:g} {y})">', f'<g transform="scale({scale:g})">', *board.parts(), "</g>"]
        parts.append(text((middle, -22 - edge), headings[index], 17, INK, bold=True))
        parts.append(text((middle, bottom + 20), captions[index], 12, INK))
        parts += [text((middle, bottom + _LINE * row), line, 13, INK) for row, line in enumerate(sentences[index], 1)]
        if board.look.path and not board.board.closed and board.look.line == "arrows":
            parts += _legend((middle, bottom + 41))
        parts.append("</g>")
    return document(across * width, max(1, math.ceil(len(panels) / across)) * height, parts)


def _caption(panel: Panel) -> str:
    """The solution of a named puzzle speaks for itself."""
    is_plain = panel.puzzle.genre and not panel.puzzle.objective and panel.result and panel.result.status == "optimal"
    return one_line(describe_result(panel.puzzle, panel.result))[:160] if panel.result and not is_plain else ""


def _legend(centre: Point) -> Iterator[str]:
    x, y = centre
    yield disc((x - 50, y), 6, f'fill="{START}"')
    yield text((x - 25, y), "start", 12, FAINT)
    yield square((x + 16, y), 12, f'rx="2" fill="{END}"')
    yield text((x + 39, y), "end", 12, FAINT)
