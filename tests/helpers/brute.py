"""A naive reading of the puzzle keys. It shares no code with Gridwalk: it lists every walk and tests each."""

from itertools import groupby, pairwise

from brute_board import BOARD_KEYS, BruteBoard

SETTINGS = {"start", "revisits", "objective"}


def between(number, allowed):
    if isinstance(allowed, int):
        return number == allowed
    return allowed.get("min", number) <= number <= allowed.get("max", number)


class Brute(BruteBoard):
    read_elsewhere = BOARD_KEYS | SETTINGS

    def __init__(self, keys):
        super().__init__(keys)
        self.closed = keys.get("closed", False)
        self.objectives = keys.get("objective", [])
        self.paths = [path for path in self.walks() if self.is_legal(path)]

    def is_at(self, cell, where):
        if not isinstance(where, str):
            return cell in where
        sides = {"top": cell[0] == 1, "bottom": cell[0] == self.rows, "left": cell[1] == 1, "any": True}
        return all(sides.get(side, cell[1] == self.columns) for side in where.split("-"))

    def steps(self, path):
        return list(pairwise(path + path[:1] if self.closed else path))

    def moves_of(self, path):
        return [self.onward[a][b] for a, b in self.steps(path)]

    def walks(self):
        stack = [(cell,) for cell in self.value if self.is_at(cell, self.keys.get("start", "any"))]
        while stack:
            path = stack.pop()
            yield path
            stack += [(*path, cell) for cell in self.onward[path[-1]] if self.may_enter(path, cell)]

    def may_enter(self, path, cell):
        if not self.keys.get("revisits"):
            return cell not in path
        if "length" in self.keys:
            return between(len(path) + 1, {"max": top(self.keys["length"])})
        return self.measure("sum", path) < top(self.keys["sum"])

    def is_legal(self, path):
        """A key that it does not know is an error."""
        if self.closed and (len(path) < 3 or path[0] not in self.onward[path[-1]]):
            return False
        values = [self.value[cell] for cell in path]
        tests = {
            "end": lambda where: self.is_at(path[-1], where),
            "closed": lambda _: True,
            "sum": lambda allowed: between(sum(values), allowed),
            "length": lambda allowed: between(len(path), allowed),
            "sum_mod": lambda rule: sum(values) % rule["modulus"] == rule["remainder"],
            "divisible_by": lambda divisor: self.measure("number", path) % divisor == 0,
            "visit_all": lambda _: set(path) == set(self.value),
            "visit": lambda cells: set(cells) <= set(path),
            "in_order": lambda cells: is_among(cells, path),
            "numbered": lambda _: all(path[v - 1 : v] == (cell,) for cell, v in self.value.items() if v > 0),
            "distinct": lambda _: len(set(values)) == len(values),
            "increasing": lambda _: all(a < b for a, b in pairwise(values)),
            "ends_adjacent": lambda _: path[0] in self.onward[path[-1]],
            "straight": lambda allowed: all(between(size, allowed) for size in self.stretches(path)),
            "u_turns": lambda _: not any(self.goes_back(*path[at : at + 3]) for at in range(len(path) - 2)),
            "row_counts": lambda counts: has_counts([cell[0] for cell in path], counts),
            "column_counts": lambda counts: has_counts([cell[1] for cell in path], counts),
        }
        return all(tests[key](given) for key, given in self.keys.items() if key not in self.read_elsewhere)

    def stretches(self, path):
        moves = self.moves_of(path)
        while self.closed and moves[0] == moves[-1] and len(set(moves)) > 1:
            moves.append(moves.pop(0))
        return [len(list(run)) for _, run in groupby(moves)]

    def goes_back(self, a, b, c):
        (down, right, *kind), then = self.onward[a][b], self.onward[b][c]
        return a != b and (a == c or then == (-down, -right, *kind))

    def spelled(self, path):
        return "".join(str(self.value[cell]) for cell in path)

    def measure(self, name, path):
        if name == "number":
            return int(self.spelled(path))
        if name == "turns":
            moves = self.moves_of(path)
            return sum(a != b for a, b in pairwise(moves + moves[:1] if self.closed else moves))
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


def is_among(wanted, path):
    rest = iter(path)
    return all(cell in rest for cell in wanted)


def has_counts(lines, counts):
    return all(count in (".", lines.count(line)) for line, count in enumerate(counts, 1))
