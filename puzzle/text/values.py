"""The value of each key of a puzzle: the forms that users may write, read into one form."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BeforeValidator, Field, NonNegativeInt, PlainSerializer, PositiveInt, WithJsonSchema

from gridwalk.models.basics.errors import PuzzleError, quoted, short, suggestion
from gridwalk.models.basics.grid import Cell, Entry, Grid, require_size
from gridwalk.models.basics.limits import MAX_DIGITS, MAX_MOVES
from gridwalk.models.basics.ranges import Congruence, Range
from gridwalk.models.board.directions import MOVES
from gridwalk.models.number.measure import DIGITS
from gridwalk.puzzle.text.symbols import Symbols, read_symbols, symbols_named

Place = Literal["any", "left", "right", "top", "bottom", "top-left", "top-right", "bottom-left", "bottom-right"]
Piece = Literal["orthogonal", "king", "knight", "hex"]
_Word = Literal["up", "down", "left", "right", "wait"]
Move = tuple[int, int]
T = TypeVar("T")


def known_keys(table: Mapping[Any, object], known: Collection[str]) -> dict[str, object]:
    """The table with its keys in their usual spelling. An unknown or repeated key is an error."""
    keys: dict[str, object] = {}
    for written, value in table.items():
        key = str(written).strip().lower().replace("-", "_")
        if key not in known:
            raise PuzzleError(f"unknown key {quoted(written)}; {suggestion(key, known)}", key=str(written))
        if key in keys:
            raise PuzzleError(f"the key '{key}' is given twice", key=str(written))
        keys[key] = value
    return keys


def _integer(value: object, least: int | None = None) -> int:
    if type(value) is not int:
        raise PuzzleError(f"expected an integer, not {quoted(value)}")
    if abs(value) >= 10**MAX_DIGITS:
        raise PuzzleError(f"the number is past the limit of {MAX_DIGITS} digits")
    if least is not None and value < least:
        raise PuzzleError(f"expected {least} or more, not {value}")
    return value


def one_word(value: object, known: Collection[str]) -> str:
    word = "-".join(value.lower().replace("_", "-").split()) if isinstance(value, str) else ""
    if word not in known:
        raise PuzzleError(f"{quoted(value)} is not known; {suggestion(word, known)}")
    return word


def _two(value: object, read: Callable[[object], T], form: str) -> tuple[T, T]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise PuzzleError(f"expected {form}, not {quoted(value)}")
    return read(value[0]), read(value[1])


def _several(value: object, form: str) -> list[object]:
    if not isinstance(value, list | tuple):
        raise PuzzleError(f"expected {form}, not {quoted(value)}")
    return list(value)


def _cell(value: object) -> Cell:
    return _two(value, _integer, "a cell as [row, column]")


def _cell_or_symbol(value: object) -> Cell | str:
    """`@1` is the number 1 as a symbol, which could otherwise be taken for a row."""
    if not isinstance(value, str):
        return _cell(value)
    if re.fullmatch(r"[+-]?[0-9]+", value):
        raise PuzzleError(f"expected a cell as [row, column], or '@{short(value, 20)}' for the cells that show it")
    symbols_named(value)  # a range may be too long
    return value


def _cells(value: object) -> tuple[Cell | str, ...]:
    items = [value] if isinstance(value, str) else _several(value, "a cell as [row, column], or a list of cells")
    return (_cell(items),) if items and type(items[0]) is int else tuple(map(_cell_or_symbol, items))


def _pairs(value: object) -> tuple[tuple[Cell, Cell], ...]:
    return tuple(_two(pair, _cell, "a pair of cells") for pair in _several(value, "a list of pairs of cells"))


def _ends(value: object) -> object:
    if isinstance(value, str) and (place := value.strip().lower().replace("_", "-")) in get_args(Place):
        return place
    if not (cells := _cells(value)):
        raise PuzzleError("the list of cells is empty")
    return cells


def _size(value: object) -> tuple[int, int]:
    size = _two(value, lambda side: _integer(side, 1), "[rows, columns]")
    require_size(*size)
    return size


def _moves(value: object) -> object:
    """A piece stays a word, as do the moves that are no fixed shift. The rest become [row step, column step]."""
    if isinstance(value, str) and (word := one_word(value, MOVES)) in get_args(Piece):
        return word
    items = [value] if isinstance(value, str) else _several(value, "orthogonal, king, knight, hex or a list of moves")
    listed: list[Move | str] = []
    for move in items:
        if not isinstance(move, str):
            listed.append(_two(move, _integer, "a move as [row step, column step]"))
        elif (word := one_word(move, MOVES)) in ("hex", "wait"):
            listed.append(word)
        else:
            listed += [(direction.down, direction.right) for direction in MOVES[word]]
    moves = tuple(dict.fromkeys(listed))
    if (0, 0) in moves:
        raise PuzzleError("the move [0, 0] goes nowhere; to stay on a cell, write wait")
    if "hex" in moves and set(moves) - {"hex", "wait"}:
        raise PuzzleError("hexagons have their own six moves, so hex goes only with wait")
    if not 1 <= len(moves) <= MAX_MOVES:
        raise PuzzleError(f"expected from 1 to the limit of {MAX_MOVES} moves, not {len(moves)}")
    return moves


def _wrap(value: object) -> object:
    return value if isinstance(value, bool) else one_word(value, ("rows", "columns"))


def _partners(value: object) -> tuple[tuple[Cell, Cell] | str, ...]:
    items = [value] if isinstance(value, str) else _several(value, "a symbol, or a list of symbols and pairs of cells")
    return tuple(_partner(it) if isinstance(it, str) else _two(it, _cell, "a pair of cells") for it in items)


def _partner(symbol: str) -> str:
    """Here a number cannot be taken for a row."""
    return str(_cell_or_symbol(f"@{symbol}" if symbol.isdecimal() else symbol))


def _range(value: object) -> Range:
    if isinstance(value, Range):
        value = value.model_dump()
    if type(value) is int:
        value = {"min": value, "max": value}
    if not isinstance(value, Mapping):
        raise PuzzleError(f"expected an integer or {{min, max}}, not {quoted(value)}")
    bounds = {key: _integer(bound) for key, bound in known_keys(value, ("min", "max")).items() if bound is not None}
    if not bounds:
        raise PuzzleError("give min, max or both")
    if len(bounds) == 2 and bounds["min"] > bounds["max"]:
        raise PuzzleError(f"min {bounds['min']} is above max {bounds['max']}")
    return Range(**bounds)


def _length(value: object) -> Range:
    length = _range(value)
    for bound in (length.min, length.max):
        _integer(bound or 0, 0)
    return length


def _congruence(value: object) -> Congruence:
    if isinstance(value, Congruence):
        value = value.model_dump()
    keys = known_keys(value, ("modulus", "remainder")) if isinstance(value, Mapping) else {}
    if "modulus" not in keys:
        raise PuzzleError(f"expected {{modulus, remainder}}, not {quoted(value)}")
    modulus, remainder = _integer(keys["modulus"], 1), _integer(keys.get("remainder", 0))
    if not 0 <= remainder < modulus:
        raise PuzzleError(f"a remainder modulo {modulus} is from 0 to {modulus - 1}, not {remainder}")
    return Congruence(modulus=modulus, remainder=remainder)


def _base(value: object) -> int:
    if not 2 <= _integer(value) <= len(DIGITS):
        raise PuzzleError(f"expected from 2 to {len(DIGITS)}, not {value}")
    return _integer(value)


def _counts(value: object) -> tuple[int | str, ...]:
    """Integers, and `.` where a line has no count. In a text, spaces or commas separate them."""
    words = re.split(r"[\s,]+", value.strip()) if isinstance(value, str) else _several(value, "a list of counts")
    return tuple(map(_count, words))


def _count(word: object) -> int | str:
    if isinstance(word, str) and re.fullmatch(r"[0-9]{1,20}", word):
        return int(word)
    return "." if word in (".", None) else _integer(word, 0)


def one_of(names: Collection[str]) -> BeforeValidator:
    """For a key that takes one of these words."""
    return written_as(Annotated[str, WithJsonSchema({"enum": list(names)})], lambda value: one_word(value, names))


def one_or_more(form: Any, read: Callable[[object], list[str]]) -> BeforeValidator:
    """For a key that takes a text or a list of them. Each text may stand for several."""

    def read_all(value: object) -> tuple[str, ...]:
        texts = [value] if isinstance(value, str) else _several(value, "a name or a list of names")
        return tuple(dict.fromkeys(each for text in texts for each in read(text)))

    return written_as(form | list[form], read_all)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise PuzzleError(f"expected true or false, not {quoted(value)}")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise PuzzleError(f"expected text in quotes, not {quoted(value)}")
    return value.encode(errors="replace").decode()  # JSON can spell a lone surrogate, which no file can hold


def written_as(forms: Any, read: Callable[[object], object]) -> BeforeValidator:
    return BeforeValidator(read, json_schema_input_type=forms)


def _range_forms(**bounds: int) -> Any:
    number = {"type": "integer", **bounds}
    table = {"type": "object", "properties": {"min": number, "max": number}, "additionalProperties": False}
    return Annotated[object, WithJsonSchema({"anyOf": [number, {**table, "minProperties": 1}]})]


_Pair = tuple[PositiveInt, PositiveInt]
_Some = Annotated[list[T], Field(min_length=1)]
_Moves = Annotated[list[Piece | _Word | Move], Field(min_length=1, max_length=MAX_MOVES)]

TextKey = Annotated[str, written_as(str, _text)]
GridKey = Annotated[Grid, written_as(str | _Some[str | list[Entry]], lambda read_already: read_already)]
SizeKey = Annotated[tuple[int, int], written_as(_Pair, _size)]
EndsKey = Annotated[Place | tuple[Cell | str, ...], written_as(Place | str | _Pair | _Some[_Pair | str], _ends)]
SymbolsKey = Annotated[
    Symbols, written_as(dict[str, int | str], read_symbols), PlainSerializer(lambda pairs: dict(pairs))
]
MovesKey = Annotated[Piece | tuple[Move | str, ...], written_as(Piece | _Word | _Moves, _moves)]
WrapKey = Annotated[bool | str, written_as(bool | Literal["rows", "columns"], _wrap)]
PartnersKey = Annotated[
    tuple[tuple[Cell, Cell] | str, ...], written_as(str | list[tuple[_Pair, _Pair] | str], _partners)
]
CellsKey = Annotated[tuple[Cell | str, ...], written_as(str | _Pair | list[_Pair | str], _cells)]
PairsKey = Annotated[tuple[tuple[Cell, Cell], ...], written_as(list[tuple[_Pair, _Pair]], _pairs)]
SumKey = Annotated[Range, written_as(_range_forms(), _range)]
LengthKey = Annotated[Range, written_as(_range_forms(minimum=0), _length)]
CongruenceKey = Annotated[Congruence, written_as(Congruence, _congruence)]
PositiveKey = Annotated[int, written_as(PositiveInt, lambda value: _integer(value, 1))]
CountsKey = Annotated[tuple[int | str, ...], written_as(str | list[NonNegativeInt | Literal["."] | None], _counts)]
SwitchKey = Annotated[bool, written_as(bool, _switch)]
BaseKey = Annotated[int, written_as(Annotated[int, Field(ge=2, le=len(DIGITS))], _base)]
