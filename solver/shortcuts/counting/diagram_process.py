"""The process that `diagram` starts. It reads a job as JSON and prints the count in hexadecimal, or paths.

It is run as a script and imports nothing of Gridwalk's, so that it starts quickly.
"""

import json
import signal
import sys
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import Any

from graphillion import GraphSet

ENTRY, EXIT = -1, -2
Edge = tuple[int, int]


def families(job: dict[str, Any], starts: list[int], ends: list[int]) -> Iterator[GraphSet]:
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
    vertices = {vertex for edge in edges for vertex in edge}
    needed = set(job["needed"])
    if not edges or not vertices.issuperset([*needed, *terminals]):
        return  # Graphillion would overlook a vertex without edges
    GraphSet.set_universe(edges, traversal="as-is")

    shortest, longest = (length + (not job["closed"]) for length in job["lengths"])
    any_length = job["lengths"][0] <= max(3 if job["closed"] else 1, len(needed)) and job["lengths"][1] == len(rank)
    degrees = dict.fromkeys(vertices, range(0, 3, 2)) | dict.fromkeys(needed, 2) | dict.fromkeys(terminals, 1)
    paths = GraphSet.graphs(
        vertex_groups=[list(terminals)],
        degree_constraints={vertex: degrees[vertex] for vertex in vertices},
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
        yield paths
    values = costs(dict(enumerate(job["values"])))
    for low, high in job["sums"] or ():
        yield paths.cost_le(values, 2 * high) - paths.cost_le(values, 2 * low - 1)


class Diagram:
    """A family's paths in a fixed order. A node has an edge, and the nodes that follow without it and with it."""

    def __init__(self, family: GraphSet) -> None:
        *lines, _ = family.dumps().splitlines()
        self.root = lines[-1].split()[0]
        edges = GraphSet.universe()
        self.nodes: dict[str, tuple[Edge, str, str]] = {}
        self.sizes = {"B": 0, "T": 1}
        for name, edge, without, taking in (line.split() for line in lines if line not in self.sizes):
            self.nodes[name] = edges[int(edge) - 1], without, taking
            self.sizes[name] = self.sizes[without] + self.sizes[taking]

    def edges_at(self, place: int) -> Iterator[Edge]:
        node = self.root
        while node in self.nodes:
            edge, node, taking = self.nodes[node]
            if place >= self.sizes[node]:
                place = place - self.sizes[node]
                node = taking
                yield edge


def draw(diagrams: list[Diagram], wanted: int, seed: int) -> Iterator[list[int]]:
    rng = Random(str(seed))
    firsts = [0, *accumulate(each.sizes[each.root] for each in diagrams)]
    if not firsts[-1]:
        return
    for _ in range(wanted):
        place = rng.randrange(firsts[-1])
        which = bisect(firsts, place) - 1
        around = defaultdict(list)
        for a, b in diagrams[which].edges_at(place - firsts[which]):
            around[a].append(b)
            around[b].append(a)
        path = [ENTRY if ENTRY in around else min(around)]
        while onward := [cell for cell in around.pop(path[-1]) if cell in around]:
            path.append(onward[0])
        yield [cell for cell in path if cell >= 0]


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    sys.set_int_max_str_digits(0)  # Graphillion reads its count from decimal text
    asked = json.loads(sys.stdin.readline())
    found = (family for starts, ends in asked["ends"] for family in families(asked, starts, ends))
    if "draw" in asked:
        print(*draw(list(map(Diagram, found)), *asked["draw"]), sep="\n", end="")
    else:
        print(hex(sum(family.len() for family in found)))
