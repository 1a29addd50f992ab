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
    variant: int = 0
    """Tells it from others of its name, which have other notes."""

    def renamed(self, name: str) -> "Item":
        """The same thing under a name of its own."""
        return replace(self, name=name, is_renamed=bool(self.entry))

    @property
    def key(self) -> str:
        """The same for two spellings of a name."""
        return name_key(self.name)

    @property
    def identity(self) -> str:
        """No other item of the same character has this, and a new note leaves it as it is."""
        return f"{self.key}\n{self.variant}" if self.variant else self.key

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

    def named(self, name: str) -> list[Item]:
        """The items that have this name, in any spelling. One without a note comes first."""
        key = name_key(name)
        return sorted((item for item in self.items if item.key == key), key=lambda item: bool(item.note))

    def get(self, name: str) -> Item | None:
        """The plainest item of this name."""
        return next(iter(self.named(name)), None)

    def stack_for(self, item: Item, usual_note: str = "") -> Item:
        """The item that more of this would join: one with its name and note, or else a new one, at 0.

        `usual_note` is what the game says of it, which is as good as no note.
        """
        namesakes = self.named(item.name)
        for held in sorted(namesakes, key=lambda held: held.note != item.note):
            if (held.note or usual_note) == (item.note or usual_note):
                return held
        return replace(item, quantity=0, variant=max((held.variant + 1 for held in namesakes), default=0))

    def with_item(self, item: Item) -> "Inventory":
        """The inventory with this in place of the item of its identity. A quantity of 0 removes it."""
        found = {each.identity: each for each in (*self.items, item)}
        return replace(self, items=tuple(each for each in found.values() if each.quantity > 0))
