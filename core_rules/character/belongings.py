"""What a character carries."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core_rules.text.cleaning import name_key


@dataclass(frozen=True)
class Item:
    """One kind of thing, or of money."""

    name: str
    quantity: int = 1
    note: str = ""
    entry: str = ""
    """The id of the game's item or gear entry that this is, if it is one."""
    is_renamed: bool = False
    """It keeps this name whatever the game calls its entry."""
    equipped: bool = False

    def renamed(self, name: str) -> "Item":
        """The same thing under a name of its own."""
        return replace(self, name=name, is_renamed=bool(self.entry))

    @property
    def key(self) -> str:
        """Two spellings of a name are one item."""
        return name_key(self.name)

    @property
    def text(self) -> str:
        """Such as "Lantern" or "Gold × 1,200"."""
        if self.quantity == 1:
            return self.name
        return f"{self.name} × {self.quantity:,}"


@dataclass(frozen=True)
class Inventory:
    """A character's items, in the order that they came."""

    items: tuple[Item, ...] = ()
    gear_received: Mapping[str, int] = field(default_factory=dict)
    """How much of each gear entry's score has gone into `items`, by id, so that none goes in twice."""

    def get(self, name: str) -> Item | None:
        """The item that has this name, in any spelling."""
        key = name_key(name)
        for item in self.items:
            if item.key == key:
                return item
        return None

    def with_item(self, item: Item) -> "Inventory":
        """The inventory with this in place of the item of its name. A quantity of 0 removes it."""
        by_key = {each.key: each for each in (*self.items, item)}
        return replace(self, items=tuple(each for each in by_key.values() if each.quantity > 0))
