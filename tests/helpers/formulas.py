"""Random formulas from the whole grammar, and their values by Python's own `eval`. It shares no code with Gridwalk."""

import re
from types import SimpleNamespace

from brute import Brute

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
        lambda: f"({part()} {rng.choice('&|^')} {part()})",
        lambda: f"({part()} {rng.choice(['<<', '>>'])} {part()} % 3)",
        lambda: f"{rng.choice(['max', 'min'])}({part()}, {part()})",
    ]
    return rng.choice(forms)()


def term(rng, depth, more=()):
    """`more` are further names that it may use."""
    if depth and rng.random() < 0.75:
        divisors = ["3", "-2", "row", "(abs(value) + 1)"]
        return _combined(rng, lambda: term(rng, depth - 1, more), lambda: rng.choice(divisors))
    names = ["value"] * 4 + ["row", "column", "turn", "turn", "next.value", "next.value", "next.row", "next.column"]
    texts = ["(move == 'R')", "(move in ('U', 'L', ''))", "(symbol == '1')", "(symbol < next.symbol)"]
    return rng.choice([*names, *texts, *more, str(rng.randint(-2, 4))])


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
    """`keys` may hold marked formulas, and states as tables with a `first` and a `next`."""

    read_elsewhere = Brute.read_elsewhere | {"require", "state", "let"}

    def is_legal(self, path):
        return super().is_legal(path) and all(self.evaluate(marked, path) for marked in self.keys.get("require", []))

    def score(self, path):
        return [self.evaluate(name[4:], path) * (1 if name[:3] == "max" else -1) for name in self.objectives]

    def facts_along(self, path):
        """What a formula can read on each cell."""
        moves, states, along = self.moves_of(path), self.keys.get("state", {}), []
        for index, (row, column) in enumerate(path):
            facts = {"value": self.value[row, column], "row": row, "column": column, "step": index}
            facts["symbol"] = str(self.keys["grid"][row - 1][column - 1])
            facts["total"] = self.measure("sum", path[: index + 1])
            seen = along[-1] | {"next": SimpleNamespace(**facts)} if along else facts | self.keys.get("let", {})
            facts |= {name: int(eval(state["next" if along else "first"], {**seen})) for name, state in states.items()}
            facts["turn"] = int((self.closed or 0 < index < len(moves)) and moves[index - 1] != moves[index])
            facts["move"] = LETTERS.get(moves[index], "") if index < len(moves) else None
            along.append(facts | self.keys.get("let", {}))
        return along

    def evaluate(self, marked, path):
        moves, along = self.moves_of(path), self.facts_along(path)

        def aggregate(found):
            name, inner, values = found[1], found[2], []
            for index in range(len(moves) if re.search("next|move", inner) else len(path)):
                values.append(eval(inner, along[index] | {"next": SimpleNamespace(**along[(index + 1) % len(path)])}))
            special = {"count": sum(map(bool, values)), "distinct": len(set(values))}
            special |= {"max": max(values, default=0), "min": min(values, default=0), "sum": sum(values)}
            return f"({int(special.get(name, all(values) if name == 'all' else any(values)))})"

        whole = {name: self.measure(name, path) for name in ("length", "sum", "turns")}
        whole |= {"steps": len(moves), "first": self.value[path[0]], "last": self.value[path[-1]]}
        if marked == "number":
            return self.measure("number", path)
        whole |= {"at_first": SimpleNamespace(**along[0]), "at_last": SimpleNamespace(**along[-1])}
        text = re.sub(r"\b(first|last)\.", r"at_\1.", re.sub("«(.*?):(.*?)»", aggregate, marked))
        return int(eval(text, whole))

    def best_scores(self):
        """For each path, its score. A loop counts once, in the better of its legal directions."""
        scores = {}
        for identity, path in zip(self.identities(self.paths), self.paths, strict=True):
            if not self.closed or path[0] == min(path):
                scores[identity] = max(self.score(path), scores.get(identity, []))
        return scores
