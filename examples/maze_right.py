"""A right solver for `maze-problem`: breadth-first search."""

from collections import deque

rows, _ = map(int, input().split())
maze = {(r, c): mark for r in range(rows) for c, mark in enumerate(input().strip()) if mark != "#"}
ways = {cell: "" for cell, mark in maze.items() if mark == "S"}
queue = deque(ways)
while queue and maze[queue[0]] != "E":
    r, c = queue.popleft()
    for move, cell in zip("UDLR", [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)], strict=True):
        if cell in maze and cell not in ways:
            ways[cell] = ways[r, c] + move
            queue.append(cell)
print(f"{len(ways[queue[0]])}\n{ways[queue[0]]}" if queue else "trapped")
