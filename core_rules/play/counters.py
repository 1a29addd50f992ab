"""Moving a counter, such as Life Points, and working out where it would stand without one move.

A counter is kept as its damage: how far it is below its maximum. A move stops at either end, so its effect
depends on the moves before it, and taking one back means playing the later ones again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from core_rules.errors import Refusal
from core_rules.text.wording import listed


class MoveKind(StrEnum):
    DAMAGE = "damage"
    HEALING = "healing"


@dataclass(frozen=True)
class Move:
    """What was asked of a counter, and how the counter stood at the time."""

    kind: MoveKind
    amount: int
    maximum: int | None
    """None for a move stored by release 1.0, whose amount is only the part that took effect."""
    damage_before: int

    def __str__(self) -> str:
        return f"{self.amount:,} {self.kind}"


def damage_after(move: Move, present_maximum: int) -> int:
    """The counter's damage once the move is made."""
    maximum = present_maximum if move.maximum is None else move.maximum
    damage = min(move.damage_before, maximum)
    match move.kind:
        case MoveKind.DAMAGE:
            return min(damage + move.amount, maximum)
        case MoveKind.HEALING:
            return max(damage - move.amount, 0)


def without(undone: Move, later: Sequence[Move], present_maximum: int) -> tuple[int, list[Move]]:
    """The damage that would stand had a move never been made, and the later moves as they would have gone."""
    damage = undone.damage_before
    replayed = []
    for move in later:
        again = replace(move, damage_before=damage)
        if _may_have_been_larger(move, present_maximum) and not _reaches_the_end(again, present_maximum):
            raise Refusal(
                f"After that came {described(later)}, and how much of it was spare is not on record. "
                "Undo what came after first, or correct the total with /damage or /heal."
            )
        replayed.append(again)
        damage = damage_after(again, present_maximum)
    return damage, replayed


def described(moves: Sequence[Move]) -> str:
    """Such as "8 damage and 3 healing"."""
    return listed([str(move) for move in moves], most=4)


def _may_have_been_larger(move: Move, present_maximum: int) -> bool:
    return move.maximum is None and _reaches_the_end(move, present_maximum)


def _reaches_the_end(move: Move, present_maximum: int) -> bool:
    """Whether a larger amount would have made no difference."""
    larger = replace(move, amount=move.amount + 1)
    return damage_after(larger, present_maximum) == damage_after(move, present_maximum)
