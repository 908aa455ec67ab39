"""A Markdown table. Its header is the first row, as such a table cannot do without one."""

import re

from gridwalk.formats.grids.arrays import Rows
from gridwalk.formats.keys.rows import Layout
from gridwalk.formats.text import Text
from gridwalk.models.limits import MAX_LINE_LENGTH

_DASHES = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?")


def read(text: Text, layout: Layout, may_have_header: bool) -> Rows | None:
    if layout.packed or "|" not in text.content or len(text.content) > MAX_LINE_LENGTH:
        return None
    lines = [(number, line.strip()) for number, line in enumerate(text.content.split("\n"), 1) if line.strip()]
    dashes = [index for index, (_, line) in enumerate(lines[:2]) if _DASHES.fullmatch(line)]
    if not dashes or not all("|" in line for _, line in lines):
        return None
    del lines[dashes[-1]]
    rows: Rows = [
        (number, [each.strip() for each in line.removeprefix("|").removesuffix("|").split("|")])
        for number, line in lines
    ]
    if may_have_header and dashes[-1] == 1 and not any(rows[0][1]):
        layout.doubts.append("the table's empty header is left out; say --skip-lines 0 if it is a row of open cells")
        return rows[1:]
    return rows
