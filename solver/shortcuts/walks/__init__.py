"""Walks that remember only what the rules' memories do, and not every cell that they have been on.

Where cells may be revisited, or no steps lead back to a cell, these are exactly the puzzle's paths. Elsewhere they
include every path, so the best of them is a bound.
"""
