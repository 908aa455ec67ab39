"""From files and flags to puzzles, paths and attempts."""
