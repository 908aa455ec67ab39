"""Plots as SVG: a study's spread and curves, and a Pareto front."""

import math
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from gridwalk.models.basics.errors import plural, short
from gridwalk.models.measures.measure import Shown
from gridwalk.models.number.measure import as_integer
from gridwalk.showing.colours import in_a_picture
from gridwalk.showing.safe_text import one_line
from gridwalk.showing.svg.shapes import FAINT, INK, PATH, RULE, Point, disc, document, line, text, upright_text

_WIDTH = 680
_LEFT = 90
_RIGHT = 650
_TOP = 64
_BOX_PANEL = 128
_CURVE_PANEL = 270
_CURVE_HEIGHT = 170
_MOST_DOTS, _MOST_TICKS = 300, 12

Scale = Callable[[float], float]

_FRONT_LEFT = 130
_FRONT_TOP = 60
_FRONT_WIDTH = 480
_FRONT_HEIGHT = 320
_LABEL_GAP = 16


class Sample(NamedTuple):
    """The proved values of one objective, for one value of each varied name."""

    objective: str
    varied: Mapping[str, object]
    values: Sequence[Fraction]
    is_of_digits: bool
    figures: Mapping[str, Any]


def study_plot(samples: Sequence[Sample]) -> str:
    """The spread of each objective's values; or where something is varied, their course against the first name."""
    panels: dict[str, list[Sample]] = {}
    for sample in samples:
        panels.setdefault(sample.objective, []).append(sample)
    names = list(samples[0].varied) if samples else []
    puzzles = plural(samples[0].figures["puzzles"] if samples else 0, "puzzle")
    if names:
        heading = f"The best value against {names[0]}, on {puzzles}"
        key = "dot: median; bar: least to greatest"
    else:
        heading = f"The best values on {puzzles}"
        key = "dots: puzzles; box: quartiles and median; line: least to greatest"
    parts = [text((_WIDTH / 2, 20), heading, 17, INK, bold=True), text((_WIDTH / 2, 42), key, 12, FAINT)]
    top = _TOP
    for objective, own in panels.items():
        parts.append(text((_WIDTH / 2, top + 10), short(one_line(objective), 60) + _left_out(own), 14, INK, bold=True))
        parts += _curves(own, top + 32) if names else _box(own[0], top + 52)
        top += _CURVE_PANEL if names else _BOX_PANEL
    legend = list(_legend(next(iter(panels.values()), []), top + 8)) if names[1:] else []
    return document(_WIDTH, top + 10 + 10 * len(legend), parts + legend)


def _left_out(samples: Sequence[Sample]) -> str:
    no_path, unproved = (sum(sample.figures[name] for sample in samples) for name in ("no_path", "unproved"))
    counts = [f"{count} {words}" for count, words in ((no_path, "without a path"), (unproved, "unproved")) if count]
    return f" ({' and '.join(counts)} left out)" if counts else ""


def _unit(samples: Sequence[Sample]) -> str:
    return "digits" if any(sample.is_of_digits for sample in samples) else "value"


def _axis(values: Sequence[Fraction], first: float, last: float) -> tuple[Scale, list[float]]:
    """Where a value stands between two places, and ticks at round numbers that span all the values."""
    low, high = float(min(values)), float(max(values))
    rough = (high - low) / 5 or max(1, abs(low) / 1000)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    if all(value.denominator == 1 for value in values):
        step = max(1, step)
    lowest, highest = math.floor(low / step) - (low == high), math.ceil(high / step) + (low == high)
    ticks = [step * multiple for multiple in range(lowest, highest + 1)]
    return lambda value: first + (last - first) * (value - ticks[0]) / (ticks[-1] - ticks[0]), ticks


def _label(tick: float) -> str:
    return f"{tick:,.10g}"


def _box(sample: Sample, middle: float) -> Iterator[str]:
    if not sample.values:
        yield text((_WIDTH / 2, middle), "no proved value", 12, FAINT)
        return
    values = list(map(float, sample.values))
    floor = middle + 26
    x, ticks = _axis(sample.values, _LEFT - 40, _RIGHT - 20)
    for tick in ticks:
        yield line((x(tick), middle - 24), (x(tick), floor), RULE, 1)
        yield text((x(tick), floor + 12), _label(tick), 12, FAINT)
    yield line((x(ticks[0]), floor), (x(ticks[-1]), floor), INK, 1.5)
    yield text((_WIDTH / 2, floor + 30), _unit([sample]), 12, INK)
    low, median, high = statistics.quantiles(values, method="inclusive") if values[1:] else values * 3
    yield line((x(min(values)), middle), (x(max(values)), middle), INK, 1.5)
    shape = f'x="{x(low):g}" y="{middle - 16:g}" width="{x(high) - x(low):g}" height="32"'
    yield f'<rect {shape} fill="#dbeafe" stroke="{INK}"/>'
    yield line((x(median), middle - 16), (x(median), middle + 16), INK, 3)
    for index, value in enumerate(values[:_MOST_DOTS]):
        aside = index * 0.618 % 1 * 26 - 13  # so that equal values do not hide each other
        yield disc((x(value), middle + aside), 2.5, f'fill="{PATH}" fill-opacity="0.55"')


