"""Masyu: a loop through white and black pearls."""

from gridwalk.models.basics.grid import Entry, Meaning
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, SettableGenre
from gridwalk.models.genres.look import CellMark, Marks, as_written
from gridwalk.models.rules.pearl import Pearl
from gridwalk.models.rules.rule import Rule

PEARLS: dict[Entry, str] = {**dict.fromkeys("wW○", "white"), **dict.fromkeys("bB●", "black")}


class Masyu(SettableGenre):
    name = "masyu"
    rule = (
        "A loop through every pearl. It goes straight through a white one, and turns just before or after. "
        "It turns on a black one, and goes straight both before and after."
    )
    cells_are = "w, b, . and #"
    keys = {"closed": True}
    needs_square_steps = True
    shortest_side = 3

    def meaning(self, symbol: Entry) -> Meaning | None:
        return "open" if symbol in PEARLS else None

    def look(self, board: Board, path: Path) -> Marks:
        colours = {cell: PEARLS[entry] for cell, entry in enumerate(board.written) if entry in PEARLS}
        return as_written(board) | {
            cell: CellMark("white" if it == "white" else "black") for cell, it in colours.items()
        }

    def clues(self, board: Board) -> Clues:
        pearls = ((cell, PEARLS[entry]) for cell, entry in enumerate(board.written) if entry in PEARLS)
        return {cell: f"the {colour} pearl at {board.name(cell)}" for cell, colour in pearls}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        return [Pearl(cell, PEARLS[board.written[cell]] == "black", name) for cell, name in clues.items()]

    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        turns = board.turns_along(path)
        beside = [turns[place - 1] or turns[(place + 1) % len(path)] for place in range(len(path))]
        return {
            cell: "b" if turn else "w" for cell, turn, near in zip(path, turns, beside, strict=True) if turn != near
        }
