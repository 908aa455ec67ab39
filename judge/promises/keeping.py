"""`Promises`: which of them a case breaks."""

from collections.abc import Sequence

from gridwalk.judge.promises.formulas import Reading, parts_of
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.models.basics.errors import PuzzleError, suggestion
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.board import Path
from gridwalk.models.formulas.tree import Node
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.places import ends_at
from gridwalk.questions import oracle

WORDS = ("path", "unique", "border")


def rim_of(size: tuple[int, int]) -> list[int]:
    rows, columns = size
    area = rows * columns
    top, bottom = range(columns), range(area - columns, area)
    left, right = range(0, area, columns), range(columns - 1, area, columns)
    return sorted({*top, *bottom, *left, *right})


class Promises:
    def __init__(self, texts: Sequence[str], referee: GridReferee) -> None:
        """Raises `PuzzleError` for one that has no meaning."""
        self.referee = referee
        self.inputs = referee.outputs.inputs
        self.texts = tuple(texts)
        self.words = {text.lower() for text in texts if text.lower() in WORDS}
        self.formulas = [text for text in texts if text.lower() not in WORDS]
        for text in self.formulas:
            if text.isalpha() and text.lower() not in self.inputs.constants:
                raise PuzzleError(f"'{text}' is not known; {suggestion(text, WORDS)} (or write a formula)")
        self.parts(Case(*self.inputs.own_size))
        if legend_of(referee.template).is_on_corners and (self.formulas or "border" in self.words):
            raise PuzzleError(f"{referee.template.genre} can promise only path and unique")

    def parts(self, case: Case) -> list[Node]:
        return [part for text in self.formulas for part in self._parts(text, case)]

    def _parts(self, text: str, case: Case) -> list[Node]:
        return parts_of(text, {**self.inputs.constants, "rows": case.rows, "columns": case.columns})

    def reading(self, case: Case) -> Reading:
        keys = self.referee.keys(case)
        board = self.referee.task(case).board
        return Reading(board, self.inputs.numbers(case), ends_at(board, keys.start), ends_at(board, keys.end))

    def allow(self, case: Case) -> bool:
        """It has a meaning, the input can carry it, and it keeps them all."""
        return self.referee.fits(case) and self.inputs.can_carry(case) and not self.broken_by(case)

    @property
    def need_a_path(self) -> bool:
        return not self.words.isdisjoint(("path", "unique"))

    def broken_by(self, case: Case) -> str | None:
        return self.broken_by_the_cells(case) or self._broken_by_the_paths(case)

    def broken_by_the_cells(self, case: Case) -> str | None:
        if not self.formulas and "border" not in self.words:
            return None
        reading = self.reading(case)
        if "border" in self.words and any(reading.board.entries[cell] != BLOCKED for cell in rim_of(case[:2])):
            return "border"
        return next((text for text in self.formulas if any(map(reading.shortfall, self._parts(text, case)))), None)

    def _broken_by_the_paths(self, case: Case) -> str | None:
        if "unique" in self.words:
            return None if len(self.two_best(case)) == 1 else "unique"
        return "path" if "path" in self.words and not self.referee.answer(case).has_path else None

    def two_best(self, case: Case) -> list[Path]:
        graph = self.referee.graph(case)
        if graph and graph.count("paths") in (0, 1):
            return list(filter(None, [self.referee.some_best_path(case)]))
        budget = self.referee.budget()
        paths = oracle.two_best(self.referee.task(case), budget)
        self.referee.meter.spend(budget.work)
        return paths
