"""A game's coins, and its limits on what is equipped at once."""

from typing import Annotated

from pydantic import Field

from core_rules import limits
from core_rules.schema.fields import WHOLE, Amount, Id, Name, Named, one_or_several
from core_rules.schema.keys import WORDING, Key, Reads
from core_rules.schema.things import CatalogueItem


class Coin(Named):
    """One kind of money. Its name follows an amount, as in "5 gp"."""

    worth: Annotated[int, Field(ge=1, le=limits.COIN_WORTH), WHOLE] = 1
    """How many of the smallest coin it is worth."""
    also: Annotated[tuple[Name, ...], Field(max_length=10), one_or_several(Name), WORDING] = ()
    """Other names that people type for it."""
    change: Annotated[bool, Key("{owner} is given as change")] = True
    """Whether it is given as change."""
    start: Annotated[Amount, Key("{owner}: held at the start", formula=Reads.GAME)] = 0
    """How many a new character has."""

    @property
    def as_item(self) -> CatalogueItem:
        """Coins are carried, given and counted as items are."""
        return CatalogueItem(name=self.name, id=self.id)


class Slot(Named):
    """A limit on how many items with some tag are equipped at once."""

    tag: Id
    """The tag of the items that it limits."""
    max: Annotated[Amount, Key("{owner}: most equipped", formula=Reads.GAME)] = 1
    """How many kinds of them can be equipped."""

    @property
    def binds_every_character(self) -> bool:
        return True
