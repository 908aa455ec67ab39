"""The shipped puzzles and their answers."""
