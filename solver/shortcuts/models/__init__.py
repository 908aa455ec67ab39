"""Smaller or tighter CP-SAT models, and paths from which to start them."""
