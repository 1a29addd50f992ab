"""Counters: the numbers that go up and down in play, such as Life Points, stress or Luck."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core_rules.schema.fields import (
    WORD,
    Amount,
    Count,
    Description,
    FormulaText,
    Id,
    Name,
    Named,
    Tags,
    folded_word,
)
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.schema.rests import OnRest

FULL = "full"
EMPTY = "empty"
SPARE, CRITICAL_HIT = "spare", "critical"
"""In `on_damage`: how much of it there was no room for, and whether a critical did it."""


class Counter(Named):
    description: Description = ""
    when: Annotated[FormulaText | None, Key(formula=Reads.GAME, in_play=True)] = None
    """A character has it only while this holds. If anything gives it, it must also be given."""
    max: Annotated[Amount | None, Key("{owner}: maximum", formula=Reads.GAME, in_play=True)] = None
    """A number or a formula. Leave it out for a counter with no maximum."""
    min: Annotated[Amount, Key("{owner}: minimum", formula=Reads.GAME, in_play=True)] = 0
    """A number or a formula, for a counter that goes below zero."""
    start: Annotated[Amount, Key("{owner}: start", formula=Reads.GAME, words=(FULL, EMPTY))] = ""
    """A number, a formula, "full" or "empty". Defaults to full if it has a max and does not fill."""
    damage: Annotated[Literal["lowers", "fills"] | None, WORD, Key("{owner}: what damage does")] = None
    """What /damage does to it. Leave it out for a counter that is spent, such as Luck."""
    down: Annotated[bool, Key("{owner}: its end means down")] = False
    """A character is down once damage has taken it to its end."""
    reset_lowers: Annotated[bool, Key("{owner}: a reset can lower it")] = True
    """If false, a reset raises it to its start and leaves a higher total alone."""
    gm_gives: Annotated[bool, Key("{owner}: only a GM raises it")] = False
    """Only a GM can raise it. Its player can spend it."""
    tags: Tags = ()
    """An action whose cost names one of these can be paid with this counter."""
    rank: Annotated[Amount, Key("{owner}: rank", formula=Reads.GAME, in_play=True)] = 1
    """It pays for actions of this rank or a lower one."""
    spills_into: Annotated[Id | None, Key("{owner}: damage spills into")] = None
    """The counter that takes the damage for which this one has no room."""
    absorbs: Annotated[Id | None, Key("{owner} absorbs damage to")] = None
    """The counter whose damage this one takes first."""
    stacks: Annotated[bool, Key("{owner}: gains add up")] = True
    """If false, a gain replaces a lower total and leaves a higher one alone."""
    track: Annotated[Id | None, Key("{owner}: track")] = None
    """Counters that name the same track fill the same boxes: together they hold no more than their max."""
    consequences: Annotated[dict[Id, Count], Field(max_length=10), Key("{owner}: {item} absorbs")] = {}
    """The texts that are offered when a hit overflows it, with how much of the hit each absorbs."""
    follows: Annotated[Id | None, Key("{owner} follows")] = None
    """The counter whose damage and gains move this one. The sheet leaves this one off while it is at 0."""
    on_damage: Annotated[Amount | None, Key("{owner}: after damage", formula=Reads.GAME, in_play=True)] = None
    """Its new total when that counter takes damage. It can also read `spare` and `critical`."""
    on_gain: Annotated[Amount | None, Key("{owner}: after a gain", formula=Reads.GAME, in_play=True)] = None
    """Its new total when that counter is healed, raised or reset."""
    full_means: Annotated[Name | None, WORDING] = None
    """A word that stands beside it while it is at its maximum."""
    on_rest: OnRest = {}
    """What each rest does. "all" resets it, and an amount raises it or, if it fills, clears boxes."""

    @property
    def starts_full(self) -> bool:
        return self.start == FULL

    @property
    def fills(self) -> bool:
        """Whether damage raises it, as it marks stress boxes."""
        return self.damage == "fills"

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        data = super()._with_defaults(data)
        start = folded_word(data.get("start"))
        if start in (FULL, EMPTY):
            return data | {"start": start}
        if start is not None:
            return data
        if data.get("max") is not None and folded_word(data.get("damage")) != "fills":
            return data | {"start": FULL}
        return data | {"start": EMPTY}
