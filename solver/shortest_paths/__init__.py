"""The product graph as a network, for walks that may enter a cell again."""
