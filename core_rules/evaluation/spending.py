"""What a build costs, and how its pools stand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from core_rules.evaluation.evaluation import Evaluation
from core_rules.pools.pool import Balance
from core_rules.pools.sharing import Bill, share_out, shortfall


class Spending:
    def __init__(self, evaluation: Evaluation, bills: Mapping[str, Bill]) -> None:
        self.evaluation = evaluation
        self.bills = bills
        """What each step in use costs, by id."""

    @cached_property
    def balances(self) -> dict[str, Balance]:
        """Each pool that the character has. An NPC has none."""
        return self.balances_after(Counter())

    def balances_after(self, change: Bill) -> dict[str, Balance]:
        """How the pools would stand if the bill changed and nothing else did."""
        bill = Counter(self._bill)
        bill.update(change)
        return share_out(self.evaluation.plan.pools_in_order, self._sizes, bill)

    def balances_of(self, pool_ids: Iterable[str]) -> list[Balance]:
        """The balances of these pools, and of those that they overflow into."""
        reached = self.evaluation.plan.with_overflow(pool_ids)
        return [self.balances[pool_id] for pool_id in reached if pool_id in self.balances]

    def unaffordable_reason(self, what: str, change: Bill, own_pool_id: str = "") -> str | None:
        """Why the pools cannot pay for a change. Only a pool other than the step's own is named."""
        if any(points > 0 and not charge.payers for charge, points in change.items()):
            return f"{what} is not something that your points can pay for."
        after = self.balances_after(change)
        if shortfall(after) <= shortfall(self.balances):
            return None
        before = next(b for key, b in self.balances.items() if after[key].left < min(b.left, 0))
        cost = before.pool.points(before.left - after[before.pool.id].left)
        source = "" if before.pool.id == own_pool_id else f" from {before.pool.name}"
        have = f"you have {before.left:,}" if before.left >= 0 else f"you are {-before.left:,} over budget"
        return f"{what} costs {cost}{source}; {have}."

    @cached_property
    def _bill(self) -> Bill:
        total: Bill = Counter()
        for bill in self.bills.values():
            total.update(bill)
        return total

    @cached_property
    def _sizes(self) -> dict[str, int]:
        values = self.evaluation.values
        if self.evaluation.build.npc:
            return {}
        return {pool_id: values[pool_id] for pool_id in self.evaluation.plan.pools if pool_id in values}
