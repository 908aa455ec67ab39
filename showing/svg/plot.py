"""A Pareto front, plotted as SVG."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridwalk.models.basics.errors import short
from gridwalk.models.measures.measure import Shown
from gridwalk.models.number.measure import as_integer
from gridwalk.showing.safe_text import one_line
from gridwalk.showing.svg.shapes import FAINT, INK, PATH, RULE, Point, disc, document, line, text, upright_text

_LEFT = 130
_TOP = 60
_WIDTH = 480
_HEIGHT = 320
_LABEL_GAP = 16


def front_plot(names: Sequence[str], pairs: Sequence[Sequence[Shown]], base: int, is_whole: bool) -> str:
    """The first objective runs along, and the second up."""
    along = [_LEFT + _WIDTH * share for share in _shares([pair[0] for pair in pairs], base)]
    up = [_TOP + _HEIGHT * (1 - share) for share in _shares([pair[1] for pair in pairs], base)]
    points: list[Point] = list(zip(along, up, strict=True))
    left = _LEFT - 20
    bottom = _TOP + _HEIGHT + 20
    right = _LEFT + _WIDTH + 20
    heading = "Pareto front" if is_whole else "Part of the Pareto front"
    parts = [text((_LEFT + _WIDTH / 2, 20), heading if pairs or not is_whole else "No path", 17, INK, bold=True)]
    for y, label in _ticks(up, [pair[1] for pair in pairs], _LABEL_GAP):
        parts += [line((left, y), (right, y), RULE, 1), text((left - 8 - 3.5 * len(label), y), label, 12, FAINT)]
    labels = [pair[0] for pair in pairs]
    for x, label in _ticks(along, labels, 8 + 7 * min(10, max((len(str(each)) for each in labels), default=0))):
        parts += [line((x, _TOP - 20), (x, bottom), RULE, 1), text((x, bottom + 14), label, 12, FAINT)]
    parts += [line((left, _TOP - 20), (left, bottom), INK, 1.5), line((left, bottom), (right, bottom), INK, 1.5)]
    # Between two points nothing is better than the earlier one, so the line is a staircase.
    for a, b in pairwise(points):
        parts += [line(a, (b[0], a[1]), PATH, 1.5), line((b[0], a[1]), b, PATH, 1.5)]
    parts += [disc(point, 5, f'fill="{PATH}"') for point in points]
    first, second = (short(one_line(name), 60) for name in names)
    parts.append(text((_LEFT + _WIDTH / 2, bottom + 40), first, 14, INK))
    parts.append(upright_text((18, _TOP + _HEIGHT // 2), second, 14, INK))
    return document(right + 30, bottom + 60, parts)


def _shares(values: Sequence[Shown], base: int) -> list[float]:
    numbers = [as_integer(value, base) if isinstance(value, str) else value for value in values]
    low, high = min(numbers, default=0), max(numbers, default=0)
    return [float((number - low) / (high - low)) if high > low else 0.5 for number in numbers]


def _ticks(places: Sequence[float], values: Sequence[Shown], gap: float) -> Iterator[tuple[float, str]]:
    """The points' own values, as many as there is room for."""
    last = -gap
    for place, label in sorted(zip(places, map(str, values), strict=True)):
        if place - last >= gap:
            last = place
            yield place, short(label, 10)
