"""A naive reading of the puzzle keys. It shares no code with Gridwalk: it lists every walk and tests each."""

from itertools import pairwise

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
NEAR = [(r, c) for r in range(-2, 3) for c in range(-2, 3)]
PIECES = {
    "orthogonal": [(r, c) for r, c in NEAR if r * r + c * c == 1],
    "king": [(r, c) for r, c in NEAR if r * r + c * c in (1, 2)],
    "knight": [(r, c) for r, c in NEAR if r * r + c * c == 5],
}


def between(number, allowed):
    if isinstance(allowed, int):
        return number == allowed
    return allowed.get("min", number) <= number <= allowed.get("max", number)


class Brute:
    """`keys` are a puzzle's, with the grid as a list of rows and every cell a tuple."""

    def __init__(self, keys):
        self.keys = keys
        grid = keys["grid"]
        self.rows, self.columns = len(grid), len(grid[0])
        self.value = {
            (r, c): 0 if entry == "." else entry
            for r, row in enumerate(grid, 1)
            for c, entry in enumerate(row, 1)
            if entry != "#"
        }
        moves = keys.get("moves", "orthogonal")
        self.moves = PIECES[moves] if isinstance(moves, str) else {STEPS.get(move, move) for move in moves}
        self.closed = keys.get("closed", False)
        self.objectives = keys.get("objective", [])
        self.paths = [path for path in self.walks() if self.is_legal(path)]

    def is_at(self, cell, where):
        if not isinstance(where, str):
            return cell in where
        sides = {"top": cell[0] == 1, "bottom": cell[0] == self.rows, "left": cell[1] == 1, "any": True}
        return all(sides.get(side, cell[1] == self.columns) for side in where.split("-"))

    def may_step(self, a, b):
        walls = self.keys.get("walls", [])
        forbidden = (a, b) in walls or (b, a) in walls or (b, a) in self.keys.get("one_way", [])
        return b in self.value and (b[0] - a[0], b[1] - a[1]) in self.moves and not forbidden

    def walks(self):
        stack = [(cell,) for cell in self.value if self.is_at(cell, self.keys.get("start", "any"))]
        while stack:
            path = stack.pop()
            yield path
            for r, c in self.moves:
                cell = (path[-1][0] + r, path[-1][1] + c)
                if self.may_step(path[-1], cell) and self.may_enter(path, cell):
                    stack.append((*path, cell))

    def may_enter(self, path, cell):
        if not self.keys.get("revisits"):
            return cell not in path
        if "length" in self.keys:
            return between(len(path) + 1, {"max": top(self.keys["length"])})
        return self.measure("sum", path) < top(self.keys["sum"])

    def is_legal(self, path):
        values = [self.value[cell] for cell in path]
        tests = {
            "end": lambda where: self.is_at(path[-1], where),
            "closed": lambda _: len(path) >= 3 and self.may_step(path[-1], path[0]),
            "sum": lambda allowed: between(sum(values), allowed),
            "length": lambda allowed: between(len(path), allowed),
            "sum_mod": lambda rule: sum(values) % rule["modulus"] == rule["remainder"],
            "divisible_by": lambda divisor: self.measure("number", path) % divisor == 0,
            "visit_all": lambda _: set(path) == set(self.value),
            "visit": lambda cells: set(cells) <= set(path),
            "in_order": lambda cells: [cell for cell in path if cell in cells] == list(cells),
            "numbered": lambda _: all(path[v - 1 : v] == (cell,) for cell, v in self.value.items() if v > 0),
            "distinct": lambda _: len(set(values)) == len(values),
            "increasing": lambda _: all(a < b for a, b in pairwise(values)),
            "ends_adjacent": lambda _: self.may_step(path[-1], path[0]),
        }
        return all(tests[key](given) for key, given in self.keys.items() if key in tests)

    def spelled(self, path):
        return "".join(str(self.value[cell]) for cell in path)

    def measure(self, name, path):
        if name == "number":
            return int(self.spelled(path))
        if name == "turns":
            steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path + path[:2] if self.closed else path)]
            return sum(a != b for a, b in pairwise(steps))
        return len(path) if name == "length" else sum(self.value[cell] for cell in path)

    def score(self, path):
        return [self.measure(name[4:], path) * (1 if name[:3] == "max" else -1) for name in self.objectives]

    def tied_best(self):
        best = max(map(self.score, self.paths), default=None)
        return [path for path in self.paths if self.score(path) == best]

    def winners(self):
        """The tied best paths after the tie-break on leading zeros."""
        tied = self.tied_best()
        numbers = [name for name in self.objectives if name.endswith("number")]
        if not (numbers and tied):
            return tied
        length = (max if numbers[0] == "max-number" else min)(map(len, tied))
        return [path for path in tied if len(path) == length]

    def identities(self, paths):
        """A loop is its set of edges."""
        return [frozenset(map(frozenset, pairwise(p + p[:1]))) if self.closed else p for p in map(tuple, paths)]


def top(allowed):
    return allowed if isinstance(allowed, int) else allowed["max"]
