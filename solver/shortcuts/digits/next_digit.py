"""Settling the next digit, by asking whether any path beats the witness there.

While few prefixes tie, each has its own partial path and its own questions: `Ties`. When many do, one model asks about
them all: `Layered`.
"""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.board import Path
from gridwalk.models.encodings.places import Layers, narrowed
from gridwalk.models.number import spelling
from gridwalk.models.number.measure import significant
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.cpsat.optimising import Undecided
from gridwalk.solver.shortcuts.digits.completion import complete
from gridwalk.solver.shortcuts.digits.deduce import count_cells
from gridwalk.solver.shortcuts.digits.first_stage import TooMany, openings
from gridwalk.solver.shortcuts.digits.opening import DigitRun, Opening
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath


class Witness:
    """The best legal path so far. Digits are held as grades, negated for the smallest number, so higher is better."""

    def __init__(self, task: Task, objective: Objective, so_far: BestSoFar, path: Path) -> None:
        self.task, self.so_far = task, so_far
        self.grades = [value if objective.maximize else -value for value in task.board.values]
        self.count = len(significant(task.board, path))
        self.is_sparse = max(Counter(self.grades).values()) >= tuning.MOSTLY * len(self.grades)
        """A few digits stand among many equal ones, so the runs between them are nearly shortest ways."""
        self.path = path
        self.spelled = [self.grades[cell] for cell in path[len(path) - self.count :]]

    def offer(self, path: Path) -> None:
        self.offer_legal(self.task.verified(path, "cpsat"))

    def offer_legal(self, path: Path) -> None:
        zeros, digits = path[: len(path) - self.count], path[len(path) - self.count :]
        spelled = list(map(self.grades.__getitem__, digits))
        if len(path) < self.count or any(map(self.grades.__getitem__, zeros)) or spelled[:1] == [0]:
            raise EngineFault("a later stage changed the count of significant digits")
        if spelled > self.spelled:
            self.so_far.path = self.path = path
            self.spelled = spelled

    def run_around(self, place: int) -> range:
        """The places of the run of equal digits that this one is in."""
        others = [index for index, grade in enumerate(self.spelled) if grade != self.spelled[place]]
        start = max((index + 1 for index in others if index < place), default=0)
        return range(start, min((index for index in others if index > place), default=self.count))


class _Option(NamedTuple):
    parent: PartialPath | None
    """That of the same prefix less its last cell. An opening has none."""
    prefix: tuple[int, ...]


class Ties:
    def __init__(self, witness: Witness, budget: Budget) -> None:
        self.witness, self.task = witness, witness.task
        self.budget = budget
        self.most = tuning.TIED_CELLS // len(self.task.board.cells)
        self.partials: list[PartialPath] = []
        """The prefixes that spell the settled digits and are not refuted. At least one can be completed."""

    def settle(self, place: int) -> None:
        """Makes the witness's digit at this place the best. Raises `TooMany` before it changes anything."""
        witness = self.witness
        options = self._options(place)
        for grade in sorted({witness.grades[prefix[-1]] for _, prefix in options}, reverse=True):
            if grade < witness.spelled[place]:
                break
            group = self._partials([option for option in options if witness.grades[option.prefix[-1]] == grade])
            if kept := [partial for partial in group if self._survives(partial, place)]:
                self.partials = kept
                return
        raise EngineFault("a deduction ruled out a path that is known to be legal")

    def as_layers(self, places: int) -> Layers:
        return [{partial.prefix[index - places] for partial in self.partials} for index in range(places)]

    def _options(self, place: int) -> list[_Option]:
        if place == 0:
            most = len(self.task.board.starts) + 2 * self.most
            return [_Option(None, prefix) for prefix in openings(self.task, self.witness.count, most)]
        most = min(self.most, tuning.TIES_AMONG_EQUALS) if self.witness.is_sparse else self.most
        if len(self.partials) > most:
            raise TooMany
        return [_Option(partial, (*partial.prefix, cell)) for partial in self.partials for cell in partial.next_cells()]

    def _partials(self, options: list[_Option]) -> list[PartialPath]:
        task = self.task
        partials: dict[object, PartialPath] = {}
        for parent, prefix in options:
            self.budget.check()
            # `blocks` looks at the last step only, so an opening is shown to it step by step.
            new_lengths = [len(prefix)] if parent else range(1, len(prefix) + 1)
            if any(task.blocks(prefix[:length]) for length in new_lengths):
                continue
            with suppress(Contradiction):
                partial = parent.stepped(prefix[-1]) if parent else PartialPath(task, prefix, self.witness.count - 1)
                if not parent or len(partial.links) < len(parent.links) - 1:
                    count_cells(partial)  # a cell has been skipped
                # Prefixes of one length and with the same ends, which leave the same cells, have the same completions.
                future = len(prefix), prefix[0], prefix[-1], frozenset(partial.links if len(options) > 1 else ())
                partials.setdefault(prefix if task.remembers_route else future, partial)
        return list(partials.values())

    def _survives(self, partial: PartialPath, place: int) -> bool:
        """A partial path that beats the witness must be completed. Then the witness ties with the others."""
        witness = self.witness
        if witness.grades[partial.head] == witness.spelled[place]:
            return True
        with suppress(Contradiction):
            if path := complete(partial, witness.path, witness.so_far):
                witness.offer_legal(path)
                return True
        return False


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
