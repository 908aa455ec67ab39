"""The CP-SAT encoding of each rule and objective. Their meanings are in `models`.

The path determines every helper variable, or listing would find it more than once.
"""

from collections import defaultdict
from functools import singledispatch
from numbers import Integral
from typing import Any

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwalk.models import rules
from gridwalk.models.board import distances
from gridwalk.models.custom import Custom, UserObjective, UserRule, Variables, not_whole
from gridwalk.models.keys import Range
from gridwalk.models.objectives import BestLength, BestSum, BestTurns, Objective
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat import divisibility, spelling
from gridwalk.solver.cpsat.model import Expression, PathModel
from gridwalk.solver.cpsat.sketch import Sketch


def build(task: Task, budget: Budget, sketch: Sketch | None = None, count_colours: bool = True) -> PathModel:
    model = PathModel(task.board, budget, sketch)
    if count_colours:
        model.count_colours()
    for rule in task.rules:
        encode(rule, model)
    return model


@singledispatch
def encode(rule: rules.Rule, model: PathModel) -> None:
    raise NotImplementedError(f"{type(rule).__name__} has no CP-SAT encoding")


@encode.register
def _sum(rule: rules.Sum, model: PathModel) -> None:
    values = model.board.values
    _keep_within(model, model.total(values.__getitem__), rule.allowed, sum(map(abs, values)))


@encode.register
def _length(rule: rules.Length, model: PathModel) -> None:
    _keep_within(model, model.length, rule.allowed, len(model.board.cells))


def _keep_within(model: PathModel, measure: LinearExpr, allowed: Range, reach: int) -> None:
    """A bound beyond what the measure can reach is pulled in, as it may not fit 64 bits."""
    if allowed.min is not None:
        model.cp.add(measure >= max(-reach, min(allowed.min, reach + 1)))
    if allowed.max is not None:
        model.cp.add(measure <= min(reach, max(allowed.max, -reach - 1)))


@encode.register
def _sum_mod(rule: rules.SumMod, model: PathModel) -> None:
    divisibility.sum_leaves(model, rule.congruence.modulus, rule.congruence.remainder)


@encode.register
def _divisible_by(rule: rules.DivisibleBy, model: PathModel) -> None:
    divisibility.number_is_multiple(model, rule.divisor)


@encode.register
def _visit(rule: rules.Visit, model: PathModel) -> None:
    model.cp.add_bool_and([model.used.get(cell, model.false) for cell in rule.cells])


@encode.register
def _in_order(rule: rules.InOrder, model: PathModel) -> None:
    """The path carries the count of the listed cells that it has passed."""
    encode(rules.Visit(rule.cells), model)
    rank = {cell: index for index, cell in enumerate(rule.cells)}
    before = {
        cell: model.cp.new_int_var(rank.get(cell, 0), rank.get(cell, len(rank)), "") for cell in model.paced(model.used)
    }
    spelling.carry(model, before, {cell: passed + int(cell in rank) for cell, passed in before.items()})
    for cell, last in model.last.items():
        model.cp.add(before[cell] + int(cell in rank) == len(rank)).only_enforce_if(last)


@encode.register
def _numbered(rule: rules.Numbered, model: PathModel) -> None:
    """Up to the last clue, a position can only hold a cell that is near enough to the clues either side."""
    board, clues = model.board, dict(rule.clues)
    if not clues:
        return
    if len(clues) < len(rule.clues) or max(clues) > len(board.cells):
        model.cp.add_bool_or([])
        return
    blank = {cell for cell in board.cells if board.values[cell] <= 0}
    layers: spelling.Layers = []
    for step in model.paced(clues):
        gap = step - len(layers) - 1
        back = distances([clues[step]], board.steps_into, gap)
        layers += [{c for c in back if back[c] <= away and c in blank} for away in model.paced(range(gap, 0, -1))]
        layers.append({clues[step]})
    layers = spelling.narrowed(board, layers, model.budget)
    anchor = {cell: flag for cell, flag in model.first.items() if cell in layers[0]}
    spelling.place_layers(model, anchor, layers[1:])


@encode.register
def _distinct(rule: rules.Distinct, model: PathModel) -> None:
    alike: dict[int, list[IntVar]] = defaultdict(list)
    for cell, used in model.used.items():
        alike[model.board.values[cell]].append(used)
    for flags in alike.values():
        model.cp.add(LinearExpr.sum(flags) <= 1)


