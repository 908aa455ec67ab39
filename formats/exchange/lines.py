"""`Lines`: the lines of an input that are still to be read. Blank ones are passed over."""

import re

from gridwalk.formats.text import Text
from gridwalk.models.limits import MAX_LINE_LENGTH

_FILLED = re.compile(r"\s*+(.*)")


class Lines:
    def __init__(self, text: Text) -> None:
        self.text, self.number, self.next, self._at = text, 1, "", 0
        """`next` is the line with this `number`, and is empty at the end of the input."""
        self._advance()

    def take(self, wanted: str) -> str:
        if not (line := self.next):
            raise self.text.error(self.number, f"the input ends before {wanted}")
        self._advance()
        return line

    def _advance(self) -> None:
        found = _FILLED.match(self.text.content, self._at)
        if found and found[1]:
            self.number += self.text.content.count("\n", self._at, found.start(1))
            self.next, self._at = found[1].strip(), found.end()
        else:
            self.next = ""
        if len(self.next) > MAX_LINE_LENGTH:
            raise self.text.error(self.number, f"the line is past the limit of {MAX_LINE_LENGTH:,} characters")
