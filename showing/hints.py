"""A hint in words, as a friend would say it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from gridwalk.models.basics.graphs import neighbours_by
from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import MANY_LINES, Consequence, Deduction, Hint
from gridwalk.models.rules.joins import KEPT_APART
from gridwalk.models.rules.takes import Fact
from gridwalk.models.rules.visit import EVERY_CELL, MUST_PASS
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle

_OPENINGS = (MUST_PASS, KEPT_APART)
"""Clues that begin alike are said in one breath."""
_ENDINGS = {
    "solved": "Solved.",
    "several": "There are several ways to finish, and no further step is in all of them.",
    "none": "This puzzle has no solution.",
}
_MOST_WORDS = 70


def as_hint(puzzle: Puzzle, board: Board, found: Deduction) -> Hint:
    fact = found.fact and _from_the_pen(board, found, found.fact)
    filled = found.filled
    if not (fact or filled):
        hardest = f" Its hardest step is {found.level}." if found.level and found.kind == "solved" else ""
        return Hint(kind=found.kind, level=found.level, text=_ENDINGS[found.kind] + hardest)
    noun = "corner " if legend_of(puzzle).is_on_corners else ""
    because = _because(board, found, has_objective=bool(puzzle.objective))
    texts = [f"{_what(board, found, fact, noun)} ({found.level}){why}" for why in _whys(board, found, because)]
    chain = found.chain if found.level == "medium" else []
    return Hint(
        kind=found.kind,
        step=fact and _cells(board, fact),
        level=found.level,
        because=because,
        text=next((text for text in texts if len(text.split()) <= _MOST_WORDS), texts[-1]),
        number=filled and filled.number,
        cell=filled and board.cell(filled.cell),
        chain=[Consequence(kind="take" if it.is_taken else "avoid", step=_cells(board, it)) for it in chain],
        stuck=found.stuck.words if found.stuck and found.level == "medium" else None,
    )


def _cells(board: Board, fact: Fact) -> tuple[Cell, Cell]:
    return board.cell(fact.a), board.cell(fact.b)


def _from_the_pen(board: Board, found: Deduction, fact: Fact) -> Fact:
    """A pen goes on from where it is."""
    drawn = {cell for known in found.known if known.is_taken for cell in known.edge}
    may_turn = not fact.is_directed and fact.a in board.steps[fact.b]
    return fact._replace(a=fact.b, b=fact.a) if may_turn and fact.b in drawn and fact.a not in drawn else fact


def _what(board: Board, found: Deduction, fact: Fact | None, noun: str) -> str:
    if found.filled:
        place = f"{found.filled.number} at {board.name(found.filled.cell)}"
        return f"The {place} is a mistake" if found.kind == "mistake" else f"Put {place}"
    assert fact
    a, b = noun + board.name(fact.a), noun + board.name(fact.b)
    if found.kind == "mistake":
        return f"{'The line' if fact.is_taken else 'The cross'} between {a} and {b} is a mistake"
    if not fact.is_taken:
        return f"Draw no line between {a} and {b}"
    if found.more:
        steps = [each.fact.edge for each in (found, *found.more) if each.fact]
        return _listed("Draw the line ", _lines(board, steps))
    return f"Join {a} to {b}" if found.numbers else f"Draw a line from {a} to {b}"


def _whys(board: Board, found: Deduction, because: list[str]) -> list[str]:
    """Ways to say why, from the fullest to the shortest."""
    otherwise = "With it" if found.kind == "mistake" else "Otherwise"
    if found.refutations:
        return [f". {refutation}" for refutation in found.refutations]
    if found.cases:
        return [f". {otherwise} you are stuck in the end: {because[0]}."]
    if found.level == "hard":
        return [f". Only a solve shows it: {because[0]}."]
    places = [board.name(clue.cells[0]) for clue in found.grounds if isinstance(clue, Reason) and clue.cells]
    in_short = " and ".join(filter(None, ["what is drawn", _listed("the clues at ", dict.fromkeys(places))]))
    if found.level == "easy" or not found.stuck:
        return [f", because {'; and '.join(because)}.", f", because of {in_short}; {because[-1]}."]
    grounds = "; and ".join(ground for ground in because if ground not in found.stuck.words and ground != EVERY_CELL)
    lines_only = replace(found, chain=[fact for fact in found.chain if fact.is_taken])
    whole, short = (f". {otherwise} {_chain(board, each)}{found.stuck.words}." for each in (found, lines_only))
    return [
        f"{whole} This rests on: {grounds}." if grounds else whole,
        f"{whole} This rests on {in_short}.",
        whole,
        short,
    ]


def _chain(board: Board, found: Deduction) -> str:
    said = []
    for is_taken, facts in groupby(found.chain, attrgetter("is_taken")):
        lines = _lines(board, [fact.edge for fact in facts])
        said.append(_listed("you must draw " if is_taken else "no line can be at ", lines))
    return f"{', so '.join(said)}; and then " if said else ""


def _because(board: Board, found: Deduction, has_objective: bool) -> list[str]:
    if found.cases:
        ways = [f"a line at {'-'.join(map(board.name, it[:2]))}" if it.is_taken else "none" for it in found.cases]
        return [f"there must be {', or '.join(ways)}, and each of these fails at once"]
    if found.level == "hard" and has_objective:
        return ["no best path has it" if found.kind == "mistake" else "every best path has it"]
    if found.level == "hard":
        return ["Gridwalk has proved it, but knows no short reason"]
    clues = [ground.words for ground in found.grounds if isinstance(ground, Reason)]
    if EVERY_CELL in clues:
        clues = [clue for clue in clues if clue == EVERY_CELL or not clue.startswith(MUST_PASS)]
    words = [
        *(_listed(it, (clue.removeprefix(it) for clue in clues if clue.startswith(it))) for it in _OPENINGS),
        *(clue for clue in clues if not clue.startswith(_OPENINGS)),
        *_drawn(board, [ground for ground in found.grounds if isinstance(ground, Fact)]),
        "" if clues else _shape_in_words(board, found),
    ]
    return list(filter(None, words))


def _lines(board: Board, steps: Sequence[Step]) -> list[str]:
    return ["-".join(map(board.name, run)) for run in _runs(steps)]


def _drawn(board: Board, facts: list[Fact]) -> list[str]:
    if len(facts) > MANY_LINES:
        return ["what you have drawn so far leaves no other way"]
    return [
        _listed("you have drawn ", _lines(board, [fact.edge for fact in facts if fact.is_taken])),
        _listed("no line is at ", ("-".join(map(board.name, fact.edge)) for fact in facts if not fact.is_taken)),
    ]


def _listed(opening: str, items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    listed = f"{', '.join(others)} and {last}" if others else last
    return listed and opening + listed


def _shape_in_words(board: Board, found: Deduction) -> str:
    """What is left when no clue is needed."""
    if found.fact and found.fact.b not in board.links[found.fact.a]:
        return "no step may join these cells"
    if board.closed:
        return "there is one loop, with no branch and no loose end"
    return "a path never branches or runs in a circle, and stops only on its ends"


def _runs(steps: Sequence[Step]) -> Iterator[list[int]]:
    """The steps, strung together where they meet."""
    around = neighbours_by(steps)
    while any(around.values()):
        loose_ends = [cell for cell in around if len(around[cell]) == 1]
        run = [min(loose_ends or filter(around.get, around))]
        while around[run[-1]]:
            run.append(around[run[-1]].pop())
            around[run[-1]].remove(run[-2])
        yield run
