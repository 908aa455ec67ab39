"""The number that a path spells: its leading zeros, a layer for each digit, and divisibility."""
