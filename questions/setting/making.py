"""A new puzzle of a genre and size, and the levels of puzzles for a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from gridwalk.models.basics.errors import InputError, quoted, suggestion
from gridwalk.models.basics.limits import MAX_MADE_SIDE
from gridwalk.models.genres import GENRES
from gridwalk.models.genres.genre import SettableGenre
from gridwalk.models.hint import LEVELS, Level
from gridwalk.models.result import Result
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.text.values import one_word
from gridwalk.questions.hints.walkthrough import deducer_for, words_for_rules
from gridwalk.questions.setting.pairs import PairSetter
from gridwalk.questions.setting.setter import Setter
from gridwalk.questions.uniqueness import unique
from gridwalk.solver.control.budget import Budget, require_seed, require_whole

MAY_BE_SPARE = "clues may be spare"
_USUAL_SIDE = 6


def make(
    genre: str,
    size: int | Sequence[int] | None = None,
    seed: int = 0,
    *,
    level: Level | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Puzzle:
    """A new zip, hidato, numbrix, masyu, slitherlink, numberlink or flow, with exactly one solution.

    If the time runs out, its title says that clues may be spare. If there is no puzzle yet, or none of this level
    could be found, it raises `LimitReached`.
    """
    require_seed(seed)
    if level not in (None, *LEVELS):
        raise InputError(f"unknown level {quoted(level)}; {suggestion(str(level), LEVELS)}")
    setter = replace(setter_of(genre, size, Budget(time_limit, workers)), level=level)
    puzzle, is_minimal = setter.make(Random(str(seed)))
    rows, columns = setter.size
    parts = [f"{setter.genre.name} {rows}x{columns}", f"seed {seed}", level, None if is_minimal else MAY_BE_SPARE]
    return changed(puzzle, title=", ".join(filter(None, parts)))


def rated(puzzles: Sequence[Puzzle], time_limit: float | None) -> Iterator[tuple[Puzzle, Result, Level]]:
    """Each with its only solution, and the level of its hardest step."""
    for number, puzzle in enumerate(puzzles, 1):
        words_for_rules(puzzle)  # it refuses what has no hints
        answer = unique(puzzle, time_limit=time_limit)
        if not answer:
            raise InputError(f"puzzle {number} has {'several solutions' if answer.results else 'no solution'}")
        task = task_of(puzzle)
        (solution,) = answer.results
        path = [task.board.index(cell) for cell in solution.cells or ()]
        yield puzzle, solution, deducer_for(task, Budget(time_limit)).level(path)


def setter_of(name: str, size: int | Sequence[int] | None, budget: Budget) -> Setter:
    settable = {name: genre for name, genre in GENRES.items() if isinstance(genre, SettableGenre)}
    word = one_word(name, GENRES if str(name).lower() in GENRES else settable)
    if word not in settable:
        raise InputError(f"{word} cannot be made; choose from {', '.join(settable)}")
    genre = settable[word]
    size = _USUAL_SIDE if size is None else size
    sides = tuple(size) if isinstance(size, Sequence) and len(size) == 2 else (size, size)
    for side in sides:
        require_whole(f"a side of a {genre.name}", side, genre.shortest_side, MAX_MADE_SIDE)
    return (PairSetter if genre.has_pairs else Setter)(genre, sides, budget)  # type: ignore[arg-type]
