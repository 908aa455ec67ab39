"""A puzzle's formulas, parsed with its own constants and states."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.formulas.parsing import Scope, parse
from gridwalk.models.formulas.tree import Node, State, constant, on_the_first_cell
from gridwalk.models.measures.measure import Measure
from gridwalk.models.objectives import Objective
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.text.names import StateText
from gridwalk.puzzle.translation import NAMED, as_measure, divisors_in, with_measures


def scope_of(puzzle: Keys) -> Scope:
    grid = legend_of(puzzle).rows
    return _scope((("rows", len(grid)), ("columns", len(grid[0])), *puzzle.let), puzzle.state, puzzle.base)


@lru_cache(maxsize=256)
def _scope(let: tuple[tuple[str, int | str], ...], written: tuple[tuple[str, StateText], ...], base: int) -> Scope:
    constants = {name: constant(value) for name, value in let}
    states = {name: State(name) for name, _ in written}
    names = {name: state.now for name, state in states.items()}
    for name, texts in written:
        with _naming(name):
            if name in constants:
                raise PuzzleError("the name is already taken by a constant")
            first = parse(texts.first, Scope(constants, names, are_changing=True), inside=True)
            if first.is_by_step or any(state.name in states for state in first.words("state")):
                raise PuzzleError("first is about the first cell alone, so it can name no step and no other state")
            states[name].first = on_the_first_cell(first)
            states[name].next = parse(texts.next, Scope(constants, names, are_changing=True), inside=True)
    return Scope(constants, names, base=base)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except PuzzleError as error:
        raise PuzzleError(f"{place}: {error}") from None


@lru_cache(maxsize=1024)
def tree_of(text: str, scope: Scope, start: int = 0) -> Node:
    """With measures for leaves."""
    node = parse(text, scope, start)
    with _naming(f"in {quoted(text, 80)}"):
        return with_measures(node)


def read_objective(text: str, scope: Scope) -> Objective:
    measure = as_measure(tree_of(text, scope, len("max "))) if " " in text else NAMED[text[len("max-") :]]
    return Objective(measure, text.startswith("max"), text)


def objectives_in(puzzle: Keys) -> list[Objective]:
    return [read_objective(text, scope_of(puzzle)) for text in puzzle.objective]


def divisors_of(puzzle: Keys, key: str) -> dict[Measure, str]:
    """What the ratios of `objective` or of `require` divide by, each with its formula."""
    start = len("max ") if key == "objective" else 0
    scope = scope_of(puzzle)
    texts = [text for text in getattr(puzzle, key) if "/" in text]
    return {divisor: text for text in texts for divisor in divisors_in(parse(text, scope, start))}
