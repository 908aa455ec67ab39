"""The biggest multiple of 3 along a walk from corner to corner, with only OR-Tools.

python examples/biggest_multiple.py < data/matrix-example.in

The numbers in the comments are the steps of docs/tutorial.md.
"""

import sys

from ortools.sat.python import cp_model


def maximize(model: cp_model.CpModel, objective: cp_model.LinearExprT) -> int | None:
    """4. One stage: it proves the best value, and holds it for all later stages. None if there is no path."""
    model.maximize(objective)
    solver = cp_model.CpSolver()
    solver.parameters.cp_model_presolve = False  # in OR-Tools 9.15 it may lose solutions
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    assert status == cp_model.OPTIMAL
    best = solver.value(objective)
    model.add(objective == best)
    return best


def biggest_multiple(digits: list[int], side: int) -> str:
    model = cp_model.CpModel()
    cells = range(side * side)
    start, end, depot = 0, cells[-1], len(cells)

    # 1. A boolean for each cell, and for each step.
    edges = [(a, a + 1) for a in cells if (a + 1) % side] + [(a, a + side) for a in cells if a + side in cells]
    used = [model.new_bool_var(f"used {a}") for a in cells]
    arcs = {(a, b): model.new_bool_var(f"{a} to {b}") for edge in edges for a, b in (edge, edge[::-1])}

    # 2. They form one path. The depot closes it to a circuit, and a self-loop excuses a cell.
    steps = [(a, b, arc) for (a, b), arc in arcs.items()]
    self_loops = [(a, a, ~used[a]) for a in cells]
    model.add_circuit([*steps, *self_loops, (depot, start, True), (end, depot, True)])

    # 3. A number is a multiple of 3 if its digit sum is.
    model.add(sum(digits[a] * used[a] for a in cells) == 3 * model.new_int_var(0, sum(digits), "third"))

    # 5. A leading zero is a zero that is first, or follows a leading zero.
    leading = [model.new_bool_var(f"leading {a}") for a in cells]
    model.add(leading[start] == (digits[start] == 0))
    for a in cells:
        model.add(leading[a] <= (used[a] if digits[a] == 0 else 0))
    for (a, b), arc in arcs.items():
        if digits[b] == 0:
            model.add(leading[b] == leading[a]).only_enforce_if(arc)
    length = maximize(model, sum(used) - sum(leading))
    if not length:
        return "0"

    # 6. A layer for each digit says which cell stands at that place.
    number, before = "", leading
    for place in range(length):
        layer = [model.new_bool_var(f"{a} at place {place}") for a in cells]
        model.add_exactly_one(layer)
        if place == 0 and digits[start] > 0:
            model.add(layer[start] == 1)
        for (a, b), arc in arcs.items():
            if place > 0 or digits[b] > 0:
                model.add_implication(before[a], layer[b]).only_enforce_if(arc)
        number += str(maximize(model, sum(digits[a] * layer[a] for a in cells)))
        before = layer

    # 7. Of the walks that spell this number, the contest prints the one with the most leading zeros.
    return "0" * (maximize(model, sum(leading)) or 0) + number


if __name__ == "__main__":
    count = int(sys.stdin.readline())
    rows = [[int(digit) for digit in line if digit.isdigit()] for line in sys.stdin if line.strip()]
    for _ in range(count):
        side = len(rows[0])
        matrix, rows = rows[:side], rows[side:]
        print(biggest_multiple([digit for row in matrix for digit in row], side))
