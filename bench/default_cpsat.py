"""The plain model in a `CpSolver` with its default settings. It reads a puzzle file, and prints the optimum."""

from ortools.sat.python import cp_model

import gridwalk

solver = cp_model.CpSolver()
is_solved = solver.solve(gridwalk.build_model(gridwalk.load("-")).model) == cp_model.OPTIMAL
print(round(solver.objective_value) if is_solved else "none")
