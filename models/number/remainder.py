"""The spelled number leaves a given remainder. That serves `divisible_by`, and `number % M` in a formula.

A modulus falls into parts, and the number is right modulo the whole if it is right modulo each. In base b, the factors
that it shares with a power of b show in the last digits, those with b - 1 in the digit sum, and those with b + 1 in the
alternating sum. Only the rest takes long division.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, zip_longest
from math import gcd, lcm

from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.basics.ranges import Congruence
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.encodings.places import precede
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.spans import Span
from gridwalk.models.formulas.tree import Node, State, applied, constant
from gridwalk.models.measures.measure import Measure
from gridwalk.models.number.division import LIMB, divide_along_path, limbs_of
from gridwalk.models.number.measure import as_integer, spelled
from gridwalk.models.rules.rule import Demands, Residues, Rule

_MOST_LAST_DIGITS = 6


@dataclass(frozen=True)
class NumberRemainder(Rule):
    """By long division, which serves any modulus. Each subclass serves some moduli better."""

    modulus: int
    remainder: int
    words: str
    """What a path does that breaks it."""

    remembers_route = False
    is_met_by_chance = True

    def fault(self, board: Board, path: Path) -> str | None:
        is_met = as_integer(spelled(board, path), board.base, self.modulus) == self.remainder
        return None if is_met else self.words

    def encode(self, model: PathModel) -> None:
        for limb, wanted in zip_longest(divide_along_path(model, self.modulus), limbs_of(self.remainder), fillvalue=0):
            model.cp.add(limb == wanted)

    def left_over(self, model: PathModel) -> Expression:
        """The number's remainder, as a variable."""
        return sum(limb * LIMB**place for place, limb in enumerate(divide_along_path(model, self.modulus)))

    def memory(self, board: Board) -> Memory | None:
        if self.modulus >= MAX_MEASURE:
            return None
        return Memory(at_the_end=applied("==", _left_so_far(self.modulus, board.base), constant(self.remainder)))

    def parts(self, board: Board) -> list["NumberRemainder"]:
        """The same rule, as one for each part of the modulus."""
        base, modulus = board.base, self.modulus
        easy: dict[type[NumberRemainder], int] = {
            LastDigits: gcd(modulus, base**_MOST_LAST_DIGITS),
            DigitSum: gcd(modulus, base - 1),
            AlternatingSum: gcd(modulus, base + 1) if board.whole.colours else 1,
        }
        if easy[DigitSum] % easy[AlternatingSum] == 0:  # in an odd base, both show the factor 2
            easy[AlternatingSum] = 1
        # Long division takes each prime whose whole power the easy parts do not settle.
        unsettled = modulus // lcm(*easy.values())
        easy[NumberRemainder] = gcd(modulus, pow(unsettled, modulus.bit_length(), modulus))
        return [kind(part, self.remainder % part, self.words) for kind, part in easy.items() if part > 1]


@dataclass(frozen=True)
class _ByASum(NumberRemainder):
    """Some sum of the digits, each times a weight, leaves the same remainder as the number."""

    is_met_by_chance = False

    @abstractmethod
    def total(self, model: PathModel) -> Expression: ...

    def encode(self, model: PathModel) -> None:
        self._divide(model, self.remainder)

    def left_over(self, model: PathModel) -> Expression:
        remainder = model.integer(0, self.modulus - 1, "remainder")
        self._divide(model, remainder)
        return remainder

    def _divide(self, model: PathModel, remainder: Expression) -> None:
        quotient = model.integer(0, len(model.used) + _MOST_LAST_DIGITS, "quotient")
        model.cp.add(self.total(model) == quotient * self.modulus + remainder)


@dataclass(frozen=True)
class DigitSum(_ByASum):
    """Each power of b leaves 1 modulo b - 1."""

    def total(self, model: PathModel) -> Expression:
        return model.total(lambda cell: model.board.values[cell] % self.modulus)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.congruences.append(Congruence(modulus=self.modulus, remainder=self.remainder))
        return True


