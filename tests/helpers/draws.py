"""Seeded random puzzles, small enough for brute force."""

import random

from brute import Brute
from brute_board import PIECES, STEPS

PLACES = ["any", "left", "right", "top", "bottom", "top-left", "top-right", "bottom-left", "bottom-right"]
MEASURES = ["number", "sum", "length", "turns"]
DIVISORS = [1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 11, 12, 13, 27, 37, 45]


def digit_grid(rng, rows, columns, blocked=0.0):
    pool = rng.choice([range(10), range(10), [0] * 20 + [*range(10)], rng.sample(range(10), 2), [0, 3, 6, 9, 1]])
    return [["#" if rng.random() < blocked else rng.choice(pool) for _ in range(columns)] for _ in range(rows)]


def any_puzzle(seed):
    """Any keys and objectives. Most rules are fitted to one planted walk, so that most puzzles have a path."""
    rng = random.Random(seed)
    moves = rng.choice(["orthogonal"] * 4 + ["king", "knight", None, None])
    moves = moves or rng.sample([*STEPS, (1, 1), (-1, 1), (0, 2), (-2, 0), (-1, -1)], rng.randint(1, 4))
    small = [(1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 3)]
    rows, columns = rng.choice(small if moves == "king" else [*small, *[(3, 3), (3, 4), (4, 3), (2, 5)] * 3])
    kind = rng.choice(["open"] * 5 + ["closed", "revisits"])
    digits = kind == "open" and rng.random() < 0.65
    grid = digit_grid(rng, rows, columns, rng.choice([0, 0, 0.2]))
    if not digits:
        low, high = rng.choice([(-9, 9), (1, 4), (0, 30), (-(10**9), 10**9), (10**12 - 9, 10**12)])
        grid = [[entry if entry == "#" else rng.randint(low, high) for entry in row] for row in grid]
    keys = {"grid": grid, "moves": moves}
    cells = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
    vectors = PIECES[moves] if isinstance(moves, str) else [STEPS.get(move, move) for move in moves]
    pairs = [(a, b) for a in cells for b in cells if (b[0] - a[0], b[1] - a[1]) in vectors]
    for key in ("walls", "one_way"):
        if pairs and rng.random() < 0.2:
            keys[key] = rng.choices(pairs, k=rng.randint(1, 3))
    if kind == "closed":
        keys["closed"] = True
    else:
        for key in ("start", "end"):
            keys[key] = rng.choice(PLACES) if rng.random() < 0.7 else rng.choices(cells, k=rng.randint(1, 3))
    if kind == "revisits":
        keys |= {"revisits": True, "length": {"min": rng.randint(0, 2), "max": rng.randint(2, 5)}}
    _add_rules(rng, keys, kind, digits, cells)
    measures = ["sum", "length"] if kind == "revisits" else MEASURES if digits else MEASURES[1:]
    chosen = rng.sample(measures, rng.choice([0, 1, 1, 1, 2, 2, len(measures)]))
    keys["objective"] = [f"{rng.choice(['max', 'min'])}-{measure}" for measure in chosen]
    return keys


def _add_rules(rng, keys, kind, digits, cells):
    brute = Brute(keys)
    path = rng.choice(brute.paths) if brute.paths and rng.random() < 0.85 else ()
    if kind == "open" and rng.random() < 0.08:
        clues = {cell: step for step, cell in enumerate(path[:9], 1) if rng.random() < 0.4}
        grid = enumerate(keys["grid"], 1)
        keys["grid"] = [[e if e == "#" else clues.get((r, c), ".") for c, e in enumerate(row, 1)] for r, row in grid]
        keys["numbered"] = True
        brute = Brute(keys)
    total, modulus = brute.measure("sum", path), rng.choice([2, 3, 3, 5, 13, 10**9 + 7, 10**30])
    marked = [cell for cell in path if rng.random() < 0.4] or rng.sample(cells, min(2, len(cells)))
    rules = {
        "sum": rng.choice([total, {"min": total}, {"max": total}, {"min": total - 3, "max": total + 3}]),
        "sum_mod": {"modulus": modulus, "remainder": total % modulus},
    }
    if kind != "revisits":
        length = len(path) or 3
        rules["length"] = rng.choice([length, {"min": length}, {"max": length}])
        rules |= {"visit_all": True, "visit": marked, "distinct": True}
    if kind == "open":
        rules |= {"in_order": marked, "increasing": True, "ends_adjacent": True}
    keys |= {key: rules[key] for key in rng.sample(sorted(rules), rng.choice([0, 1, 1, 1, 2, 2]))}
    if digits and rng.random() < 0.4:
        keys["divisible_by"] = rng.choice([*DIVISORS, (path and brute.measure("number", path)) or 7, 10**25 + 13])
    if kind == "revisits" and all(0 < value < 5 for value in brute.value.values()):
        del keys["length"]
        keys["sum"] = rng.choice([6, {"max": 6}])


