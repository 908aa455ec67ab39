"""The rules that are stated once, as a memory. Their check and their encoding follow from it."""

from abc import abstractmethod
from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.formulas import each_place, flags_by_value, on_place
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.formulas import plain
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE, ONE, Node, applied, states_in
from gridwalk.models.rules.rule import Rule


class Remembering(Rule):
    @abstractmethod
    def memory(self, board: Board) -> Memory: ...

    @abstractmethod
    def breach(self, board: Board, path: Path, place: int, test: Node) -> str:
        """In words: the test fails on the cell at this place of the path, or on the step from it."""

    def fault(self, board: Board, path: Path) -> str | None:
        if len(parts := board.parts(path)) > 1:
            return next(filter(None, (self.fault(board, part) for part in parts)), None)
        always, first, last = self.cached_memory(board) or Memory()
        for test, places in ((first, slice(1)), (always, slice(None)), (last, slice(-1, None))):
            if test != ONE:
                for place, holds in list(enumerate(plain.along(test, board, path)))[places]:
                    if not holds:
                        return self.breach(board, path, place, test)
        return None

    def encode(self, model: PathModel) -> None:
        always, first, last = self.cached_memory(model.board) or Memory()
        if states_in(always):
            for taken, holds in each_place(model, always):
                model.cp.add(holds != 0).only_enforce_if(taken)
        elif always != ONE:
            model.cp.add_bool_and([~flag for flag in flags_by_value(model, applied("not", always)).get(1, ())])
        for test, ends in ((first, model.first), (last, model.last)):
            for cell, is_end in model.paced(ends.items() if test != ONE else ()):
                model.cp.add(on_place(model, test, cell, cell).value != 0).only_enforce_if(is_end)


@dataclass(frozen=True)
class Holds(Remembering):
    """A memory that needs nothing of the board, as most of a user's requirements are."""

    tests: Memory
    words: str
    """What a path does that breaks it."""

    def memory(self, board: Board) -> Memory:
        return self.tests

    def breach(self, board: Board, path: Path, place: int, test: Node) -> str:
        cell = board.name(path[place])
        known = plain.states_along(states_in(test), board, path[: place + 1])[-1]
        step = f"on cell {cell}"
        if test.is_by_step:
            step = f"on the way from {cell} to {board.name(path[(place + 1) % len(path)])}"
        states = " and ".join(f"{state.name} = {value}" for state, value in known.items())
        fault = f"{self.words} at step {place + 1 + test.is_by_step}, {step}"
        return f"{fault}, with {states}" if states else fault


INCREASING = Holds(Memory(always=stated("next.value > value")), "it does not rise")


def ends_on(cell: int, is_start: bool, clue: str) -> Holds:
    test = stated("here == wanted", here=HERE, wanted=cell)
    memory = Memory(at_the_start=test) if is_start else Memory(at_the_end=test)
    return Holds(memory, f"it does not {'start' if is_start else 'end'} on {clue}")
