"""The engines. Only `solver.cpsat` imports OR-Tools."""
