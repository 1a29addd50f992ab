"""The game's gear among a character's belongings.

A gear entry's score says how many the character has been issued, and the inventory how many it carries. Each
change of the score is passed on to the inventory once. What is gone by then is not owed.
"""

import textwrap
from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from core_rules import limits
from core_rules.model.belongings import Inventory, Item
from core_rules.text.cleaning import name_key

if TYPE_CHECKING:
    from core_rules.play.sheet import Sheet


def carried(sheet: "Sheet") -> Counter[str]:
    """How many the character carries of each gear entry, by id."""
    quantities: Counter[str] = Counter()
    for item in sheet.belongings:
        if _is_gear(sheet, item.entry):
            quantities[item.entry] += item.quantity
    return quantities


def issued(sheet: "Sheet") -> dict[str, Item]:
    """The gear that was chosen, bought or granted, by id, whether or not it is still carried."""
    items = {}
    for step_id in sheet.gear_steps:
        for section in sheet.made_under.steps_by_id[step_id].sections(sheet.evaluation, ()):
            for row in section.rows:
                if row.value > 0:
                    note = textwrap.shorten(row.stat.description, limits.ITEM_NOTE, placeholder="…")
                    items[row.stat.id] = Item(row.stat.name, row.value, note, row.stat.id)
    return items


def gone(before: "Sheet", after: "Sheet") -> list[Item]:
    """What a change would take back, but was used up or given away."""
    if not before.inventory.gear_received:
        return []
    missing = unreturned(before.inventory, after)
    return [Item(before.name_of(key), quantity, entry=key) for key, quantity in missing.items()]


def unreturned(inventory: Inventory, sheet: "Sheet") -> Counter[str]:
    """By id, what the inventory has received beyond the sheet's scores and no longer holds."""
    missing = Counter(inventory.gear_received)
    for item in (*inventory.items, *issued(sheet).values()):
        missing[item.entry] -= item.quantity
    return Counter({key: n for key, n in missing.items() if n > 0 and not _is_no_longer_gear(sheet, key)})


def not_refundable(sheet: "Sheet") -> dict[str, int]:
    """By key, the points bought that must stay when all else is refunded, because their gear is gone."""
    bought = sheet.progress.bought
    kept = {}
    for item in gone(sheet, with_only_bought(sheet, {})):
        if item.entry in bought:
            kept[item.entry] = min(item.quantity, bought[item.entry])
    # Any other purchase may have brought gear with it, as a kit does. Each try takes an evaluation.
    others = [key for key in bought if key not in kept][: limits.WORK // sheet.made_under.work]
    missing = gone(sheet, with_only_bought(sheet, kept))
    for key in others:
        if not missing:
            break
        still_missing = gone(sheet, with_only_bought(sheet, kept | {key: bought[key]}))
        if still_missing != missing:
            kept[key], missing = bought[key], still_missing
    return kept


def with_only_bought(sheet: "Sheet", bought: dict[str, int]) -> "Sheet":
    """The sheet with these in place of its purchases."""
    return replace(sheet, progress=replace(sheet.progress, bought=bought))


def settled(sheet: "Sheet") -> Inventory:
    """The stored inventory, with every change to the scores of gear passed on to it."""
    stored = sheet.progress.inventory
    if not sheet.made_under.gear_steps and not stored.gear_received:
        return stored
    due = issued(sheet)
    items, received = list(stored.items), {}
    for written, quantity in stored.gear_received.items():
        key = _id_of(sheet, written)
        stays = due[key].quantity if key in due else 0
        if quantity > stays and not _is_no_longer_gear(sheet, key):
            name = sheet.name_of(key) if _is_gear(sheet, key) else written
            items = _taken_back(items, Item(name, quantity - stays, entry=key))
            quantity = stays
        received[key] = quantity
    held = _identified(sheet, items, due)
    for key, item in due.items():
        mine = held.get(item.key, replace(item, quantity=0))
        arriving = min(item.quantity - received.get(key, 0), limits.QUANTITY - mine.quantity)
        if arriving and (item.key in held or len(held) < limits.BELONGINGS):  # or else it waits for room
            held[item.key] = replace(mine, quantity=mine.quantity + arriving)
            received[key] = received.get(key, 0) + arriving
    return Inventory(tuple(held.values()), {key: count for key, count in received.items() if count})


def _is_gear(sheet: "Sheet", key: str) -> bool:
    step = sheet.made_under.step_for(key)
    return step is not None and step.holds_gear


def _is_no_longer_gear(sheet: "Sheet", key: str) -> bool:
    """The items of such an entry stay as they are, and so does the count of those received."""
    return sheet.made_under.step_for(key) is not None and not _is_gear(sheet, key)


def _id_of(sheet: "Sheet", written: str) -> str:
    """Character files, and what older releases stored, give an entry's name in place of its id."""
    if sheet.made_under.step_for(written):
        return written
    wanted, names = name_key(written), sheet.made_under.names | sheet.names
    if wanted in sheet.made_under.gear_ids:
        return sheet.made_under.gear_ids[wanted]
    return next((key for key, name in names.items() if name_key(name) == wanted), written)


def _taken_back(items: list[Item], wanted: Item) -> list[Item]:
    """The items with as many of these taken out as there are. Those that a player renamed go last."""
    left, remaining = wanted.quantity, {item.key: item for item in items}
    for item in sorted(items, key=lambda item: item.is_renamed):
        if item.entry == wanted.entry or (not item.entry and item.key == wanted.key):
            taken = min(left, item.quantity)
            remaining[item.key] = replace(item, quantity=item.quantity - taken)
            left -= taken
    return [item for item in remaining.values() if item.quantity]


def _identified(sheet: "Sheet", items: list[Item], due: dict[str, Item]) -> dict[str, Item]:
    """The items by name, each with its entry. Two that have come to share a name are one."""
    ids = sheet.made_under.gear_ids | {item.key: key for key, item in due.items()}
    named = [_as_the_game_has_it(sheet, item, ids) for item in items]
    held: dict[str, Item] = {}
    for stored, item in zip(items, named, strict=True):
        if item.key != stored.key and not _can_join(item, named):
            item = stored.renamed(stored.name)
        if other := held.get(item.key):
            item = replace(other, quantity=other.quantity + item.quantity, note=other.note or item.note)
        held[item.key] = item
    return held


def _as_the_game_has_it(sheet: "Sheet", item: Item, ids: dict[str, str]) -> Item:
    """An item follows its entry's name, and one that has an entry's name is that entry."""
    if not item.is_renamed and item.entry in sheet.made_under.step_of and _is_gear(sheet, item.entry):
        followed = replace(item, name=sheet.name_of(item.entry))
        return item if followed.key == item.key else followed
    if item.key in ids:
        return replace(item, entry=ids[item.key], is_renamed=False)
    return item


def _can_join(item: Item, others: list[Item]) -> bool:
    """Whether an item can share its name with those that have it, and no note or entry is lost."""
    for other in others:
        has_another_note = bool(other.note and item.note) and other.note != item.note
        if other.key == item.key and (has_another_note or other.entry != item.entry):
            return False
    return True
