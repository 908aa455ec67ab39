"""Graph searches for the deductions. They loop rather than recurse, as paths run to thousands of cells."""

from collections.abc import Mapping, Sequence

Graph = Mapping[int, Sequence[int]]


def on_some_path(graph: Graph, source: int, target: int) -> set[int]:
    """The vertices that lie on a simple path from source to target, or none if there is no such path.

    With an edge added from target to source, these are that edge's biconnected component (Hopcroft and Tarjan).
    """
    order = {target: 0, source: 1}
    kept = [target, source]
    stack = [(source, iter(graph[source]), 1)]
    lows = [1]
    while stack:
        _, neighbours, mark = stack[-1]
        for other in neighbours:
            if other not in order:
                order[other] = len(order)
                stack.append((other, iter(graph[other]), len(kept)))
                lows.append(order[other])
                kept.append(other)
                break
            if order[other] < lows[-1]:
                lows[-1] = order[other]
        else:
            stack.pop()
            low = lows.pop()
            if not stack:
                return set(kept) if low == 0 else set()
            if low >= order[stack[-1][0]]:
                del kept[mark:]  # this branch hangs from one vertex: a path that entered it could not leave
            elif low < lows[-1]:
                lows[-1] = low
    raise AssertionError("the search ends at its source")


def strong_components(graph: Graph) -> dict[int, int]:
    """A label for each vertex, shared by those that can reach each other (Kosaraju)."""
    finished = []
    seen = set()
    backward: dict[int, list[int]] = {vertex: [] for vertex in graph}
    for root in graph:
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(graph[root]))]
        while stack:
            vertex, neighbours = stack[-1]
            for other in neighbours:
                backward[other].append(vertex)
                if other not in seen:
                    seen.add(other)
                    stack.append((other, iter(graph[other])))
                    break
            else:
                finished.append(stack.pop()[0])
    labels: dict[int, int] = {}
    for root in reversed(finished):
        todo = [root]
        while todo:
            if (vertex := todo.pop()) not in labels:
                labels[vertex] = root
                todo += backward[vertex]
    return labels
