"""The commands behind `cli.py`: flags in, library calls, lines out."""
