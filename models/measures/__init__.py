"""Numbers that are read off a path. An objective is a measure and a direction; a `Bound` makes one a rule."""

from gridwalk.models.measures.measure import Measure
from gridwalk.models.measures.number import Number
from gridwalk.models.measures.totals import First, Last, Length, Steps, Sum, Turns

NAMED: dict[str, Measure] = {
    str(measure): measure for measure in (Length(), Steps(), Turns(), Sum(), First(), Last(), Number())
}
"""The measures that an objective or a formula may name."""
