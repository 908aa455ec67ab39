"""A maze with thin walls. Each room is a cell, and the walls stand between the cells.

+--+--+
|S |  |
+  +  +
|    E|
+--+--+
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import OPEN, Cell, require_size
from gridwalk.puzzle.text.cells import INTEGER
from gridwalk.puzzle.text.splitting import Layout, Rows

THIN_RIM = re.compile(r"\s*+([+o])[- ]++\1")


@dataclass(frozen=True)
class Maze:
    rooms: Rows
    walls: list[tuple[Cell, Cell]]


def maze_in(lines: Sequence[str], layout: Layout) -> Maze | None:
    """None unless the lines are such a maze. If a key names its wall characters, it is a map of characters."""
    shown = [index for index, line in enumerate(lines) if line.strip()]
    top_rim = THIN_RIM.match(lines[shown[0]]) if len(shown) > 1 else None
    if not top_rim or layout.packed or not THIN_RIM.match(lines[shown[-1]]):
        return None
    post = top_rim[1]
    has_a_wall = any("|" in line or "--" in line for line in lines)
    if not has_a_wall or not layout.symbols.isdisjoint((post, "-", "|")):
        return None
    drawn = textwrap.dedent("\n".join(lines[shown[0] : shown[-1] + 1])).split("\n")
    drawing = _Drawing([line.rstrip() for line in drawn], post)
    rooms = {shown[0] + row * drawing.room_height + 1: drawing.rooms_in(row) for row in range(drawing.rows)}
    walls = drawing.walls()
    has_every_wall = len(walls) == 2 * drawing.rows * drawing.columns - drawing.rows - drawing.columns
    has_a_number = any(INTEGER.fullmatch(room) for row in rooms.values() for room in row)
    is_a_table = has_every_wall and has_a_number
    return Maze(rooms, [] if is_a_table else walls)


class _Drawing:
    """A room's width and height are the distances between the posts, in characters."""

    def __init__(self, lines: list[str], post: str) -> None:
        width = max(len(lines[0]), len(lines[-1]))
        height = len(lines)
        self.lines = [line.ljust(width) for line in lines]
        self.post = post
        with_posts = [y for y, line in enumerate(self.lines) if line[0] == post or "--" in line]
        self.room_height = gcd(height - 1, *with_posts)
        self.room_width = gcd(width - 1, *(x for y in with_posts for x, it in enumerate(lines[y]) if it == post))
        if min(self.room_height, self.room_width) < 2 or max(map(len, lines)) > width:
            raise PuzzleError(f"this looks like a maze with thin walls, but its posts {post!r} do not stand in line")
        self.rows, self.columns = (height - 1) // self.room_height, (width - 1) // self.room_width
        require_size(self.rows, self.columns)

    def rooms_in(self, row: int) -> list[str]:
        """What each room of the row shows."""
        rooms = []
        for column in range(self.columns):
            left = column * self.room_width + 1
            shown = " ".join(line[left : left + self.room_width - 1] for line in self._lines_in(row)).strip()
            if "|" in shown:
                raise PuzzleError(f"room {row + 1},{column + 1} has a '|' that stands below no post")
            rooms.append(shown or OPEN)
        return rooms

    def walls(self) -> list[tuple[Cell, Cell]]:
        """The rim is read too, but a gap in it changes nothing."""
        walls = []
        for row in range(self.rows + 1):
            for column in range(self.columns + 1):
                cell = (row + 1, column + 1)
                if row < self.rows and self._has_wall_on_the_left(row, column) and 0 < column < self.columns:
                    walls.append(((row + 1, column), cell))
                if column < self.columns and self._has_wall_above(row, column) and 0 < row < self.rows:
                    walls.append(((row, column + 1), cell))
        return walls

    def _lines_in(self, row: int) -> list[str]:
        return self.lines[row * self.room_height + 1 : (row + 1) * self.room_height]

    def _has_wall_on_the_left(self, row: int, column: int) -> bool:
        side = "".join(line[column * self.room_width] for line in self._lines_in(row))
        return self._is_wall(side, "|", row, column)

    def _has_wall_above(self, row: int, column: int) -> bool:
        left = column * self.room_width + 1
        return self._is_wall(self.lines[row * self.room_height][left : left + self.room_width - 1], "-", row, column)

    def _is_wall(self, side: str, wall: str, row: int, column: int) -> bool:
        shown = side.strip()
        if shown.strip(wall):
            room = f"{min(row + 1, self.rows)},{min(column + 1, self.columns)}"
            raise PuzzleError(f"a side of room {room} shows {quoted(shown)}, but a mark belongs inside a room")
        return bool(shown)