def _series(samples: Sequence[Sample]) -> dict[str, list[Sample]]:
    """One for each combination of the varied names after the first."""
    series: dict[str, list[Sample]] = {}
    for sample in samples:
        others = [f"{name} = {value}" for name, value in list(sample.varied.items())[1:]]
        series.setdefault(", ".join(others), []).append(sample)
    return series


def _colour(index: int) -> str:
    return in_a_picture(index + 1) if index else PATH


def _curves(samples: Sequence[Sample], top: float) -> Iterator[str]:
    values = [value for sample in samples for value in sample.values]
    floor = top + _CURVE_HEIGHT
    if not values:
        yield text((_WIDTH / 2, top + _CURVE_HEIGHT / 2), "no proved value", 12, FAINT)
        return
    name = next(iter(samples[0].varied))
    series = list(_series(samples).values())
    steps = [sample.varied[name] for sample in series[0]]
    y, ticks = _axis(values, floor, top)
    for tick in ticks:
        yield line((_LEFT, y(tick)), (_RIGHT, y(tick)), RULE, 1)
        yield text((_LEFT - 8 - 3.3 * len(_label(tick)), y(tick)), _label(tick), 12, FAINT)
    gap = (_RIGHT - _LEFT) / len(steps)
    places = [_LEFT + gap * (index + 0.5) for index in range(len(steps))]
    for index in range(0, len(steps), math.ceil(len(steps) / _MOST_TICKS)):
        yield text((places[index], floor + 14), short(one_line(str(steps[index])), 14), 12, FAINT)
    yield line((_LEFT, top), (_LEFT, floor), INK, 1.5) + line((_LEFT, floor), (_RIGHT, floor), INK, 1.5)
    yield text(((_LEFT + _RIGHT) / 2, floor + 34), name, 13, INK)
    yield upright_text((16, top + _CURVE_HEIGHT / 2), _unit(samples), 13, INK)
    for index, own in enumerate(series):
        aside = min(8, gap / 2 / len(series)) * (index - (len(series) - 1) / 2)
        points = [(place + aside, it.figures) for place, it in zip(places, own, strict=False)]
        yield from _curve(points, y, _colour(index), is_joined=all(type(step) is int for step in steps))


def _curve(points: list[tuple[float, Mapping[str, Any]]], y: Scale, colour: str, is_joined: bool) -> Iterator[str]:
    for (x, figures), (next_x, onward) in pairwise(points):
        if is_joined and None not in (figures["median"], onward["median"]):
            yield line((x, y(figures["median"])), (next_x, y(onward["median"])), colour, 1.5)
    for x, figures in points:
        if figures["median"] is not None:
            yield line((x, y(figures["min"])), (x, y(figures["max"])), colour, 1)
            yield disc((x, y(figures["median"])), 4, f'fill="{colour}"')


def _legend(samples: Sequence[Sample], top: float) -> Iterator[str]:
    for index, words in enumerate(_series(samples)):
        label = short(one_line(words), 70)
        yield disc((_WIDTH / 2 - 3.3 * len(label) - 10, top + 20 * index), 4, f'fill="{_colour(index)}"')
        yield text((_WIDTH / 2, top + 20 * index), label, 12, INK)


def front_plot(names: Sequence[str], pairs: Sequence[Sequence[Shown]], base: int, is_whole: bool) -> str:
    """The first objective runs along, and the second up."""
    along = [_FRONT_LEFT + _FRONT_WIDTH * share for share in _shares([pair[0] for pair in pairs], base)]
    up = [_FRONT_TOP + _FRONT_HEIGHT * (1 - share) for share in _shares([pair[1] for pair in pairs], base)]
    points: list[Point] = list(zip(along, up, strict=True))
    left = _FRONT_LEFT - 20
    bottom = _FRONT_TOP + _FRONT_HEIGHT + 20
    right = _FRONT_LEFT + _FRONT_WIDTH + 20
    heading = "Pareto front" if is_whole else "Part of the Pareto front"
    parts = [
        text((_FRONT_LEFT + _FRONT_WIDTH / 2, 20), heading if pairs or not is_whole else "No path", 17, INK, bold=True)
    ]
    for y, label in _ticks(up, [pair[1] for pair in pairs], _LABEL_GAP):
        parts += [line((left, y), (right, y), RULE, 1), text((left - 8 - 3.5 * len(label), y), label, 12, FAINT)]
    labels = [pair[0] for pair in pairs]
    for x, label in _ticks(along, labels, 8 + 7 * min(10, max((len(str(each)) for each in labels), default=0))):
        parts += [line((x, _FRONT_TOP - 20), (x, bottom), RULE, 1), text((x, bottom + 14), label, 12, FAINT)]
    parts += [line((left, _FRONT_TOP - 20), (left, bottom), INK, 1.5), line((left, bottom), (right, bottom), INK, 1.5)]
    # Between two points nothing is better than the earlier one, so the line is a staircase.
    for a, b in pairwise(points):
        parts += [line(a, (b[0], a[1]), PATH, 1.5), line((b[0], a[1]), b, PATH, 1.5)]
    parts += [disc(point, 5, f'fill="{PATH}"') for point in points]
    first, second = (short(one_line(name), 60) for name in names)
    parts.append(text((_FRONT_LEFT + _FRONT_WIDTH / 2, bottom + 40), first, 14, INK))
    parts.append(upright_text((18, _FRONT_TOP + _FRONT_HEIGHT // 2), second, 14, INK))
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
