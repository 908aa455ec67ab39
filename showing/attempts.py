"""Pieces of a path as a drawing: an attempt with its hint, or what all solutions share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gridwalk.models.basics.graphs import distances, neighbours_by
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Reason
from gridwalk.models.genres.look import CellMark, given_ends
from gridwalk.models.hint import Deduction
from gridwalk.models.rules.takes import Fact
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.looks import Look, look_of


def look_of_pieces(puzzle: Puzzle, steps: Sequence[Step], numbers: Mapping[int, int] | None = None) -> Look:
    look = look_of(puzzle, None)
    steps = _as_steps(look.board, steps)
    marks = {cell: CellMark("filled in", str(number)) for cell, number in (numbers or {}).items()} | look.marks
    if not (puzzle.genre or look.names):
        marks = given_ends(look.board) | marks
    around = neighbours_by(steps)
    owners = dict(look.owners)
    for end in look.owners.keys() & around.keys():
        owners |= dict.fromkeys(distances([end], around), look.owners[end])
    line = "thin" if look.line in ("arrows", "numbers") else look.line
    return replace(look, steps=steps, marks=marks, line="numbers" if numbers else line, owners=owners, has_axes=True)


def look_at(puzzle: Puzzle, found: Deduction) -> Look:
    """The attempt, with the step and its clues marked, and faintly what would follow otherwise."""
    told = [found, *found.more]
    filled = {each.filled.cell: each.filled.number for each in told if each.filled}
    look = look_of_pieces(puzzle, _steps(found.known, True), found.numbers | filled)
    facts = [each.fact for each in told if each.fact]
    chain = found.chain if found.level == "medium" else []
    advised = _steps(facts, True) if found.kind == "take" else []
    crossed = _steps(found.known, False) + ([] if advised else [fact[:2] for fact in facts])
    clues = [ground.cells for ground in (*found.grounds, found.stuck) if isinstance(ground, Reason)]
    return replace(
        look,
        ringed={cell for cells in clues if len(cells) <= 2 for cell in cells} | filled.keys(),
        advised=_as_steps(look.board, advised),
        crossed=_as_steps(look.board, crossed),
        supposed=_as_steps(look.board, _steps([*chain, *found.cases], True)),
    )


def _steps(facts: Iterable[Fact], are_taken: bool) -> list[Step]:
    return [fact[:2] for fact in facts if fact.is_taken == are_taken]


def _as_steps(board: Board, edges: Iterable[Step]) -> list[Step]:
    """Each in a direction in which the board has it, if any."""
    turned = [(a, b) if b in board.steps[a] else (b, a) for a, b in edges]
    return [(a, b) for a, b in turned if b in board.steps[a]]
