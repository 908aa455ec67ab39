"""A hint in words, as a friend would say it, and as a drawing of the attempt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.grid import cell_name
from gridwalk.models.board import Board, Step
from gridwalk.models.encodings.model import Reason
from gridwalk.models.genres.look import Mark, given_ends
from gridwalk.models.hint import MANY_LINES, Advice, Hint
from gridwalk.models.rules.joins import KEPT_APART
from gridwalk.models.rules.takes import Fact
from gridwalk.models.rules.visit import MUST_PASS
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.looks import Look, look_of

_OPENINGS = (MUST_PASS, KEPT_APART)
"""Clues that begin alike are said in one breath."""
_ENDINGS = {
    "solved": "Solved.",
    "several": "There are several ways to finish, and no further step is in all of them.",
    "none": "This puzzle has no solution.",
}


def as_hint(puzzle: Puzzle, board: Board, advice: Advice) -> Hint:
    if advice.filled and advice.fact is None:  # the solutions share the number, but no step to it or from it
        because, cell = _because(board, advice), board.cell(advice.filled.cell)
        text = f"Put {advice.filled.number} at {cell_name(cell)} (hard){_how(advice, None)} {because[0]}."
        return Hint(kind="take", level="hard", because=because, text=text, number=advice.filled.number, cell=cell)
    if (fact := advice.fact) is None:
        hardest = f" Its hardest step is {advice.level}." if advice.level and advice.kind == "solved" else ""
        return Hint(kind=advice.kind, level=advice.level, text=_ENDINGS[advice.kind] + hardest)
    drawn = {cell for known in advice.known if known.is_taken for cell in known.edge}
    if fact.b in drawn and fact.a not in drawn and not fact.is_directed and fact.a in board.steps[fact.b]:
        fact = fact._replace(a=fact.b, b=fact.a)  # a pen goes on from where it is
    because, filled = _because(board, advice), advice.filled
    noun = "corner " if legend_of(puzzle).is_on_corners else ""
    a, b = noun + board.name(fact.a), noun + board.name(fact.b)
    return Hint(
        kind=advice.kind,
        step=(board.cell(fact.a), board.cell(fact.b)),
        level=advice.level,
        because=because,
        text=f"{_what(board, advice, fact, a, b)} ({advice.level}){_how(advice, fact)} {'; and '.join(because)}.",
        number=filled.number if filled else None,
        cell=board.cell(filled.cell) if filled else None,
    )


def _what(board: Board, advice: Advice, fact: Fact, a: str, b: str) -> str:
    filled = advice.filled
    if advice.kind == "mistake":
        if filled:
            return f"The {filled.number} at {board.name(filled.cell)} is a mistake"
        return f"{'The line' if fact.is_taken else 'The cross'} between {a} and {b} is a mistake"
    if filled:
        return f"Put {filled.number} at {board.name(filled.cell)}"
    if not fact.is_taken:
        return f"Draw no line between {a} and {b}"
    return f"Join {a} to {b}" if fact.is_directed else f"Draw a line from {a} to {b}"


def _how(advice: Advice, fact: Fact | None) -> str:
    if advice.level == "easy" or advice.kind == "mistake":
        return ", because"
    otherwise = "Without it" if fact and fact.is_taken else "With one"
    if advice.filled:
        otherwise = f"With {advice.filled.number} anywhere else"
    return f". {otherwise} you are stuck {'at once' if advice.level == 'medium' else 'in the end'}, because"


def _because(board: Board, advice: Advice) -> list[str]:
    fact, numbers = advice.fact, advice.numbers
    if advice.kind == "take" and fact and fact.a in numbers and fact.b in numbers:
        return [f"they hold {numbers[fact.a]} and {numbers[fact.b]}"]
    if advice.level == "hard" and not advice.grounds:
        return ["every way to go on breaks one clue or another"]
    clues = [ground.words for ground in advice.grounds if isinstance(ground, Reason)]
    words = [
        *(clue for clue in clues if not clue.startswith(_OPENINGS)),
        *(_listed(it, (clue.removeprefix(it) for clue in clues if clue.startswith(it))) for it in _OPENINGS),
        *_written(board, [ground for ground in advice.grounds if isinstance(ground, Fact)], numbers),
        "" if clues else _shape_in_words(board, advice),
    ]
    return list(filter(None, words))


def _written(board: Board, facts: list[Fact], numbers: dict[int, int]) -> list[str]:
    if len(facts) > MANY_LINES:
        return [f"what you have {'filled in' if numbers else 'drawn'} so far leaves no other way"]
    taken = [it[:2] for it in facts if it.is_taken]
    placed = sorted({cell for step in taken for cell in step if cell in numbers}, key=numbers.__getitem__)
    lines = _runs([step for step in taken if not set(step) <= numbers.keys()])
    return [
        _listed("you have ", (f"{numbers[cell]} at {board.name(cell)}" for cell in placed)),
        _listed("you have drawn ", ("-".join(map(board.name, run)) for run in lines)),
        _listed("no line is at ", ("-".join(map(board.name, it.edge)) for it in facts if not it.is_taken)),
    ]


def _listed(opening: str, items: Iterable[str]) -> str:
    listed = " and ".join(items)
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
    around = _neighbours(steps)
    while any(around.values()):
        loose_ends = [cell for cell in around if len(around[cell]) == 1]
        run = [min(loose_ends or filter(around.get, around))]
        while around[run[-1]]:
            run.append(around[run[-1]].pop())
            around[run[-1]].remove(run[-2])
        yield run


def _neighbours(steps: Sequence[Step]) -> dict[int, list[int]]:
    around: dict[int, list[int]] = {}
    for a, b in {(min(step), max(step)) for step in steps}:
        around.setdefault(a, []).append(b)
        around.setdefault(b, []).append(a)
    return around


def look_at(puzzle: Puzzle, advice: Advice) -> Look:
    """The attempt, with the step and its clues marked."""
    look, fact, filled = look_of(puzzle, None), advice.fact, advice.filled

    def legal(facts: Sequence[Fact]) -> list[Step]:
        ways = ([step for step in (it[:2], it[1::-1]) if step[1] in look.board.steps[step[0]]] for it in facts)
        return [(steps[0][0], steps[0][1]) for steps in ways if steps]

    steps, numbers = legal([it for it in advice.known if it.is_taken]), dict(advice.numbers)
    clues = [ground.cells for ground in advice.grounds if isinstance(ground, Reason)]
    ringed = {cell for cells in clues if len(cells) <= 2 for cell in cells}
    if filled:
        numbers[filled.cell] = filled.number
    marks = {cell: Mark("filled in", str(number)) for cell, number in numbers.items()} | look.marks
    if not (puzzle.genre or look.names):
        marks = given_ends(look.board) | marks
    around, owners = _neighbours(steps), dict(look.owners)
    for end in look.owners.keys() & around.keys():
        owners |= dict.fromkeys(distances([end], around), look.owners[end])
    avoided = [it for it in advice.known if not it.is_taken]
    advised = legal([fact] if fact and advice.kind == "take" else [])
    crossed = legal([*avoided, fact] if fact and not advised else avoided)
    line = "numbers" if numbers else "thin" if look.line == "arrows" else look.line
    ringed |= {filled.cell} if filled else set()
    return replace(
        look, steps=steps, marks=marks, line=line, owners=owners, ringed=ringed, advised=advised, crossed=crossed
    )
