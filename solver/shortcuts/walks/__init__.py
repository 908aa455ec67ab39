"""Walks that remember only what the rules' memories do, and not every cell that they have been on.

They include every path, so the best of them is a bound. On some boards they are exactly the paths.
"""
