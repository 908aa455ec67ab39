"""Settling a digit while few prefixes tie: each has its own partial path and its own questions."""

from contextlib import suppress
from typing import NamedTuple

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.encodings.places import Layers
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortcuts.digits.deduce import count_cells
from gridwalk.solver.shortcuts.digits.first_stage import TooMany, openings
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath
from gridwalk.solver.shortcuts.digits.repair import complete
from gridwalk.solver.shortcuts.digits.witness import Witness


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
