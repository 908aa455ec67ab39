"""The part of a path that follows its early cells: in outline only, or as a circuit of its own."""

from gridwalk.models.basics.graphs import distances
from gridwalk.models.encodings.model import Flags, PathModel, negated
from gridwalk.models.residues import joint_residues
from gridwalk.models.task import Task
from gridwalk.solver.control.so_far import record


def relax(model: PathModel, task: Task, early: Flags, skipped: Flags) -> None:
    """For a model of the early cells alone: the skipped ones leave the right remainder, and late ones have edges."""
    record("early relaxation")
    board, cp = model.board, model.cp
    congruence = joint_residues(task)
    for cell, used in model.used.items():
        cp.add(used == early.get(cell, 0))
    weights = [congruence.weights[cell] for cell in skipped]
    total = sum(weights) - model.weighted(list(skipped.values()), weights)
    cp.add(total == congruence.modulus * model.integer(0, sum(weights), "quotient") + congruence.remainder)
    near = distances(early, board.links, 2)
    edges = {frozenset((a, b)): model.flag("late") for a in near for b in board.links[a]}
    for cell in model.paced(near):
        is_late = 1 - skipped[cell] - early.get(cell, 0)
        cp.add(is_late >= 0)
        degree = model.count(edges[frozenset((cell, other))] for other in board.links[cell])
        cp.add(degree == 2 * is_late + model.last.get(cell, 0) - (cell in board.ends))


def as_a_circuit(model: PathModel, early: Flags, last_early: Flags) -> None:
    """The whole circuit implies it. But only so does the LP see how long a way it is through the cells still needed."""
    record("late circuit")
    cp = model.cp
    depot = len(model.board.values)
    (end,) = model.board.ends
    late = model.flags("late", model.used)
    for cell, flag in model.paced(late.items()):
        cp.add(flag == model.used[cell] - early.get(cell, 0) + last_early.get(cell, 0))
    arcs = {(a, b): model.both(arc, late[a]) for (a, b), arc in model.paced(model.arcs.items())}
    circuit = [(a, b, arc) for (a, b), arc in arcs.items()] + [(cell, cell, negated(late[cell])) for cell in late]
    circuit += [(depot, cell, flag) for cell, flag in last_early.items()]
    cp.add_circuit([*circuit, (end, depot, late[end]), (depot, depot, negated(late[end]))])
    for (a, b), arc in arcs.items():
        cp.add(arc + arcs.get((b, a), 0) <= late[a])
