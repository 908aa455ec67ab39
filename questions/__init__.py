"""A short file for each thing that can be asked of a puzzle."""
