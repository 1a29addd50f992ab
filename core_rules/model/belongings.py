"""What a character carries."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from core_rules import limits
from core_rules.model.rows import Row
from core_rules.text.cleaning import name_key


@dataclass(frozen=True)
class Item:
    """One kind of thing, or of money."""

    name: str
    quantity: int = 1
    note: str = ""

    @staticmethod
    def of_row(row: Row) -> "Item":
        """The item for an entry of a list of gear."""
        note = textwrap.shorten(row.stat.description, limits.ITEM_NOTE, placeholder="…")
        return Item(row.stat.name, row.value, note)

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
    """How much of the build's gear has gone into `items`, by name, so that none goes in twice."""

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

    def with_gear(self, gear: Iterable[Item]) -> "Inventory":
        """The inventory once it has received the gear that a build holds now.

        Gear that the build no longer holds is taken back. What was used up or given away cannot be, and so
        still counts as received. Gear that finds no room waits until there is some.
        """
        bought = _by_key(gear)
        received = _by_key(Item(name, quantity) for name, quantity in self.gear_received.items())
        if not bought and not received:
            return self
        held = {item.key: item for item in self.items}
        for key, item in (received | bought).items():
            mine = held.get(key, replace(item, quantity=0))
            before = _quantity(received, key)
            change = max(_quantity(bought, key) - before, -mine.quantity)
            change = min(change, limits.QUANTITY - mine.quantity)
            if change == 0 or (key not in held and len(held) >= limits.BELONGINGS):
                continue
            held[key] = replace(mine, quantity=mine.quantity + change)
            if held[key].quantity == 0:
                del held[key]
            received[key] = replace(item, quantity=before + change)
        counts = {item.name: item.quantity for item in received.values() if item.quantity}
        return Inventory(tuple(held.values()), counts)


def _by_key(items: Iterable[Item]) -> dict[str, Item]:
    """The items with those of one name added together."""
    totals: dict[str, Item] = {}
    for item in items:
        totals[item.key] = replace(item, quantity=item.quantity + _quantity(totals, item.key))
    return totals


def _quantity(items: Mapping[str, Item], key: str) -> int:
    if key in items:
        return items[key].quantity
    return 0
