"""Ledger entries, and the running totals that they add up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from core_rules.character.belongings import Inventory
from core_rules.character.build import OwnEntry
from core_rules.character.decided import Decided
from core_rules.character.own_things import OwnThings


class Kind(StrEnum):
    CREATION = "creation"
    AWARD = "award"
    TAKE = "take"
    MILESTONE = "milestone"
    PURCHASE = "purchase"
    SPEND = "spend"
    ADJUSTMENT = "adjustment"
    DECISION = "decision"
    SWAP = "swap"
    """Bought points that the decision before it moved from one number to another."""
    UNDO = "undo"


_EARNING = (Kind.CREATION, Kind.AWARD, Kind.TAKE, Kind.MILESTONE)


@dataclass(frozen=True)
class LedgerEntry:
    """One change to a character's XP or answers. Its `id` is its place in that character's ledger."""

    kind: Kind
    xp: int = 0
    stat: str | None = None
    points: int = 0
    reason: str = ""
    at: datetime | None = None
    by: str | None = None
    by_id: int | None = None
    gm_for_self: bool = False
    """A GM made this entry for a character of their own."""
    id: int = 0
    reverses: int | None = None
    balance: int = 0
    for_player: bool = False
    """A GM made this purchase in its player's place."""
    pool: str | None = None
    pool_points: int = 0
    """What it took from that lasting pool."""
    written: OwnEntry | None = None
    """The words of `stat`, if that is an own entry written in play."""
    decided: Decided | None = None
    """What a decision added to the build."""

    @property
    def changes_the_sheet(self) -> bool:
        """Whether it changes more than XP."""
        return bool(self.stat or self.decided)

    @property
    def earned(self) -> int:
        """What it adds to the XP earned, unless it is an undo."""
        return self.xp if self.kind in _EARNING else 0

    def reversal(self, reason: str) -> "LedgerEntry":
        """The entry that undoes this one."""
        undo = LedgerEntry(Kind.UNDO, -self.xp, self.stat, -self.points, reason, reverses=self.id)
        return replace(undo, pool=self.pool, pool_points=-self.pool_points, written=self.written)


@dataclass(frozen=True)
class Progress:
    """Everything that has happened to a character since creation."""

    xp: int = 0
    earned: int = 0
    bought: Mapping[str, int] = field(default_factory=dict)
    adjusted: Mapping[str, int] = field(default_factory=dict)
    damage: Mapping[str, int] = field(default_factory=dict)
    """How far each counter that starts full is below its maximum."""
    spent: Mapping[str, int] = field(default_factory=dict)
    """What purchases took from each lasting pool."""
    written: Mapping[str, OwnEntry] = field(default_factory=dict)
    """Own entries that were bought or granted in play, by key. Their scores are in the totals above."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """The value of each other counter, once it has been moved."""
    inventory: Inventory = field(default_factory=Inventory)
    conditions: Mapping[str, int] = field(default_factory=dict)
    """The level of each condition that is switched on, by id."""
    own_things: OwnThings = field(default_factory=OwnThings)
    swaps: Mapping[str, int] = field(default_factory=dict)
    """How many times each open swap can still be made, by id."""

    def after(self, entry: LedgerEntry, undone: LedgerEntry | None = None) -> "Progress":
        """The totals with one more entry. For an undo, `undone` is the entry that it reverses."""
        kind = (undone or entry).kind
        result = replace(self, xp=self.xp + entry.xp)
        if kind in _EARNING:
            result = replace(result, earned=self.earned + entry.xp)
        if entry.pool is not None:
            result = replace(result, spent=plus(self.spent, entry.pool, entry.pool_points))
        if entry.stat is None:
            return result
        if kind in (Kind.PURCHASE, Kind.SWAP):
            result = replace(result, bought=plus(self.bought, entry.stat, entry.points))
        else:
            result = replace(result, adjusted=plus(self.adjusted, entry.stat, entry.points))
        if entry.written is None:
            return result
        written = dict(self.written)
        written.setdefault(entry.stat, entry.written)  # its player may have reworded it since
        if entry.stat not in result.bought and entry.stat not in result.adjusted:
            del written[entry.stat]
        return replace(result, written=written)

    def with_keys_renamed(self, new_ids: Mapping[str, str]) -> "Progress":
        """The totals with each of these pools under its new id, and each own entry as a listed one."""

        def renamed(totals: Mapping[str, int]) -> Mapping[str, int]:
            for old_id, new_id in new_ids.items():
                totals = plus(with_total(totals, old_id, 0), new_id, totals.get(old_id, 0))
            return totals

        return replace(
            self,
            bought=renamed(self.bought),
            adjusted=renamed(self.adjusted),
            spent=renamed(self.spent),
            written={key: entry for key, entry in self.written.items() if key not in new_ids},
        )


def plus(totals: Mapping[str, int], key: str, change: int) -> dict[str, int]:
    """The totals with one of them changed."""
    return with_total(totals, key, totals.get(key, 0) + change)


def with_total(totals: Mapping[str, int], key: str, total: int) -> dict[str, int]:
    """The totals with one of them replaced. A total of zero is left out."""
    result = {**totals, key: total}
    if total == 0:
        del result[key]
    return result
