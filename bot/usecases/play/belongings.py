"""/item: listing, adding, removing and editing a character's belongings."""

from dataclasses import dataclass, replace

from bot.application.request import Request, reads, writes
from bot.records.stored import Character, Status, fingerprint
from bot.storage.queries import totals
from bot.usecases import access
from core_rules.character.belongings import Inventory, Item
from core_rules.errors import Refusal
from core_rules.play import carrying
from core_rules.play.counter_changes import read_number_change
from core_rules.play.counters import MoveKind
from core_rules.text.cleaning import one_line

Which = str | int | None
"""A character: what was typed, or the id that a control holds."""


@dataclass(frozen=True)
class Token:
    """How a control names an item. A name may not fit in a custom id, and a place in the list can shift."""

    text: str

    @staticmethod
    def of(item: Item) -> "Token":
        return Token(fingerprint(item.key))


@dataclass(frozen=True)
class Belongings:
    character: Character
    items: tuple[Item, ...]
    may_change: bool


@dataclass(frozen=True)
class ItemChange:
    belongings: Belongings
    """As they stand afterwards."""
    before: Item
    after: Item
    """Either has a quantity of 0 where the character had, or has, none."""

    @property
    def text(self) -> str:
        """Such as "Gold 120 → 85"."""
        name = self.after.name
        if self.before.name != name:
            name = f"{self.before.name}, now called {name},"
        is_reworded = self.before.note != self.after.note
        if self.before.quantity != self.after.quantity:
            text = f"{name} {self.before.quantity:,} → {self.after.quantity:,}"
            if is_reworded and self.before.quantity and self.after.quantity:
                text += ", with a new note"
            return text
        if is_reworded:
            return f"{name} has a new note"
        return f"{name} stays at {self.after.quantity:,}"


@dataclass(frozen=True)
class ItemForm:
    """What was typed in an item's form, with the `stamp_of` the item that the form showed."""

    name: str
    quantity: str
    note: str
    seen: str


def stamp_of(item: Item) -> str:
    """A fingerprint of the quantity and of the note, by which saving can tell who changed what."""
    return f"{fingerprint(item.quantity)}-{fingerprint(item.note)}"


@reads
def show(request: Request, which: Which) -> Belongings:
    character = access.typed_or_pressed(request, access.VIEW, which or "")
    may_change = character.status is Status.ACTIVE and access.may(request, access.Right.MANAGE, character)
    return Belongings(character, request.sheet(character).belongings, may_change)


@reads
def to_change(request: Request, character_id: int) -> Belongings:
    """As `show`, for someone who is about to change them."""
    character, inventory = open_for_change(request, character_id)
    return Belongings(character, inventory.items, may_change=True)


@reads
def suggest(request: Request, typed_character: str | None) -> list[tuple[str, str]]:
    """For autocomplete: each of a character's items."""
    _, inventory = open_for_change(request, typed_character)
    return [(item.name, item.name) for item in inventory.items]


@writes
def add(request: Request, which: Which, name: str, quantity: str, note: str) -> ItemChange:
    character, inventory = open_for_change(request, which)
    item = carrying.item_to_add(inventory, name, quantity, note)
    before = inventory.get(item.name) or Item(item.name, 0)
    return _save(request, character, carrying.with_added(inventory, item, character.name), before)


@writes
def remove(request: Request, which: Which, name: str, quantity: str) -> ItemChange:
    character, inventory = open_for_change(request, which)
    item, share = find_share(inventory, name, quantity, character)
    return _save(request, character, carrying.with_taken(inventory, item, share, character.name), item)


@writes
def nudge(request: Request, character_id: int, token: Token, step: int) -> ItemChange:
    """One more, or one fewer."""
    character, inventory = open_for_change(request, character_id)
    item = find(inventory.items, token, character)
    return _save(request, character, _with_quantity(inventory, item, item.quantity + step, character), item)


