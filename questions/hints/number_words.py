"""What a friend would say of a number puzzle's candidates."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import Deduction, Filled
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.questions.hints.candidates import Candidates, cells_in

_A_CELLS_ONLY_NUMBER = 4  # is about as hard to see as the way across a gap of so many numbers


def named(candidates: Candidates, number: int) -> str:
    return f"the {number} at {candidates.numbering.board.name(candidates.placed[number])}"


def _either_side(candidates: Candidates, number: int) -> list[int]:
    """The nearest numbers that are placed: one below it and one above it, or only one of those."""
    below = [other for other in candidates.placed if other < number]
    above = [other for other in candidates.placed if other > number]
    return sorted(below)[-1:] + sorted(above)[:1]


def _free_beside(candidates: Candidates, number: int, placed: int) -> int:
    """The free cells that a number has, as far as its neighbour that is placed tells."""
    spread = candidates.numbering.after if placed < number else candidates.numbering.before
    return spread.reach(1 << candidates.placed[placed])[0] & candidates.free


def why_single(candidates: Candidates, single: Filled) -> tuple[int, Reason]:
    """How far one must look to see it, and the reason."""
    number = single.number
    sides = _either_side(candidates, single.number)
    cells = tuple(candidates.placed[side] for side in sides)
    for side, cell in zip(sides, cells, strict=True):
        if abs(side - number) == 1 and _free_beside(candidates, number, side).bit_count() == 1:
            return 0, Reason(f"it is the only free cell beside {named(candidates, side)}", (cell,))
    names = [named(candidates, side) for side in sides]
    if candidates.cells[number].bit_count() > 1:
        way = f", on the way from {names[0]} to {names[1]}" if len(sides) == 2 else ""
        return _A_CELLS_ONLY_NUMBER, Reason(
            f"that cell must be filled, and only the {number} can pass through it{way}", cells
        )
    if len(sides) < 2:
        return len(candidates.cells), Reason(
            " from ".join(["no other cell leaves the path a way to its end", *names]), cells
        )
    gap = sides[1] - sides[0] - 1
    if gap == 1:
        return gap, Reason(f"it is the only free cell beside both {names[0]} and {names[1]}", cells)
    return gap, Reason(f"no other free cell leaves a way from {names[0]} to {names[1]}", cells)


def where_stuck(candidates: Candidates, latest: int) -> Reason:
    """`latest` is the number that was placed last."""
    board, placed = candidates.numbering.board, candidates.placed
    for a, b in ((latest - 1, latest), (latest, latest + 1)):
        if a in placed and b in placed and placed[b] not in board.steps[placed[a]]:
            return Reason(f"{named(candidates, b)} does not touch {named(candidates, a)}", (placed[a], placed[b]))
    for side in placed:
        for number in {side - 1, side + 1}.intersection(candidates.missing):
            if not _free_beside(candidates, number, side):
                return Reason(f"the {number} has no cell left", (placed[side],))
    posts = [0, *sorted(placed), len(candidates.cells)]
    for low, high in pairwise(posts):
        if not candidates.can_bridge(low, high):
            return _no_way(candidates, low, high)
    for low, middle, high in zip(posts, posts[1:], posts[2:], strict=False):
        if not candidates.can_bridge(low, high):
            return Reason(f"{middle - 1} and {middle + 1} need the same cell", (placed[middle],))
    if not all(candidates.cells[1:]):
        return Reason("the missing numbers have no way left from a start to an end")
    cell = next(cells_in(candidates.unreached))
    return Reason(f"{board.name(cell)} has no number left", (cell,))


def _no_way(candidates: Candidates, low: int, high: int) -> Reason:
    sides = [side for side in (low, high) if side in candidates.placed]
    names = " and ".join(named(candidates, side) for side in sides)
    lack = f"the {low + 1} has no cell" if high == low + 2 else f"{low + 1} to {high - 1} have no way"
    where = "between" if len(sides) == 2 else "beyond"
    return Reason(f"{lack} left {where} {names}", tuple(candidates.placed[side] for side in sides))


def refuting(candidates: Candidates, chains: Sequence[Sequence[Filled]], right: Filled | None = None) -> Deduction:
    """Each chain begins with what is supposed. Without a right option, the one chain is that of a mistake."""
    name = candidates.numbering.board.name
    options = sorted(filter(None, [right, *(chain[0] for chain in chains)]))
    is_about_a_number = options[0].number == options[-1].number
    if is_about_a_number:
        choice = f"{options[0].number} can go only at {' or '.join(name(cell) for _, cell in options)}"
    else:
        choice = f"{name(options[0].cell)} can hold only {' or '.join(str(number) for number, _ in options)}"
    in_full = in_short = f"{choice}." if right else ""
    for supposed, *following in chains:
        end = candidates.placing([supposed, *following])
        stuck = where_stuck(end, [supposed, *following][-1].number)
        if not right:
            condition = "With it"
        elif is_about_a_number:
            condition = f"If it goes at {name(supposed.cell)}"
        else:
            condition = f"If it holds {supposed.number}"
        if following:
            in_full += f" {condition}, you must put {_in_runs(candidates, following)}; and then {stuck.words}."
            in_short += f" {condition}, then after {len(following)} forced steps {stuck.words}."
        else:
            in_full += f" {condition}, then {stuck.words}."
            in_short += f" {condition}, then {stuck.words}."
    new = [n for n in end.placed if n + 1 in end.placed and not {n, n + 1} <= candidates.placed.keys()]
    return Deduction(
        level="medium",
        grounds=[Reason(choice, tuple({cell for _, cell in options})) if right else stuck],
        chain=[Fact(end.placed[n], end.placed[n + 1], is_directed=True) for n in new],
        stuck=stuck,
        filled=right or options[0],
        refutations=(in_full.strip(), in_short.strip()),
    )


def _in_runs(candidates: Candidates, numbers: Sequence[Filled]) -> str:
    """Numbers that follow each other, up or down, are said together."""
    name = candidates.numbering.board.name
    runs: list[list[Filled]] = []
    for filled in numbers:
        if runs and abs(runs[-1][-1].number - filled.number) == 1:
            runs[-1].append(filled)
        else:
            runs.append([filled])
    said = []
    for run in runs:
        span = f"{run[0].number} to {run[-1].number}" if len(run) > 1 else str(run[0].number)
        said.append(f"{span} at {'-'.join(name(cell) for _, cell in run)}")
    return ", ".join(said)


def clash(task: Task, numbers: Mapping[int, int], filled: Filled) -> Reason | None:
    """What is wrong with a number before any reasoning."""
    board = task.board
    if filled.number > task.demands.longest:
        return Reason(f"the path has at most {task.demands.longest} cells")
    if filled.cell not in board.cells:
        return Reason("that cell is blocked")
    for cell, number in numbers.items():
        if cell == filled.cell or number == filled.number:
            return Reason(f"you have {number} at {board.name(cell)}", (cell,))
    return None
