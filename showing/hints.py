"""A hint in words, as a friend would say it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from gridwalk.models.basics.graphs import neighbours_by
from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import MANY_LINES, Advice, Consequence, Hint
from gridwalk.models.rules.joins import KEPT_APART
from gridwalk.models.rules.takes import Fact
from gridwalk.models.rules.visit import MUST_PASS
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle

_OPENINGS = (MUST_PASS, KEPT_APART)
"""Clues that begin alike are said in one breath."""
_ENDINGS = {
    "solved": "Solved.",
    "several": "There are several ways to finish, and no further step is in all of them.",
    "none": "This puzzle has no solution.",
}


def as_hint(puzzle: Puzzle, board: Board, advice: Advice) -> Hint:
    fact, filled = advice.fact and _from_the_pen(board, advice, advice.fact), advice.filled
    if not (fact or filled):
        hardest = f" Its hardest step is {advice.level}." if advice.level and advice.kind == "solved" else ""
        return Hint(kind=advice.kind, level=advice.level, text=_ENDINGS[advice.kind] + hardest)
    noun, because = "corner " if legend_of(puzzle).is_on_corners else "", _because(board, advice)
    chain = advice.chain if advice.level == "medium" else []
    return Hint(
        kind=advice.kind,
        step=fact and (board.cell(fact.a), board.cell(fact.b)),
        level=advice.level,
        because=because,
        text=f"{_what(board, advice, fact, noun)} ({advice.level}){_why(board, advice, because)}",
        number=filled and filled.number,
        cell=filled and board.cell(filled.cell),
        chain=[Consequence(kind="take" if it.is_taken else "avoid", step=_cells(board, it)) for it in chain],
        stuck=advice.stuck.words if advice.stuck and advice.level == "medium" else None,
    )


def _cells(board: Board, fact: Fact) -> tuple[Cell, Cell]:
    return board.cell(fact.a), board.cell(fact.b)


def _from_the_pen(board: Board, advice: Advice, fact: Fact) -> Fact:
    """A pen goes on from where it is."""
    drawn = {cell for known in advice.known if known.is_taken for cell in known.edge}
    may_turn = not fact.is_directed and fact.a in board.steps[fact.b]
    return fact._replace(a=fact.b, b=fact.a) if may_turn and fact.b in drawn and fact.a not in drawn else fact


def _what(board: Board, advice: Advice, fact: Fact | None, noun: str) -> str:
    numbers = [each.filled for each in (advice, *advice.more) if each.filled]
    if numbers and advice.kind == "mistake":
        return f"The {numbers[0].number} at {board.name(numbers[0].cell)} is a mistake"
    if numbers or fact is None:
        return _listed("Put ", (f"{number} at {board.name(cell)}" for number, cell in numbers))
    a, b = noun + board.name(fact.a), noun + board.name(fact.b)
    if advice.kind == "mistake":
        return f"{'The line' if fact.is_taken else 'The cross'} between {a} and {b} is a mistake"
    if not fact.is_taken and advice.numbers:
        return _not_next(board, advice.numbers, fact)
    if not fact.is_taken:
        return f"Draw no line between {a} and {b}"
    if advice.more:
        steps = [each.fact.edge for each in (advice, *advice.more) if each.fact]
        return _listed("Draw the line ", _lines(board, steps))
    return f"Join {a} to {b}" if fact.is_directed else f"Draw a line from {a} to {b}"


def _not_next(board: Board, numbers: dict[int, int], fact: Fact) -> str:
    missing = set(range(1, len(board.cells) + 1)).difference(numbers.values())
    for cell, other in (fact[:2], fact[1::-1]):
        beside = [str(number) for number in sorted(missing) if abs(number - numbers.get(cell, -1)) == 1]
        if beside and other not in numbers:
            return f"Put no {' or '.join(beside)} at {board.name(other)}"
    return f"The numbers at {board.name(fact.a)} and {board.name(fact.b)} do not follow each other"


def _why(board: Board, advice: Advice, because: list[str]) -> str:
    if advice.level == "easy":
        return f", because {'; and '.join(because)}."
    otherwise = "With it" if advice.kind == "mistake" else "Otherwise"
    if not advice.stuck:
        return f". {otherwise} you are stuck in the end: {'; and '.join(because)}."
    chain, stuck = _chain(board, advice), advice.stuck.words
    grounds = "; and ".join(ground for ground in because if ground not in stuck)
    said = f". {otherwise} {chain}; and then {stuck}." if chain else f". {otherwise} {stuck}."
    return f"{said} This rests on: {grounds}." if grounds else said


def _chain(board: Board, advice: Advice) -> str:
    """A number puzzle speaks of numbers, and only of those that would be placed."""
    numbers, said = dict(advice.numbers), []
    for is_taken, facts in groupby(advice.chain, attrgetter("is_taken")):
        if not numbers:
            steps = [fact.edge for fact in facts]
            said.append(_listed("you must draw " if is_taken else "no line can be at ", _lines(board, steps)))
        for a, b, *_ in facts if is_taken and numbers else ():
            if (a in numbers) != (b in numbers):
                cell, number = (b, numbers[a] + 1) if a in numbers else (a, numbers[b] - 1)
                numbers[cell] = number
                said.append(f"{number} must go at {board.name(cell)}")
            elif a not in numbers:
                said.append(f"the number after that at {board.name(a)} must go at {board.name(b)}")
    return ", so ".join(said)


def _because(board: Board, advice: Advice) -> list[str]:
    fact, numbers = advice.fact, advice.numbers
    if advice.kind == "take" and fact and fact.a in numbers and fact.b in numbers:
        return [f"they hold {numbers[fact.a]} and {numbers[fact.b]}"]
    if advice.cases:
        line = "consecutive numbers" if numbers else "a line"
        ways = [f"{line} at {'-'.join(map(board.name, it[:2]))}" if it.is_taken else "none" for it in advice.cases]
        return [f"there must be {', or '.join(ways)}, and each of these fails at once"]
    if advice.level == "hard":
        return ["Gridwalk has proved it, but knows no short reason"]
    clues = [ground.words for ground in advice.grounds if isinstance(ground, Reason)]
    words = [
        *(_listed(it, (clue.removeprefix(it) for clue in clues if clue.startswith(it))) for it in _OPENINGS),
        *(clue for clue in clues if not clue.startswith(_OPENINGS)),
        *_written(board, [ground for ground in advice.grounds if isinstance(ground, Fact)], numbers),
        "" if clues else _shape_in_words(board, advice),
    ]
    return list(filter(None, words))


def _lines(board: Board, steps: Sequence[Step]) -> list[str]:
    return ["-".join(map(board.name, run)) for run in _runs(steps)]


def _written(board: Board, facts: list[Fact], numbers: dict[int, int]) -> list[str]:
    if len(facts) > MANY_LINES:
        return [f"what you have {'filled in' if numbers else 'drawn'} so far leaves no other way"]
    taken = [it[:2] for it in facts if it.is_taken]
    placed = sorted({cell for step in taken for cell in step if cell in numbers}, key=numbers.__getitem__)
    lines = _lines(board, [step for step in taken if not set(step) <= numbers.keys()])
    return [
        _listed("you have ", (f"{numbers[cell]} at {board.name(cell)}" for cell in placed)),
        _listed("you have drawn ", lines),
        _listed(
            "no numbers follow each other at " if numbers else "no line is at ",
            ("-".join(map(board.name, it.edge)) for it in facts if not it.is_taken),
        ),
    ]


def _listed(opening: str, items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    listed = f"{', '.join(others)} and {last}" if others else last
    return listed and opening + listed


def _shape_in_words(board: Board, advice: Advice) -> str:
    """What is left when no clue is needed."""
    if advice.fact and advice.fact.b not in board.links[advice.fact.a]:
        return "no step may join these cells"
    if advice.fact and advice.level == "easy" and advice.kind == "take":
        if any(it.is_taken and set(it.edge) & set(advice.fact.edge) for it in advice.known):
            return "the line has no other way to go on"
        for cell in sorted(board.certain_ends.intersection(advice.fact.edge)):
            return f"a path ends on {board.name(cell)}, and has no other way to get there"
        return "there is no way round"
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
