"""From text to a tree. Python's parser reads it, and only what is listed here is let through."""

import ast
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import NoReturn

from gridwalk.models.basics.errors import PuzzleError, quoted, suggestion
from gridwalk.models.basics.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, MAX_MEASURE
from gridwalk.models.formulas.tree import HERE, STEP, TOTAL, TURN, WAY, ZERO, Node, after_the_step, applied, constant

ABOUT_THE_PATH = ("length", "steps", "turns", "sum", "first", "last", "number")
AGGREGATES = ("sum", "count", "max", "min", "all", "any", "distinct")
FUNCTIONS = (*AGGREGATES, "abs", "len", "distance", "cell")
FACTS = {name: Node(name, (HERE,), is_text=name == "symbol") for name in ("value", "row", "column", "symbol")}
ABOUT_A_CELL = {**FACTS, "step": STEP.now, "total": TOTAL.now}
"""These also go after `next.`, `first.` and `last.`."""
_MOVE = Node("move", (WAY,), is_text=True)
TAKEN = (*ABOUT_THE_PATH, *FUNCTIONS, *ABOUT_A_CELL, "turn", "move", "next", "rows", "columns", "true", "false")

_SIGNS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.And: "and", ast.Or: "or"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_ADVICE: dict[type[ast.AST], str] = {
    ast.Div: "/ is for two measures of the whole path, as in sum / length; here, use //",
    ast.Pow: "** is not allowed; multiply instead, or shift with <<",
}
_NO_RATIO = "outside sum(...) and the like, // and % take a constant; for an exact ratio, write sum / length"
_MISPLACED_RATIO = "a ratio is a whole objective, or a whole side of a comparison"
_MOVES = ("U", "D", "L", "R", "")
_TOO_DEEP = f"it is nested past the limit of {MAX_FORMULA_DEPTH} deep"
_AS_TYPED = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}\u2018\u2019\u201c\u201d", "-*''\"\"")


@dataclass(frozen=True, eq=False)
class Scope:
    """The names that a puzzle adds."""

    constants: Mapping[str, Node] = field(default_factory=dict)
    states: Mapping[str, Node] = field(default_factory=dict)
    are_changing: bool = False
    """This is a state's own formula, which sees only the old values of the others."""
    base: int = 10


