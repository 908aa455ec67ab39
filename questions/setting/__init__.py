"""Setting a new puzzle with exactly one solution."""

from collections.abc import Sequence

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_MADE_SIDE
from gridwalk.models.genres import GENRES
from gridwalk.models.genres.genre import SettableGenre
from gridwalk.puzzle.text.values import one_word
from gridwalk.questions.setting.pairs import PairSetter
from gridwalk.questions.setting.setter import Setter
from gridwalk.solver.common.budget import Budget, require_whole

_USUAL_SIDE = 6


def setter_of(name: str, size: int | Sequence[int] | None, budget: Budget) -> Setter:
    settable = {name: genre for name, genre in GENRES.items() if isinstance(genre, SettableGenre)}
    if (word := one_word(name, settable if str(name).lower() not in GENRES else GENRES)) not in settable:
        raise InputError(f"{word} cannot be made; choose from {', '.join(settable)}")
    genre, size = settable[word], _USUAL_SIDE if size is None else size
    sides = tuple(size) if isinstance(size, Sequence) and len(size) == 2 else (size, size)
    for side in sides:
        require_whole(f"a side of a {genre.name}", side, genre.shortest_side, MAX_MADE_SIDE)
    return (PairSetter if genre.has_pairs else Setter)(genre, sides, budget)  # type: ignore[arg-type]
