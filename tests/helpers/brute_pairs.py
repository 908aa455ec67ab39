"""Several paths, read naively: every way to join the first pair, then the next with the cells that are left."""

from itertools import pairwise

from brute_board import BruteBoard
from draws import any_board


def solutions(keys):
    """Each is a tuple of paths."""
    board, pairs = BruteBoard(keys), keys["pairs"]

    def ways(path, end, taken):
        if path[-1] == end:
            yield path
            return
        for cell in board.onward[path[-1]]:
            if cell not in path and (cell == end or cell not in taken):
                yield from ways((*path, cell), end, taken)

    found = [()]
    for start, end in pairs:
        found = [(*so_far, way) for so_far in found for way in ways((start,), end, cells_of([*so_far, *pairs]))]
    return [paths for paths in found if not keys.get("visit_all") or cells_of(paths) == set(board.value)]


def cells_of(paths):
    return {cell for path in paths for cell in path}


def turns_of(keys, paths):
    onward = BruteBoard(keys).onward
    return sum(one != other for path in paths for one, other in pairwise(onward[a][b] for a, b in pairwise(path)))


def with_pairs(keys, rng, count):
    cells = sorted(BruteBoard(keys).value)
    ends = rng.sample(cells, min(2 * count, len(cells) // 2 * 2))
    return keys | {"pairs": list(zip(ends[::2], ends[1::2], strict=True))}


def bare(rng, sizes=((3, 4), (4, 4), (4, 4), (4, 5), (2, 6), (5, 4))):
    """A Numberlink or a Flow. It is drawn again a few times if it has no solution."""
    rows, columns = rng.choice(sizes)
    blocked, is_filled = rng.choice([0, 0, 0.12]), rng.random() < 0.5
    for _ in range(rng.choice([1, 12, 12, 12])):
        grid = [["#" if rng.random() < blocked else "." for _ in range(columns)] for _ in range(rows)]
        keys = with_pairs({"grid": grid, "visit_all": is_filled}, rng, rng.randint(2, 4))
        if solutions(keys):
            break
    return keys


def on_a_board(rng, shape):
    return with_pairs(any_board(rng, shape), rng, 2) | {"visit_all": rng.random() < 0.25}


def as_genre(keys):
    """The same puzzle as it is published, with letters in the grid."""
    letters = {cell: "ABCDEF"[index] for index, pair in enumerate(keys["pairs"]) for cell in pair}
    rows = enumerate(keys["grid"], 1)
    grid = [[letters.get((r, c), entry) for c, entry in enumerate(row, 1)] for r, row in rows]
    return {"genre": "flow" if keys["visit_all"] else "numberlink", "grid": grid}