def parse(text: str, scope: Scope, start: int = 0, inside: bool = False) -> Node:
    """The formula that begins at `start`, about a path or `inside` an aggregate. Raises `PuzzleError`."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise PuzzleError(f"{quoted(text)} is past the limit of {MAX_FORMULA_LENGTH:,} characters")
    return _Parser(text, start, scope).formula(inside)


@lru_cache(maxsize=1024)
def stated(text: str, **names: Node | int) -> Node:
    """A formula about a cell or a step, with names of its own. Rules state their memories like this."""
    nodes = {name: it if isinstance(it, Node) else constant(it) for name, it in names.items()}
    return parse(text, Scope(states=nodes), inside=True)


class _Parser:
    def __init__(self, text: str, start: int, scope: Scope) -> None:
        self.text = text
        self.start = start
        self.scope = scope
        self.source = text[start:].translate(_AS_TYPED)
        self.about_a_cell = {**ABOUT_A_CELL, **scope.states}

    def formula(self, inside: bool) -> Node:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.source, mode="eval").body
        except SyntaxError as error:
            hint = "; to compare, write ==" if self.source[(error.offset or 1) - 1 :].startswith("=") else ""
            cause = _TOO_DEEP if "nested" in error.msg else error.msg.partition(". ")[0] + hint
            self._refuse((error.offset or len(self.source) + 1) - 1, cause)
        except (RecursionError, MemoryError):
            self._refuse(0, _TOO_DEEP)
        except ValueError:
            self._refuse(0, "it holds a character that is not text")
        if "#" in self.source.encode()[tree.end_col_offset :].decode():  # Python would drop the rest in silence
            self._refuse(self.source.rindex("#"), "# is not allowed outside quotes")
        comparisons = [node for node in ast.walk(tree) if isinstance(node, ast.Compare) and type(node.ops[0]) in _SIGNS]
        self.may_be_ratios = [tree, *(side for node in comparisons for side in (node.left, *node.comparators))]
        return self._integer(tree, inside, 0)

    def _refuse(self, where: ast.expr | int, cause: str) -> NoReturn:
        place = where if isinstance(where, int) else len(self.source.encode()[: where.col_offset].decode())
        raise PuzzleError(f"in {quoted(self.text, 80)} at character {self.start + place + 1}: {cause}") from None

    def _written(self, tree: ast.expr) -> str:
        return quoted(ast.get_source_segment(self.source, tree))

    def _integer(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        if (node := self._node(tree, inside, depth)).is_text:
            self._refuse(tree, f"{self._written(tree)} is text, so it can only be compared with text")
        return node

    def _text(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        if not (node := self._node(tree, inside, depth)).is_text:
            self._refuse(tree, f"{self._written(tree)} is a number, but text is needed here")
        return node

    def _truth(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        node = self._node(tree, inside, depth)
        return applied("!=", node, constant("")) if node.is_text else node

    def _alike(self, trees: list[ast.expr], inside: bool, depth: int) -> tuple[Node, ...]:
        """Text never equals a number, so mixing them is a slip that would otherwise pass in silence."""
        nodes = tuple(self._node(tree, inside, depth) for tree in trees)
        for tree, node in zip(trees, nodes, strict=True):
            if node.is_text != nodes[0].is_text:
                self._refuse(tree, f"{self._written(tree)} mixes text and numbers; a symbol or a move needs quotes")
            is_against_a_move = _MOVE in nodes and (nodes[0] == _MOVE or node is nodes[0])
            if is_against_a_move and isinstance(tree, ast.Constant) and node.word not in _MOVES:
                self._refuse(tree, f"a move is 'U', 'D', 'L', 'R' or '', not {self._written(tree)}")
        return nodes

    def _node(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        if (depth := depth + 1) > MAX_FORMULA_DEPTH:
            self._refuse(tree, _TOO_DEEP)

        def integers(*trees: ast.expr) -> tuple[Node, ...]:
            return tuple(self._integer(each, inside, depth) for each in trees)

        match tree:
            case ast.Constant(int(number)) if abs(number) <= MAX_MEASURE:
                return constant(int(number))
            case ast.Constant(int()):
                self._refuse(tree, f"{self._written(tree)} is past what 64 bits can hold")
            case ast.Constant(float()):
                self._refuse(tree, f"{self._written(tree)} is no integer; scale the formula, or write a ratio: 9 / 2")
            case ast.Constant(str(word)):
                return constant(word)
            case ast.Name() | ast.Attribute(ast.Name()):
                return self._name(tree, inside, depth)
            case ast.Attribute(ast.Call(ast.Name(name), [row, column], []), fact) if name.lower() == "cell":
                if fact.lower() not in ("value", "symbol"):
                    self._refuse(tree, f"cell(row, column) has a value and a symbol, not {quoted(fact)}")
                return Node(fact.lower(), (Node("cell", integers(row, column)),), is_text=fact.lower() == "symbol")
            case ast.Subscript(text, place) if not isinstance(place, ast.Slice):
                return applied("letter", self._text(text, inside, depth), *integers(place), is_text=True)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return applied("-" if isinstance(sign, ast.USub) else "+", ZERO, *integers(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return applied("not", self._truth(operand, inside, depth))
            case ast.BinOp(_, ast.FloorDiv() | ast.Mod(), right) if not inside and integers(right)[0].op != "constant":
                self._refuse(right, _NO_RATIO)
            case ast.BinOp(ast.Name(name), ast.Mod(), right) if name.lower() == "number" and not inside:
                (modulus,) = integers(right)
                if modulus.word < 1:
                    self._refuse(right, "the number's modulus is 1 or more")
                return Node("modulo", word=(modulus.word, self.scope.base))
            case ast.BinOp(left, ast.Div(), right) if not inside:
                if tree not in self.may_be_ratios:
                    self._refuse(tree, _MISPLACED_RATIO)
                return Node("/", integers(left, right))
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                return applied(_SIGNS[type(op)], *integers(left, right))
            case ast.BinOp(_, op) if type(op) in _ADVICE:
                self._refuse(tree, _ADVICE[type(op)])
            case ast.BoolOp(op, values):
                parts = [self._integer(value, inside, depth + len(values)) for value in values]
                return reduce(lambda a, b: applied(_SIGNS[type(op)], a, b), parts)
            case ast.IfExp(test, yes, no):
                choices = self._alike([yes, no], inside, depth)
                return applied("if", self._truth(test, inside, depth), *choices, is_text=choices[0].is_text)
            case ast.Compare(item, [ast.In() | ast.NotIn() as op], [among]):
                if isinstance(among, ast.Tuple | ast.List | ast.Set):
                    node = applied("in", *self._alike([item, *among.elts], inside, depth))
                else:
                    node = applied("in text", *(self._text(each, inside, depth) for each in (item, among)))
                return node if isinstance(op, ast.In) else applied("not", node)
            case ast.Compare(first, ops, others) if all(type(op) in _SIGNS for op in ops):
                return applied(" ".join(_SIGNS[type(op)] for op in ops), *self._alike([first, *others], inside, depth))
            case ast.Compare():
                self._refuse(tree, "compare with == != < <= > >=, or use in with a tuple, as in value in (1, 2)")
            case ast.Call(ast.Name() | ast.Attribute(ast.Name()) as function, arguments, []):
                return self._call(tree, ast.unparse(function).lower(), arguments, inside, depth)
        return self._refuse(tree, f"{self._written(tree)} is not allowed in a formula")

    def _name(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        name = ast.unparse(tree).lower()
        owner, _, fact = name.rpartition(".")
        constants = {"true": constant(1), "false": ZERO, **self.scope.constants}
        of_a_step = [*self.about_a_cell, "turn", "move", *(f"next.{each}" for each in self.about_a_cell)]
        of_a_path = [*ABOUT_THE_PATH, *(f"{end}.{each}" for end in ("first", "last") for each in self.about_a_cell)]
        if name in constants:
            return constants[name]
        if name == "number" and depth > 1:
            self._refuse(tree, "number is a whole objective, as in max number, or has % after it, as in number % 7")
        if name in of_a_step and not inside:
            self._refuse(tree, f"{name} is about one cell or step, so it goes inside sum(...), count(...) or the like")
        if name in of_a_path and inside:
            hint = f"; did you mean '{name[:-1]}'?" if name in ("turns", "steps") else ""
            self._refuse(tree, f"{name} is about the whole path, so it cannot go inside sum(...) or the like{hint}")
        if name not in (known := of_a_step if inside else of_a_path):
            self._refuse(tree, f"unknown name {quoted(name)}; {suggestion(name, [*known, *self.scope.constants])}")
        if owner == "next" and self.scope.are_changing and fact in self.scope.states:
            self._refuse(tree, f"all states change together, from their old values, so {name} is not known yet")
        if owner == "next":
            return after_the_step(self.about_a_cell[fact])
        if owner:
            return Node("end", (self.about_a_cell[fact],), owner, self.about_a_cell[fact].is_text)
        return {**self.about_a_cell, "turn": TURN, "move": _MOVE}[name] if inside else Node("name", word=name)

    def _call(self, tree: ast.expr, name: str, arguments: list[ast.expr], inside: bool, depth: int) -> Node:
        if name not in (*FUNCTIONS, "next.distance"):
            self._refuse(tree, f"unknown function {quoted(name)}; {suggestion(name, FUNCTIONS)}")
        if name == "cell":
            self._refuse(tree, "write cell(row, column).value or cell(row, column).symbol")
        is_among_several = name in ("max", "min") and len(arguments) > 1
        if is_among_several or (name == "abs" and len(arguments) == 1):
            return applied(name, *(self._integer(each, inside, depth) for each in arguments))
        if len(arguments) != 1:
            self._refuse(tree, f"{name}(...) takes one argument, not {len(arguments)}")
        if name == "len":
            return applied("len", self._text(arguments[0], inside, depth))
        if name.endswith("distance"):
            if not inside or (symbol := self._text(arguments[0], inside, depth)).op != "constant":
                self._refuse(tree, "distance takes a symbol in quotes, and goes inside all(...), sum(...) or the like")
            node = Node("distance", (HERE,), symbol.word)
            return node if name == "distance" else after_the_step(node)
        if inside:
            self._refuse(tree, f"{name}(...) runs over the whole path, so it cannot go inside another")
        read = self._integer if name in ("sum", "max", "min") else self._truth
        if name == "distinct":
            read = self._node
        return Node("aggregate", (read(arguments[0], True, depth),), name)