@dataclass(frozen=True)
class AlternatingSum(_ByASum):
    """The powers of b leave 1 and -1 in turn modulo b + 1. So a cell of the last cell's colour counts as plus."""

    def total(self, model: PathModel) -> Expression:
        colours = self._last_colours(model.board)
        totals = [model.total(self._weights(model.board, colour).__getitem__) for colour in colours]
        if len(totals) == 1:
            return totals[0]
        is_dark = model.any_of([flag for cell, flag in model.last.items() if (model.board.whole.colours or ())[cell]])
        return model.chosen(is_dark, totals[1], totals[0], (0, self.modulus * len(model.used)))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        colours = self._last_colours(board)
        if len(colours) == 1 or 2 * self.remainder % self.modulus == 0:  # then the signs may be either way round
            demands.residues.append(Residues(self._weights(board, colours[0]), self.modulus, self.remainder))
        return False

    def _last_colours(self, board: Board) -> list[int]:
        colours = board.whole.colours or ()
        return sorted({colours[end] for end in board.ends}) or [0]

    def _weights(self, board: Board, plus: int) -> list[int]:
        signed = zip(board.values, board.whole.colours or (), strict=True)
        return [(value if colour == plus else -value) % self.modulus for value, colour in signed]


@dataclass(frozen=True)
class LastDigits(_ByASum):
    """From some power of b on, each leaves 0."""

    def places(self, base: int) -> int:
        return next(places for places in count() if base**places % self.modulus == 0)

    def total(self, model: PathModel) -> Expression:
        board = model.board
        layer = model.last
        total = model.count([])
        for place in range(self.places(board.base)):
            layer = precede(model, layer) if place else layer
            weights = [board.values[cell] * board.base**place % self.modulus for cell in layer]
            total += model.weighted(list(layer.values()), weights)
        return total

    def endings(self, board: Board, end: int) -> Iterator[Path]:
        """The last cells of any legal path: as many as count, or all of a shorter one."""
        places = self.places(board.base)
        stack: list[Path] = [(end,)]
        while stack:
            ending = stack.pop()
            board.check_clock(10)
            left = (as_integer(spelled(board, ending), board.base) - self.remainder) % self.modulus
            if left == 0 and (len(ending) == places or ending[0] in board.starts):
                yield ending
            if len(ending) < places and left % gcd(self.modulus, board.base ** len(ending)) == 0:
                stack += [(cell, *ending) for cell in board.steps_into[ending[0]] if cell not in ending]

    def narrow(self, board: Board) -> Board:
        if board.revisits:
            return board
        ends = frozenset(end for end in board.ends if any(self.endings(board, end)))
        return board if ends == board.ends else replace(board.keeping(), ends=ends)


@dataclass(frozen=True)
class NumberModulo(Measure):
    """`number % M`."""

    modulus: int
    base: int

    def value(self, board: Board, path: Path) -> int:
        return as_integer(spelled(board, path), self.base, self.modulus)

    def encode(self, model: PathModel) -> Expression:
        remainder = model.integer(0, self.modulus - 1, "remainder")
        for part in NumberRemainder(self.modulus, 0, "").parts(model.board):
            quotient = model.integer(0, self.modulus // part.modulus - 1, "quotient")
            model.cp.add(remainder == quotient * part.modulus + part.left_over(model))
        return remainder

    def span(self, board: Board) -> Span:
        return 0, self.modulus - 1

    @property
    def at_the_end(self) -> Node:
        return _left_so_far(self.modulus, self.base)


@lru_cache
def _left_so_far(modulus: int, base: int) -> Node:
    def after(now: Node) -> Node:
        return stated("(base*now + next.value) % modulus", base=base, now=now, modulus=modulus)

    return State("remainder", stated("value % modulus", modulus=modulus), after).now
