"""A game's coins: reading sums of them, and making change."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from core_rules.errors import Refusal
from core_rules.schema.belongings import Coin
from core_rules.text.amounts import read_amount
from core_rules.text.cleaning import POWER, name_key

Coins = Mapping[str, int]
"""How many of each coin, by id."""

_LONGEST = 200
_NUMBER = r"\d(?:[\d,.' _]*\d)?(?:[km]\b)?"


class Currency:
    def __init__(self, coins: Iterable[Coin]) -> None:
        self.coins = {coin.id: coin for coin in sorted(coins, key=lambda coin: -coin.worth)}
        """By id, the most valuable first."""
        self.ids: dict[str, str] = {}
        """By the `name_key` of each thing that a coin is called."""
        for coin in self.coins.values():
            self.ids |= {name_key(name): coin.id for name in (coin.name, coin.id, *coin.also)}

    def worth(self, coins: Coins) -> int:
        """In the smallest coin."""
        return sum(self.coins[key].worth * count for key, count in coins.items())

    def text(self, coins: Coins) -> str:
        """Such as "9 gp 5 sp"."""
        parts = [f"{coins[key]:,} {coin.name}" for key, coin in self.coins.items() if coins.get(key)]
        return " ".join(parts) or "nothing"

    def read(self, typed: str) -> Coins | None:
        """The coins in "5gp", "2 gp and 5 sp" or "gp × 5". None if the text is anything else."""
        if not self.coins or len(typed) > _LONGEST or POWER.search(typed):
            return None
        for pattern in self._terms:
            if not pattern.sub("", name_key(typed)):
                coins: Counter[str] = Counter()
                for found in pattern.finditer(name_key(typed)):
                    coins[self.ids[found["coin"]]] += read_amount(found["count"])
                return coins or None
        return None

    @cached_property
    def _terms(self) -> list[re.Pattern[str]]:
        """One coin with its count, in either order, and whatever comes before the next."""
        names = "|".join(re.escape(name) for name in sorted(self.ids, key=len, reverse=True))
        coin, count = f"(?P<coin>{names})", f"(?P<count>{_NUMBER})"
        terms = (rf"{count} ?[×x]? ?{coin}(?![^\W\d])", f"{coin} ?[×x:]? ?{count}")
        return [re.compile(rf"{term}[ ,.;+&]*(?:and )?") for term in terms]

    def price(self, written: int | str) -> Coins:
        """The coins that a price in a game file stands for. A plain number is of the smallest."""
        if isinstance(written, int):
            return self.change(written)
        try:
            return self.read(written) or {}
        except Refusal:  # the audit reports it
            return {}

    def change(self, worth: int) -> Coins:
        """That much, in the largest coins that are given as change."""
        coins = {}
        for key, coin in self.coins.items():
            if coin.change or coin.worth == 1:
                coins[key], worth = divmod(worth, coin.worth)
        return {key: count for key, count in coins.items() if count}

    def after_paying(self, held: Coins, cost: Coins) -> Coins:
        """What is left of coins that are worth enough. Those named go first, and few others are broken."""
        left, owed = Counter(held), 0
        for key, count in cost.items():
            paid = min(count, left[key])
            left[key] -= paid
            owed += (count - paid) * self.coins[key].worth
        while owed > 0:
            in_hand = [coin for key, coin in self.coins.items() if left[key]]
            coin = self._next_to_pay_with(in_hand, left, owed)
            paid = min(max(owed // coin.worth, 1), left[coin.id])
            left[coin.id] -= paid
            owed -= paid * coin.worth
        left.update(self.change(-owed))
        return +left

    def _next_to_pay_with(self, in_hand: list[Coin], left: Coins, owed: int) -> Coin:
        """Small coins if they will do, or else the smallest that covers the rest."""
        small = [coin for coin in in_hand if coin.worth <= owed]
        large = [coin for coin in in_hand if coin.worth > owed]
        if large and sum(coin.worth * left[coin.id] for coin in small) < owed:
            return large[-1]
        return small[0]

    def shares(self, coins: Coins, among: int) -> list[Coins]:
        """Equal shares. What will not divide is changed down, and the last few coins go to the first."""
        each: Counter[str] = Counter()
        odd = 0
        for key, count in coins.items():
            each[key], left_over = divmod(count, among)
            odd += left_over * self.coins[key].worth
        part, left_over = divmod(odd, among)
        return [each + Counter(self.change(part + (place < left_over))) for place in range(among)]
