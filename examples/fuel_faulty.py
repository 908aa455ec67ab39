"""A faulty solver for `fuel-problem`: its table looks only above and to the left of each cell."""

from math import inf

for case in range(1, int(input()) + 1):
    rows, columns = map(int, input().split())
    best: dict[tuple[int, int], float] = {(0, -1): 0}
    for r in range(rows):
        for c, fuel in enumerate(map(int, input().split())):
            best[r, c] = (fuel or inf) + min(best.get((r - 1, c), inf), best.get((r, c - 1), inf))
    least = best[rows - 1, columns - 1]
    print(f"Case {case}: {-1 if least == inf else least}")
