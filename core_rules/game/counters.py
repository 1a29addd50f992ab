"""Counters: the numbers that go up and down in play, such as Life Points, stress or Luck."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from core_rules.model.fields import Amount, Description, Id, Model, Named
from core_rules.model.keys import Key, Reads
from core_rules.model.problems import Mistake
from core_rules.text.cleaning import fold

FULL = "full"
EMPTY = "empty"


def _as_word(value: object) -> object:
    if isinstance(value, str):
        return fold(value)
    return value


class Counter(Named):
    description: Description = ""
    max: Annotated[Amount | None, Key("{owner}: maximum", formula=Reads.GAME)] = None
    """A number or a formula. Leave it out for a counter with no maximum."""
    start: Annotated[Amount, Key("{owner}: start", formula=Reads.GAME, words=(FULL, EMPTY))] = EMPTY
    """A number, a formula, "full" or "empty". Defaults to full if it has a max and does not fill."""
    damage: Annotated[
        Literal["lowers", "fills"] | None, BeforeValidator(_as_word), Key("{owner}: what damage does")
    ] = None
    """What /damage does to it. Leave it out for a counter that is spent, such as Luck."""
    down: Annotated[bool, Key("{owner}: its end means down")] = False
    """A character is down once damage has taken it to its end."""
    reset_lowers: Annotated[bool, Key("{owner}: a reset can lower it")] = True
    """If false, a reset raises it to its start and leaves a higher total alone."""
    gm_gives: Annotated[bool, Key("{owner}: only a GM raises it")] = False
    """Only a GM can raise it. Its player can spend it."""

    @property
    def starts_full(self) -> bool:
        return self.start == FULL

    @property
    def fills(self) -> bool:
        """Whether damage raises it, as it marks stress boxes."""
        return self.damage == "fills"

    def audit(self) -> Iterator[Mistake]:
        """The mistakes in its definition, apart from those in its formulas."""
        place = f"counters.{self.id}"
        if self.max is None and self.starts_full:
            yield Mistake(f"{place}.start", "a counter with no max cannot be full. Add a max.")
        if self.max is None and self.fills:
            yield Mistake(f"{place}.damage", "a counter with no max cannot fill. Add a max.")
        if self.fills and self.starts_full:
            yield Mistake(f"{place}.start", 'damage cannot fill what starts full. Write start = "empty".')
        if self.down and self.damage is None:
            yield Mistake(f"{place}.down", 'say which end means down: add damage = "lowers" or "fills".')
        if self.damage == "lowers" and self.start in (EMPTY, 0):
            yield Mistake(f"{place}.start", "damage cannot lower what starts empty. Give it a start.")
        if isinstance(self.max, int) and self.max < 1:
            yield Mistake(f"{place}.max", "must be at least 1. Leave it out for no maximum.")
        if isinstance(self.start, int) and self.start < 0:
            yield Mistake(f"{place}.start", "a counter cannot be negative.")
        if isinstance(self.start, int) and isinstance(self.max, int) and self.start > self.max:
            yield Mistake(f"{place}.start", f"{self.start:,} is above its max of {self.max:,}.")

    @classmethod
    def _with_defaults(cls, data: dict[str, Any]) -> dict[str, Any]:
        data = super()._with_defaults(data)
        start = _as_word(data.get("start"))
        if start in (FULL, EMPTY):
            return data | {"start": start}
        if start is None and data.get("max") is not None and _as_word(data.get("damage")) != "fills":
            return data | {"start": FULL}
        return data


class Tracker(Model):
    """The short way to write a counter of life: it starts full, damage lowers it, and 0 means down."""

    stat: Id
    """The stat or derived stat that is the maximum."""

    @property
    def identity(self) -> str:
        return self.stat

    def as_counter(self, name: str) -> Counter:
        """The counter that it is short for, given the name of its stat."""
        return Counter.model_construct(
            name=name, id=self.stat, max=self.stat, start=FULL, damage="lowers", down=True
        )
