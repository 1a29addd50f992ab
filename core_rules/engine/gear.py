"""The game's gear among a character's belongings.

Gear is the items of the catalogue and the entries of lists of gear. An entry's score, or what things give of
an item, says how many the character has been issued, and the inventory how many it carries. Each change in
what is issued is passed on to the inventory once. What is gone by then is not owed.
"""

import textwrap
from collections import ChainMap, Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from core_rules import limits
from core_rules.character.belongings import Inventory, Item
from core_rules.engine.equipment import Equipment
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.text.cleaning import name_key


@dataclass(frozen=True)
class Gear:
    game: Game
    evaluation: Evaluation
    """With the gear as it was issued."""

    @cached_property
    def issued(self) -> dict[str, Item]:
        """The gear that was chosen, bought or granted, by id, whether or not it is still carried."""
        items = {}
        for step in self.game.gear_steps:
            for stat in step.held(self.evaluation):
                if (quantity := self.evaluation.held[stat.id]) > 0:
                    items[stat.id] = Item(stat.name, quantity, _as_note(stat.description), stat.id)
        given = self._starting_coins()
        for key in filter(self.game.items.__contains__, self.evaluation.additions):
            given.update(self.game.items[key].unpacked(self.evaluation.added(key)))
        for key in sorted(+given, key=self.game.plan.places.__getitem__):
            item = self.game.items[key]
            items[key] = Item(item.name, given[key], entry=key, equipped=item.equip)
        return items

    def _starting_coins(self) -> Counter[str]:
        coins = [coin for coin in self.game.definition.coins if coin.start]
        if not coins:
            return Counter()
        at_creation = self.evaluation.at_creation()
        return +Counter({coin.id: at_creation.amount(coin.start) for coin in coins})

    def usual_note(self, name: str) -> str:
        """The note that the gear entry of this name arrives with."""
        key = self.game.gear_ids.get(name_key(name), "")
        step = self.game.step_of.get(key)
        return _as_note(step.stat_of[key].description) if step else ""

    def equipped(self) -> set[str]:
        """The ids of the items that are equipped."""
        return {item.entry for item in self.inventory.items if item.equipped}

    def carried_otherwise(self) -> dict[str, int]:
        """How many are carried, by id, where that is not what the evaluation as issued has."""
        stored = self.evaluation.progress.inventory
        if not self.game.items and not (self.game.gear_steps and (stored.items or stored.gear_received)):
            return {}
        carried = dict.fromkeys(self.issued, 0)
        for item in self.inventory.items:
            if self._is_gear(item.entry):
                carried[item.entry] = carried.get(item.entry, 0) + item.quantity
        return {key: count for key, count in carried.items() if count != self.evaluation.held.get(key, 0)}

    def unreturned(self, inventory: Inventory) -> Counter[str]:
        """By id, what an inventory has received beyond what is issued, and no longer holds."""
        missing = Counter(inventory.gear_received)
        for item in (*inventory.items, *self.issued.values()):
            missing[item.entry] -= item.quantity
        return Counter({key: n for key, n in missing.items() if n > 0 and not self._is_no_longer_gear(key)})

    @cached_property
    def inventory(self) -> Inventory:
        """What is carried, with no more equipped than there is room for."""
        if not self.game.definition.slots:
            return self._received
        items = Equipment(self.game, self.evaluation).within_slots(self._received.items)
        return replace(self._received, items=items)

    def without_a_slot(self) -> list[Item]:
        """Those that would be equipped if there were room."""
        return [item for item in self._received.items if item not in self.inventory.items]

    @cached_property
    def _received(self) -> Inventory:
        """The stored inventory, with every change to the scores of gear passed on to it."""
        stored = self.evaluation.progress.inventory
        if not (self.game.gear_steps or self.game.items) and not stored.gear_received:
            return stored
        due = self.issued
        items, received = list(stored.items), {}
        for written, quantity in stored.gear_received.items():
            key = self._id_of(written)
            stays = due[key].quantity if key in due else 0
            if quantity > stays and not self._is_no_longer_gear(key):
                name = self.game.name_of(key, self.evaluation.character) if self._is_gear(key) else written
                items = _taken_back(items, Item(name, quantity - stays, entry=key))
                quantity = stays
            received[key] = quantity
        held = self._identified(items, due)
        for key, item in due.items():
            if item.quantity == received.get(key, 0):
                continue
            mine = Inventory(tuple(held.values())).stack_for(item, item.note)
            arriving = min(item.quantity - received.get(key, 0), limits.QUANTITY - mine.quantity)
            if mine.quantity or len(held) < limits.BELONGINGS:  # or else it waits for room
                equipped = mine.equipped or item.equipped
                held[mine.identity] = replace(mine, quantity=mine.quantity + arriving, equipped=equipped)
                received[key] = received.get(key, 0) + arriving
        return Inventory(tuple(held.values()), {key: count for key, count in received.items() if count})

    def _is_no_longer_gear(self, key: str) -> bool:
        """The items of such an entry stay as they are, and so does the count of those received."""
        return self.game.step_for(key) is not None and not self._is_gear(key)

    def _id_of(self, written: str) -> str:
        """Character files, and what older releases stored, give an entry's name in place of its id."""
        if self.game.step_for(written) or written in self.game.items:
            return written
        wanted, names = (
            name_key(written),
            self.game.names | {key: own.name for key, own in self.evaluation.own.items()},
        )
        if wanted in self.game.gear_ids:
            return self.game.gear_ids[wanted]
        return next((key for key, name in names.items() if name_key(name) == wanted), written)

    def _identified(self, items: list[Item], due: dict[str, Item]) -> dict[str, Item]:
        """The items by identity, each with its entry. Two that have come to share a name are one."""
        ids = ChainMap({item.key: key for key, item in due.items()}, self.game.gear_ids)
        named = [self._as_the_game_has_it(item, ids) for item in items]
        held: dict[str, Item] = {}
        identities: dict[tuple[str, str], str] = {}
        for stored, item in zip(items, named, strict=True):
            if item.key != stored.key and not _can_join(item, named):
                item = stored.renamed(stored.name)
            identity = identities.setdefault((item.key, item.note), item.identity)
            if other := held.get(identity):
                quantity, equipped = other.quantity + item.quantity, other.equipped or item.equipped
                item = replace(other, quantity=quantity, note=other.note or item.note, equipped=equipped)
            held[identity] = item
        return held

    def _as_the_game_has_it(self, item: Item, ids: Mapping[str, str]) -> Item:
        """An item follows its entry's name, and one that has an entry's name is that entry."""
        names = self.game.gear_names
        if (item.is_renamed or item.entry not in names) and item.key in ids:
            item = replace(item, entry=ids[item.key], is_renamed=False)
        if self.game.currency.ids.get(item.key) == item.entry:  # Gold is gp, and is still called Gold
            return item
        if item.is_renamed or item.entry not in names or name_key(names[item.entry]) == item.key:
            return item
        return replace(item, name=names[item.entry])

    def _is_gear(self, key: str) -> bool:
        return key in self.game.items or self.game.step_for(key) in self.game.gear_steps


def _as_note(description: str) -> str:
    return textwrap.shorten(description, limits.ITEM_NOTE, placeholder="…")


def _taken_back(items: list[Item], wanted: Item) -> list[Item]:
    """The items with as many of these taken out as there are. Those that a player made their own go last."""
    left, remaining = wanted.quantity, {item.identity: item for item in items}
    for item in sorted(items, key=lambda item: (item.is_renamed, bool(item.note))):
        if item.entry == wanted.entry or (not item.entry and item.key == wanted.key):
            taken = min(left, item.quantity)
            remaining[item.identity] = replace(item, quantity=item.quantity - taken)
            left -= taken
    return [item for item in remaining.values() if item.quantity]


def _can_join(item: Item, others: list[Item]) -> bool:
    """Whether an item can share its name with those that have it, and no note or entry is lost."""
    for other in others:
        has_another_note = bool(other.note and item.note) and other.note != item.note
        if other.identity == item.identity and (has_another_note or other.entry != item.entry):
            return False
    return True
