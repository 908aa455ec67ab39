"""`Canvas`: the characters of a drawing, and where on them each cell stands."""

from collections import defaultdict

from gridwalk.models.board.directions import LETTERS, Direction
from gridwalk.puzzle.legend import legend_of
from gridwalk.showing.colours import Coloured
from gridwalk.showing.looks import Look

ARROWS = dict(zip(LETTERS, "↑↓←→", strict=True))
ARROWS |= dict(zip((Direction(r, c, "slant") for r in (-1, 1) for c in (-1, 1)), "↖↗↙↘", strict=True))
_JOINS = {"LR": "─", "DU": "│", "DR": "┌", "DL": "┐", "RU": "└", "LU": "┘"}
_HEXAGON_SIDES = {0: "|", 1: "/", -1: "\\"}
_MARGIN = 9
Stroke = tuple[int, Direction]
"""From a cell to the next one in a direction."""


class Canvas:
    """Cells stand on every second line, `pitch` characters apart. What joins or parts two cells stands halfway."""

    def __init__(self, look: Look, style: str, width: int, room: int) -> None:
        board = look.board
        self.look = look
        self.board = board
        self.style = style
        self.width = width
        self.pitch = width + 2 + (style == "arrows" or bool(look.puzzle.walls))
        if style not in ("arrows", "numbers"):
            self.pitch = max(4, width + 2 + width % 2) if (width + 3) * board.columns <= room else width + 1
        if look.has_axes and style not in ("arrows", "numbers"):
            self.pitch = max(self.pitch, width + 3 + (width + 1) % 2)
        if style == "numbers" and look.has_axes:
            self.pitch += 1
        if board.lattice.is_hex:
            self.pitch = 4 * ((width + 6) // 4)
        self.is_boxed = style in ("arrows", "numbers")
        length = self.pitch * (board.columns + 1) + width + 2 * _MARGIN
        self.rows = [[" "] * length for _ in range(self._y(len(board.values) - 1) + 3)]
        self.colours: list[dict[int, int]] = [{} for _ in self.rows]

    def _y(self, cell: int) -> int:
        row, floor = cell // self.board.columns, cell // self.board.columns // self.board.lattice.height
        return 2 * row + 3 * floor + 3

    def put(
        self,
        cell: int,
        text: str,
        down: float = 0,
        right: float = 0,
        first: int | None = None,
        is_coloured: bool = True,
    ) -> None:
        """So many cells away from this one. Unless its `first` character's place is given, it is centred."""
        x = _MARGIN + self.pitch // 2 + round((self.look.place(cell)[1] + right) * self.pitch)
        x += self.width // 2 - len(text) // 2 if first is None else first
        y = self._y(cell) + round(2 * down)
        self.rows[y][x : x + len(text)] = text
        if is_coloured and cell in self.look.owners and text.strip("━┃═║┄┆"):
            self.colours[y] |= dict.fromkeys(range(x, x + len(text)), self.look.colour_of(cell))

    def put_between(self, cell: int, direction: Direction, text: str) -> None:
        right = direction.right / (4 if direction.kind == "slant" else 2)
        if self.is_boxed and not self.board.lattice.is_hex:  # labels are set to the right of their boxes
            gap = {-1: -2, 1: self.width + 1}.get(direction.right, self.width - 1 if len(text) == 1 else -1)
            self.put(cell, text, direction.down / 2, first=gap)
        else:
            self.put(cell, text, direction.down / 2, right)

    def draw_board(self) -> None:
        board = self.board
        lattice = self.board.lattice
        puzzle = self.look.puzzle
        sides = [(way, _HEXAGON_SIDES[way.down * way.right]) for way in ARROWS if way.right]
        if lattice.is_hex:
            for cell in range(len(board.values)):
                for direction, side in sides:
                    self.put_between(cell, direction, side)
        if lattice.floors > 1:
            for floor in range(lattice.floors):
                self.put(floor * lattice.height * board.columns, f"floor {floor + 1}", down=-1, first=-1)
        if puzzle.walls:
            self._draw_walls([way for way, _ in sides] if lattice.is_hex else list(LETTERS))
        for row, count in enumerate(puzzle.row_counts, 1):
            self.put(board.index((row, board.columns)), str(count).strip("."), first=self.pitch - 1)
        for column, count in enumerate(puzzle.column_counts, 1):
            self.put(board.index((board.rows, column)), str(count).strip("."), down=1)

    def _draw_walls(self, ways: list[Direction]) -> None:
        across = "━" * (self.width + 2 if self.is_boxed else min(3, self.width | 1))
        walls = [(self.board.index(a), self.board.index(b)) for a, b in self.look.puzzle.walls]
        walls += [(b, a) for a, b in walls]
        for way in ways:
            ahead = self.board.lattice.ahead(way)
            for a, b in walls:
                if ahead[a] == b:
                    self.put_between(a, way, "┃" if way.right else across)

    def draw_axes(self) -> None:
        board = self.board
        above = -1 if self.board.is_flat else -1.5
        for column in range(board.columns):
            last = self.width - len(str(column + 1)) if self.is_boxed else None
            self.put(column, str(column + 1), down=above, first=last, is_coloured=False)
        for row, cell in enumerate(range(0, len(board.values), board.columns), 1):
            self.put(cell, f"{row:>3}", right=-self.look.place(cell)[1], first=-6, is_coloured=False)

    def draw_path(self, strokes: list[Stroke]) -> None:
        sides = defaultdict[int, str](str)
        ahead = {way: self.board.lattice.ahead(way) for way in {way for _, way in strokes}}
        for a, way in strokes:
            for cell, out in ((a, way), (int(ahead[way][a]), way.opposite)):  # over a seam these are two places
                if self.is_boxed:
                    self.put_between(cell, out, ARROWS[way])
                    continue
                sides[cell] += LETTERS[out]
                if out.right == 1:
                    for part in range(1, self.pitch):
                        self.put(cell, "─", right=part / self.pitch)
                if out.down == 1:
                    self.put(cell, "│", down=0.5)
        if not self.is_boxed:
            for cell in range(len(self.board.values)):
                self.put(cell, _JOINS.get("".join(sorted(sides[cell])), "*") if cell in sides else "·")

    def draw_advice(self, supposed: list[Stroke], advised: list[Stroke], crossed: list[Stroke]) -> None:
        for strokes, (across, along) in ((supposed, "┄┆"), (advised, "═║"), (crossed, "××")):
            for a, way in strokes:
                if way.right and across != along and not self.is_boxed:
                    for part in range(1, self.pitch):
                        self.put(a, across, right=way.right * part / self.pitch)
                self.put_between(a, way, along if way.down else across)

    def draw_labels(self, labels: list[str]) -> None:
        look = self.look
        brackets: dict[int, str] = {}
        if self.style == "numbers" and look.path:  # among the numbers that were filled in, a clue stands out
            brackets = {cell: "[]" for cell, mark in look.marks.items() if mark.kind == "clue"}
        elif self.style == "arrows" and look.path and not self.board.closed:
            brackets = {look.path[-1]: "()", look.path[0]: "[]"}
        brackets |= dict.fromkeys(look.ringed, "{}")
        for cell, label in enumerate(labels):
            if self.is_boxed:
                self.put(cell, label.rjust(self.width).join(brackets.get(cell, "  ")), first=-1)
                continue
            shift = (cell in look.marks and look.marks[cell].kind == "between") / 2
            if cell in brackets and not shift and legend_of(look.puzzle).is_on_corners:  # a blank square
                self.put(cell, " ".join(brackets.pop(cell)), 0.5, 0.5)
            if cell in brackets:
                self.put(cell, "{", shift, shift, first=self.width // 2 - len(label) // 2 - 1)
                self.put(cell, "}", shift, shift, first=self.width // 2 + max(1, (len(label) + 1) // 2))
            self.put(cell, label, shift, shift)

    def lines(self, keeps_gaps: bool) -> list[str]:
        lines = ["".join(row).rstrip() for row in self.rows]
        indents = [len(line) - len(line.lstrip()) for line in lines if line]
        left = min([_MARGIN + self.pitch // 2 - self.is_boxed, *indents])
        filled = [y for y, it in enumerate(lines) if it]
        return [
            Coloured(lines[y][left:], {x - left: colour for x, colour in self.colours[y].items()})
            for y in range(filled[0], filled[-1] + 1)
            if lines[y] or keeps_gaps or "floor " in lines[y + 1]
        ]
