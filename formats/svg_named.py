"""A named puzzle in its usual look, as SVG."""

from collections.abc import Iterator, Sequence

from gridwalk.formats.looks import Mark, look_of
from gridwalk.formats.shapes import CELL, FAINT, INK, PATH, RULE, Point, arrowhead, centre_of, disc, line, square, text
from gridwalk.models.board import Board
from gridwalk.models.genres.yajilin import ARROWS
from gridwalk.models.grid import Cell

_PALE, _GREY = "#bfd3fa", "#e4e7eb"
_LINES = {"thin": (PATH, 6), "thick": (_PALE, 30), "numbers": (_PALE, 6)}


def parts(board: Board, cells: Sequence[Cell]) -> Iterator[str]:
    look, puzzle = look_of(board, cells), board.puzzle
    if not puzzle._is_on_corners():
        yield from _ruling(board)
    if cells:
        colour, width = (_PALE, 22) if puzzle.genre == "number-snake" else _LINES[look.line]
        points = " ".join("{:g},{:g}".format(*centre_of(cell)) for cell in [*cells, *cells[: board.closed]])
        style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'
        yield f'<polyline points="{points}" {style}/>'
    if puzzle._is_on_corners():
        yield from (disc(centre_of(board.cell(corner)), 4, f'fill="{INK}"') for corner in board.cells)
    for cell, mark in look.marks.items():
        if look.line == "numbers" and cells:  # so that the line does not run through the digits
            yield disc(centre_of(board.cell(cell)), 17, 'fill="white"')
        yield _mark(centre_of(board.cell(cell)), mark)
    if not puzzle._is_on_corners():
        size = f'width="{board.columns * CELL}" height="{board.rows * CELL}"'
        yield f'<rect {size} fill="none" stroke="{INK}" stroke-width="3"/>'
    for row, count in enumerate(puzzle.row_counts, 1):
        yield text((-0.35 * CELL, centre_of((row, 1))[1]), str(count).strip("."), 22, INK)
    for column, count in enumerate(puzzle.column_counts, 1):
        yield text((centre_of((1, column))[0], -0.35 * CELL), str(count).strip("."), 22, INK)


def _ruling(board: Board) -> Iterator[str]:
    width, height = board.columns * CELL, board.rows * CELL
    yield from (line((0, y), (width, y), RULE, 1.5) for y in range(CELL, height, CELL))
    yield from (line((x, 0), (x, height), RULE, 1.5) for x in range(CELL, width, CELL))


def _mark(centre: Point, mark: Mark) -> str:
    size = min(24, 64 / max(1, len(mark.text)))
    match mark.kind:
        case "white" | "black":
            return disc(
                centre, 18, f'fill="{"white" if mark.kind == "white" else INK}" stroke="{INK}" stroke-width="2.5"'
            )
        case "blocked" | "shaded":
            return square(centre, CELL - 1, f'fill="{INK}"')
        case "badge":
            return disc(centre, 19, f'fill="{INK}"') + text(centre, mark.text, 0.85 * size, "white", bold=True)
        case "between":
            return text((centre[0] + CELL / 2, centre[1] + CELL / 2), mark.text, 28, INK)
        case "arrow":
            return square(centre, CELL - 1, f'fill="{_GREY}" stroke="{FAINT}"') + _arrow(centre, mark.text)
        case "filled in":
            return text(centre, mark.text, size, PATH)
    return text(centre, mark.text, size, INK, bold=True)


def _arrow(centre: Point, clue: str) -> str:
    """The count, with its arrow above it or beside it. The arrow is drawn, as not every font has one."""
    if not clue:
        return ""
    (x, y), (down, right) = centre, ARROWS[clue[-1]]
    x, y = x + 16 * abs(down), y - 16 * abs(right)
    tail, head = (x - 16 * right, y - 16 * down), (x + 16 * right, y + 16 * down)
    shaft = line(tail, (x + 8 * right, y + 8 * down), INK, 2.5) + arrowhead(tail, head, 33, INK, size=10)
    return shaft + text(
        (centre[0] - 6 * abs(down), centre[1] + 6 * abs(right)), clue[:-1], min(26, 52 / len(clue[:-1])), INK
    )
