"""Random formulas from the whole grammar, and their values by Python's own `eval`. It shares no code with Gridwalk."""

import re
from itertools import groupby, pairwise
from types import SimpleNamespace

from brute import Brute, between

LETTERS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
COMPARE = ["==", "!=", "<", "<=", ">", ">="]


def _combined(rng, part, divisor):
    forms = [
        lambda: f"({part()} {rng.choice('+-')} {part()})",
        lambda: f"({part()} {rng.choice('+-')} {rng.randint(-3, 4)}*{part()})",
        lambda: f"({part()} * {part()})",
        lambda: f"({part()} {rng.choice(['//', '%'])} {divisor()})",
        lambda: f"({part()} {rng.choice(COMPARE)} {part()})",
        lambda: f"({part()} {rng.choice(COMPARE)} {part()} {rng.choice(COMPARE)} {part()})",
        lambda: f"({part()} {rng.choice(['and', 'or'])} {part()})",
        lambda: f"({rng.choice(['not ', '-'])}{part()})",
        lambda: f"({part()} if {part()} else {part()})",
        lambda: f"({part()} {rng.choice(['in', 'not in'])} ({part()}, {rng.randint(0, 4)}))",
        lambda: f"abs({part()})",
        lambda: f"{rng.choice(['max', 'min'])}({part()}, {part()})",
    ]
    return rng.choice(forms)()


def term(rng, depth):
    if depth and rng.random() < 0.75:
        return _combined(rng, lambda: term(rng, depth - 1), lambda: rng.choice(["3", "-2", "row", "(abs(value) + 1)"]))
    names = ["value"] * 4 + ["row", "column", "turn", "turn", "next.value", "next.value", "next.row", "next.column"]
    texts = ["(move == 'R')", "(move in ('U', 'L', ''))", "(symbol == '1')", "(symbol < next.symbol)"]
    return rng.choice([*names, *texts, str(rng.randint(-2, 4))])


def formula(rng, depth, closed):
    """Each aggregate is marked as «name:term», which `typed` and `value` read in their own ways."""
    if depth and rng.random() < 0.7:
        return _combined(rng, lambda: formula(rng, depth - 1, closed), lambda: rng.choice(["2", "5", "-3"]))
    if rng.random() < 0.6:
        return f"«{rng.choice(['sum', 'sum', 'count', 'max', 'min', 'all', 'any', 'distinct'])}:{term(rng, 2)}»"
    return rng.choice(
        ["length", "steps", "turns", "sum", str(rng.randint(-3, 9)), *([] if closed else ["first", "last"])]
    )


def total(rng):
    """A formula that adds up along the walk."""
    parts = ["steps", "turns", "sum", "first", "last", f"«sum:{term(rng, 1)}»", f"«count:{term(rng, 1)}»"]
    return " + ".join(f"{rng.choice([1, 1, 2, 5, -1])}*{part}" for part in rng.sample(parts, rng.randint(1, 2)))


def typed(marked):
    return re.sub("«(.*?):(.*?)»", r"\1(\2)", marked)


class FormulaBrute(Brute):
    """`keys` may hold marked formulas, and `straight`."""

    def steps(self, path):
        return list(pairwise(path + path[:1] if self.closed else path))

    def moves_of(self, path):
        return [(b[0] - a[0], b[1] - a[1]) for a, b in self.steps(path)]

    def is_legal(self, path):
        if not super().is_legal(path):
            return False
        moves = self.moves_of(path)
        while self.closed and moves[0] == moves[-1]:
            moves.append(moves.pop(0))
        is_straight = all(between(len(list(run)), self.keys.get("straight", {})) for _, run in groupby(moves))
        return is_straight and all(self.evaluate(marked, path) for marked in self.keys.get("require", []))

    def score(self, path):
        return [self.evaluate(name[4:], path) * (1 if name[:3] == "max" else -1) for name in self.objectives]

    def evaluate(self, marked, path):
        moves = self.moves_of(path)

        def facts(cell):
            return {
                "value": self.value[cell],
                "row": cell[0],
                "column": cell[1],
                "symbol": str(self.keys["grid"][cell[0] - 1][cell[1] - 1]),
            }

        def aggregate(found):
            name, inner, values = found[1], found[2], []
            for index in range(len(moves) if re.search("next|move", inner) else len(path)):
                turn = (self.closed or 0 < index < len(moves)) and moves[index - 1] != moves[index]
                step = {"next": SimpleNamespace(**facts(path[(index + 1) % len(path)])), "turn": int(turn)}
                step["move"] = LETTERS.get(moves[index], "") if index < len(moves) else None
                values.append(eval(inner, facts(path[index]) | step))
            special = {"count": sum(map(bool, values)), "distinct": len(set(values))}
            special |= {"max": max(values, default=0), "min": min(values, default=0), "sum": sum(values)}
            return f"({int(special.get(name, all(values) if name == 'all' else any(values)))})"

        whole = {name: self.measure(name, path) for name in ("length", "sum", "turns")}
        whole |= {"steps": len(moves), "first": self.value[path[0]], "last": self.value[path[-1]]}
        if marked == "number":
            return self.measure("number", path)
        return int(eval(re.sub("«(.*?):(.*?)»", aggregate, marked), whole))

    def best_scores(self):
        """For each path, its score. A loop counts once, in the better of its legal directions."""
        scores = {}
        for identity, path in zip(self.identities(self.paths), self.paths, strict=True):
            if not self.closed or path[0] == min(path):
                scores[identity] = max(self.score(path), scores.get(identity, []))
        return scores
