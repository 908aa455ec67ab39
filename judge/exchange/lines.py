"""`Lines`: the lines of an input that are still to be read. Blank ones are passed over."""

import re
from copy import copy

from gridwalk.reading.files.text import Text

_FILLED = re.compile(r"\s*+(.*)")


class Lines:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.number = 1
        self.next = ""
        self._at = 0
        """`next` is the line with this `number`, and is empty at the end of the input."""
        self._advance()

    def begins_with(self, line: str) -> bool:
        return self.next.split() == line.split()

    def take(self, wanted: str, words: int | None = None) -> str:
        """The next line, however many words it should have."""
        if not (line := self.next):
            raise self.text.error(self.number, f"the input ends before {wanted}")
        self._advance()
        return line

    def _advance(self) -> None:
        found = _FILLED.match(self.text.content, self._at)
        if found and found[1]:
            self.number += self.text.content.count("\n", self._at, found.start(1))
            self.next = found[1].strip()
            self._at = found.end()
        else:
            self.next = ""
        self.text.refuse_if_endless(self.number, self.next)


class Words(Lines):
    """The same, for an input that breaks its lines anywhere, as `scanf` and `cin` allow."""

    def begins_with(self, line: str) -> bool:
        wanted = line.split()
        ahead = copy(self)
        return all(ahead.next and ahead.take("", 1) == word for word in wanted)

    def take(self, wanted: str, words: int | None = None) -> str:
        if words is None:
            return super().take(wanted)
        taken: list[str] = []
        while (missing := words - len(taken)) > 0:
            some = self.next.split(None, missing)
            taken += some[:missing]
            if some[missing:]:
                self.next = some[missing]
            else:
                super().take(wanted)
        return " ".join(taken)
