"""A Markdown table. Its header is the first row, as such a table cannot do without one."""

import re

from gridwalk.models.basics.limits import MAX_LINE_LENGTH
from gridwalk.puzzle.text.sheets import without_padding
from gridwalk.puzzle.text.splitting import Layout, fields_of
from gridwalk.reading.files.text import Text
from gridwalk.reading.grids.arrays import NumberedRows

_DASHES = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?")


def read(text: Text, layout: Layout, may_have_header: bool) -> NumberedRows | None:
    if layout.packed or "|" in layout.symbols or "|" not in text.content or len(text.content) > MAX_LINE_LENGTH:
        return None
    lines = [(number, line.strip()) for number, line in enumerate(text.content.split("\n"), 1) if line.strip()]
    dashes = [index for index, (_, line) in enumerate(lines[:2]) if _DASHES.fullmatch(line)]
    if not dashes or not all("|" in line for _, line in lines):
        return None
    del lines[dashes[-1]]
    rows = {number: fields_of(line.removeprefix("|").removesuffix("|"), "|") for number, line in lines}
    return list((without_padding(rows, layout) if may_have_header else rows).items())
