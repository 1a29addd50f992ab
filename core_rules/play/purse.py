"""The money among a character's belongings."""

from collections import Counter
from dataclasses import dataclass, replace

from core_rules.character.belongings import Inventory, Item
from core_rules.engine.money import Coins, Currency
from core_rules.engine.problems import Code
from core_rules.play import carrying
from core_rules.wording.problems import refusal


@dataclass(frozen=True)
class Purse:
    """Coins are items, so whatever was called gp before the game had coins is money now."""

    currency: Currency
    inventory: Inventory
    owner: str

    def coin_of(self, item: Item) -> str | None:
        """The id of the coin that an item is."""
        return item.entry if item.entry in self.currency.coins else self.currency.ids.get(item.key)

    @property
    def coins(self) -> Coins:
        held: Counter[str] = Counter()
        for item in self.inventory.items:
            if key := self.coin_of(item):
                held[key] += item.quantity
        return held

    @property
    def text(self) -> str:
        return self.currency.text(self.coins)

    def after_gaining(self, coins: Coins) -> "Purse":
        return self._holding(Counter(self.coins) + Counter(coins))

    def after_paying(self, cost: Coins) -> "Purse":
        """With change made."""
        currency = self.currency
        if (short := currency.worth(cost) - currency.worth(self.coins)) > 0:
            wanted, lacking = currency.text(cost), currency.text(currency.change(short))
            raise refusal(Code.TOO_LITTLE_MONEY, who=self.owner, held=self.text, wanted=wanted, short=lacking)
        return self._holding(currency.after_paying(self.coins, cost))

    def _holding(self, coins: Coins) -> "Purse":
        """Coins with a note are put by, so they are spent last."""
        inventory, held = self.inventory, self.coins
        gained = []
        for key, coin in self.currency.coins.items():
            stacks = [item for item in inventory.items if self.coin_of(item) == key]
            stacks.sort(key=lambda item: bool(item.note))
            more = coins.get(key, 0) - held.get(key, 0)
            if more > 0:
                gained.append(replace(stacks[0], quantity=more) if stacks else Item(coin.name, more))
            for stack in stacks if more < 0 else ():
                taken = min(-more, stack.quantity)
                inventory, more = carrying.with_taken(inventory, stack, taken, self.owner), more + taken
        for item in gained:
            inventory = carrying.with_added(inventory, item, self.owner)
        return replace(self, inventory=inventory)
