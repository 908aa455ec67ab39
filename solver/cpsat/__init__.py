"""CP-SAT on the circuit model. Importing this imports OR-Tools."""

from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.optimising import decide, improve, optimise

__all__ = ["build", "decide", "improve", "optimise"]
