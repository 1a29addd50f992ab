"""Which entries of a list to offer a character, out of what may be hundreds."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from core_rules.creation.judging import Assessment
from core_rules.engine.requirements import unmet_by
from core_rules.engine.sharing import Charge, Payers, shortfall
from core_rules.engine.steps.stats import StatStep
from core_rules.schema.fields import Stat
from core_rules.schema.pools import Pool

# A list up to this long keeps the entries whose requirements are not met, since they show what to aim for.
_MOST_WITH_LOCKS = 25


class Offers(NamedTuple):
    stats: Sequence[Stat]
    """What the character has, and what it could take."""
    only_for: dict[str, list[Pool]]
    """By id, the pools that can pay for an entry that the largest of them cannot."""


def offers_among(
    stats: Sequence[Stat], step: StatStep, assessment: Assessment, closed_pools: frozenset[str]
) -> Offers:
    evaluation, can_pay = assessment.evaluation, _test_of_payers(step, assessment, closed_pools)
    offered, payers_of = [], {}
    for stat in stats:
        if evaluation.values[stat.id] or stat.id in evaluation.own:
            offered.append(stat)
            continue
        bill = step.stat_bill(stat.id, 1, evaluation)
        costs = [charge.payers for charge, points in bill.items() if points > 0]
        if all(map(can_pay, costs)):
            offered.append(stat)
            payers_of[stat.id] = {pool_id for payers in costs for pool_id in payers if can_pay((pool_id,))}
    if len(offered) > _MOST_WITH_LOCKS:
        locked = {key for key in payers_of if unmet_by(evaluation, key, in_play=False, score=1)}
        offered = [stat for stat in offered if stat.id not in locked]
        payers_of = {key: payers for key, payers in payers_of.items() if key not in locked}
    in_use = set().union(*payers_of.values())
    balances = [each for each in assessment.balances_of(step) if each.pool.id in in_use]
    largest = max(balances, key=lambda each: each.size, default=None)
    only_for = {}
    for key, payers in payers_of.items():
        if largest and payers and largest.pool.id not in payers:
            only_for[key] = [each.pool for each in balances if each.pool.id in payers]
    return Offers(offered, only_for)


def _test_of_payers(
    step: StatStep, assessment: Assessment, closed_pools: frozenset[str]
) -> Callable[[Payers], bool]:
    """Whether a cost that these pools may pay is worth offering.

    While any pool has points left, it must fit in them. After that, one entry may be swapped for another.
    Where no pool has any points, they may be yet to come, as from a flaw in the same list.
    """
    spending, balances = assessment.spending, assessment.balances_of(step)
    has_points_left = any(each.left > 0 for each in balances)
    with_points = {each.pool.id for each in balances if each.size > 0 or each.pool.overflow}
    lacking = shortfall(spending.balances.values())

    @cache
    def can_pay(payers: Payers) -> bool:
        if closed_pools.issuperset(payers):
            return False
        if has_points_left:
            return shortfall(spending.balances_after(Counter({Charge(payers): 1})).values()) <= lacking
        return not with_points or not with_points.isdisjoint(payers)

    return can_pay
