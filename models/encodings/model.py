"""`PathModel`: a path's variables, as rules and measures see them. `solver/cpsat/circuit.py` makes them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from gridwalk.models.basics.errors import Past64Bits
from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.formulas.tree import COMPARISONS, OPPOSITE

T = TypeVar("T")
Flag: TypeAlias = "cp_model.IntVar"
"""A CP-SAT boolean."""
Expression: TypeAlias = "cp_model.LinearExpr | int"
Flags = dict[int, Flag]


class Reason(NamedTuple):
    """A clue or a rule in a player's words, and the cells where it stands."""

    words: str
    cells: tuple[int, ...] = ()


class PathModel:
    """A cell, a step or an end that has no entry is not used."""

    def __init__(self, board: Board, check_clock: Callable[[], None], named: bool) -> None:
        self.cp = cp_model.CpModel()
        self.board = board
        self.check_clock = check_clock
        self.named = named
        self.used: Flags = {}
        self.first: Flags = {}
        self.last: Flags = {}
        self.arcs: dict[Step, Flag] = {}
        self.edges: dict[Step, Flag] = {}
        """For two cells in either order: the path steps between them, one way or the other."""
        self.chains: list[Path] = []
        """Runs of cells that a path takes whole or not at all. Only a shortcut's smaller model has any."""
        self.true, self.false = self.cp.new_constant(1), self.cp.new_constant(0)
        self.unstated: list[Callable[[Path], bool]] = []
        """The tests of rules that have no encoding. Whoever solves the model passes over the paths that fail one."""
        self.reasons: list[tuple[int, Reason | None]] = [(0, None)]
        """From which constraint on each reason holds. What has none only says what the variables mean."""
        self.marks: dict[int, set[int]] = {}
        """Where a solution has coloured parts: for each cell that ends one, the colours that end there."""
        self.widest_domain = 1
        self._made: dict[Hashable, Any] = {}

    def weighted(self, flags: Sequence[Flag], weights: Sequence[int]) -> "cp_model.LinearExpr":
        require_64_bits(sum(map(abs, weights)))
        return cp_model.LinearExpr.weighted_sum(flags, weights)

    def count(self, flags: Iterable[Flag]) -> "cp_model.LinearExpr":
        self.check_clock()
        return cp_model.LinearExpr.sum(list(flags))

    def total(self, weight: Callable[[int], int]) -> "cp_model.LinearExpr":
        """The sum of a weight over the path's cells."""
        weights = list(map(weight, self._doubtful))
        certain = sum(map(weight, self.used)) - sum(weights)
        require_64_bits(certain)
        return self.weighted(list(self._doubtful.values()), weights) + certain

    @cached_property
    def _doubtful(self) -> Flags:
        return {cell: used for cell, used in self.used.items() if used is not self.true}

    @cached_property
    def steps(self) -> dict[Step, Flag]:
        """The arcs, but for the links between several paths."""
        return {(a, b): arc for (a, b), arc in self.arcs.items() if a not in self.board.pair_ends}

    @cached_property
    def length(self) -> "cp_model.LinearExpr":
        return self.count(self._doubtful.values()) + (len(self.used) - len(self._doubtful))

    def flag(self, name: str, *cells: int) -> "cp_model.IntVar":
        self.check_clock()  # a large model takes seconds to build
        return self.cp.new_bool_var(self._name(name, cells) if self.named else "")

    def flags(self, name: str, cells: Iterable[int]) -> Flags:
        """A new boolean for each of these cells that the path may use."""
        return {cell: self.flag(name, cell) for cell in cells if cell in self.used}

    def integer(self, low: int, high: int, name: str, *cells: int) -> "cp_model.IntVar":
        require_64_bits(low, high)
        self.widest_domain = max(self.widest_domain, high - low)
        return self.cp.new_int_var(low, high, self._name(name, cells) if self.named else "")

    def both(self, a: Flag, b: Flag) -> Flag:
        if a is self.true or b is self.true:
            return b if a is self.true else a
        if a is self.false or b is self.false:
            return self.false
        flag = self.flag("both")
        self.cp.add_bool_and([a, b]).only_enforce_if(flag)
        self.cp.add_bool_or([~a, ~b, flag])
        return flag

    def any_of(self, flags: Sequence[Flag]) -> Flag:
        flag = self.flag("any")
        self.cp.add_bool_or([*flags, ~flag])
        self.cp.add_bool_and([~each for each in flags]).only_enforce_if(~flag)
        return flag

    def holds(self, x: Expression, op: str, y: Expression) -> Flag:
        """A boolean that says whether the comparison is true."""
        flag = self.flag("holds")
        self.cp.add(COMPARISONS[op](x, y)).only_enforce_if(flag)
        self.cp.add(COMPARISONS[OPPOSITE[op]](x, y)).only_enforce_if(~flag)
        return flag

    def chosen(self, test: Flag, yes: Expression, no: Expression, span: tuple[int, int]) -> Expression:
        result = self.integer(*span, "chosen")
        self.cp.add(result == yes).only_enforce_if(test)
        self.cp.add(result == no).only_enforce_if(~test)
        return result

    def because(self, words: str | None, *cells: int) -> None:
        """Says what the next constraints stand for, so that a hint can name it."""
        self.reasons.append((len(self.cp.proto.constraints), Reason(words, cells) if words else None))

    def impossible(self) -> None:
        self.cp.add_bool_or([])

    def allows(self, path: Path) -> bool:
        return all(holds(path) for holds in self.unstated)

    def exclude(self, path: Path) -> None:
        """Rules out this path, in this direction."""
        flags = [self.arcs.get(step, self.false) for step in self.board.steps_along(path)]
        if not self.board.closed:
            flags += [self.first.get(path[0], self.false), self.last.get(path[-1], self.false)]
        self.cp.add_bool_or([~flag for flag in flags])

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Variables that are made when they are first asked for, and then shared."""
        if key not in self._made:
            _, reason = self.reasons[-1]
            self.because(None)
            self._made[key] = make()
            self.reasons.append((len(self.cp.proto.constraints), reason))
        made: T = self._made[key]
        return made

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a look at the clock before each. It is for long loops that make no boolean."""
        for item in items:
            self.check_clock()
            yield item

    def _name(self, name: str, cells: Sequence[int]) -> str:
        return name + "".join(f"[{self.board.name(cell)}]" for cell in cells)


def negated(flag: Flag) -> Flag:
    """It serves wherever a boolean does, though OR-Tools' own types do not say so."""
    return cast(Flag, ~flag)


def require_64_bits(*numbers: int) -> None:
    """Beyond them OR-Tools turns an integer into a float, or lets it wrap round, and says nothing."""
    if max(map(abs, numbers)) > MAX_MEASURE:
        raise Past64Bits
