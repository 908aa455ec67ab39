"""A brute-force matrix solver with the fault that its argument names, or with none."""

import sys
from functools import cache
from operator import itemgetter

fault = sys.argv[1]
side = int(sys.argv[2]) if sys.argv[2:] else 5
last = side * side - 1


def neighbours(cell):
    row, column = divmod(cell, side)
    for down, right in [(0, 1), (1, 0)] + ([] if fault == "right-and-down" else [(0, -1), (-1, 0)]):
        is_inside = 0 <= row + down < side and 0 <= column + right < side
        wraps = fault == "wraps" and cell == side - 1 and right == 1
        if is_inside or wraps:
            yield cell + down * side + right


def walks(path, steps):
    if path[-1] == last:
        yield path
        return
    for cell in steps[path[-1]]:
        if cell not in path:
            yield from walks((*path, cell), steps)


@cache
def spellers():
    found = walks((0,), [list(neighbours(cell)) for cell in range(last + 1)])
    return [itemgetter(*path) for path in found if fault != "covers-all" or len(path) == last + 1]


def value(digits):
    return int(digits) % 2**64 if fault == "overflows" else int(digits)


ORDERS = {
    "as-text": lambda digits: digits,
    "as-floats": float,
    "counts-zeros": lambda digits: (len(digits), digits),
    "fewest-zeros": lambda digits: (int(digits), -len(digits)),
}
order = ORDERS.get(fault, lambda digits: (value(digits), len(digits)))
cells, best = "".join(sys.stdin.read().split()[1:]), []
for start in range(0, len(cells), last + 1):
    matrix = cells[start : start + last + 1]
    spelled = ["".join(spell(matrix)) for spell in spellers()]
    options = [digits for digits in spelled if value(digits) % 3 == 0 and value(digits)]
    best = sorted(options + (best if fault == "keeps-state" else []), key=order)[-1:]
    if best:
        print(value(best[0]) if fault in ("drops-zeros", "overflows") else best[0])
    elif fault != "silent-on-none":
        print(0)
