"""A custom objective: of the longest paths, the one with the fewest steps upward."""

from itertools import pairwise

import gridwalk

climbs = gridwalk.CustomObjective(
    "climbs",
    encode=lambda variables: sum(arc for (a, b), arc in variables.arcs.items() if b[0] < a[0]),
    value=lambda path: sum(b[0] < a[0] for a, b in pairwise(path)),
    maximize=False,
)
puzzle = gridwalk.load("sum-path", objective="max-length")
result = gridwalk.solve(puzzle, custom=[climbs], cross_check=True)
print(result.length, climbs.value(result.path or []))
