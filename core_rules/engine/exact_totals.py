"""Which totals can be spent exactly, where each stat costs one of some amounts."""

from collections.abc import Collection, Sequence
from random import Random

from core_rules import limits

MOST_ABOVE_THE_LEAST = limits.POINTS * 2
"""A budget that is further than this above the cheapest total is too large to work out."""


class ExactTotals:
    def __init__(self, costs: Sequence[Collection[int]], budget: int) -> None:
        """`costs` has what each stat can cost. The budget must cover the cheapest of each."""
        self._costs, self._least = costs, sum(map(min, costs))
        spare = budget - self._least
        # For the first so many stats, bit n says that n points above their least can be spent.
        self._reached = [1]
        for of_one_stat in costs:
            lowest, reached = min(of_one_stat), 0
            for cost in of_one_stat:
                if cost - lowest <= spare:
                    reached |= self._reached[-1] << cost - lowest
            self._reached.append(reached & (1 << spare + 1) - 1)
        self.best = self._least + self._reached[-1].bit_length() - 1
        """The most of the budget that can be spent."""

    def random_costs(self, rng: Random) -> list[int]:
        """One cost for each stat, which together make the `best` total."""
        left, found = self.best - self._least, []
        for of_one_stat, reached in reversed(list(zip(self._costs, self._reached, strict=False))):
            lowest = min(of_one_stat)
            affordable = [cost for cost in of_one_stat if cost - lowest <= left]
            cost = rng.choice([cost for cost in affordable if reached >> (left - cost + lowest) & 1])
            found.append(cost)
            left -= cost - lowest
        return found[::-1]
