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
from gridwalk.models.encodings.carrying import carry
from gridwalk.models.encodings.model import Expression, PathModel
from gridwalk.models.encodings.places import precede
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.spans import Span
from gridwalk.models.formulas.tree import Node, State, applied, constant
from gridwalk.models.measures.measure import Measure
from gridwalk.models.number.measure import as_integer, spelled
from gridwalk.models.rules.rule import Demands, Residues, Rule

_MOST_LAST_DIGITS = 6

LIMB = 10**10
"""Small enough that the domains of all the variables on the largest grid add up to less than 2^63."""
_MOST_FOR_CHAINS = 10**9
"""The square of a divisor must fit 64 bits."""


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
            if place > 0:
                layer = precede(model, layer)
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


def divide_along_path(model: PathModel, divisor: int) -> list[Expression]:
    """Each cell turns the remainder r that it is handed into (base × r + its digit) mod divisor. Returns the last.

    A remainder is written in limbs of 10 digits, so no divisor overflows.
    """
    limbs = limbs_of(divisor)
    base = model.board.base

    def number(name: str, *cell: int) -> list[Expression]:
        highest = [*(LIMB - 1 for _ in limbs[1:]), limbs[-1] if limbs[1:] else divisor - 1]
        return [model.integer(0, most, name, *cell) for most in highest]

    before = {}
    after = {}
    chains = model.chains if divisor <= _MOST_FOR_CHAINS else []
    inner = {cell for cells in chains for cell in cells[1:-1]}
    for cell in model.paced(cell for cell in model.used if cell not in inner):
        before[cell], after[cell] = number("remainder_before", cell), number("remainder", cell)
        times = model.integer(0, base - 1, "quotient", cell)
        columns: list[Expression] = [
            base * old - times * limb - new for old, limb, new in zip(before[cell], limbs, after[cell], strict=True)
        ]
        _adds_to_zero(model, [columns[0] + model.board.values[cell], *columns[1:]])
        if len(limbs) > 1:  # the remainder is below the divisor: with some gap it makes divisor - 1
            gap = zip(after[cell], number("gap", cell), limbs, strict=True)
            columns = [new + slack - limb for new, slack, limb in gap]
            _adds_to_zero(model, [columns[0] + 1, *columns[1:]])
    for index in range(len(limbs)):
        carry(model, {cell: before[cell][index] for cell in before}, {cell: after[cell][index] for cell in after})
    for cells in (way for chain in chains for way in (chain, chain[::-1]) if (way[0], way[1]) in model.arcs):
        _through_chain(model, cells, divisor, after[cells[0]][0], before[cells[-1]][0])
    final = number("last_remainder")
    for cell, last in model.last.items():
        for limb, own in zip(final, after[cell], strict=True):
            model.cp.add(limb == own).only_enforce_if(last)
    return final


def _through_chain(model: PathModel, cells: Path, divisor: int, handed: Expression, handed_on: Expression) -> None:
    """A shortcut's smaller graph has chains of cells that a path takes whole. Their digits are divided in one step."""
    shift = 1
    digits = 0
    base = model.board.base
    for cell in cells[1:-1]:
        shift, digits = base * shift % divisor, (base * digits + model.board.values[cell]) % divisor
    times = model.integer(0, shift, "quotient")
    model.cp.add(shift * handed + digits == times * divisor + handed_on).only_enforce_if(model.arcs[cells[0], cells[1]])


def limbs_of(number: int) -> list[int]:
    return [number] if number < LIMB else [number % LIMB, *limbs_of(number // LIMB)]


def _adds_to_zero(model: PathModel, columns: list[Expression]) -> None:
    """Column addition, lowest limb first."""
    carried: Expression = 0
    for column in columns[:-1]:
        onward = model.integer(-model.board.base - 1, model.board.base + 1, "carry")
        model.cp.add(column + carried == onward * LIMB)
        carried = onward
    model.cp.add(columns[-1] + carried == 0)
