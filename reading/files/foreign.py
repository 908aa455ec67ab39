"""Files that people hand over in hope, and that Gridwalk does not read."""

import re

_INSTEAD = "Gridwalk reads a grid as text, a puzzle file in TOML or JSON, or a puzz.link address"
_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|....ftyp|\s*<(\?xml[^<]*<[^>]*)?svg": (
        "a picture; type its grid out, a row to a line"
    ),
    rb"%PDF-": "a PDF; type its grid out, a row to a line",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or an archive; save the sheet as CSV",
    rb"(\xef\xbb\xbf)?\s*pzprv3": "a pzprv3 file; open it in puzz.link, and give its address instead",
    rb"\s*[0-9]+x[0-9]+\w*[:#]\S+\s*\Z|SAVEFILE:41:Simon Tatham": (
        "a game ID or a saved game from Simon Tatham's puzzles; type its grid out, and name the genre with --as"
    ),
}


def what_it_seems(data: bytes) -> str | None:
    """A message, if the bytes begin as such a file does."""
    kinds = (kind for opening, kind in _KINDS.items() if re.match(opening, data, re.DOTALL))
    return next((f"this seems to be {kind}. {_INSTEAD}" for kind in kinds), None)
