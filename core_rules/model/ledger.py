"""Ledger entries, and the running totals that they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum


class Kind(StrEnum):
    CREATION = "creation"
    AWARD = "award"
    TAKE = "take"
    PURCHASE = "purchase"
    SPEND = "spend"
    ADJUSTMENT = "adjustment"
    UNDO = "undo"


_EARNING = (Kind.CREATION, Kind.AWARD, Kind.TAKE)


@dataclass(frozen=True)
class Entry:
    kind: Kind
    xp: int = 0
    stat: str | None = None
    points: int = 0
    reason: str = ""
    at: datetime | None = None
    by: str | None = None
    by_id: int | None = None
    own: bool = False
    """A GM made this entry for a character of their own."""
    id: int = 0
    reverses: int | None = None
    balance: int = 0

    def reversal(self, reason: str) -> "Entry":
        return Entry(Kind.UNDO, -self.xp, self.stat, -self.points, reason, reverses=self.id)


@dataclass(frozen=True)
class Progress:
    """Everything that has happened to a character since creation."""

    xp: int = 0
    earned: int = 0
    bought: Mapping[str, int] = field(default_factory=dict)
    adjusted: Mapping[str, int] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)

    def after(self, entry: Entry, undone: Entry | None = None) -> "Progress":
        """The totals with one more entry. For an undo, `undone` is the entry that it reverses."""
        kind = (undone or entry).kind
        result = replace(self, xp=self.xp + entry.xp, earned=self.earned + entry.xp * (kind in _EARNING))
        if entry.stat is None:
            return result
        if kind is Kind.PURCHASE:
            return replace(result, bought=plus(self.bought, entry.stat, entry.points))
        return replace(result, adjusted=plus(self.adjusted, entry.stat, entry.points))


def plus(totals: Mapping[str, int], key: str, change: int) -> dict[str, int]:
    return {name: total for name, total in {**totals, key: totals.get(key, 0) + change}.items() if total}
