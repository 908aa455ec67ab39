"""One stage as MiniZinc. The model is translated constraint by constraint, so every rule and hook comes along."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.lazy import cp_model_pb2, text_format
from gridwalk.models.custom import Custom
from gridwalk.models.encodings.carrying import beginnings
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import formula_terms
from gridwalk.questions.export import Exported, stage_model
from gridwalk.solver.control.budget import Budget, require_whole

HEADER = "% A path puzzle, written by Gridwalk."
_LARGEST = 2**31 - 2
"""Gecode's, which is MiniZinc's default solver."""
_OUTPUT = """
function string: onward(array[int] of int: after, int: node, int: stop) =
  label[node] ++ if after[node] = stop then "" else onward(after, after[node], stop) endif;
output [let {{ array[int] of int: after = fix(next); int: first = {first}; }}
  in onward(after, first, first) ++ "\\n"];"""


def as_minizinc(
    puzzle: Puzzle, *, custom: Sequence[Custom] = (), stage: int = 1, time_limit: float | None = None
) -> str:
    """One stage of the plain model, as the text of a MiniZinc file that prints the path."""
    require_whole("the stage", stage, 1, sys.maxsize)
    return translated(puzzle, stage_model(puzzle, custom, stage, Budget(time_limit)), has_hooks=bool(custom))


def translated(puzzle: Puzzle, exported: Exported, has_hooks: bool = False) -> str:
    lines = [HEADER, f"% The stage: {_one_line(exported.stage)}"]
    may_mind_direction = has_hooks or any(term.is_by_step for term in formula_terms(puzzle))
    if puzzle.closed and may_mind_direction:
        lines.append("% Its formulas or hooks may tell a loop's two directions apart, so each is a solution.")
    elif puzzle.closed:
        _keep_one_direction(exported)
    return "\n".join([*lines, *_Translation(exported).lines(), ""])


def _keep_one_direction(exported: Exported) -> None:
    """A loop counts once. So from its lowest cell it goes to the lower neighbour, if it could go either way."""
    model = exported.model
    is_one_way = model.any_of([arc for (a, b), arc in model.arcs.items() if (b, a) not in model.arcs])
    for cell, is_lowest in beginnings(model).items():
        for lower, higher in combinations(model.board.links[cell], 2):
            if (cell, higher) in model.arcs and (lower, cell) in model.arcs:
                model.cp.add_bool_or([~is_lowest, ~model.arcs[cell, higher], ~model.arcs[lower, cell], is_one_way])
    exported.added("one direction for each loop")


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


class _Translation:
    def __init__(self, exported: Exported) -> None:
        self.exported = exported
        self.part = "circuit"
        self.proto = text_format.Parse(str(exported.model.cp.proto), cp_model_pb2.CpModelProto())
        self.domains = [list(variable.domain) for variable in self.proto.variables]
        self.names = _identifiers(variable.name for variable in self.proto.variables)
        self.circuits = 0
        self.nodes: list[int] = []
        """Of the path's circuit."""

    def lines(self) -> Iterator[str]:
        yield from (f'include "{name}.mzn";' for name in ("subcircuit", "all_different", "table"))
        first = 0
        taken = iter(self.proto.constraints)
        for part in self.exported.parts:
            self.part = part.name
            yield f"\n% {_one_line(part.name)}"
            yield from filter(None, map(self._declaration, range(first, first + part.variables)))
            yield from (self._constraint(next(taken)) for _ in range(part.constraints))
            first += part.variables
        yield from self._ending()

    def _declaration(self, index: int) -> str | None:
        """A constant needs none, as it is written out wherever it stands."""
        domain = self.domains[index]
        self._require_small(domain[0], domain[-1])
        if domain[0] == domain[-1]:
            return None
        return f"var {'bool' if domain == [0, 1] else _as_a_set(domain)}: {self.names[index]};"

    def _require_small(self, *numbers: int) -> None:
        if max(map(abs, numbers), default=0) > _LARGEST:
            cause = f"needs integers past ±{_LARGEST:,}, which MiniZinc's solvers cannot hold; scale the values down"
            raise InputError(f"the part '{self.part}' {cause}")

    def _literal(self, reference: int) -> str:
        """CP-SAT writes the negation of the variable i as -i - 1."""
        index = max(reference, -reference - 1)
        if self.domains[index] != [0, 1]:
            return "true" if (self.domains[index][0] == 1) == (reference >= 0) else "false"
        return self.names[index] if reference >= 0 else f"not {self.names[index]}"

    def _literals(self, references: Iterable[int]) -> str:
        return f"[{', '.join(map(self._literal, references))}]"

    def _sum(self, variables: Sequence[int], factors: Sequence[int], offset: int = 0) -> tuple[str, int, int]:
        """In words, with the least and the most that it can be."""
        terms = []
        low = 0
        high = 0
        for reference, factor in zip(variables, factors, strict=True):
            index, factor = (reference, factor) if reference >= 0 else (-reference - 1, -factor)
            ends = [factor * self.domains[index][end] for end in (0, -1)]
            if ends[0] == ends[1]:
                offset += ends[0]
                continue
            terms.append(self.names[index] if factor == 1 else f"{factor} * {self.names[index]}")
            low, high = low + min(ends), high + max(ends)
        self._require_small(low, high, offset, low + offset, high + offset)
        if offset or not terms:
            terms.append(str(offset))
        return " + ".join(terms).replace("+ -", "- "), low + offset, high + offset

    def _term(self, expression: Any) -> str:
        return f"(0 + {self._sum(expression.vars, expression.coeffs, expression.offset)[0]})"

    def _terms(self, expressions: Iterable[Any]) -> str:
        return f"[{', '.join(map(self._term, expressions))}]"

    def _constraint(self, constraint: Any) -> str:
        kind = constraint.WhichOneof("constraint")
        if kind == "circuit":
            return self._circuit(constraint.circuit)
        body = self._relation(kind, getattr(constraint, kind))
        if constraint.enforcement_literal:
            body = f"forall({self._literals(constraint.enforcement_literal)}) -> ({body})"
        return f"constraint {body};"

    def _relation(self, kind: str, it: Any) -> str:
        match kind:
            case "bool_or" | "bool_and" | "bool_xor":
                name = {"bool_or": "exists", "bool_and": "forall", "bool_xor": "xorall"}[kind]
                return f"{name}({self._literals(it.literals)})" if it.literals else str(kind == "bool_and").lower()
            case "at_most_one" | "exactly_one":
                count = f"sum({self._literals(it.literals)})" if it.literals else "0"
                return f"{count} {'=' if kind == 'exactly_one' else '<='} 1"
            case "linear":
                return self._linear(it)
            case "lin_max":
                return f"{self._term(it.target)} = max({self._terms(it.exprs)})"
            case "int_prod" | "int_div" | "int_mod":
                operator = {"int_prod": " * ", "int_div": " div ", "int_mod": " mod "}[kind]
                return f"{self._term(it.target)} = {operator.join(map(self._term, it.exprs))}"
            case "element":
                return f"{self._term(it.linear_target)} = {self._terms(it.exprs)}[{self._term(it.linear_index)} + 1]"
            case "all_diff":
                return f"all_different({self._terms(it.exprs)})"
            case "table" if it.values:
                self._require_small(*it.values)
                shape = f"1..{len(it.values) // len(it.exprs)}, 1..{len(it.exprs)}"
                return f"{'not ' * it.negated}table({self._terms(it.exprs)}, array2d({shape}, {list(it.values)}))"
        raise InputError(f"the part '{self.part}' has a constraint of the kind {kind}, which has no translation")

    def _linear(self, linear: Any) -> str:
        """CP-SAT's open ends are 64 bits wide, so each range is cut to what the sum can be."""
        total, low, high = self._sum(linear.vars, linear.coeffs)
        ways = []
        for least, most in zip(linear.domain[::2], linear.domain[1::2], strict=True):
            if least > high or most < low:
                continue
            if least == most:
                ways.append(f"{total} = {least}")
                continue
            sides = [f"{total} >= {least}"] * (least > low) + [f"{total} <= {most}"] * (most < high)
            ways.append(" /\\ ".join(sides) or "true")
        return " \\/ ".join(ways) or "false"

    def _circuit(self, circuit: Any) -> str:
        """As each node's successor. The first circuit is the path, and a node that it skips is its own successor."""
        nodes = sorted({*circuit.tails, *circuit.heads})
        number = {node: place for place, node in enumerate(nodes, 1)}
        name = f"next_{self.circuits}" if self.circuits else "next"
        lines = [f"array[1..{len(nodes)}] of var 1..{len(nodes)}: {name};", f"constraint subcircuit({name});"]
        heads: dict[int, list[int]] = {node: [] for node in nodes}
        for tail, head, literal in zip(circuit.tails, circuit.heads, circuit.literals, strict=True):
            heads[tail].append(number[head])
            lines.append(f"constraint ({self._literal(literal)}) <-> {name}[{number[tail]}] = {number[head]};")
        lines += [f"constraint {name}[{number[node]}] in {{{str(heads[node])[1:-1]}}};" for node in nodes]
        if not self.circuits:
            self.nodes = nodes
        self.circuits += 1
        return "\n".join(lines)

    def _ending(self) -> Iterator[str]:
        yield "\n% What is sought, and how it is printed"
        search = " :: int_search(next, first_fail, indomain_min)" if self.circuits else ""
        if self.circuits:
            yield from self._printing()
        if not self.proto.HasField("objective"):
            yield f"solve{search} satisfy;"
            return
        goal = self.proto.objective  # CP-SAT always minimises, and scales by -1 to show a maximum
        sign = -1 if (goal.scaling_factor < 0) != self.exported.is_negated else 1
        total, low, high = self._sum(goal.vars, [sign * factor for factor in goal.coeffs], sign * int(goal.offset))
        yield f"var {low}..{high}: objective = {total};"
        yield 'output ["objective = \\(objective)\\n"];'
        yield f"solve{search} {'minimize' if sign > 0 else 'maximize'} objective;"

    def _printing(self) -> Iterator[str]:
        labels = [self.exported.labels.get(node) for node in self.nodes]
        yield f"array[int] of string: label = {json.dumps([f'{label} ' if label else '' for label in labels])};"
        lowest_on_the_loop = "min([node | node in index_set(after) where after[node] != node])"
        yield _OUTPUT.format(first=lowest_on_the_loop if self.exported.model.board.closed else len(self.nodes))


def _identifiers(names: Iterable[str]) -> list[str]:
    """`used[1,2]` becomes `used_1_2`. A name without a place gets its variable's number, and so is never a keyword."""
    found: dict[str, None] = {}
    for index, name in enumerate(names):
        word = "_".join(re.findall("[A-Za-z0-9]+", name))
        if not word[:1].isalpha():
            word = f"v{word}"
        while word in found or not re.search("_[0-9]+$", word) or word.startswith("next_"):
            word = f"v_{word}" if word.startswith("next_") else f"{word}_{index}"
        found[word] = None
    return list(found)


def _as_a_set(domain: Sequence[int]) -> str:
    return " union ".join(f"{low}..{high}" for low, high in zip(domain[::2], domain[1::2], strict=True))
