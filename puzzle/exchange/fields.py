"""`Field`: what stands between a template's braces. It is a name, or a formula in such names."""

import keyword
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from gridwalk.models.basics.errors import PuzzleError, quoted, suggestion
from gridwalk.models.basics.limits import MAX_DIGITS, MAX_MEASURE
from gridwalk.models.formulas.parsing import Scope, parse
from gridwalk.models.formulas.tree import Node, meaning

FieldValues = Mapping[str, int | str]

_MODULO = re.compile(rf"count *% *([0-9]{{1,{MAX_DIGITS}}})")
_FUNCTIONS = ("max", "min", "abs", "len")


@dataclass(frozen=True)
class Field:
    name: str
    """Or the text of a formula."""
    modulus: int | None = None

    @classmethod
    def of(cls, written: str) -> "Field":
        text = " ".join(written.split())
        if modulo := _MODULO.fullmatch(text.lower()):
            if int(modulo[1]) == 0:
                raise PuzzleError("there is no remainder modulo 0")
            return cls("count", int(modulo[1]))
        return cls(text.lower() if text.isidentifier() and text != "LETTER" else text)

    def __str__(self) -> str:
        return f"{{{self.name}}}" if self.modulus is None else f"{{{self.name} % {self.modulus}}}"

    @property
    def is_formula(self) -> bool:
        return not self.name.isidentifier()

    @cached_property
    def needs(self) -> frozenset[str]:
        """The names in it."""
        words = re.findall(r"(?<!\w)[a-z_]\w*", re.sub(r"""'[^']*'|"[^"]*\"""", "", self.name.lower()))
        return frozenset(words).difference([*_FUNCTIONS, *keyword.kwlist] if self.is_formula else ())

    def require_known(self, names: Collection[str], numbers: FieldValues) -> None:
        """`names` may stand alone. `numbers` has a value for each name that a formula may use."""
        known = list(numbers) if self.is_formula else [*names, *(name for name in numbers if name not in names)]
        unknown = self.needs.difference(known)
        if unknown or not self.needs:
            raise PuzzleError(f"{quoted(str(self))} is not a field here; {suggestion(min(unknown, default=''), known)}")
        if self.is_formula and not self._tree(numbers).ops.isdisjoint(("here", "aggregate")):
            raise PuzzleError(f"{quoted(str(self))} is not a field here; a formula joins single numbers")

    def value(self, known: FieldValues) -> int | str:
        if not self.is_formula:
            return known[self.name]
        try:
            return int(_worked_out(self._tree(known), known))
        except (ZeroDivisionError, ValueError):
            raise PuzzleError(f"{self} divides by zero, or shifts too far") from None

    def solved_for(self, name: str, known: FieldValues, wanted: int, low: int = -MAX_MEASURE) -> int:
        """The least value of the name that gives the wanted number, by bisection. So the formula must not turn back."""

        def at(value: int) -> int:
            return int(self.value({**known, name: value}))

        high = MAX_MEASURE
        sign = 1 if at(low) <= at(high) else -1
        while low < high:
            middle = (low + high) // 2
            if sign * at(middle) < sign * wanted:
                low = middle + 1
            else:
                high = middle
        if at(low) != wanted:
            raise PuzzleError(f"{self} cannot be {wanted}")
        return low

    def _tree(self, known: FieldValues) -> Node:
        return _parsed(self.name, tuple((name, isinstance(known[name], str)) for name in self.needs))


@lru_cache(maxsize=256)
def _parsed(text: str, names: tuple[tuple[str, bool], ...]) -> Node:
    leaves = {name: Node("measure", word=name, is_text=is_text) for name, is_text in names}
    return parse(text, Scope(leaves), inside=True)


def _worked_out(node: Node, known: FieldValues) -> Any:
    if not node.operands:
        return known[node.word] if node.op == "measure" else node.word
    first, *others = node.operands
    test = _worked_out(first, known)
    if node.op in ("if", "and", "or"):  # these may guard a division
        yes, no = {"if": others, "and": [*others, first], "or": [first, *others]}[node.op]
        return _worked_out(yes if test else no, known)
    return meaning(node.op)(test, *(_worked_out(each, known) for each in others))
