"""Moving a counter, such as Life Points, and working out where it would stand without one move.

A move stops at either end, so its effect depends on the moves before it, and taking one back means playing
the later ones again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from core_rules.engine.counters import Tally
from core_rules.engine.problems import Code
from core_rules.schema.counters import Counter
from core_rules.wording.problems import refusal
from core_rules.wording.sheets import counter_moves


class MoveKind(StrEnum):
    """The values are stored."""

    DAMAGE = "damage"
    HEALING = "healing"
    GAIN = "gain"
    LOSS = "loss"
    SPENDING = "spending"
    """A loss that is made in full or not at all."""
    SETTING = "setting"
    TOP_UP = "top_up"
    """Raises the counter to the amount, and never lowers it."""


@dataclass(frozen=True)
class Move:
    """What was asked of a counter, and how the counter stood at the time."""

    kind: MoveKind
    amount: int
    maximum: int | None
    """None for a move stored by release 1.0, whose amount is only the part that took effect."""
    before: Tally

    def aim(self, value: int) -> int:
        """Where the move would take a counter that had no ends."""
        match self.kind:
            case MoveKind.HEALING | MoveKind.GAIN:
                return value + self.amount
            case MoveKind.DAMAGE | MoveKind.LOSS | MoveKind.SPENDING:
                return value - self.amount
            case MoveKind.SETTING:
                return self.amount
            case MoveKind.TOP_UP:
                return max(value, self.amount)


def tally_after(move: Move, present_maximum: int, counter: Counter | None = None) -> Tally:
    """The counter's tally once the move is made."""
    maximum = _maximum_for(move, present_maximum)
    value = min(max(move.aim(move.before.value(maximum)), 0), maximum)
    tally = Tally.of(value, maximum, move.before.is_damage)
    return tally.held_down(counter, maximum) if counter else tally


def without(
    undone: Move, later: Sequence[Move], present_maximum: int, counter: Counter | None = None
) -> tuple[Tally, list[Move]]:
    """The tally that would stand had a move never been made, and the later moves as they would have gone."""
    tally = undone.before
    replayed = []
    for move in later:
        maximum = _maximum_for(move, present_maximum)
        again = replace(move, before=tally.in_form(move.before.is_damage, maximum))
        if _may_have_been_larger(move, present_maximum) and not _reaches_the_end(again, present_maximum):
            raise refusal(Code.SPARE_UNKNOWN, later=described(later))
        if move.kind is MoveKind.SPENDING and again.before.value(maximum) < move.amount:
            raise refusal(Code.SPENT_SINCE, later=described(later))
        replayed.append(again)
        tally = tally_after(again, present_maximum, counter)
    return tally, replayed


def described(moves: Sequence[Move]) -> str:
    """Such as "8 damage and 3 healing"."""
    return counter_moves((move.kind, move.amount) for move in moves)


def _maximum_for(move: Move, present_maximum: int) -> int:
    if move.maximum is None:
        return present_maximum
    return move.maximum


def _may_have_been_larger(move: Move, present_maximum: int) -> bool:
    return move.maximum is None and _reaches_the_end(move, present_maximum)


def _reaches_the_end(move: Move, present_maximum: int) -> bool:
    """Whether a larger amount would have made no difference."""
    larger = replace(move, amount=move.amount + 1)
    return tally_after(larger, present_maximum) == tally_after(move, present_maximum)
