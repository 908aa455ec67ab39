"""Prints the corner-to-corner paths of a 6×6, by the plainest search."""

SIDE = 6
CELLS = [(row, column) for row in range(1, SIDE + 1) for column in range(1, SIDE + 1)]
NEAR = {f"{r},{c}": [f"{y},{x}" for y, x in CELLS if abs(y - r) + abs(x - c) == 1] for r, c in CELLS}
END = f"{SIDE},{SIDE}"


def go_on(path: list[str], free: set[str]) -> None:
    for cell in NEAR[path[-1]]:
        if cell == END:
            print(" ".join([*path, cell]))
        elif cell in free:
            free.remove(cell)
            go_on([*path, cell], free)
            free.add(cell)


if __name__ == "__main__":
    go_on(["1,1"], set(NEAR) - {"1,1"})
