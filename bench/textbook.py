"""The textbook CP-SAT model of the matrix puzzle: a position for each cell, and one solve for each digit.

It reads the contest's input and shares no code with Gridwalk. As in the textbook, it maximises the path's length,
so it is right only where the first digit is not 0.
"""

import sys
from itertools import product

from ortools.sat.python import cp_model


def biggest(matrix: list[list[int]]) -> str:
    side = len(matrix)
    cells = list(product(range(side), repeat=2))
    model = cp_model.CpModel()
    used = {cell: model.new_bool_var("") for cell in cells}
    position = {cell: model.new_int_var(0, len(cells), "") for cell in cells}
    arcs = [(len(cells) - 1, 0, model.new_constant(1))]
    for (i, a), (j, b) in product(enumerate(cells), repeat=2):
        if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 and j != 0 and i != len(cells) - 1:
            arcs.append((i, j, model.new_bool_var("")))
            model.add(position[b] == position[a] + 1).only_enforce_if(arcs[-1][2])
    for i, cell in enumerate(cells):
        arcs.append((i, i, unused := model.new_bool_var("")))
        model.add(unused + used[cell] == 1)
        model.add(position[cell] == 0).only_enforce_if(unused)
    model.add_circuit(arcs)
    model.add(position[0, 0] == 1)
    model.add(sum(matrix[r][c] * used[r, c] for r, c in cells) == 3 * model.new_int_var(0, 3 * len(cells), ""))

    def fix_maximum(goal: cp_model.LinearExprT) -> int | None:
        model.maximize(goal)
        solver = cp_model.CpSolver()
        if solver.solve(model) == cp_model.INFEASIBLE:
            return None
        model.add(goal == solver.value(goal))
        return solver.value(goal)

    digits = ""
    for step in range(1, (fix_maximum(sum(used.values())) or 0) + 1):
        here = {cell: model.new_bool_var("") for cell in cells}
        for cell in cells:
            model.add(position[cell] == step).only_enforce_if(here[cell])
            model.add(position[cell] != step).only_enforce_if(~here[cell])
        digits += str(fix_maximum(sum(matrix[r][c] * here[r, c] for r, c in cells)))
    return digits or "0"


if __name__ == "__main__":
    rows = [list(map(int, line.split())) for line in sys.stdin.read().splitlines()[1:]]
    for first in range(0, len(rows), len(rows[0])):
        print(biggest(rows[first : first + len(rows[0])]), flush=True)
