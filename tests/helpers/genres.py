"""The named puzzles, read naively from their published rules. This shares no code with Gridwalk."""

from functools import cache
from itertools import combinations, pairwise

from brute_board import PIECES

LOOPS = ("simple-loop", "masyu", "slitherlink", "yajilin")


@cache
def every_path(rows, columns, piece, blocked):
    found, cells = [], {(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)} - blocked
    stack = [(cell,) for cell in cells]
    while stack:
        found.append(path := stack.pop())
        onward = ((path[-1][0] + r, path[-1][1] + c) for r, c in PIECES[piece])
        stack += [(*path, cell) for cell in onward if cell in cells and cell not in path]
    return found


@cache
def every_loop(rows, columns):
    """From its lowest cell, towards the lower neighbour."""
    paths = every_path(rows, columns, "orthogonal", frozenset())
    return [p for p in paths if len(p) > 3 and p[0] == min(p) and p[1] < p[-1] and distance(p[0], p[-1]) == 1]


def distance(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def edges(loop):
    return {frozenset(step) for step in pairwise([*loop, loop[0]])}


def turns(loop, place):
    return distance(loop[(place - 1) % len(loop)], loop[(place + 1) % len(loop)]) == 2


def numbered(at, path, keys):
    return len(path) == len(at) and all(path[n - 1 : n] == (cell,) for cell, n in at.items() if n not in (0, "."))


def zipped(at, path, keys):
    met = [at[cell] for cell in path if at[cell] != "."]
    return len(path) == len(at) and met == sorted(met) and "." not in (at[path[0]], at[path[-1]])


def number_snake(at, path, keys):
    corners = (1, 1), (len(keys["grid"]), len(keys["grid"][0]))
    return (path[0], path[-1]) == corners and sorted(at[cell] for cell in path) == sorted(set(at.values()))


def masyu(at, loop, keys):
    for cell, pearl in at.items():
        if pearl != ".":
            if cell not in loop:
                return False
            before, here, after = (turns(loop, loop.index(cell) + by) for by in (-1, 0, 1))
            if not ((here and not before and not after) if pearl == "b" else (not here and (before or after))):
                return False
    return True


def slitherlink(at, loop, keys):
    used = edges(loop)
    return all(
        n in (".", len(used & edges([(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]))) for (r, c), n in at.items()
    )


def yajilin(at, loop, keys):
    shaded = [cell for cell, entry in at.items() if entry == "." and cell not in loop]
    for (r, c), clue in at.items():
        if clue != ".":
            seen = {
                "^": [y for y, x in shaded if x == c and y < r],
                "v": [y for y, x in shaded if x == c and y > r],
                "<": [x for y, x in shaded if y == r and x < c],
                ">": [x for y, x in shaded if y == r and x > c],
            }
            if (r, c) in loop or len(seen[clue[-1]]) != int(clue[:-1]):
                return False
    return all(distance(a, b) > 1 for a, b in combinations(shaded, 2))


def snake(at, path, keys):
    if (path[0], path[-1]) != (keys["start"], keys["end"]):
        return False
    for axis, counts in enumerate((keys["row_counts"], keys["column_counts"])):
        if any(n not in (".", sum(cell[axis] == line for cell in path)) for line, n in enumerate(counts, 1)):
            return False
    return all(distance(a, b) > 2 or distance(a, b) == j - i for (i, a), (j, b) in combinations(enumerate(path), 2))


RULES = {
    "hidato": numbered,
    "numbrix": numbered,
    "zip": zipped,
    "number-snake": number_snake,
    "simple-loop": lambda at, loop, keys: len(loop) == len(at),
    "masyu": masyu,
    "slitherlink": slitherlink,
    "yajilin": yajilin,
    "snake": snake,
}


def candidates(keys):
    genre, grid = keys["genre"], keys["grid"]
    blocked = frozenset((r, c) for r, row in enumerate(grid, 1) for c, entry in enumerate(row, 1) if entry == "#")
    rows, columns = len(grid) + (genre == "slitherlink"), len(grid[0]) + (genre == "slitherlink")
    if genre in LOOPS:
        return [loop for loop in every_loop(rows, columns) if blocked.isdisjoint(loop)]
    return every_path(rows, columns, "king" if genre == "hidato" else "orthogonal", blocked)


def solutions(keys):
    at = {(r, c): entry for r, row in enumerate(keys["grid"], 1) for c, entry in enumerate(row, 1) if entry != "#"}
    return [path for path in candidates(keys) if RULES[keys["genre"]](at, path, keys)]


def drawn(genre, rng):
    """Random clues, drawn again a few times if they have no solution."""
    for _ in range(rng.choice([1, 30, 30])):
        if solutions(keys := _drawn(genre, rng)):
            break
    return keys


def _drawn(genre, rng):
    sizes = {"hidato": [(3, 3), (2, 4)], "slitherlink": [(3, 3), (2, 3)]}
    rows, columns = rng.choice(sizes.get(genre, [(4, 4), (3, 4)] if genre in LOOPS else [(3, 4), (4, 3)]))
    cells = rows * columns
    clues = {
        "hidato": lambda: rng.choices(range(cells + 1), k=rng.randint(1, 3)),
        "numbrix": lambda: rng.choices(range(cells + 1), k=rng.randint(1, 2)),
        "zip": lambda: list(range(1, rng.randint(2, 5))),
        "number-snake": lambda: rng.choices(range(-1, 6), k=cells),
        "simple-loop": lambda: ["#"] * rng.choice([0, 2, 3, 4]),
        "masyu": lambda: rng.choices("wwb", k=rng.randint(1, 3)),
        "slitherlink": lambda: rng.choices([0, 1, 1, 2, 2, 3, 3, 4], k=rng.randint(1, 4)),
        "yajilin": lambda: [f"{rng.choice([0, 0, 1, 1, 2])}{rng.choice('^v<>')}" for _ in range(rng.randint(1, 2))],
        "snake": list,
    }[genre]()
    clues += ["#"] * (genre != "slitherlink" and len(clues) < cells and rng.random() < 0.25)
    entries = rng.sample(clues + ["."] * (cells - len(clues)), cells)
    keys = {"genre": genre, "grid": [entries[first : first + columns] for first in range(0, cells, columns)]}
    if genre == "snake":
        keys["start"], keys["end"] = ((rng.randint(1, rows), rng.randint(1, columns)) for _ in range(2))
        keys["row_counts"], keys["column_counts"] = (rng.choices([*"......", 0, 1, 2, 3], k=n) for n in (rows, columns))
    return keys