@encode.register
def _increasing(rule: rules.Increasing, model: PathModel) -> None:
    values = model.board.values
    model.cp.add_bool_and([~arc for a, b, arc in model.each_arc() if values[b] <= values[a]])


@encode.register
def _ends_adjacent(rule: rules.EndsAdjacent, model: PathModel) -> None:
    for cell in model.paced(model.last):
        firsts = [model.first[step] for step in model.board.steps[cell] if step in model.first]
        model.cp.add_bool_or([~model.last[cell], *firsts])
    if colours := model.board.colours:
        model.cp.add(model.dark_ends(colours) == 1)


@encode.register
def _turns(rule: rules.Turns, model: PathModel) -> None:
    model.cp.add(_count_turns(model) == rule.count)


@encode.register
def _spells(rule: rules.Spells, model: PathModel) -> None:
    board = model.board
    for digit in range(1, 10):
        model.cp.add(model.total([int(v == digit) for v in board.values].__getitem__) == rule.digits.count(str(digit)))
    if not rule.digits:
        return
    model.cp.add(spelling.significant_length(model) == len(rule.digits))
    if len({board.values[cell] for cell in board.cells}) == 1:
        return  # with a single digit on the board, the length says it all
    cells_of = {digit: {cell for cell in board.cells if board.values[cell] == int(digit)} for digit in set(rule.digits)}
    layers = [spelling.first_digits(board) & cells_of[rule.digits[0]]]
    for index in model.paced(range(1, len(rule.digits))):
        layers.append({b for a in layers[-1] for b in board.steps[a]} & cells_of[rule.digits[index]])
    layers[-1] &= board.ends
    layers = spelling.narrowed(board, layers, model.budget)
    # The zeros at the end need no layers: the other digits are used up before them.
    spelling.place_digits(model, layers[: len(rule.digits.rstrip("0"))])


@encode.register
def _user_rule(rule: UserRule, model: PathModel) -> None:
    _call_hook(rule.custom, model)


def _call_hook(hook: Custom, model: PathModel) -> Any:
    try:
        return hook.encode(_variables(model))
    except TypeError as error:
        if "float" not in str(error).lower():
            raise
        raise not_whole(hook) from error


def expression(objective: Objective, model: PathModel) -> Expression:
    """The value of any objective but the number, which is too big for one integer."""
    if isinstance(objective, BestSum):
        return model.total(model.board.values.__getitem__)
    if isinstance(objective, BestLength):
        return model.length
    if isinstance(objective, BestTurns):
        return _count_turns(model)
    if isinstance(objective, UserObjective):
        custom = _call_hook(objective.custom, model)
        if isinstance(custom, Integral):
            return int(custom)
        if isinstance(custom, LinearExpr) and custom.is_integer():
            return custom
        raise not_whole(objective.custom)
    raise NotImplementedError(f"{type(objective).__name__} has no CP-SAT encoding")


def _count_turns(model: PathModel) -> LinearExpr:
    """A used cell is an end, is crossed straight, or is a turn."""
    board, turns = model.board, []
    for cell in model.paced(model.used):
        leaving = {board.move(cell, b): model.arcs[cell, b] for b in board.steps[cell] if (cell, b) in model.arcs}
        straight = [
            spelling.both(model, model.arcs[a, cell], leaving[board.move(a, cell)])
            for a in board.steps_into[cell]
            if (a, cell) in model.arcs and board.move(a, cell) in leaving
        ]
        first, last = model.first.get(cell, model.false), model.last.get(cell, model.false)
        ends = first + last - spelling.both(model, first, last)
        turns.append(model.flag())
        model.cp.add(turns[-1] + LinearExpr.sum(straight) + ends == model.used[cell])
    return LinearExpr.sum(turns)


def _variables(model: PathModel) -> Variables:
    board, false = model.board, model.false
    used, first, last = (
        {board.cell(cell): flags.get(cell, false) for cell in board.cells}
        for flags in (model.used, model.first, model.last)
    )
    arcs = {(board.cell(a), board.cell(b)): model.arcs.get((a, b), false) for a in board.cells for b in board.steps[a]}
    values = {board.cell(cell): board.values[cell] for cell in board.cells}
    return Variables(model.cp, used, arcs, first, last, values)
