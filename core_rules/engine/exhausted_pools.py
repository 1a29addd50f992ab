"""Whether a pool has more picks than its lists have entries to spend them on."""

from collections.abc import Iterable

from core_rules.engine.sharing import Balance, has_no_payer
from core_rules.engine.spending import Spending
from core_rules.engine.steps.stats import StatStep
from core_rules.engine.steps.step import Step


def is_exhausted(balance: Balance, steps: Iterable[Step], spending: Spending) -> bool:
    """Whether the character has every listed entry that the points which are left could pay for."""
    pool, evaluation = balance.pool, spending.evaluation
    if balance.left <= 0 or not balance.spent or pool.lasting or pool.must_spend_all or pool.spare_xp:
        return False
    for step in steps:
        if pool.id not in evaluation.plan.with_overflow(step.pool_ids):
            continue
        if not isinstance(step, StatStep) or step.kind != "list" or not step.all_stats:
            return False
        for stat in step.all_stats:
            is_had = evaluation.values[stat.id] and not step.has_levels(stat.id)
            if not is_had and step.is_allowed(stat.id) and _draws_on(balance, step, stat.id, spending):
                return False
    return True


def _draws_on(balance: Balance, step: StatStep, key: str, spending: Spending) -> bool:
    """A pool also pays for an entry of another pool, by taking over one that both can pay for."""
    bill = step.stat_bill(key, 1, spending.evaluation)
    if has_no_payer(bill):
        return False
    if any(balance.pool.id in charge.payers for charge in bill):
        return True
    return spending.balances_after(bill)[balance.pool.id].left < balance.left
