"""The cheapest way from corner to corner, by steps right and down, in the exchange for puzzle files."""

import sys
from math import inf

words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    rows, columns = int(next(words)), int(next(words))
    cost = {}
    for r in range(rows):
        for c in range(columns):
            word = next(words)
            ways = [cost.get((r - 1, c), inf), cost.get((r, c - 1), inf)]
            if sys.argv[1] == "no-left-edge" and c == 0 and r > 1:
                ways = [inf]
            cost[r, c] = inf if word == "#" else int(word) + (min(ways) if r or c else 0)
    print("none" if cost[rows - 1, columns - 1] == inf else cost[rows - 1, columns - 1])
