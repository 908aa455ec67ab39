"""Words for each of a puzzle's rules. Most clues have their own, and these serve for the rest."""

from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.basics.ranges import Congruence, Range
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.rules.rule import Rule
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import rules_by_key


def words_for_rules(puzzle: Puzzle) -> list[str]:
    if puzzle.revisits:
        raise InputError("a hint is a step to draw once, so it cannot go with revisits")
    return [_words(puzzle, key, rule) for key, rule in rules_by_key(puzzle, board_of(puzzle))]


def _words(puzzle: Puzzle, key: str, rule: Rule) -> str:
    if key == "genre" and isinstance(rule, Holds):
        return ""  # where a path starts and ends is too plain to be named
    if key == "require":
        text = (
            rule.words.removeprefix("it breaks ")
            if isinstance(rule, Holds | NumberRemainder)
            else quoted(getattr(rule, "formula", ""), 80)
        )
        return f"the path keeps to {text}"
    said = (Puzzle.model_fields[key].description or key).rstrip(".")
    said = said[0].lower() + said[1:]
    value = getattr(puzzle, key)
    if isinstance(value, Range | Congruence):
        return f"{said} is {value}"
    return said.replace(" this", f" {value}")
