"""Settling a digit when many prefixes tie: one model asks about them all."""

from collections import Counter

from gridwalk.models.encodings import spelling
from gridwalk.models.encodings.layers import Layers, narrowed
from gridwalk.models.encodings.model import Expression, Flags
from gridwalk.solver import tuning
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit, build
from gridwalk.solver.cpsat.questions import improve, size_of
from gridwalk.solver.digits.witness import Witness

_A_PLACE = 20
"""The weight of one place in a run, which outweighs any difference between two grades."""


class Layered:
    def __init__(self, witness: Witness, layers: Layers, budget: Budget) -> None:
        self.witness, self.board, self.budget = witness, witness.task.board, budget
        self.layers = layers
        """The cells that may spell each settled digit."""
        self.run_proved_by = ""
        self.known = 0
        """Before this place the witness is known to be best, as a run is settled many places at once."""

        self.refusals: Counter[int] = Counter()
        """For each run, by its first place: how often no better digit could follow it."""

    def settle(self, place: int, unspent: set[int]) -> None:
        """Makes the witness's digit at this place the best. `unspent` are the grades left on the board."""
        board, witness, grades = self.board, self.witness, self.witness.grades
        reached = {b for a in self.layers[-1] for b in board.steps[a]} if place else spelling.first_digits(board)
        if place >= self.known:
            run = witness.run_around(place - 1) if place else range(0)
            if len(run) >= spelling.LONG_RUN and self.refusals[run.start] >= tuning.RUN_PATIENCE * witness.is_sparse:
                self._settle_run(run.start, unspent)
                self.run_proved_by = witness.so_far.by
            elif better := {c for c in reached if grades[c] > witness.spelled[place] and grades[c] in unspent}:
                self._settle_digit(better)
                self.refusals[run.start] += witness.spelled[place] == witness.spelled[place - 1]
        else:
            witness.so_far.by = self.run_proved_by
        chosen = {cell for cell in reached if grades[cell] == witness.spelled[place]}
        self.layers = narrowed(board, [*self.layers, chosen], self.budget.check)

    def _settle_digit(self, better: set[int]) -> None:
        if all(asked := narrowed(self.board, [*self.layers, better], self.budget.check)):
            model, flags = self._model_of(asked)
            self._maximise(model, self._grade_at(model, flags))

    def _settle_run(self, start: int, unspent: set[int]) -> None:
        """Settles a whole run and the digit after it.

        Best is a run that soon gives way to a better digit. Failing that, the longer it lasts the better.
        """
        witness, grades, grade = self.witness, self.witness.grades, self.witness.spelled[start]
        alike = {cell for cell in self.board.cells if grades[cell] == grade}
        for rising in (True, False):
            others = {c for c in self.board.cells if grades[c] in unspent and (grades[c] > grade) == rising} - alike
            if others:
                model, anchor = self._model_of(self.layers[: start + 1])
                inside, beyond = spelling.place_run(model, anchor, alike, others)
                if rising:
                    model.cp.add_exactly_one(beyond.values())
                length = _A_PLACE * model.count(inside.values())
                self._maximise(model, self._grade_at(model, beyond) + (-length if rising else length))
            self.known = witness.run_around(start).stop + 1
            if self.known <= witness.count and witness.spelled[self.known - 1] > grade:
                return

    def _maximise(self, model: Circuit, goal: Expression) -> None:
        self.witness.so_far.by, self.witness.so_far.size = "cpsat", size_of(model)
        improve(model, goal, self.witness.offer)

    def _model_of(self, layers: Layers) -> tuple[Circuit, Flags]:
        model = build(self.witness.task, self.budget)
        model.cp.add(spelling.significant_length(model) == self.witness.count)
        model.hint(self.witness.path)
        return model, spelling.place_digits(model, layers)

    def _grade_at(self, model: Circuit, flags: Flags) -> Expression:
        return model.weighted(list(flags.values()), [self.witness.grades[cell] for cell in flags])
