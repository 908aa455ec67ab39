"""The number objective, in stages: the count of significant digits, then each digit from the left.

A legal path that is best so far, the witness, is always at hand. A stage only asks whether a better digit than
the witness's is possible.
"""

from collections.abc import Iterable
from contextlib import suppress

from ortools.sat.python.cp_model import LinearExpr

from gridwalk.models import measures
from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault
from gridwalk.models.objectives import BestNumber
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.cpsat import spelling
from gridwalk.solver.cpsat.deduce import tighten
from gridwalk.solver.cpsat.encodings import build
from gridwalk.solver.cpsat.first_stage import TooMany, openings, settle_count
from gridwalk.solver.cpsat.model import PathModel
from gridwalk.solver.cpsat.repair import complete, edges_of
from gridwalk.solver.cpsat.run import improve
from gridwalk.solver.cpsat.sketch import Contradiction, Sketch

MOST_TIED_CELLS = 200_000
"""Each tied prefix has a sketch of the whole board, so a larger board can afford fewer."""
_FEW_TIES = 4

Option = tuple[Sketch | None, tuple[int, ...]]
"""A prefix, with the sketch of the same prefix less its last cell."""


def optimise_number(task: Task, objective: BestNumber, best: Best, budget: Budget) -> None:
    settle_count(task, objective, best, budget)
    if best.path:
        DigitStages(task, objective, best, best.path, budget).run()


