"""The process that `diagram` starts. It reads a job as JSON and prints the count in hexadecimal.

It is run as a script and imports nothing of Gridwalk's, so that it starts quickly.
"""

import json
import signal
import sys
from typing import Any

from graphillion import GraphSet

ENTRY, EXIT = -1, -2


def count(job: dict[str, Any], starts: list[int], ends: list[int]) -> int:
    """Graphillion's paths have no direction and at least one edge.

    So an entry is tied to each start and an exit to each end. A path between those two is a directed path on
    the grid, and may have a single cell.
    """
    rank = {cell: index for index, cell in enumerate(job["order"])}
    terminals = {} if job["closed"] else {ENTRY: set(starts), EXIT: set(ends)}
    edges = []
    for a in job["order"]:
        edges += [(terminal, a) for terminal, cells in terminals.items() if a in cells]
        edges += [(a, b) for b in sorted(job["steps"][a], key=rank.__getitem__) if rank[b] > rank[a]]
    vertices, needed = {vertex for edge in edges for vertex in edge}, set(job["needed"])
    if not edges or not vertices.issuperset([*needed, *terminals]):
        return 0  # Graphillion would overlook a vertex without edges
    GraphSet.set_universe(edges, traversal="as-is")

    shortest, longest = (length + (not job["closed"]) for length in job["lengths"])
    any_length = job["lengths"][0] <= max(3 if job["closed"] else 1, len(needed)) and job["lengths"][1] == len(rank)
    paths = GraphSet.graphs(
        vertex_groups=[list(terminals)],
        degree_constraints={v: 1 if v in terminals else 2 if v in needed else range(0, 3, 2) for v in vertices},
        num_edges=None if any_length else range(shortest, longest + 1),
        no_loop=not job["closed"],
    )
    if job["closed"]:
        paths = paths.larger(2)

    def costs(weights: dict[int, int]) -> dict[tuple[int, int], int]:
        """Each used cell lies on two edges, so a path costs twice its cells' weight."""
        return {(a, b): weights.get(a, 0) + weights.get(b, 0) for a, b in edges}

    for cells in job["at_most_one"]:
        paths = paths.cost_le(costs(dict.fromkeys(cells, 1)), 2)
    if job["sums"] is None:
        return int(paths.len())
    values = costs(dict(enumerate(job["values"])))
    return sum(
        paths.cost_le(values, 2 * high).len() - paths.cost_le(values, 2 * low - 1).len() for low, high in job["sums"]
    )


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    sys.set_int_max_str_digits(0)  # Graphillion reads its count from decimal text
    wanted = json.loads(sys.stdin.readline())
    print(hex(sum(count(wanted, starts, ends) for starts, ends in wanted["ends"])))