@writes
def edit(request: Request, character_id: int, token: Token, form: ItemForm) -> ItemChange:
    """Save an item's form, keeping whatever others have changed since it was opened."""
    character, inventory = open_for_change(request, character_id)
    item = find(inventory.items, token, character)
    seen_quantity, _, seen_note = form.seen.partition("-")
    note = _merged_note(item, one_line(form.note), seen_note)
    typed = carrying.checked_item(form.name, item.quantity, note)
    edited = replace(item if typed.name == item.name else item.renamed(typed.name), note=typed.note)
    quantity = _merged_quantity(item, form, seen_quantity)
    if edited.key == item.key:
        inventory = _with_quantity(inventory.with_item(edited), edited, quantity, character)
        return _save(request, character, inventory, item, edited.name)
    if inventory.get(edited.name):
        raise Refusal(f"{character.name} already has {edited.name}. Give this one another name.")
    inventory = inventory.with_item(replace(item, quantity=0)).with_item(edited)
    return _save(
        request, character, _with_quantity(inventory, edited, quantity, character), item, edited.name
    )


def open_for_change(request: Request, which: Which) -> tuple[Character, Inventory]:
    """A character in play that the actor may change, and all that it carries."""
    character = access.typed_or_pressed(request, access.PLAY, which or "")
    return character, request.sheet(character).inventory


def find(items: tuple[Item, ...], wanted: str | Token, owner: Character) -> Item:
    """The item that was typed, or that a control names."""
    if isinstance(wanted, str):
        return carrying.find(Inventory(items), wanted, owner.name)
    for item in items:
        if Token.of(item) == wanted:
            return item
    raise Refusal(f"{owner.name} no longer has that item. /item list shows what they have.")


def find_share(
    inventory: Inventory, wanted: str | Token, quantity: str, owner: Character
) -> tuple[Item, int]:
    """The item that is meant, and how many of it."""
    if isinstance(wanted, str):
        wanted, quantity = carrying.name_and_count(inventory, wanted, quantity)
    item = find(inventory.items, wanted, owner)
    return item, carrying.share_of(item, quantity)


def with_inventory(character: Character, inventory: Inventory) -> Character:
    """Nothing is saved."""
    return replace(character, progress=replace(character.progress, inventory=inventory))


def _with_quantity(inventory: Inventory, item: Item, quantity: int, owner: Character) -> Inventory:
    if quantity > item.quantity:
        return carrying.with_added(inventory, replace(item, quantity=quantity - item.quantity), owner.name)
    return carrying.with_taken(inventory, item, item.quantity - quantity, owner.name)


def _merged_quantity(item: Item, form: ItemForm, seen: str) -> int:
    if form.quantity.strip() == str(item.quantity):
        return item.quantity
    kind, amount = read_number_change(form.quantity)
    if kind is MoveKind.GAIN:
        return item.quantity + amount
    if kind is MoveKind.LOSS:
        return item.quantity - amount
    if fingerprint(amount) == seen:  # left as the form showed it
        return item.quantity
    if fingerprint(item.quantity) != seen:
        raise _clash(f"the quantity to {item.quantity:,}", form.note)
    return amount


def _merged_note(item: Item, typed: str, seen: str) -> str:
    if fingerprint(typed) == seen:
        return item.note
    if fingerprint(item.note) != seen and item.note != typed:
        raise _clash(f"the note to “{item.note}”", typed)
    return typed


def _clash(what: str, typed_note: str) -> Refusal:
    reasons = [f"While your form was open, someone changed {what}. Nothing was saved; press Edit again."]
    if typed_note:
        reasons.append(f"Your note was: {typed_note}")
    return Refusal(*reasons)


def _save(
    request: Request, character: Character, inventory: Inventory, before: Item, name: str = ""
) -> ItemChange:
    """Store a change to one item, which now has this name if one is given, and tell those who should know."""
    character = with_inventory(character, inventory)
    totals.save(request.store, [character])
    after = inventory.get(name or before.name) or replace(before, quantity=0)
    change = ItemChange(Belongings(character, inventory.items, may_change=True), before, after)
    if before != after:
        request.log(f"changed the belongings of {character.label}: {change.text}.", character)
        if not request.is_player_of(character):
            request.tell_player(character, f"A GM changed {character.name}'s belongings: {change.text}.")
    return change
