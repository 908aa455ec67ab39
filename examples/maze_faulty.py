"""A faulty solver for `maze-problem`: it searches depth first, so the way that it finds need not be the shortest."""

rows, _ = map(int, input().split())
maze = {(r, c): mark for r in range(rows) for c, mark in enumerate(input().strip()) if mark != "#"}
ways = {cell: "" for cell, mark in maze.items() if mark == "S"}
stack = list(ways)
while stack and maze[stack[-1]] != "E":
    r, c = stack.pop()
    for move, cell in zip("UDLR", [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)], strict=True):
        if cell in maze and cell not in ways:
            ways[cell] = ways[r, c] + move
            stack.append(cell)
print(f"{len(ways[stack[-1]])}\n{ways[stack[-1]]}" if stack else "trapped")
