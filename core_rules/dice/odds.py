"""The exact odds of a filled expression, where they can be had quickly."""

from collections.abc import Mapping
from functools import lru_cache

from core_rules.dice.expression import Dice, Expression

# Each function imports `counting` for itself: icepool is slow to load, and most commands never need it.


@lru_cache(maxsize=128)
def ways(expression: Expression) -> Mapping[int, int] | None:
    """In how many equally likely ways each total comes up. None if that would take too long."""
    from core_rules.dice.counting import Counting, TooMuchWork

    try:
        return dict(Counting().totals(expression).items())
    except TooMuchWork:
        return None


@lru_cache(maxsize=32)
def ways_with_top_faces(dice: Dice) -> Mapping[tuple[int, int], int] | None:
    """As `ways`, by total and by how many dice first show their top face. For a pool, or the highest."""
    from core_rules.dice.counting import Counting, TooMuchWork

    try:
        return Counting().with_top_faces(dice)
    except TooMuchWork:
        return None
