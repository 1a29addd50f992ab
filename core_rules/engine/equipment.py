"""Keeping what is equipped within a game's slots."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core_rules.character.belongings import Item
from core_rules.engine.evaluation import Evaluation
from core_rules.engine.game import Game
from core_rules.schema.belongings import Slot


@dataclass(frozen=True)
class Equipment:
    game: Game
    evaluation: Evaluation
    """As issued, so that no item makes room for another."""

    def room_in(self, slot: Slot) -> int:
        return self.evaluation.amount(slot.max)

    def full_slots(self, item: Item, worn: list[Item]) -> dict[Slot, list[Item]]:
        """The slots that have no room for an item, each with what fills it."""
        full = {}
        for slot in self.game.definition.slots:
            if self._takes(slot, item):
                filling = [each for each in worn if self._takes(slot, each)]
                if len(filling) >= self.room_in(slot):
                    full[slot] = filling
        return full

    def within_slots(self, items: Iterable[Item]) -> tuple[Item, ...]:
        """Where a kit, a file or new rules would have too many equipped, those that came first stay so."""
        kept: list[Item] = []
        worn: list[Item] = []
        for item in items:
            if item.equipped and self.full_slots(item, worn):
                item = replace(item, equipped=False)
            elif item.equipped:
                worn.append(item)
            kept.append(item)
        return tuple(kept)

    def _takes(self, slot: Slot, item: Item) -> bool:
        return item.entry in self.game.items and slot.tag in self.game.plan.numbers[item.entry].tags
