"""Limits on input. Each is far above real use, and is checked before any work that grows with it."""

MAX_FILE_BYTES = 32 * 2**20
MAX_PUZZLE_BYTES = 2 * 2**20
MAX_VALUES = 200_000
MAX_CASES = 10**7
MAX_CELLS = 40_000
MAX_CELL_VALUE = 10**12
MAX_DIGITS = 100
MAX_MOVES = 48
MAX_NESTING = 20
MAX_WALK_STATES = 3_000_000
MAX_MEASURE = 2**62 - 1
