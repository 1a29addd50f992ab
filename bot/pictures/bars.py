"""The geometry of score bars."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

Kind = Literal["empty", "start", "negative", "bought", "adjusted"]

_MOST_PIPS = 30
_MOST_NARROW_PIPS = 12


@dataclass(frozen=True)
class Piece:
    """A stretch of a bar, from 0 at its left end to 1 at its right."""

    left: float
    right: float
    kind: Kind
    solid: bool
    """Solid pieces run from zero to the score. A change outside that stretch is drawn hollow."""


@dataclass(frozen=True)
class Bar:
    pieces: list[Piece]
    zero: float
    end: float
    """Where the score stands."""


def bar(
    span: tuple[int, int], value: int, bought: int = 0, adjusted: int = 0, *, narrow: bool = False
) -> Bar:
    """One pip for each point, or unbroken stretches when there are too many to count."""
    start, unadjusted = value - bought - adjusted, value - adjusted
    low, high = min(*span, value, 0), max(*span, value, 1)
    stops = {min(max(stop, low), high) for stop in (low, 0, start, unadjusted, value, high)}
    if high - low <= (_MOST_NARROW_PIPS if narrow else _MOST_PIPS):
        stops.update(range(low, high))

    def place(score: int) -> float:
        return (score - low) / (high - low)

    pieces = []
    for left, right in pairwise(sorted(stops)):
        solid = _between(left, 0, value)
        kind: Kind = "empty"
        if _between(left, unadjusted, value):
            kind = "adjusted"
        elif _between(left, start, unadjusted):
            kind = "bought"
        elif solid:
            kind = "negative" if value < 0 else "start"
        pieces.append(Piece(place(left), place(right), kind, solid))
    return Bar(pieces, place(0), place(value))


def _between(point: int, one: int, other: int) -> bool:
    return min(one, other) <= point < max(one, other)
