"""Saving a change to one character's belongings, with all that followed from it."""

from dataclasses import dataclass, replace

from bot.application.request import Request
from bot.records.stored import Character
from bot.storage.queries import totals
from core_rules.character.belongings import Inventory, Item
from core_rules.engine.game import Game
from core_rules.play import effects
from core_rules.play.effects import Change
from core_rules.play.purse import Purse
from core_rules.play.sheet import Sheet
from core_rules.schema.things import CatalogueItem
from core_rules.text.phrases import SLASH, from_to

_MOST_NUMBERS_TOLD = 8


@dataclass(frozen=True)
class Belongings:
    character: Character
    sheet: Sheet
    may_change: bool = True

    @property
    def inventory(self) -> Inventory:
        return self.sheet.inventory

    @property
    def game(self) -> Game:
        """The table's version, whose catalogue, prices and coins apply without an update."""
        return self.sheet.current

    @property
    def purse(self) -> Purse:
        return Purse(self.game.currency, self.inventory, self.character.name)

    def in_catalogue(self, item: Item) -> CatalogueItem | None:
        return self.game.items.get(item.entry or self.game.gear_ids.get(item.key, ""))

    def waits_for_update(self, item: Item) -> bool:
        """Whether it does something under the table's version, which the character's own does not know."""
        listed = self.in_catalogue(item)
        if listed is None or listed.id in self.sheet.made_under.items:
            return False
        return any((listed.adds, listed.at_least, listed.gives, listed.rolls, listed.actions, listed.facts))

    def holding(self, inventory: Inventory) -> "Belongings":
        """Nothing is saved."""
        progress = replace(self.character.progress, inventory=inventory)
        return Belongings(replace(self.character, progress=progress), self.sheet.with_progress(progress))

    def as_held(self, item: Item) -> Item:
        """How an item stands here, with a quantity of 0 if there is none."""
        held = (each for each in self.inventory.items if each.identity == item.identity)
        return next(held, replace(item, quantity=0))

    def numbers_changed_since(self, before: "Belongings") -> list[Change]:
        game = self.sheet.made_under
        return effects.changes(before.sheet, self.sheet) if game.gear_names else []


@dataclass(frozen=True)
class ItemChange:
    belongings: Belongings
    """As they stand afterwards."""
    text: str
    """Such as "Gold 120 → 85"."""
    numbers: list[Change]
    """What followed on the sheet."""
    item: Item | None = None
    """As it stands afterwards. None if only money changed."""
    note: str = ""
    """The item's note, if that is new or would otherwise be lost with the last of it."""


def save(
    request: Request,
    before: Belongings,
    after: Belongings,
    text: str,
    item: Item | None = None,
    note: str = "",
) -> ItemChange:
    """Store a change, and tell those who should know."""
    character, numbers = after.character, after.numbers_changed_since(before)
    totals.save(request.store, [character])
    if before.inventory != after.inventory:
        request.log(f"changed the belongings of {character.label}: {text}.", character)
        if not request.is_player_of(character):
            news = f"A GM changed {character.name}'s belongings: {text}."
            request.tell_player(character, with_numbers(news, numbers))
    return ItemChange(after, text, numbers, item, note)


def save_item(
    request: Request, held: Belongings, inventory: Inventory, was: Item, now: Item | None = None
) -> ItemChange:
    """Store a change to one item. `now` has its new identity, if it has one."""
    after = held.holding(inventory)
    now = after.as_held(now or was)
    is_news = now.note != was.note or not now.quantity or not was.quantity
    return save(request, held, after, _item_text(was, now), now, now.note if is_news else "")


def save_money(request: Request, held: Belongings, purse: Purse) -> ItemChange:
    return save(request, held, held.holding(purse.inventory), f"{held.purse.text} → {purse.text}")


def with_numbers(news: str, numbers: list[Change]) -> str:
    """A notice to a player, with what followed on their sheet."""
    told = [f"{from_to(each.name, each.before, each.after)}." for each in numbers[:_MOST_NUMBERS_TOLD]]
    if numbers[_MOST_NUMBERS_TOLD:]:
        told.append(f"{SLASH}sheet has the rest.")
    return " ".join([news, *told])


def _item_text(was: Item, now: Item) -> str:
    name = now.name if was.name == now.name else f"{was.name}, now called {now.name},"
    is_reworded = was.note != now.note
    if was.quantity != now.quantity:
        text = from_to(name, f"{was.quantity:,}", f"{now.quantity:,}")
        return f"{text}, with a new note" if is_reworded and was.quantity and now.quantity else text
    return f"{name} has a new note" if is_reworded else f"{name} stays at {now.quantity:,}"