class DigitStages:
    """Fixes one digit at a time.

    Several prefixes may spell the digits fixed so far. While they are few, each has its own sketch and its own
    questions. When they are too many, they are described by layers and one model asks about them all.
    """

    def __init__(self, task: Task, objective: BestNumber, best: Best, witness: Path, budget: Budget) -> None:
        self.task, self.board, self.best, self.budget = task, task.board, best, budget
        self.objective = objective
        self.sign = 1 if objective.maximize else -1
        self.grades = [self.sign * value for value in self.board.values]
        """Each cell's digit, negated for the smallest number so that higher is always better."""
        self.count = len(measures.significant(self.board, witness))
        self._take(witness)
        self.most_ties = MOST_TIED_CELLS // len(self.board.cells)
        self.ties: list[Sketch] = []
        self.weed_above = _FEW_TIES
        self.layers: spelling.Layers = []
        self.settled = 0
        """Before this place the witness is known to be best, as a run is settled many places at once."""

    def run(self) -> None:
        unspent = sorted((self.grades[cell] for cell in self.board.cells), reverse=True)
        for place in range(self.count):
            if self.spelled[place:] == unspent[: self.count - place]:
                break  # the rest of the witness is the best that the remaining digits could ever spell
            if place == 0:
                with suppress(TooMany):
                    firsts = openings(self.task, self.count, len(self.board.starts) + 2 * self.most_ties)
                    self.ties = self._best_of([(None, prefix) for prefix in firsts], place)
            elif 0 < len(self.ties) <= self.most_ties:
                options: list[Option] = [(tie, (*tie.prefix, cell)) for tie in self.ties for cell in tie.next_cells()]
                self.ties = self._best_of(options, place)
            elif self.ties:
                self.layers = [{tie.prefix[index - place] for tie in self.ties} for index in range(place)]
                self.ties = []
            if not self.ties:
                self._add_layer(place, set(unspent))
            unspent.remove(self.spelled[place])
            self.best.proved_digits = place + 1
        self.best.proved_digits = self.count

    def _take(self, path: Path) -> None:
        self.best.path = self.witness = self.task.verified(path, "cpsat")
        self.spelled = [self.sign * int(digit) for digit in measures.significant(self.board, path)]
        self.edges = edges_of(path)
        if len(self.spelled) != self.count:
            raise EngineFault("a later stage changed the count of significant digits")

    def _best_of(self, options: list[Option], place: int) -> list[Sketch]:
        """The options with the best digit that can be completed. At least one of those kept really can be."""
        for grade in sorted({self.grades[prefix[-1]] for _, prefix in options}, reverse=True):
            if grade < self.spelled[place]:
                break
            group = self._sketches(option for option in options if self.grades[option[1][-1]] == grade)
            weeding = len(group) > self.weed_above  # only as they multiply, for it costs more than a step
            if kept := [sketch for sketch in group if self._survives(sketch, place, weeding)]:
                grown = max(_FEW_TIES, 3 * len(kept) // 2)
                self.weed_above = grown if weeding else min(grown, self.weed_above)
                return kept
        raise EngineFault("a deduction ruled out a path that is known to be legal")

    def _sketches(self, options: Iterable[Option]) -> list[Sketch]:
        sketches: dict[object, Sketch] = {}
        for parent, prefix in options:
            self.budget.check()
            if any(map(self.task.blocks, _new_prefixes(parent, prefix))):
                continue
            with suppress(Contradiction):
                sketch = parent.stepped(prefix[-1]) if parent else Sketch(self.task, prefix, self.count - 1)
                # Prefixes of one length and with the same ends, which leave the same cells, have the same completions.
                future = len(prefix), prefix[0], prefix[-1], frozenset(sketch.links)
                sketches.setdefault(prefix if self.task.remembers_route else future, sketch)
        return list(sketches.values())

    def _survives(self, sketch: Sketch, place: int, weeding: bool) -> bool:
        """A sketch that beats the witness must be completed. One that ties with it need only not be refuted."""
        beats_witness = self.grades[sketch.head] > self.spelled[place]
        if not (beats_witness or weeding):
            return True
        try:
            cover = tighten(sketch, self.edges, self.budget)
        except Contradiction:
            return False
        if beats_witness:
            if (path := complete(sketch, self.witness, cover, self.budget)) is None:
                return False
            self._take(path)
        return True

    def _add_layer(self, place: int, unspent: set[int]) -> None:
        board, grades = self.board, self.grades
        reached = {b for a in self.layers[-1] for b in board.steps[a]} if place else spelling.first_digits(board)
        if place >= self.settled:
            run = self._run_around(place - 1) if place else range(0)
            if len(run) >= spelling.LONG_RUN:
                self._settle_run(run.start, unspent)
            elif better := {c for c in reached if grades[c] > self.spelled[place] and grades[c] in unspent}:
                self._settle_digit(better)
        chosen = {cell for cell in reached if grades[cell] == self.spelled[place]}
        self.layers = spelling.narrowed(board, [*self.layers, chosen], self.budget)

    def _run_around(self, place: int) -> range:
        """The places of the witness's run of equal digits."""
        others = [index for index, grade in enumerate(self.spelled) if grade != self.spelled[place]]
        start = max((index + 1 for index in others if index < place), default=0)
        return range(start, min((index for index in others if index > place), default=self.count))

    def _settle_digit(self, better: set[int]) -> None:
        if all(asked := spelling.narrowed(self.board, [*self.layers, better], self.budget)):
            model, flags = self._model_of(asked)
            improve(model, self._grade_at(flags), True, self._offer)

    def _settle_run(self, start: int, unspent: set[int]) -> None:
        """Settles a whole run and the digit after it.

        Best is a run that soon gives way to a better digit. Failing that, the longer it lasts the better.
        """
        grade = self.spelled[start]
        alike = {cell for cell in self.board.cells if self.grades[cell] == grade}
        for rising in (True, False):
            others = {c for c in self.board.cells if self.grades[c] in unspent and (self.grades[c] > grade) == rising}
            if others := others - alike:
                model, anchor = self._model_of(self.layers[: start + 1])
                inside, beyond = spelling.place_run(model, anchor, alike, others)
                if rising:
                    model.cp.add_exactly_one(beyond.values())
                length = LinearExpr.sum(list(inside.values()))
                improve(model, self._grade_at(beyond) + (-20 if rising else 20) * length, True, self._offer)
            self.settled = self._run_around(start).stop + 1
            if self.settled <= self.count and self.spelled[self.settled - 1] > grade:
                return

    def _model_of(self, layers: spelling.Layers) -> tuple[PathModel, spelling.Flags]:
        model = build(self.task, self.budget)
        model.cp.add(spelling.significant_length(model) == self.count)
        model.hint(self.witness)
        return model, spelling.place_digits(model, layers)

    def _grade_at(self, flags: spelling.Flags) -> LinearExpr:
        return LinearExpr.weighted_sum(list(flags.values()), [self.grades[cell] for cell in flags])

    def _offer(self, path: Path, _: int) -> None:
        if self.objective.prefers(self.board, path, self.witness):
            self._take(path)


def _new_prefixes(parent: Sketch | None, prefix: Path) -> list[Path]:
    """`Task.blocks` looks at the last step only, so an opening has to be shown to it step by step."""
    return [prefix] if parent else [prefix[:length] for length in range(1, len(prefix) + 1)]
