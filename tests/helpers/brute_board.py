"""A naive reading of the keys that shape the board, one cell at a time. It shares no code with Gridwalk."""

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
NEAR = [(r, c) for r in range(-2, 3) for c in range(-2, 3)]
PIECES = {
    "orthogonal": list(STEPS.values()),
    "king": [(r, c) for r, c in NEAR if r * r + c * c in (1, 2)],
    "knight": [(r, c) for r, c in NEAR if r * r + c * c == 5],
    "hex": [(0, -1), (0, 1), (-1, -0.5), (-1, 0.5), (1, -0.5), (1, 0.5)],
}
BOARD_KEYS = {"grid", "moves", "walls", "one_way", "wrap", "cut_corners", "slide", "jump", "portals", "floors"}


class BruteBoard:
    """`keys` are a puzzle's, with the grid as a list of rows and every cell a tuple."""

    def __init__(self, keys):
        self.keys, grid = keys, keys["grid"]
        self.rows, self.columns = len(grid), len(grid[0])
        self.height = self.rows // keys.get("floors", 1)
        self.value = {
            (r, c): 0 if entry == "." else entry
            for r, row in enumerate(grid, 1)
            for c, entry in enumerate(row, 1)
            if entry != "#"
        }
        self.onward = {cell: {} for cell in self.value}
        """From each cell: where a step leads, and its direction."""
        for a in self.value:
            for direction, b in self.tries(a):
                has_slid = keys.get("slide") and len(direction) == 2  # each of its moves has been tested
                if (b if has_slid else self.is_free(a, b)) and (a != b or direction == (0, 0)):
                    self.onward[a].setdefault(b, direction)

    def tries(self, a):
        moves = self.keys.get("moves", "orthogonal")
        for move in PIECES[moves] if isinstance(moves, str) else [STEPS.get(move, move) for move in moves]:
            yield (
                ((0, 0), a)
                if move == "wait"
                else (move, self.slid(a, move) if self.keys.get("slide") else self.moved(a, move))
            )
        for floors in (-1, 1):
            yield (floors, 0, "stairs"), (a[0] + floors * self.height, a[1])
        for index, (one, other) in enumerate(self.keys.get("portals", [])):
            if a in (one, other):
                yield (1 if a == one else -1, 0, index), other if a == one else one

    def is_free(self, a, b):
        walls = self.keys.get("walls", [])
        return b in self.value and not ((a, b) in walls or (b, a) in walls or (b, a) in self.keys.get("one_way", []))

    def shifted(self, cell, down, right):
        floor, row = divmod(cell[0] - 1, self.height)
        half = 0.5 * (self.keys.get("moves") == "hex")
        column = cell[1] - 1 + half * (row % 2) + right - half * ((row + down) % 2)
        wrap = self.keys.get("wrap")
        row = (row + down) % self.height if wrap in (True, "rows") else row + down
        column = column % self.columns if wrap in (True, "columns") else column
        is_inside = 0 <= row < self.height and 0 <= column < self.columns
        return (floor * self.height + row + 1, int(column) + 1) if is_inside else None

    def moved(self, a, move):
        times = self.value[a] if self.keys.get("jump") else 1
        beside = self.shifted(a, move[0], 0), self.shifted(a, 0, move[1])
        if self.keys.get("cut_corners") is False and abs(move[0]) == abs(move[1]) == 1 and {*beside} - {*self.value}:
            return None
        return self.shifted(a, times * move[0], times * move[1])

    def slid(self, a, move):
        for _ in range(len(self.value) + 1):
            if not self.is_free(a, b := self.moved(a, move)):
                return a
            a = b
        return None  # it never stops
