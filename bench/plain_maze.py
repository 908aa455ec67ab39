"""Prints the fewest steps between the corners of the maze on standard input, by breadth-first search."""

import sys
from collections import deque

if __name__ == "__main__":
    rows = sys.stdin.read().split()
    steps, queue = {(0, 0): 0}, deque([(0, 0)])
    while queue:
        row, column = here = queue.popleft()
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] != "#" and (r, c) not in steps:
                steps[r, c] = steps[here] + 1
                queue.append((r, c))
    print(steps[len(rows) - 1, len(rows[0]) - 1])
