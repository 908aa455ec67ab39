"""From text to a tree. Python's parser reads it, and only what is listed here is let through."""

import ast
import warnings
from functools import reduce
from typing import NoReturn

from gridwalk.models.errors import PuzzleError, quoted, suggestion
from gridwalk.models.limits import MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, MAX_MEASURE
from gridwalk.models.measures import NAMED
from gridwalk.models.measures.formulas.tree import AGGREGATES, CELL_NAMES, STEP_NAMES, Node, constant

_SIGNS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_ADVICE: dict[type[ast.AST], str] = {
    ast.Div: "/ would give a fraction; use //, or scale the formula",
    ast.Pow: "** is not allowed; multiply instead",
    ast.BitAnd: "& is not allowed; use and",
    ast.BitOr: "| is not allowed; use or",
    ast.BitXor: "^ is not allowed; multiply for a power",
}
_NO_RATIO = "one measure cannot be divided by another; weigh them, as in sum - 5*length, or use compare --pareto"
_TEXT_NAMES = ("symbol", "next.symbol", "move")
_MOVES = ("U", "D", "L", "R", "")
_TOO_DEEP = f"it is nested past the limit of {MAX_FORMULA_DEPTH} deep"
_AS_TYPED = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}\u2018\u2019\u201c\u201d", "-*''\"\"")


def parse(text: str, start: int = 0) -> Node:
    """The formula that begins at `start`. Raises `PuzzleError` with the place and the cause."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise PuzzleError(f"{quoted(text)} is past the limit of {MAX_FORMULA_LENGTH:,} characters")
    return _Parser(text, start).formula()


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self.text, self.start = text, start
        self.source = text[start:].translate(_AS_TYPED)

    def formula(self) -> Node:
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
        return self._integer(tree, False, 0)

    def _refuse(self, where: ast.expr | int, cause: str) -> NoReturn:
        place = where if isinstance(where, int) else len(self.source.encode()[: where.col_offset].decode())
        raise PuzzleError(f"in {quoted(self.text, 80)} at character {self.start + place + 1}: {cause}") from None

    def _written(self, tree: ast.expr) -> str:
        return quoted(ast.get_source_segment(self.source, tree))

    def _integer(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        if (node := self._node(tree, inside, depth)).is_text:
            self._refuse(tree, f"{self._written(tree)} is text, so it can only be compared with text")
        return node

    def _alike(self, trees: list[ast.expr], inside: bool, depth: int) -> tuple[Node, ...]:
        """Text never equals a number, so mixing them is a slip that would otherwise pass in silence."""
        nodes = tuple(self._node(tree, inside, depth) for tree in trees)
        has_move = Node("name", word="move", is_text=True) in nodes
        for tree, node in zip(trees, nodes, strict=True):
            if node.is_text != nodes[0].is_text:
                self._refuse(tree, f"{self._written(tree)} mixes text and numbers; a symbol or a move needs quotes")
            if has_move and node.op == "constant" and node.word not in _MOVES:
                self._refuse(tree, f"a move is 'U', 'D', 'L', 'R' or '', not {self._written(tree)}")
        return nodes

    def _node(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        """`inside` says that this is part of the E of an aggregate."""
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
                self._refuse(tree, f"{self._written(tree)} is no integer; scale the formula up to whole numbers")
            case ast.Constant(str(word)) if inside:
                return constant(word)
            case ast.Name() | ast.Attribute(ast.Name()):
                return self._name(tree, inside, depth)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return Node("-" if isinstance(sign, ast.USub) else "+", (constant(0), *integers(operand)))
            case ast.UnaryOp(ast.Not(), operand):
                return Node("not", (self._node(operand, inside, depth),))
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                operands = integers(left, right)
                if isinstance(op, ast.FloorDiv | ast.Mod) and not inside and operands[1].names():
                    self._refuse(right, "outside sum(...) and the like, a divisor is a constant")
                return Node(_SIGNS[type(op)], operands)
            case ast.BinOp(_, ast.Div(), right) if not inside and integers(right)[0].names():
                self._refuse(tree, _NO_RATIO)
            case ast.BinOp(_, op) if type(op) in _ADVICE:
                self._refuse(tree, _ADVICE[type(op)])
            case ast.BoolOp(op, values):
                parts = [self._integer(value, inside, depth + len(values)) for value in values]
                return reduce(lambda a, b: Node(_SIGNS[type(op)], (a, b)), parts)
            case ast.IfExp(test, yes, no):
                choices = self._alike([yes, no], inside, depth)
                return Node("if", (self._node(test, inside, depth), *choices), is_text=choices[0].is_text)
            case ast.Compare(
                item, [ast.In() | ast.NotIn() as op], [ast.Tuple(options) | ast.List(options) | ast.Set(options)]
            ):
                node = Node("in", self._alike([item, *options], inside, depth))
                return node if isinstance(op, ast.In) else Node("not", (node,))
            case ast.Compare(first, ops, others) if all(type(op) in _SIGNS for op in ops):
                return Node(" ".join(_SIGNS[type(op)] for op in ops), self._alike([first, *others], inside, depth))
            case ast.Compare():
                self._refuse(tree, "compare with == != < <= > >=, or use in with a tuple, as in value in (1, 2)")
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(tree, name.lower(), arguments, inside, depth)
        return self._refuse(tree, f"{self._written(tree)} is not allowed in a formula")

    def _name(self, tree: ast.expr, inside: bool, depth: int) -> Node:
        name, known = ast.unparse(tree).lower(), (*CELL_NAMES, *STEP_NAMES) if inside else tuple(NAMED)
        if name in ("true", "false"):
            return constant(int(name == "true"))
        if name in NAMED and NAMED[name].is_spelled and depth > 1:
            self._refuse(tree, f"{name} can only be a whole objective, as in max {name}")
        if name in known:
            return Node("name", word=name, is_text=name in _TEXT_NAMES)
        if name in (*CELL_NAMES, *STEP_NAMES):
            self._refuse(tree, f"{name} is about one cell or step, so it goes inside sum(...), count(...) or the like")
        if name in NAMED:
            hint = "; did you mean 'turn'?" * (name == "turns")
            self._refuse(tree, f"{name} is about the whole path, so it cannot go inside sum(...) or the like{hint}")
        return self._refuse(tree, f"unknown name {quoted(name)}; {suggestion(name, known)}")

    def _call(self, tree: ast.expr, name: str, arguments: list[ast.expr], inside: bool, depth: int) -> Node:
        if name not in (*AGGREGATES, "abs"):
            self._refuse(tree, f"unknown function {quoted(name)}; {suggestion(name, (*AGGREGATES, 'abs'))}")
        if (name == "abs" and len(arguments) == 1) or (name in ("max", "min") and len(arguments) > 1):
            return Node(name, tuple(self._integer(each, inside, depth) for each in arguments))
        if len(arguments) != 1:
            self._refuse(tree, f"{name}(...) takes one argument, not {len(arguments)}")
        if inside:
            self._refuse(tree, f"{name}(...) runs over the whole path, so it cannot go inside another")
        read = self._integer if name in ("sum", "max", "min") else self._node
        return Node("aggregate", (read(arguments[0], True, depth),), name)
