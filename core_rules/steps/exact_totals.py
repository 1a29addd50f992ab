"""Which totals a set of equally priced stats can cost, so that a budget can be spent to the last point."""

from collections.abc import Mapping
from random import Random

from core_rules import limits

MOST_SPARE = limits.POINTS * 2


class ExactTotals:
    """Totals are kept as bit sets, in which bit n says that n points above the minimum can be spent."""

    def __init__(self, costs: Mapping[int, int], stats: int, budget: int) -> None:
        """`costs` has the whole cost of each legal score, lowest first."""
        lowest_cost = next(iter(costs.values()))
        self.least = lowest_cost * stats
        """What the stats cost at their minimum."""
        self.most = max(costs.values()) * stats
        self._extra_costs = {score: cost - lowest_cost for score, cost in costs.items()}
        spare = min(max(budget - self.least, 0), MOST_SPARE)
        within_budget = (1 << spare + 1) - 1
        affordable = {cost for cost in self._extra_costs.values() if 0 <= cost <= spare}
        self._totals = [1]
        """By the number of stats."""
        for _ in range(stats):
            reached = 0
            for cost in affordable:
                reached |= self._totals[-1] << cost
            self._totals.append(reached & within_budget)

    def best(self, budget: int) -> int:
        """The most that can be spent out of a budget no larger than the one given at the start."""
        within_budget = (1 << min(max(budget - self.least, 0), MOST_SPARE) + 1) - 1
        return self.least + (self._totals[-1] & within_budget).bit_length() - 1

    def random_scores(self, budget: int, rng: Random) -> list[int]:
        """One score for each stat, which together cost the `best` total."""
        left, scores = self.best(budget) - self.least, []
        for others in reversed(range(len(self._totals) - 1)):
            possible = [
                s for s, cost in self._extra_costs.items() if self._can_spend_exactly(left - cost, others)
            ]
            scores.append(rng.choice(possible))
            left -= self._extra_costs[scores[-1]]
        rng.shuffle(scores)
        return scores

    def _can_spend_exactly(self, points: int, stats: int) -> bool:
        return points >= 0 and (self._totals[stats] >> points) & 1 == 1
