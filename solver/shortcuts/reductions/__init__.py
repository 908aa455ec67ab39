"""Smaller or tighter CP-SAT models of the same task."""
