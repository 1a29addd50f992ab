"""Adding to and taking from a character's belongings, within the limits."""

import re
from dataclasses import replace

from core_rules import limits
from core_rules.character.belongings import Inventory, Item
from core_rules.engine.problems import Code
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.names import matches, pick, within
from core_rules.wording.problems import refusal

ALL = "all"
_BETWEEN_NOTES = "; "

_COUNT = r"(?P<count>\d[\d,.]*k?)"
_COUNTED_NAMES = (
    re.compile(rf"(?P<name>.+?)(?: ?×| x) ?{_COUNT}"),
    re.compile(rf"{_COUNT} ?(?:× ?|x )(?P<name>.+)"),
    re.compile(rf"{_COUNT} (?P<name>\D.*)"),
)


def name_and_count(inventory: Inventory, typed: str, quantity: str) -> tuple[str, str]:
    """With no quantity given, a name such as "50 gold" or "Gold × 50" holds it, and any other means 1."""
    if quantity.strip():
        return typed, quantity
    if not matches(typed, {item: [item.name] for item in inventory.items}):
        for pattern in _COUNTED_NAMES:
            if found := pattern.fullmatch(one_line(typed)):
                return found["name"], found["count"]
    return typed, "1"


def item_to_add(inventory: Inventory, typed: str, quantity: str, note: str) -> Item:
    """The item that was typed. A number before a new name may be part of it, as in "10 foot pole"."""
    name, count = name_and_count(inventory, typed, quantity)
    if one_line(typed) == f"{count} {name}" and not inventory.get(name):
        raise refusal(Code.COUNT_OR_NAME, typed=typed, count=count, name=name)
    return checked_item(name, read_amount(count), note)


def checked_item(name: str, quantity: int, note: str) -> Item:
    """An item as it was typed, tidied."""
    name = within(one_line(name), limits.ITEM_NAME, "An item's name")
    if not name_key(name):
        raise refusal(Code.ITEM_UNNAMED)
    return Item(name, quantity, within(one_line(note), limits.ITEM_NOTE, "An item's note"))


def find(inventory: Inventory, typed: str, owner: str) -> Item:
    """The item whose name, or the start of it, was typed."""
    if not inventory.items:
        raise refusal(Code.NO_BELONGINGS, who=owner)
    return inventory.get(typed) or pick(typed, {item: [item.name] for item in inventory.items}, "item")


def share_of(item: Item, typed: str) -> int:
    """How many of an item were typed: a number or "all"."""
    if name_key(typed) == ALL:
        return item.quantity
    return read_amount(typed)


def with_added(inventory: Inventory, item: Item, owner: str) -> Inventory:
    """The inventory with more of an item. If it has some already, both notes are kept."""
    held = inventory.get(item.name)
    if held is None and len(inventory.items) >= limits.BELONGINGS:
        raise refusal(Code.TOO_MANY_KINDS, who=owner, most=limits.BELONGINGS)
    if held is not None:
        item = replace(held, quantity=held.quantity + item.quantity, note=_both_notes(held, item, owner))
    if item.quantity > limits.QUANTITY:
        raise refusal(Code.TOO_MANY_OF_ITEM, who=owner, most=limits.QUANTITY)
    return inventory.with_item(item)


def with_taken(inventory: Inventory, item: Item, quantity: int, owner: str) -> Inventory:
    """The inventory with fewer of an item that it holds. All of them are taken, or none."""
    if quantity > item.quantity:
        raise refusal(Code.TOO_FEW_OF_ITEM, who=owner, held=item.quantity, name=item.name, wanted=quantity)
    return inventory.with_item(replace(item, quantity=item.quantity - quantity))


def _both_notes(held: Item, new: Item, owner: str) -> str:
    # Whole parts are compared, since "+1" is not said by "+10", nor "cursed" by "not cursed".
    held_parts = held.note.split(_BETWEEN_NOTES)
    new_parts = [part for part in new.note.split(_BETWEEN_NOTES) if part not in held_parts]
    both = _BETWEEN_NOTES.join(filter(None, [held.note, *new_parts]))
    if len(both) > limits.ITEM_NOTE:
        raise refusal(Code.NOTES_TOO_LONG, who=owner, name=held.name, most=limits.ITEM_NOTE)
    return both
