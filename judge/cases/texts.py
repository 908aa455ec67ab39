"""A text for a case: one that a path spells, one that only a walk across itself spells, or a near miss."""

from itertools import pairwise
from random import Random

from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS


def drawn_text(rng: Random, board: Board, own: str, length: int) -> str:
    """The file's own text shows whether it is made of moves or of the cells' symbols."""
    symbols = sorted({board.symbol(cell) for cell in board.cells})
    is_moves = set(own) <= set(LETTERS.values()) and set(own).isdisjoint(symbols)
    kind = rng.choice(["spelled", "crossing", "near miss"])
    walk = _walk(rng, board, length + is_moves, may_cross=kind == "crossing")
    if is_moves:
        letters = [LETTERS.get(board.direction(a, b), own[0]) for a, b in pairwise(walk)]
    else:
        letters = [symbol if len(symbol) == 1 else own[0] for symbol in map(board.symbol, walk)]
    for place, letter in enumerate(letters):
        if not letter.isalnum() and letter not in own:  # a dot or a mark is no letter of a word
            letters[place] = rng.choice(own)
    letters += rng.choices(own, k=length - len(letters))
    if kind == "near miss":
        letters[rng.choice([-1, rng.randrange(length)])] = rng.choice([*own, *letters])
    return "".join(letters)


def _walk(rng: Random, board: Board, length: int, may_cross: bool) -> Path:
    walk = [rng.choice(sorted(board.starts))] if board.starts else []
    while 0 < len(walk) < length:
        steps = [b for b in board.steps[walk[-1]] if may_cross or b not in walk]
        if not steps:
            break
        walk.append(rng.choice(steps))
    return walk
