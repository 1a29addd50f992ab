"""Adding to and taking from a character's belongings, within the limits."""

from dataclasses import replace

from core_rules import limits
from core_rules.character.belongings import Inventory, Item
from core_rules.engine.equipment import Equipment
from core_rules.engine.gear import Gear
from core_rules.engine.problems import Code
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import name_key, one_line
from core_rules.text.names import pick, within
from core_rules.wording.problems import refusal

ALL = "all"
_NOTE_IN_A_LABEL = 30


def checked_item(name: str, quantity: int, note: str) -> Item:
    """An item as it was typed, tidied."""
    name = within(one_line(name), limits.ITEM_NAME, "An item's name")
    if not name_key(name):
        raise refusal(Code.ITEM_UNNAMED)
    return Item(name, quantity, within(one_line(note), limits.ITEM_NOTE, "An item's note"))


def labels(inventory: Inventory) -> dict[Item, str]:
    """What is typed for each item: its name, with the start of any note."""
    found: dict[str, tuple[Item, str]] = {}
    for item in sorted(inventory.items, key=lambda item: bool(item.note)):
        note = item.note if len(item.note) <= _NOTE_IN_A_LABEL else item.note[: _NOTE_IN_A_LABEL - 1] + "…"
        label = start = f"{item.name} ({note})" if note else item.name
        for number in range(2, len(found) + 2):
            if name_key(label) not in found:
                break
            label = f"{start} {number}"
        found[name_key(label)] = item, label
    by_item = dict(found.values())
    return {item: by_item[item] for item in inventory.items}


def labelled(inventory: Inventory, typed: str) -> Item | None:
    wanted = name_key(typed)
    return next((item for item, label in labels(inventory).items() if name_key(label) == wanted), None)


def find(inventory: Inventory, typed: str, owner: str) -> Item:
    """The item whose label or name, or the start of it, was typed."""
    if not inventory.items:
        raise refusal(Code.NO_BELONGINGS, who=owner)
    spellings = {item: [label, item.name] for item, label in labels(inventory).items()}
    return labelled(inventory, typed) or pick(typed, spellings, "item")


def share_of(item: Item, typed: str) -> int:
    """How many of an item were typed: a number or "all"."""
    if name_key(typed) == ALL:
        return item.quantity
    return read_amount(typed)


def with_added(inventory: Inventory, item: Item, owner: str, usual_note: str = "") -> Inventory:
    """The inventory with more of an item. It stays apart from any that has another note."""
    stack = inventory.stack_for(item, usual_note)
    if not stack.quantity and len(inventory.items) >= limits.BELONGINGS:
        raise refusal(Code.TOO_MANY_KINDS, who=owner, most=limits.BELONGINGS)
    if stack.quantity + item.quantity > limits.QUANTITY:
        raise refusal(Code.TOO_MANY_OF_ITEM, who=owner, most=limits.QUANTITY)
    return inventory.with_item(replace(stack, quantity=stack.quantity + item.quantity))


def with_taken(inventory: Inventory, item: Item, quantity: int, owner: str) -> Inventory:
    """The inventory with fewer of an item that it holds. All of them are taken, or none."""
    if quantity > item.quantity:
        raise refusal(Code.TOO_FEW_OF_ITEM, who=owner, held=item.quantity, name=item.name, wanted=quantity)
    return inventory.with_item(replace(item, quantity=item.quantity - quantity))


def with_equipped(gear: Gear, item: Item, owner: str) -> tuple[Inventory, list[Item]]:
    """The inventory with an item equipped, and what came off for it.

    In a slot for one, it takes the other's place. In a larger one, only the player can say which goes.
    """
    inventory, equipment = gear.inventory, Equipment(gear.game, gear.evaluation)
    worn = [each for each in inventory.items if each.equipped and each != item]
    taken_off = []
    for filling in equipment.full_slots(item, worn).values():
        if len(filling) == 1 and filling[0] in worn:
            worn.remove(filling[0])
            taken_off.append(filling[0])
    for slot, filling in equipment.full_slots(item, worn).items():
        code = Code.SLOT_FULL if filling else Code.SLOT_CLOSED
        raise refusal(code, who=owner, slot=slot.name, names=[each.name for each in filling])
    for each in taken_off:
        inventory = inventory.with_item(replace(each, equipped=False))
    return inventory.with_item(replace(item, equipped=True)), taken_off
