"""What a build costs, and how its pools stand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Protocol

from core_rules.engine.evaluation import Evaluation
from core_rules.engine.problems import Code, Points, Problem
from core_rules.engine.sharing import Balance, Bill, has_no_payer, share_out, shortfall


class Payee(Protocol):
    """A step, as far as spending goes."""

    id: str

    def bill(self, evaluation: Evaluation) -> Bill: ...


class Spending:
    def __init__(
        self, evaluation: Evaluation, steps: Iterable[Payee], sizes: Mapping[str, int] | None = None
    ) -> None:
        """`sizes` has those of any pools that are not to be as the evaluation has them."""
        self.evaluation = evaluation
        self.bills = {step.id: step.bill(evaluation) for step in steps if evaluation.in_use(step.id)}
        self.sizes: dict[str, int] = {}
        """Of each pool that the character has, before anything is given back. An NPC has none."""
        for pool_id in evaluation.plan.pools:
            if pool_id in evaluation.held and not evaluation.build.npc:
                self.sizes[pool_id] = (sizes or {}).get(pool_id, evaluation.held[pool_id])
        self._bill: Bill = Counter()
        for bill in self.bills.values():
            self._bill.update(bill)
        self.balances = share_out(evaluation.plan.pools_in_order, self.sizes, self._bill)

    def balances_after(self, change: Bill) -> dict[str, Balance]:
        """How the pools would stand if the bill changed and nothing else did."""
        bill = dict(self._bill)
        for charge, points in change.items():
            bill[charge] = bill.get(charge, 0) + points
        return share_out(self.evaluation.plan.pools_in_order, self.sizes, bill)

    def balances_of(self, pool_ids: Iterable[str]) -> list[Balance]:
        """The balances of these pools, and of those that they overflow into."""
        reached = self.evaluation.plan.with_overflow(pool_ids)
        return [self.balances[pool_id] for pool_id in reached if pool_id in self.balances]

    def unaffordable(self, name: str, score: object, change: Bill, budget_pool_id: str) -> Problem | None:
        """Why the pools cannot pay for a score. Only a pool other than the step's own is named."""
        values = {"name": name, "score": score}
        if has_no_payer(change):
            return Problem(Code.NO_POOL_PAYS, "", values)
        after = self.balances_after(change)
        if shortfall(after.values()) <= shortfall(self.balances.values()):
            return None
        before = next(b for key, b in self.balances.items() if after[key].left < min(b.left, 0))
        values |= facts_of(before) | {"cost": Points(before.pool, before.left - after[before.pool.id].left)}
        if before.pool.id == budget_pool_id:
            return Problem(Code.TOO_DEAR if before.left >= 0 else Code.ALREADY_OVER_BUDGET, "", values)
        code = Code.TOO_DEAR_FOR_POOL if before.left >= 0 else Code.POOL_ALREADY_OVER_BUDGET
        return Problem(code, "", values)


def facts_of(balance: Balance) -> dict[str, object]:
    """The values that a problem with a balance is worded from."""
    size, left = Points(balance.pool, balance.size), balance.left
    return {"pool": balance.pool.name, "spent": balance.spent, "size": size, "left": left, "over": -left}


def balance_problem(balance: Balance, step_id: str) -> Problem | None:
    """What is wrong with finishing a character at this balance."""
    pool = balance.pool
    if balance.left < 0:
        return Problem(Code.OVER_BUDGET, step_id, facts_of(balance), pool.id)
    if balance.left == 0 or pool.spare_xp:
        return None
    may_be_left = pool.lasting or not pool.must_spend_all
    return Problem(Code.UNSPENT, step_id, facts_of(balance), pool.id, is_warning=may_be_left)
