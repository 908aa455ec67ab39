"""Three ways to say "the cells form one path", each with and without redundant constraints, with only OR-Tools.

The puzzle is the path from corner to corner with the biggest sum, on a seeded grid of values up to 9.
"""

import argparse
import random

from ortools.sat.python import cp_model


class Path:
    """The booleans that every formulation shares. Nothing ties them together yet."""

    def __init__(self, side: int) -> None:
        self.model, self.side = cp_model.CpModel(), side
        self.cells = cells = range(side * side)
        self.start, self.end = 0, cells[-1]
        edges = [(a, a + 1) for a in cells if (a + 1) % side] + [(a, a + side) for a in cells if a + side in cells]
        self.used = [self.model.new_bool_var(f"used {a}") for a in cells]
        self.arcs = {(a, b): self.model.new_bool_var(f"{a} to {b}") for edge in edges for a, b in (edge, edge[::-1])}

    def around(self, cell: int) -> list[int]:
        return [b for a, b in self.arcs if a == cell]


def circuit(path: Path) -> None:
    """A global constraint, whose propagator forbids subtours."""
    depot = len(path.cells)
    steps = [(a, b, arc) for (a, b), arc in path.arcs.items()]
    self_loops = [(a, a, ~path.used[a]) for a in path.cells]
    path.model.add_circuit([*steps, *self_loops, (depot, path.start, True), (path.end, depot, True)])


def one_in_one_out(path: Path) -> None:
    """This alone allows a path and any number of subtours beside it."""
    for a in path.cells:
        path.model.add(sum(path.arcs[b, a] for b in path.around(a)) + (a == path.start) == path.used[a])
        path.model.add(sum(path.arcs[a, b] for b in path.around(a)) + (a == path.end) == path.used[a])


def positions(path: Path) -> None:
    """Miller, Tucker and Zemlin: the position rises along each arc, so no arc can lead back."""
    one_in_one_out(path)
    position = [path.model.new_int_var(0, path.end, f"position {a}") for a in path.cells]
    for (a, b), arc in path.arcs.items():
        path.model.add(position[b] >= position[a] + 1).only_enforce_if(arc)


def flow(path: Path) -> None:
    """The start sends a unit to each cell in use, along the arcs in use. A subtour would get none."""
    one_in_one_out(path)
    carried = {step: path.model.new_int_var(0, path.end, f"flow {step}") for step in path.arcs}
    for step, arc in path.arcs.items():
        path.model.add(carried[step] <= path.end * arc)
    for a in path.cells[1:]:
        path.model.add(sum(carried[b, a] - carried[a, b] for b in path.around(a)) == path.used[a])


def redundant(path: Path) -> None:
    """Every path obeys these anyway."""
    for a in path.cells:
        degree = sum(path.arcs[a, b] + path.arcs[b, a] for b in path.around(a))
        path.model.add(degree + (a == path.start) + (a == path.end) == 2 * path.used[a])
    # Steps change chessboard colour, and both corners are black.
    colour = [1 if sum(divmod(a, path.side)) % 2 == 0 else -1 for a in path.cells]
    path.model.add(sum(colour[a] * path.used[a] for a in path.cells) == 1)


def main(side: int, lowest: int, seconds: float) -> None:
    values = random.Random(0).choices(range(lowest, 10), k=side * side)
    optima = set()
    print(f"{'formulation':13}{'redundant':11}{'best':>6}{'seconds':>9}{'conflicts':>11}")
    for formulation in (circuit, positions, flow):
        for is_helped in (False, True):
            path = Path(side)
            formulation(path)
            if is_helped:
                redundant(path)
            path.model.maximize(sum(values[a] * path.used[a] for a in path.cells))
            solver = cp_model.CpSolver()
            solver.parameters.num_workers = 1  # so that the conflicts are the same in every run
            solver.parameters.cp_model_presolve = False  # so that the model is solved as it is written
            solver.parameters.max_time_in_seconds = seconds
            best = "?"
            if solver.solve(path.model) == cp_model.OPTIMAL:
                best = str(round(solver.objective_value))
                optima.add(best)
            helped = "yes" if is_helped else "no"
            print(f"{formulation.__name__:13}{helped:11}{best:>6}{solver.wall_time:9.2f}{solver.num_conflicts:11}")
    if len(optima) != 1:
        raise SystemExit(f"they disagree: {sorted(optima)}" if optima else "none was proved in time")
    print("All that were proved agree.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--side", type=int, choices=range(1, 51), default=8, metavar="N", help="of the grid")
    parser.add_argument("--lowest", type=int, choices=range(-9, 10), default=-4, metavar="N", help="value of a cell")
    parser.add_argument("--seconds", type=float, default=10, help="for each formulation")
    main(**vars(parser.parse_args()))