def number_puzzle(seed, shapes=((1, 1), (1, 6), (2, 5), (3, 4), (4, 4), (4, 4), (4, 5))):
    """A number objective, where CP-SAT's shortcuts apply."""
    rng = random.Random(seed)
    rows, columns = rng.choice(shapes)
    keys = {
        "grid": digit_grid(rng, rows, columns, rng.choice([0, 0, 0.12])),
        "start": rng.choice(["top-left"] * 3 + ["left", [(1 + rows // 2, 1 + columns // 2)]]),
        "end": rng.choice(["bottom-right"] * 3 + ["right", "any"]),
        "objective": [rng.choice(["max-number"] * 2 + ["min-number"])],
        "divisible_by": rng.choice([3, 3, 3, 1, 9, 6, 7]),
    }
    if rng.random() < 0.25:
        keys |= rng.choice(
            [{"length": {"min": max(1, rows * columns - 3)}}, {"visit": [(1, columns)]}, {"visit_all": True}]
        )
    return keys


SHAPES = {
    "plain": lambda rng, cells: {},
    "wrap": lambda rng, cells: {"wrap": rng.choice(["rows", "columns", True])},
    "hex": lambda rng, cells: {"moves": "hex"},
    "corners": lambda rng, cells: {
        "moves": rng.choice(["king", [(1, 1), (-1, 1), "left", "up"]]),
        "cut_corners": False,
    },
    "slide": lambda rng, cells: {"slide": True},
    "jump": lambda rng, cells: {"jump": True},
    "portals": lambda rng, cells: {"portals": [tuple(cells[:2]), tuple(cells[2:4])][: rng.randint(1, 2)]},
    "floors": lambda rng, cells: {"floors": 2},
}


def any_board(rng, shape):
    """A board of this shape, and often of a second one too."""
    shapes = {shape, rng.choice([shape, *SHAPES])} - ({"slide", "corners"} if shape == "jump" else {"jump"})
    shapes -= {"hex"} if shape == "corners" else {"corners"} if "hex" in shapes else set()
    sizes = [(2, 3), (4, 2)] if shapes & {"hex", "corners", "floors", "wrap"} else [(3, 3), (2, 4)]
    rows, columns = rng.choice([(4, 4), (4, 3)] if shapes & {"slide", "jump"} and len(shapes) == 1 else sizes)
    pool = [0, 1, 1, 1, 2, 2, 3] if "jump" in shapes else range(10)
    grid = [["#" if rng.random() < 0.12 else rng.choice(pool) for _ in range(columns)] for _ in range(rows)]
    cells = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
    keys = {"grid": grid}
    for name in sorted(shapes):
        keys |= SHAPES[name](rng, rng.sample(cells, 4))
    if keys.get("moves") == "hex" and rows // keys.get("floors", 1) % 2 and "wrap" in keys:
        keys["wrap"] = "columns"
    if rng.random() < 0.2:
        row, column = rng.randint(1, rows), rng.randint(1, columns - 1)
        keys[rng.choice(["walls", "one_way"])] = [((row, column), (row, column + 1))] * ("jump" not in shapes)
    return keys


def puzzle_on(shape, seed):
    """Any rules and objectives, on a board of this shape."""
    rng = random.Random(f"{shape} {seed}")
    keys, kind = any_board(rng, shape), rng.choice(["open", "open", "closed", "revisits"])
    cells = [(r, c) for r, row in enumerate(keys["grid"], 1) for c in range(1, len(row) + 1)]
    keys |= {"closed": True} if kind == "closed" else {"start": rng.choice(PLACES[1:]), "end": rng.choice(PLACES)}
    if kind == "revisits":
        keys |= {"revisits": True, "length": {"max": rng.randint(3, 5)}}
        extras = {"u_turns": False, "visit": rng.sample(cells, 1), "in_order": rng.sample(cells, 2), "straight": 1}
    else:
        extras = {"straight": rng.choice([{"max": 1}, {"min": 2}]), "row_counts": [2] + ["."] * (len(keys["grid"]) - 1)}
    keys |= {key: value for key, value in extras.items() if rng.random() < 0.15}
    if kind != "revisits" and not keys.get("jump"):  # `numbered` would change the values, and so the jumps
        _add_rules(rng, keys, kind, kind == "open", cells)
    measures = rng.sample(MEASURES if kind == "open" else MEASURES[1:], rng.choice([0, 1, 1, 1, 2]))
    return keys | {"objective": [f"{rng.choice(['max', 'min'])}-{measure}" for measure in measures]}
