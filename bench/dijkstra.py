"""The script that a user might write instead: the cheapest way from corner to corner of a grid of packed digits."""

import heapq
import sys

grid = [list(map(int, line)) for line in sys.stdin.read().split()]
known, heap = {(0, 0): grid[0][0]}, [(grid[0][0], 0, 0)]
while heap:
    cost, row, column = heapq.heappop(heap)
    if cost == known[row, column]:
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and cost + grid[r][c] < known.get((r, c), sys.maxsize):
                known[r, c] = cost + grid[r][c]
                heapq.heappush(heap, (known[r, c], r, c))
print(known[len(grid) - 1, len(grid[0]) - 1])
