"""Settling a digit when many prefixes tie: one model asks about them all."""

from gridwalk.models.encodings.places import Layers, narrowed
from gridwalk.models.number import spelling
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.cpsat.optimising import Undecided
from gridwalk.solver.shortcuts.digits.opening import DigitRun, Opening
from gridwalk.solver.shortcuts.digits.witness import Witness


class Layered:
    def __init__(self, witness: Witness, layers: Layers, budget: Budget) -> None:
        self.witness, self.board = witness, witness.task.board
        self.budget = budget
        self.layers = layers
        """The cells that may spell each settled digit."""
        self._full_patience = tuning.RUN_PATIENCE * max(1, len(self.board.cells) / tuning.RUN_PATIENCE_CELLS)
        self.known = 0
        """Before this place the witness is known to be best, as a run is settled many places at once."""
        self.patience = self._full_patience
        """How many more places of this run are asked one by one, whether a better digit can end it."""

    def settle(self, place: int, unspent: set[int]) -> None:
        """Makes the witness's digit at this place the best. `unspent` are the grades left on the board."""
        board, witness = self.board, self.witness
        grades = witness.grades
        reached = spelling.first_digits(board) if place == 0 else board.steps_from(self.layers[-1])
        run = witness.run_around(place - 1) if place >= max(1, self.known) else range(0)
        is_patient = self.patience > 0 and witness.is_sparse and max(unspent) > witness.spelled[place - 1]
        if len(run) >= spelling.LONG_RUN and not is_patient:
            self._settle_run(run.start, unspent)
        if place < self.known:
            witness.so_far.by = "cpsat"
        else:
            same = {cell for cell in reached if grades[cell] == witness.spelled[place - 1]}
            for cells in (reached - same, same):  # a run that goes on is encoded in another way than one that ends
                self._settle_digit(place, {cell for cell in cells if grades[cell] in unspent})
        self.layers.append({cell for cell in reached if grades[cell] == witness.spelled[place]})
        if self.known - 1 <= place < witness.count - 1:  # only for a question that is still to come
            self.layers = narrowed(board, self.layers, self.budget.check)
        if witness.spelled[place] != witness.spelled[place - 1]:
            self.patience = self._full_patience

    def _settle_digit(self, place: int, cells: set[int]) -> None:
        witness = self.witness
        while better := {cell for cell in cells if witness.grades[cell] > witness.spelled[place]}:
            asked = narrowed(self.board, [*self.layers, better], self.budget.check)
            if not all(asked):
                return
            record("layers")
            self.patience -= 1
            try:
                if (path := self._opening(asked).by_relaxation()) is None:
                    return
                witness.offer(path)
            except Undecided:
                self.patience = 0
                self._opening(asked).in_full(witness.grades, witness.offer)
                return

    def _settle_run(self, start: int, unspent: set[int]) -> None:
        """Settles a whole run and the digit after it.

        Best is a run that soon gives way to a better digit. Failing that, the longer it lasts the better.
        """
        witness, grades = self.witness, self.witness.grades
        grade = witness.spelled[start]
        alike = {cell for cell in self.board.cells if grades[cell] == grade}
        for rising in (True, False):
            others = {c for c in self.board.cells if grades[c] in unspent and (grades[c] > grade) == rising} - alike
            if others:
                record("runs")
                run = DigitRun(len(self.layers) - start - 1, alike, others, rising)
                self._opening(self.layers[: start + 1]).in_full(grades, witness.offer, run)
            self.known = witness.run_around(start).stop + 1
            if self.known <= witness.count and witness.spelled[self.known - 1] > grade:
                return

    def _opening(self, layers: Layers) -> Opening:
        return Opening(self.witness.task, self.witness.count, layers, self.witness.so_far)
