"""What a player adds to their own sheet, because no game file foresaw it.

Amounts and dice are kept with ids, as a game file has them, so that no new name can change their meaning.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core_rules.text.cleaning import snake_case

_LONGEST_IN_AN_ID = 20


@dataclass(frozen=True)
class OwnCounter:
    id: str
    name: str
    note: str = ""
    max: str = ""
    """Blank for a counter that counts up from 0."""
    rests: tuple[str, ...] = ()
    """The ids of the rests that reset it."""
    damage: Literal["absorbs", "lowers", "fills"] | None = None
    """One that absorbs is lowered before the counter that damage goes to."""


@dataclass(frozen=True)
class OwnAction:
    id: str
    name: str
    note: str = ""
    check: str = ""
    """The id of the stat that it rolls by the game's check."""
    roll: str = ""
    result: str = ""
    effect: Literal["damage", "healing"] | None = None
    paid_with: str = ""
    """The id of the counter or item that it uses up."""
    cost: int = 1


@dataclass(frozen=True)
class OwnBonus:
    id: str
    name: str
    note: str = ""
    amount: str = ""
    edge: Literal["advantage", "disadvantage"] | None = None
    numbers: tuple[str, ...] = ()
    """The keys of the numbers that it adds to, or the id of a derived stat with `each`."""
    rolls: tuple[str, ...] = ()
    """The tags of the rolls that it changes."""
    is_off: bool = False


OwnThing = OwnCounter | OwnAction | OwnBonus


def own_id(name: str) -> str:
    """An id that is short and plain enough for a button, whatever the name is written in."""
    letters = snake_case(name)
    if not (letters and letters.isascii() and len(letters) <= _LONGEST_IN_AN_ID):
        letters = f"{zlib.crc32(name.encode()):08x}"
    return f"own_{letters}"


@dataclass(frozen=True)
class OwnThings:
    """No two have the same id, and a new name leaves the id alone."""

    counters: tuple[OwnCounter, ...] = ()
    actions: tuple[OwnAction, ...] = ()
    bonuses: tuple[OwnBonus, ...] = ()

    def __iter__(self) -> Iterator[OwnThing]:
        return iter((*self.counters, *self.actions, *self.bonuses))

    def __len__(self) -> int:
        return len(self.counters) + len(self.actions) + len(self.bonuses)

    def with_thing(self, thing: OwnThing) -> "OwnThings":
        """With this in place of the one of its id, or else last of its kind."""
        return OwnThings.of(list({each.id: each for each in (*self, thing)}.values()))

    def without(self, thing_id: str) -> "OwnThings":
        return OwnThings.of([each for each in self if each.id != thing_id])

    @staticmethod
    def of(things: list[OwnThing]) -> "OwnThings":
        return OwnThings(
            tuple(each for each in things if isinstance(each, OwnCounter)),
            tuple(each for each in things if isinstance(each, OwnAction)),
            tuple(each for each in things if isinstance(each, OwnBonus)),
        )
