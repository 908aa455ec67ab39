"""A board is a graph: cells, and arcs that each carry a direction. It knows nothing of puzzles."""

from gridwalk.models.board.graph import Board, Neighbours, Path, Step, reversed_loop

__all__ = ["Board", "Neighbours", "Path", "Step", "reversed_loop"]
