"""The board of (cell, memory) as a network, for walks that may enter a cell again."""
